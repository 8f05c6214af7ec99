//! What must hold of every fleet.

use std::time::Duration;

use serde_json::{Value, json};

use super::fleet_brute::{FleetBrute, TooLarge};
use super::properties::{runs, seeds};
use super::random_fleets::{Crew, classic, mixed, nearly_classic, rough};
use crate::{Level, Limits, Outcome, Percent, Plan, World};
use tickpath_search::Engine::{self, *};
use tickpath_search::forcing::ALLOWED;

/// Conflict-based search alone takes too long where the agents lose more ticks than this to each other.
const MOST_DELAY: u64 = 7;

fn build(crew: &Crew) -> World {
    let json = crew.to_json();
    Level::from_json(&json).and_then(|level| level.build()).unwrap_or_else(|error| panic!("{error}\n{json}"))
}

fn limits() -> Limits {
    Limits::new().threads(1).time(Duration::from_secs(60))
}

/// The plan, if there is one, is verified, also by way of its file.
fn solve(fleet: &World, engines: Option<&'static [Engine]>, limits: &Limits, context: &str) -> Outcome {
    ALLOWED.set(engines);
    let outcome = fleet.solve_with(limits);
    if outcome.best().is_some() {
        let plan = Plan::from_json(&outcome.to_json()).unwrap();
        fleet.verify(&plan).unwrap_or_else(|fault| panic!("{fault}: {context}"));
    }
    outcome
}

/// Holds each prover, and a margin, to the answer. It says whether the agents were in each other's way.
fn provers_find(expected: Option<u64>, crew: &Crew, seed: u64) -> bool {
    let fleet = build(crew);
    let alone = fleet.agents().map(|(_, world)| world.solve().ticks().unwrap());
    let alone = if crew.is_makespan { alone.max().unwrap() } else { alone.sum() };
    let mut choices: Vec<Option<&[Engine]>> =
        vec![None, Some(&[Joint]), Some(&[Crowd, Pairs, Joint]), Some(&[FleetGlance, Assignment, OneOrder, Joint])];
    if expected.is_some_and(|ticks| ticks <= alone + MOST_DELAY) {
        choices.extend([Some(&[Conflicts][..]), Some(&[Crowd, Improver, Conflicts])]);
    }
    for engines in choices {
        let context = format!("seed {seed} with {engines:?}\n{}", crew.to_json());
        let outcome = solve(&fleet, engines, &limits(), &context);
        assert_eq!((outcome.ticks(), outcome.limit()), (expected, None), "{context}");
    }
    // Geometry alone proves nothing, but its plans must be legal and its bounds honest.
    let context = format!("seed {seed} by geometry\n{}", crew.to_json());
    let rough = solve(&fleet, Some(&[Unmeasured, Assignment, Improver]), &limits().work(64), &context);
    assert!(expected.is_none_or(|least| rough.lower_bound().is_some_and(|bound| bound <= least)), "{context}");
    let context = format!("seed {seed} with a margin\n{}", crew.to_json());
    let near = solve(&fleet, None, &limits().within(Percent::new(20)), &context);
    assert_eq!(near.best().is_some(), expected.is_some(), "{context}");
    if let Some((best, least)) = near.best().map(|plan| plan.ticks()).zip(expected) {
        assert!(
            near.lower_bound().unwrap() <= least && least <= best && 5 * best <= 6 * near.lower_bound().unwrap(),
            "{context}"
        );
    }
    expected != Some(alone)
}

pub(super) fn match_brute_force(count: u64, crew: impl Fn(u64) -> Crew) {
    let (mut hindered, mut too_large) = (0, 0);
    for seed in seeds(count) {
        let crew = crew(seed);
        match FleetBrute::new(&crew).answer() {
            Ok(expected) => hindered += u64::from(provers_find(expected, &crew, seed)),
            Err(TooLarge) => too_large += 1,
        }
    }
    assert!(3 * too_large <= seeds(count).end, "{too_large} fleets were too large for the brute force");
    assert!(4 * hindered > seeds(count).end, "the agents met in only {hindered} fleets");
    for engine in [Conflicts, Joint] {
        assert!(8 * runs(engine) > seeds(count).end, "{engine:?} ran only {} times", runs(engine));
    }
}

#[test]
fn mixed_fleets_match_brute_force() {
    match_brute_force(250, mixed);
    assert!(runs(Pairs) > 0);
}

#[test]
fn fleets_with_strides_fences_and_holes_match_brute_force() {
    match_brute_force(30, rough);
}

#[test]
fn classic_fleets_match_brute_force() {
    match_brute_force(120, |seed| if seed % 4 == 0 { classic(seed, (3, 2), 4) } else { classic(seed, (4, 3), 3) });
}

