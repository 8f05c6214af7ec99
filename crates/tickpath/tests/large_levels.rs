//! Each kind of part, in great numbers or at great size, is held to the limits. Work stands in for time.

use serde_json::{Value, json};
use tickpath::{Cancel, Level, Limit, Limits, Par};

const SIDE: usize = 2000;
const LAST: usize = SIDE - 1;
const COUNT: usize = 1000;
/// More than the bare map needs, and far less than any of the parts.
const LITTLE_WORK: u64 = 5;

fn many(count: usize, table: impl Fn(usize) -> Value) -> Value {
    (0..count).map(table).collect()
}

/// Some tables on an open map.
fn level(mut tables: Value) -> Level {
    if tables.get("agent").is_none() {
        tables["start"] = json!({"at": [0, 0]});
        tables["goal"] = json!({"at": [1, 0]});
    }
    tables["map"] = "..".into();
    let rules = Level::from_json(&tables.to_string()).unwrap();
    rules.with_array(SIDE, &vec![0; SIDE * SIDE], None, &[], None, Some([0.0, 0.0])).unwrap()
}

/// The limit that stops the building of a level, if one does.
fn stop_of(level: &Level, limits: &Limits) -> Option<Limit> {
    level.build_with(limits).err().map(|error| error.limit().unwrap_or_else(|| panic!("{error}")))
}

/// Half of the map's width, and nearly all of its height.
fn half(left: usize) -> Value {
    json!({"from": [left, 2], "to": [left + SIDE / 2 - 1, LAST]})
}

fn agents(body: impl Fn(usize) -> Value) -> Value {
    many(COUNT, |i| json!({"start": {"at": [i, 0]}, "goal": {"at": [i, 1]}, "body": body(i)}))
}

fn portals(count: usize) -> Value {
    json!({"portal": many(count, |_| json!({"from": half(0), "to": half(SIDE / 2), "forced": false}))})
}

fn large_parts() -> Vec<(&'static str, Value)> {
    let each = |table: Value| many(COUNT, |_| table.clone());
    let zigzag = many(COUNT, |i| json!([i + 5, 5 + i % 2 * (SIDE - 10)]));
    let switch = json!({"at": half(0), "flag": "a"});
    let watchman = json!({"route": [[500, 500], [900, 500]], "sight": 128, "cone": true});
    vec![
        ("portals", portals(COUNT)),
        ("walls", json!({"zone": each(json!({"at": half(0), "wall": true}))})),
        ("costs", json!({"zone": many(COUNT, |i| json!({"at": half(0), "cost": i + 2}))})),
        ("paces", json!({"zone": many(100, |i| json!({"at": half(0), "pace": i + 2}))})),
        ("lanes", json!({"zone": each(json!({"at": half(0), "oneway": "east"}))})),
        ("bands", json!({"zone": each(json!({"at": {"near_walls": 3}, "cost": 2}))})),
        ("an outline", json!({"units": {"cell": "1m"}, "zone": [{"at": {"polygon": zigzag, "unit": "m"}, "cost": 2}]})),
        ("gates", json!({"gate": each(json!({"at": half(0), "closed": {"from": 1, "to": 2}}))})),
        ("ice", json!({"ice": {"at": each(half(0))}})),
        ("belts", json!({"belts": {"east": each(half(0))}})),
        ("items", json!({"item": each(json!({"at": half(0)}))})),
        ("reach", json!({"item": many(10, |_| json!({"at": half(0), "reach": 128}))})),
        ("locks", json!({"item": [{"at": {"from": [0, 1], "to": [999, 1]}, "each": true, "opens": half(0)}]})),
        ("switches", json!({"switch": each(switch.clone())})),
        ("barriers", json!({"switch": [switch], "barrier": each(json!({"at": half(0), "on": ["a"]}))})),
        ("rounds", json!({"guard": each(json!({"route": [[0, 5], [LAST, 5]]}))})),
        ("sight", json!({"guard": [watchman]})),
        ("bodies", json!({"zone": [{"at": half(0), "oneway": "east"}], "agent": agents(|i| json!({"step": i + 1}))})),
    ]
}

#[test]
fn each_kind_of_part_is_stopped_while_it_is_built() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(stop_of(&level(json!({})), &Limits::new().work(LITTLE_WORK)), None);
    for (kind, tables) in large_parts() {
        let level = level(tables);
        assert_eq!(stop_of(&level, &Limits::new().work(LITTLE_WORK)), Some(Limit::Work), "{kind}");
        assert_eq!(stop_of(&level, &Limits::new().cancel(&cancel)), Some(Limit::Cancelled), "{kind}");
    }
}

#[test]
fn places_count_against_the_memory_only_when_they_are_huge() {
    let no_memory = Limits::new().memory(1);
    assert_eq!(stop_of(&level(portals(100)), &no_memory), None);
    assert_eq!(stop_of(&level(portals(10_000)), &no_memory), Some(Limit::Memory));
}

#[test]
fn agents_with_different_speeds_share_their_zones() {
    let zones = json!([{"at": half(0), "cost": 3, "pace": 5}]);
    let level = level(json!({"zone": zones, "agent": agents(|i| json!({"step": i + 1}))}));
    // A floor for each would take gigabytes, and thousands of units.
    assert_eq!(stop_of(&level, &Limits::new().memory(20 << 20).work(100)), None);
}

#[test]
fn the_highest_of_overlapping_costs_holds() {
    let zone = |from: usize, to: usize, cost: u64| json!({"at": {"from": [from, 0], "to": [to, 0]}, "cost": cost});
    let zones = [zone(1, 100, 2), zone(60, 69, 300), zone(51, 80, 5)];
    let level = json!({"map": format!("@{}!", ".".repeat(100)), "zone": zones});
    let world = Level::from_json(&level.to_string()).unwrap().build().unwrap();
    assert_eq!(world.solve().ticks(), Some(70 * 2 + 10 * 300 + 20 * 5 + 1));
}

#[cfg(feature = "image")]
#[test]
fn an_image_is_held_to_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let image = |side: usize| {
        let path = folder.path().join(format!("{side}.pbm"));
        std::fs::write(&path, [format!("P4\n{side} {side}\n").into_bytes(), vec![0; side * side / 8]].concat())
            .unwrap();
        Level::load(path).unwrap().start((0, 0)).goal((1, 0))
    };
    assert_eq!(stop_of(&image(SIDE), &Limits::new().memory(1)), None);
    assert_eq!(stop_of(&image(SIDE), &Limits::new().work(2)), Some(Limit::Work));
    assert_eq!(stop_of(&image(8 * SIDE), &Limits::new().memory(50 << 20)), Some(Limit::Memory));
}

#[test]
fn a_check_ends_once_the_par_is_settled() {
    let crossing = |y: i32| tickpath::Agent::new((0, y)).goal((29, 29 - y));
    let room = Level::from_grid(30, &[0; 900], None).unwrap();
    let crowd = (0..30).map(crossing).fold(room, Level::agent);
    for (par, passes) in [(None, true), (Some(Par::Unreachable), false), (Some(Par::Ticks(1)), false)] {
        let fleet = par.into_iter().fold(crowd.clone(), Level::par).build().unwrap();
        let outcome = fleet.solve_with(&Limits::new().checking(par).work(1 << 20));
        assert_eq!((outcome.limit(), fleet.meets_par(&outcome)), (Some(Limit::Within), Some(passes)));
    }
}
