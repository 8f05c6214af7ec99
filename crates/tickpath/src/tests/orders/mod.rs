//! What must hold of all orders.

pub(super) mod floor;
pub(super) mod levels;

use std::time::Duration;

use fastrand::Rng;

use super::jobs::with_jobs;
use super::properties::seeds;
use super::random::{Dice, Kind};
use super::random_fleets::{mixed, nearly_classic, rough};
use crate::{Agent, Job, Level, Limits, Orders, World};

/// To take out each `after` in turn takes long, so a fleet has about so many tried.
const MOST_TRIED: usize = 30;
const TIMINGS: usize = 2;

/// The orders of a first plan, which are verified by way of their file. There are none if there is no such plan, or if
/// they are refused for a reason that the manual gives.
fn ordered(json: &str) -> Option<(World, Orders)> {
    let world =
        Level::from_json(json).and_then(|level| level.build()).unwrap_or_else(|error| panic!("{error}\n{json}"));
    let outcome = world.solve_with(&Limits::new().threads(1).any(true).time(Duration::from_millis(500)));
    let orders = match world.orders(outcome.best()?) {
        Ok(orders) => Orders::from_json(&orders.to_json()).unwrap(),
        Err(error) if error.message().contains("fleet.gap") || error.message().starts_with("orders are poses") => {
            return None;
        }
        Err(error) => panic!("{error}\n{json}"),
    };
    world.verify_orders(&orders).unwrap_or_else(|error| panic!("{error}\n{json}\n{}", orders.to_json()));
    Some((world, orders))
}

/// The robot and the number of each leg.
fn legs(orders: &Orders) -> impl Iterator<Item = (usize, usize)> {
    orders.robots.iter().enumerate().flat_map(|(robot, own)| (0..own.legs.len()).map(move |leg| (robot, leg)))
}

/// It says how many it has tried.
fn miss_each_after(world: &World, orders: &Orders, json: &str) -> usize {
    let of_leg = |(robot, leg): (usize, usize)| {
        (0..orders.robots[robot].legs[leg].after.len()).map(move |own| (robot, leg, own))
    };
    let all: Vec<_> = legs(orders).flat_map(of_leg).collect();
    let miss = |&(robot, leg, index): &(usize, usize, usize)| {
        let mut fewer = orders.clone();
        fewer.robots[robot].legs[leg].after.remove(index);
        let verdict = world.verify_orders(&fewer);
        let named = verdict.err().and_then(|error| Some(error.violation()?.agents().len()));
        assert_eq!(named, Some(2), "robot {robot}, leg {leg}, after {index}\n{json}\n{}", orders.to_json());
    };
    all.iter().step_by(all.len() / MOST_TRIED + 1).map(miss).count()
}

fn are_safe_at_any_speed(count: u64, level: fn(&mut Rng) -> String) {
    let (mut driven, mut afters) = (0, 0);
    for seed in seeds(count) {
        let dice = &mut Rng::with_seed(seed);
        let json = level(dice);
        let Some((world, orders)) = ordered(&json) else { continue };
        let worlds: Vec<_> = world.0.agents().iter().map(|agent| &agent.world).collect();
        (0..TIMINGS).for_each(|_| floor::drive(&orders, &worlds, dice, &json));
        afters += miss_each_after(&world, &orders, &json) as u64;
        driven += 1;
    }
    assert!(3 * driven >= seeds(count).end && afters >= driven, "{driven} fleets had orders, with {afters} `after`s");
}

#[test]
fn orders_for_any_shapes_are_safe_at_any_speed() {
    are_safe_at_any_speed(40, levels::shapes);
}

#[test]
fn orders_for_vehicles_are_safe_at_any_speed() {
    are_safe_at_any_speed(8, levels::vehicles);
}

#[test]
fn orders_for_a_crowd_are_safe_at_any_speed() {
    are_safe_at_any_speed(12, levels::crowd);
}

#[test]
fn orders_among_gates_guards_and_doors_have_the_widest_windows() {
    let mut widened = 0;
    for seed in seeds(300) {
        let crew = [mixed, rough, |seed| nearly_classic(seed, (5, 4), 4)][seed as usize % 3](seed / 3);
        let json = crew.to_json();
        let Some((world, orders)) = ordered(&json) else { continue };
        miss_each_after(&world, &orders, &json);
        // A door binds only the beginning of a move, so a long leg could have a little more time than it is given.
        for (robot, leg) in legs(&orders).filter(|_| world.0.shared().clock.doors.is_none()) {
            let Some((from, to)) = orders.robots[robot].legs[leg].between else { continue };
            let earlier = (from > 0.0).then_some((from - 1.0, to));
            for window in earlier.into_iter().chain(to.map(|to| (from, Some(to + 1.0)))) {
                let mut wider = orders.clone();
                wider.robots[robot].legs[leg].between = Some(window);
                assert!(world.verify_orders(&wider).is_err(), "robot {robot}, leg {leg}\n{json}\n{}", orders.to_json());
                widened += 1;
            }
        }
    }
    assert!(10 * widened > seeds(300).end, "only {widened} windows were tried");
}