#[test]
fn nearly_classic_fleets_match_brute_force() {
    match_brute_force(100, |seed| {
        if seed % 5 == 4 { nearly_classic(seed, (4, 3), 3) } else { nearly_classic(seed, (4, 3), 2) }
    });
    assert!(runs(Assignment) > 0 && runs(FleetGlance) > 0);
}

/// Where two cross an open floor, the tree reasons about whole rectangles. A slow cell or a gate must not mislead it.
#[test]
fn both_provers_agree_on_nearly_classic_fleets() {
    for seed in seeds(100).filter(|seed| matches!(seed % 5, 1 | 2)) {
        let crew = nearly_classic(seed, (6, 5), 3);
        provers_find(solve(&build(&crew), Some(&[Joint]), &limits(), &crew.to_json()).ticks(), &crew, seed);
    }
}

fn fleet_of(level: &Value) -> World {
    Level::from_json(&level.to_string()).unwrap().build().unwrap()
}

/// Whichever goes second must wait until the first has left the cell where they cross: two steps, less a tick.
#[test]
fn a_finer_tick_does_not_lose_a_proof() {
    let agents = [([0, 3], [11, 8]), ([3, 0], [8, 11])]
        .map(|(start, goal)| json!({"start": {"at": start}, "goal": {"at": goal}}));
    for step in [1, 10, 1000] {
        let level = json!({"map": "............\n".repeat(12), "body": {"step": step}, "agent": agents});
        let outcome = solve(&fleet_of(&level), None, &Limits::new().work(1 << 12), &level.to_string());
        assert_eq!(outcome.ticks(), Some(32 * step + 2 * step - 1), "{outcome}");
    }
}

#[test]
fn many_items_do_not_lose_a_proof() {
    let items: Vec<Value> = (1..20).map(|x| json!({"at": [20 - x, 0]})).collect();
    let agents = json!([{"start": {"at": [20, 1]}, "goal": {"at": [24, 1]}}, {"start": {"at": [24, 1]}, "goal": {"at": [0, 0]}, "item": items}]);
    let level = json!({"map": format!("{0}##.##\n{0}.....\n", ".".repeat(20)), "agent": agents});
    let fleet = fleet_of(&level);
    let alone: u64 = fleet.agents().map(|(_, world)| world.solve().ticks().unwrap()).sum();
    let outcome = solve(&fleet, None, &Limits::new().work(1 << 12), &level.to_string());
    assert_eq!((alone, outcome.ticks()), (29, Some(32)), "{outcome}");
    assert!(runs(OneOrder) > 0);
}

/// One agent after another cannot do it: both must back out of the aisle.
#[test]
fn two_that_must_shunt_get_a_plan_among_others() {
    let map = format!("{}\n{}", ".".repeat(30), format!("{}{}\n", "#".repeat(15), ".".repeat(15)).repeat(12));
    let bystanders = (18..28).map(|x| ([x, 6], [x, 12]));
    let trips = [([0, 0], [1, 0]), ([1, 0], [0, 0])].into_iter().chain(bystanders);
    let agents: Vec<Value> = trips.map(|(start, goal)| json!({"start": {"at": start}, "goal": {"at": goal}})).collect();
    let level = json!({"map": map, "agent": agents});
    let any_plan = Limits::new().within(Percent::new(1000)).work(1 << 14);
    assert!(solve(&fleet_of(&level), Some(&[]), &any_plan, &level.to_string()).best().is_some());
}

#[test]
fn a_goal_area_that_is_too_small_is_the_reason() {
    let agents: Vec<Value> =
        (0..9).map(|x| json!({"start": {"at": [x, 0]}, "goal": {"at": {"from": [0, 7], "to": [7, 7]}}})).collect();
    let outcome = fleet_of(&json!({"map": ".........\n".repeat(8), "agent": agents})).solve();
    assert!(outcome.reason().is_some_and(|reason| reason.message().contains("no room for them all")), "{outcome}");
}

/// There is no way past, but the search is stopped before it can prove that.
#[test]
fn a_fleet_that_is_stopped_with_no_plan_names_the_agents_that_were_stuck() {
    let agent = |name: &str, start: i32, goal: i32| json!({"name": name, "start": {"at": [start, 0]}, "goal": {"at": [goal, 0]}});
    let level = json!({"map": ".".repeat(9), "agent": [agent("east", 0, 8), agent("west", 8, 0)]});
    let Outcome::Stopped(stop) = solve(&fleet_of(&level), Some(&[Unmeasured]), &Limits::new().work(64), "") else {
        panic!()
    };
    let mut names: Vec<&str> = stop.stuck().iter().map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["east", "west"], "{stop}");
}

