//! Ramps, mixed with every rule that they go with.

use super::brute::Brute;
use super::fleets::match_brute_force;
use super::planner::brute_field;
use super::properties::{build, engines_match_brute_force, seeds, stopped_searches_are_honest};
use super::puzzle::Puzzle;
use super::random::{Kind, puzzle, rough_puzzle};
use super::random_fleets::with_ramps;
use crate::{Limits, Plan, Trip};
use tickpath_search::Engine::*;

/// Every fifth has fences or holes.
fn level(kinds: &[Kind], seed: u64) -> Puzzle {
    let kind = kinds[seed as usize % kinds.len()];
    let mut level =
        if seed.is_multiple_of(5) { rough_puzzle(kind, 400_000 + seed) } else { puzzle(kind, 400_000 + seed) };
    (level.ramp, level.body.stride) = ([1, 1, 2, 5][(seed / 7 % 4) as usize], None);
    level
}

#[test]
fn engines_agree_on_ramps() {
    engines_match_brute_force(|seed| level(&[Kind::Bodies, Kind::Octile, Kind::Errands], seed), 60, &[BestFirst]);
}

#[test]
fn engines_agree_on_ramps_under_a_clock() {
    let kinds = [Kind::Clocks, Kind::Doors, Kind::Sight, Kind::Clocks, Kind::Everything, Kind::Lulls];
    engines_match_brute_force(|seed| level(&kinds, seed), 120, &[Bypass, Glance, Intervals]);
}

#[test]
fn fleets_with_ramps_match_brute_force() {
    match_brute_force(60, with_ramps);
}

#[test]
fn a_stopped_search_with_ramps_has_a_legal_plan() {
    let kinds = [Kind::Errands, Kind::Clocks, Kind::Everything];
    let [with_plans, ..] = stopped_searches_are_honest(seeds(60).map(|seed| level(&kinds, seed)));
    assert!(with_plans > 0);
}

#[test]
fn a_field_counts_the_ticks_to_stop() {
    for mut level in seeds(40).map(|seed| level(&[Kind::Bodies, Kind::Clocks, Kind::Doors], seed)) {
        level.loosen_goal();
        level.goal = vec![(0, 0)];
        let trip = Trip::from(level.start.0).facing(level.facing_name(level.start.1)).tick(level.start.2);
        let field = build(&level).planner().unwrap().field_of(&[trip], &Limits::new()).unwrap();
        let times = brute_field(&level);
        assert!(level.cells().iter().all(|cell| field.ticks(*cell) == times.get(cell).copied()), "{}", level.to_json());
    }
}

/// All the steps from one on are moved by the length of a ramp, so that it gains or loses one.
#[test]
fn the_verifier_notices_a_ramp_too_many_or_too_few() {
    let mut refused = 0;
    for level in seeds(60).map(|seed| level(&[Kind::Bodies, Kind::Clocks], seed)) {
        let (world, brute) = (build(&level), Brute::new(&level));
        let plan: serde_json::Value = serde_json::from_str(&world.solve().to_json()).unwrap();
        let count = plan["steps"].as_array().map_or(0, Vec::len);
        for (first, change) in (0..count).flat_map(|first| [(first, level.ramp as i64), (first, -(level.ramp as i64))])
        {
            let mut other = plan.clone();
            other.as_object_mut().unwrap().remove("ticks");
            for step in &mut other["steps"].as_array_mut().unwrap()[first..] {
                step["tick"] = (step["tick"].as_i64().unwrap() + change).max(0).into();
            }
            let is_legal = Plan::from_json(&other.to_string()).is_ok_and(|plan| world.verify(&plan).is_ok());
            assert_eq!(is_legal, brute.accepts(&other), "{other}\n{}", level.to_json());
            refused += u64::from(!is_legal);
        }
    }
    assert!(refused > 50, "{refused}");
}