#[test]
fn orders_for_one_body_are_legal() {
    let mut written = 0;
    for seed in seeds(600) {
        let mut dice = Dice(Rng::with_seed(seed), (0, 0));
        let kind = dice.pick(&[Kind::Bodies, Kind::Errands, Kind::Clocks, Kind::Doors, Kind::Everything, Kind::Sight]);
        let mut puzzle = dice.puzzle(kind);
        if dice.chance(25) {
            dice.add_strides_fences_or_holes(&mut puzzle);
        }
        let json = puzzle.to_json();
        let is_sound = Level::from_json(&json).and_then(|level| level.build()).is_ok();
        written += u64::from(is_sound && ordered(&json).is_some());
    }
    assert!(4 * written > seeds(600).end, "only {written} levels had orders");
}

fn fleet(map: &str, trips: &[[(i32, i32); 2]]) -> Level {
    trips.iter().map(|&[start, goal]| Agent::new(start).goal(goal)).fold(Level::new(map), Level::agent)
}

fn orders_of(level: Level) -> (World, Result<Orders, crate::Error>) {
    let world = level.build().unwrap();
    let orders = world.orders(world.solve().plan().unwrap());
    (world, orders)
}

#[test]
fn orders_refuse_a_ring() {
    let ring = [[(0, 0), (1, 0)], [(1, 0), (1, 1)], [(1, 1), (0, 1)], [(0, 1), (0, 0)]];
    let error = orders_of(fleet("..\n..", &ring)).1.unwrap_err();
    assert!(error.message().contains("round a ring") && error.message().contains("fleet.gap"), "{error}");
}

#[test]
fn orders_for_a_convoy_have_legs_as_long_as_its_spacing() {
    let orders = orders_of(fleet(&".".repeat(50), &[[(0, 0), (39, 0)], [(10, 0), (49, 0)]])).1.unwrap();
    assert!(legs(&orders).count() <= 10, "{}", orders.to_json());
}

#[test]
fn orders_wait_for_another_robot_before_a_gate_and_not_on_it() {
    let level = r#"{"map": "......", "gate": [{"at": [1, 0], "closed": {"from": 20}}],
        "agent": [{"start": {"at": [0, 0]}, "goal": {"at": [2, 0]}}, {"start": {"at": [2, 0]}, "goal": {"at": [5, 0]}}]}"#;
    let orders = orders_of(Level::from_json(level).unwrap()).1.unwrap();
    let [leg] = &orders.robots[0].legs[..] else { panic!("{}", orders.to_json()) };
    assert_eq!((&leg.after[..], leg.between), (&[("1".into(), 0)][..], Some((0.0, Some(19.0)))));
}

#[test]
fn orders_keep_a_pick_until_its_release() {
    let (world, orders) = orders_of(Level::new("@..").job(Job::new((1, 0)).to((2, 0)).release(9)));
    let mut orders = orders.unwrap();
    world.verify_orders(&orders).unwrap();
    let pick = &mut orders.robots[0].legs[1];
    assert_eq!((pick.collect.as_deref(), pick.between), (Some("0/from"), Some((9.0, None))));
    pick.between = Some((8.0, None));
    assert!(world.verify_orders(&orders).unwrap_err().message().contains("not released until tick 9"));
}

#[test]
fn orders_for_jobs_are_legal() {
    let written = seeds(60).filter_map(|seed| ordered(&with_jobs(Kind::Clocks, 3, 40, seed).to_json())).count();
    assert!(6 * written as u64 > seeds(60).end, "only {written} levels had orders");
}

#[test]
fn orders_that_are_wrong_are_told_why() {
    let (world, orders) = orders_of(fleet("....", &[[(0, 0), (1, 0)], [(1, 0), (2, 0)]]));
    let json = orders.unwrap().to_json();
    let faults = [
        (r#"[["1",0]]"#, "[]", r#""0" in its leg 0 and "1" at its start can both be on [1, 0]"#),
        (r#""after":[]"#, r#""after":[["0",0]]"#, "wait in a circle"),
        (r#"[["1",0]]"#, r#"[["1",1]]"#, "names leg 1"),
        (r#"[["1",0]]"#, r#"[["x",0]]"#, "which has no orders"),
        (r#"[["1",0]]"#, r#"[["1",-1]]"#, "invalid value"),
        ("[2.5,0.5,0.0]", "[3.5,0.5,0.0]", "does not meet the goal"),
        ("[2.5,0.5,0.0]", "[1e300,0.5,0.0]", "off the map"),
        ("[2.5,0.5,0.0]", "[2.2,0.5,0.0]", "no move leads"),
        ("[0.5,0.5,0.0],", "", "does not begin where"),
        ("[0.5,0.5,0.0],[1.5,0.5,0.0]", "", "at least one"),
        (r#""seconds":1.0"#, r#""seconds":0.5"#, "too few"),
        (r#""seconds":1.0"#, r#""seconds":-1"#, "no time"),
        (r#""seconds":1.0"#, r#""seconds":1,"between":[0,1]"#, "past its `between`"),
        (r#""name": "1""#, r#""name": "0""#, "two robots are named"),
        (r#""format": 1"#, r#""format": 2"#, "format 2"),
        ("\"ticks\"", "null", "but the level is in cells and ticks"),
    ];
    for (right, wrong, words) in faults {
        let verdict = Orders::from_json(&json.replacen(right, wrong, 1)).and_then(|own| world.verify_orders(&own));
        assert!(verdict.as_ref().is_err_and(|error| error.message().contains(words)), "{words}: {verdict:?}\n{json}");
    }
}