/// In one node of the tree, two agents make the same move, and a third trades places with both.
#[test]
fn a_trade_of_places_with_two_agents_at_once_is_two_collisions() {
    let trips = [([1, 1], [0, 0]), ([1, 0], [1, 1]), ([0, 0], [0, 1]), ([2, 1], [1, 0])];
    let agents = trips.map(|(start, goal)| json!({"start": {"at": start}, "goal": {"at": goal}}));
    let level = json!({"map": "..#\n...", "fleet": {"minimize": "makespan"}, "agent": agents}).to_string();
    let fleet = Level::from_json(&level).unwrap().build().unwrap();
    let by_tree = solve(&fleet, Some(&[Crowd, Improver, Conflicts]), &limits(), &level);
    assert_eq!(by_tree.ticks(), solve(&fleet, Some(&[Joint]), &limits(), &level).ticks());
}

/// The crowd's own plan is returned as it is, so the verifier sees each of its moves.
#[test]
fn a_dense_crowd_keeps_to_the_lanes() {
    let any_plan = limits().within(Percent::new(100_000)).work(1 << 10);
    let has_a_plan = |&seed: &u64| {
        let crew = classic(seed, (7, 6), 12);
        solve(&build(&crew), Some(&[Crowd]), &any_plan, &crew.to_json()).best().is_some()
    };
    assert!(2 * seeds(100).filter(has_a_plan).count() as u64 > seeds(100).end);
}

/// These have room for the corridors and rectangles that the tree reasons about, and are too large for the brute force.
#[test]
fn both_provers_agree_on_larger_fleets() {
    for seed in seeds(150) {
        let crew = classic(seed, (7, 6), 4);
        provers_find(solve(&build(&crew), Some(&[Joint]), &limits(), &crew.to_json()).ticks(), &crew, seed);
    }
}

#[test]
fn a_crowd_gets_a_plan_on_any_number_of_threads() {
    for (seed, threads) in [(1, 1), (2, 2), (3, 3)] {
        let crew = classic(seed, (24, 24), 90);
        let outcome = solve(&build(&crew), None, &limits().threads(threads).within(Percent::new(40)), &crew.to_json());
        assert!(
            outcome.best().map(|plan| plan.ticks()).is_some_and(|best| 5 * best <= 7 * outcome.lower_bound().unwrap()),
            "{outcome}"
        );
    }
}

#[test]
fn a_second_start_beats_the_crowd_where_there_is_room() {
    let mut gains = 0;
    for seed in seeds(10) {
        let crew = classic(seed, (24, 24), 40);
        let fleet = build(&crew);
        let ticks_with = |engines| {
            solve(&fleet, Some(engines), &limits().work(200), &crew.to_json()).best().map(|plan| plan.ticks())
        };
        let (first, second) = (ticks_with(&[Crowd]), ticks_with(&[Crowd, SecondStart]));
        assert!(second <= first, "seed {seed}: {second:?} after {first:?}");
        gains += u64::from(second < first);
    }
    assert!(4 * gains > seeds(10).end, "only {gains} plans were better");
}

#[test]
fn a_limit_that_comes_before_the_search_says_so() {
    let outcome = build(&classic(0, (7, 6), 4)).solve_with(&Limits::new().work(0));
    assert!(outcome.to_string().ends_with("the search had not begun"), "{outcome}");
}

/// The same plan, with one agent waiting at its start for so many ticks.
fn delayed(plan: &Value, agent: usize, ticks: u64) -> Value {
    let own = |own: &Value| json!({"start": own["start"], "steps": own["steps"]});
    let mut agents: Vec<Value> = plan["agents"].as_array().unwrap().iter().map(own).collect();
    let start = agents[agent]["start"].clone();
    let steps = agents[agent]["steps"].as_array_mut().unwrap();
    steps.iter_mut().for_each(|step| step["tick"] = json!(step["tick"].as_u64().unwrap() + ticks));
    steps.insert(0, json!({"action": "wait", "tick": ticks, "at": start["at"], "facing": start["facing"]}));
    json!({"agents": agents})
}

#[test]
fn an_agent_that_is_delayed_into_another_is_caught() {
    let (mut caught, mut passed) = (0, 0);
    for crew in seeds(300).flat_map(|seed| [mixed(seed), classic(seed, (5, 4), 3)]) {
        // A delay must leave the agent's own plan legal, and a step must name one move.
        let has_a_clock = |own: &super::puzzle::Puzzle| own.gates.len() + own.guards.len() + own.doors.len() > 0;
        if crew.agents.iter().any(|own| has_a_clock(own) || !own.moves.is_empty()) {
            continue;
        }
        let (fleet, brute) = (build(&crew), FleetBrute::new(&crew));
        let plan: Value = serde_json::from_str(&fleet.solve_with(&limits()).to_json()).unwrap();
        if plan["status"] != "solved" {
            continue;
        }
        assert_eq!(brute.first_collision(&plan), None, "{}", crew.to_json());
        for (agent, ticks) in (0..crew.agents.len()).flat_map(|agent| [(agent, 1), (agent, 3)]) {
            let late = delayed(&plan, agent, ticks);
            let fault = fleet.verify(&Plan::from_json(&late.to_string()).unwrap()).err();
            let context = format!("{fault:?}\n{}\n{late}", crew.to_json());
            assert_eq!(fault.is_some(), brute.first_collision(&late).is_some(), "{context}");
            match fault {
                Some(fault) => {
                    assert!(fault.agents().len() == 2 && fault.agents().contains(&agent.to_string()), "{context}");
                    assert!(fault.cell().is_some() && fault.tick().is_some(), "{context}");
                    caught += 1;
                }
                None => passed += 1,
            }
        }
    }
    assert!(caught > 100 && passed > 100, "{caught} delays were caught and {passed} passed");
}

/// Three in each blind aisle must come out and go back the other way round. No order of priority does that.
#[test]
fn robots_change_places_in_blind_aisles() {
    let agent = |number: i32| {
        let (x, y) = (number / 3 * 2, 4 + number % 3);
        let item = json!([{"at": [10, 1 + number % 4], "dwell": number % 3}]);
        json!({"start": {"at": [x, y]}, "goal": {"at": [x, 10 - y]}, "item": if number % 2 == 0 { item } else { json!([]) }})
    };
    let map = ".".repeat(11) + &"\n.#.#.#.#.#.".repeat(6);
    for (body, gap) in [(json!({"forward": 1, "turn": 1}), 0), (json!({}), 2), (json!({"step": 3}), 0)] {
        let level =
            json!({"map": map, "body": body, "fleet": {"gap": gap}, "agent": (0..12).map(agent).collect::<Value>()});
        let fleet = Level::from_json(&level.to_string()).unwrap().build().unwrap();
        let outcome = solve(&fleet, None, &limits().within(Percent::new(100_000)), &level.to_string());
        assert!(outcome.best().is_some(), "{outcome}");
    }
}

/// Three rows of shelves, with aisles of one cell that run east and west in turn. Robots start and park anywhere.
fn one_way_warehouse(seed: u64, count: usize) -> Value {
    let (width, height, shelf_length) = (72, 38, 20);
    let shelves_at = [4, 26, 48];
    let is_shelf = |x: i32, y: i32| {
        (4..height - 4).contains(&y)
            && y % 3 != 0
            && shelves_at.iter().any(|&left| (left..left + shelf_length).contains(&x))
    };
    let row = |y| (0..width).map(|x| if is_shelf(x, y) { '#' } else { '.' }).chain(['\n']).collect::<String>();
    let aisle = |y: i32, left: i32| {
        let at = json!({"from": [left, y], "to": [left + shelf_length - 1, y]});
        json!({"at": at, "oneway": if y % 2 == 0 { "east" } else { "west" }})
    };
    let aisles = (6..height - 5).step_by(3).flat_map(|y| shelves_at.map(|left| aisle(y, left)));
    let mut random = fastrand::Rng::with_seed(seed);
    let [starts, goals] = [(); 2].map(|()| {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let mut floor: Vec<_> = cells.filter(|&(x, y)| !is_shelf(x, y)).collect();
        random.shuffle(&mut floor);
        floor
    });
    let agent = |number: usize| json!({"start": {"at": starts[number]}, "goal": {"at": goals[number]}});
    json!({
        "map": (0..height).map(row).collect::<String>(),
        "zone": aisles.collect::<Value>(),
        "agent": (0..count).map(agent).collect::<Value>(),
    })
}

/// Those that park deep in an aisle must come first, and two that start side by side must leave each other time to turn.
#[test]
fn robots_fill_narrow_one_way_aisles() {
    let any_plan = Limits::new().within(Percent::new(100_000)).work(1 << 13);
    for (seed, body, gap) in [(1, json!({}), 0), (2, json!({"forward": 1, "step": false, "turn": 1}), 1)] {
        let mut level = one_way_warehouse(seed, 160);
        (level["body"], level["fleet"]) = (body, json!({"gap": gap}));
        let fleet = Level::from_json(&level.to_string()).unwrap().build().unwrap();
        let outcome = solve(&fleet, None, &any_plan, &level.to_string());
        assert!(outcome.best().is_some(), "{outcome}");
    }
}
