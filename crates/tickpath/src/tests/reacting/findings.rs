//! The findings of an analysis, against the twin's.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::random_mechanics::{assorted, is_small, small_mechanics, themed};
use super::replay::check_plan;
use super::survey::Event;
use super::twin::{Position, Reacting, one_by_one};
use crate::tests::properties::build;
use crate::tests::puzzle::Puzzle;
use crate::{Analysis, Bypass, Level, Limits, Plan, World};

#[test]
fn the_fastest_plans_are_counted() {
    const MOST_PLANS: u64 = 2000;
    let mut several = 0;
    for mut puzzle in assorted(150) {
        // To stop for an item that is of no use counts as a wait, unless chasers can tell the two apart.
        if puzzle.parts.as_ref().is_none_or(|parts| parts.chasers.is_empty()) {
            puzzle
                .items
                .iter_mut()
                .filter(|item| item.optional && item.opens.is_empty())
                .for_each(|item| item.dwell = 0);
        }
        let (rules, analysis) = (Reacting::new(&puzzle), build(&puzzle).analyze(&Limits::new()).unwrap());
        let count = |ticks| {
            rules.count_fastest(ticks, MOST_PLANS, |_, _, next| {
                vec![(next.body.at, next.body.facing, next.body.tick, next.pieces.clone())]
            })
        };
        let expected = rules.answer().map_or(0, count);
        assert_eq!(analysis.plans().map(|plans| plans.min(MOST_PLANS)), Some(expected), "{}", puzzle.to_json());
        several += u32::from(expected > 1);
    }
    assert!(several > 10);
}

#[test]
fn solutions_bypasses_and_states_are_those_of_the_twin() {
    let (mut several, mut slower, mut needed, mut partly_dead) = (0, 0, 0, 0);
    for puzzle in themed(60).filter(is_small).chain(small_mechanics(128)) {
        let (world, rules) = (build(&puzzle), Reacting::new(&puzzle));
        let analysis = world.analyze(&Limits::new()).unwrap();
        assert_eq!(analysis.outcome().ticks(), rules.answer(), "{}", puzzle.to_json());
        check_solutions(&world, &rules, &analysis);
        check_bypasses(&world, &rules, &analysis);
        check_states(&puzzle, &analysis);

        let Some(answer) = analysis.outcome().ticks() else { continue };
        let bypasses = analysis.bypass().unwrap();
        several += u32::from(analysis.solutions() > Some(1));
        slower += bypasses.iter().filter(|bypass| bypass.plan().ticks() > answer).count();
        needed += rules.avoidable_parts().len() - bypasses.len();
        partly_dead += u32::from(analysis.dead_share() > Some(0.0));
    }
    assert!(several > 5 && slower > 5 && needed > 10 && partly_dead > 10, "{several} {slower} {needed} {partly_dead}");
}

fn check_solutions(world: &World, rules: &Reacting<'_>, analysis: &Analysis) {
    let level = rules.puzzle.to_json();
    let count =
        |ticks| rules.count_fastest(ticks, Analysis::MOST_SOLUTIONS, |now, act, next| rules.events(now, act, next));
    let expected = analysis.outcome().ticks().map_or(0, count);
    assert_eq!(analysis.solutions(), Some(expected), "{level}");
    assert_eq!(analysis.another_solution().is_some(), expected > 1, "{level}");
    let Some((another, first)) = analysis.another_solution().zip(analysis.outcome().plan()) else { return };
    check_plan(world, rules, another);
    assert_eq!(another.ticks(), first.ticks(), "{level}");
    assert_ne!(rules.replay(another)[0].1, rules.replay(first)[0].1, "{level}");
}

fn check_bypasses(world: &World, rules: &Reacting<'_>, analysis: &Analysis) {
    let mut level: Value = serde_json::from_str(&rules.puzzle.to_json()).unwrap();
    let (answer, parts) = (analysis.outcome().ticks(), rules.avoidable_parts());
    let ticks_without = |part: &String| Some((part.clone(), answer.and_then(|_| rules.answer_without_using(part))?));
    let expected: BTreeMap<String, u64> = parts.iter().filter_map(ticks_without).collect();
    let ticks_of = |all: &[Bypass]| -> BTreeMap<String, u64> {
        all.iter().map(|bypass| (bypass.part().into(), bypass.plan().ticks())).collect()
    };
    assert_eq!(ticks_of(analysis.bypass().unwrap()), expected, "{level}");
    for bypass in analysis.bypass().unwrap() {
        check_plan(world, rules, bypass.plan());
        let spares_it = |events: &[Event]| events.iter().all(|event| rules.part_in(event) != bypass.part());
        assert!(rules.replay(bypass.plan()).iter().any(|(_, events)| spares_it(events)), "{bypass}: {level}");
    }

    let some: Vec<&String> = parts.iter().step_by(2).collect();
    let among_some = expected.clone().into_iter().filter(|(part, _)| some.contains(&part)).collect();
    for (must_use, expected) in [(json!(true), &expected), (json!(some), &among_some)] {
        level["must_use"] = must_use;
        let strict = Level::from_json(&level.to_string()).unwrap().build().unwrap();
        assert_eq!(&ticks_of(&strict.bypassed(&Limits::new()).unwrap()), expected, "{level}");
    }
}

fn check_states(puzzle: &Puzzle, analysis: &Analysis) {
    let (states, dead) = Reacting::new(&puzzle.without_clock()).census();
    let share = if states == 0 { 1.0 } else { dead as f64 / states as f64 };
    assert_eq!((analysis.states(), analysis.dead_share()), (Some(states), Some(share)), "{}", puzzle.to_json());
}

#[test]
fn the_quickest_dead_end_is_found() {
    let mut later_than_the_start = 0;
    for puzzle in assorted(100) {
        let still_puzzle = puzzle.without_clock();
        let (rules, still) = (Reacting::new(&puzzle), Reacting::new(&still_puzzle));
        let mut live = FxHashSet::default();
        let mut is_lost = |now: &Position| {
            let can_finish =
                still.search(now.at_tick(0), |later| still.is_end(later) || live.contains(&later.at_tick(0))).is_some();
            live.extend(can_finish.then(|| now.at_tick(0)));
            !can_finish
        };
        let expected = rules.search(rules.start().unwrap(), &mut is_lost);
        let world = build(&puzzle);
        let analysis = world.analyze(&Limits::new()).unwrap();
        let found = analysis.dead_end().unwrap();
        assert_eq!(found.map(Plan::ticks), expected, "{}", puzzle.to_json());
        if let Some(beginning) = found {
            assert!(world.solve_after(beginning, &Limits::new()).unwrap().plan().is_none(), "{}", puzzle.to_json());
        }
        later_than_the_start += u32::from(expected > Some(0));
    }
    assert!(later_than_the_start > 10);
}

/// Each part's name, and the level without it.
fn removals(puzzle: &Puzzle) -> Vec<(String, Puzzle)> {
    let mut all = Vec::new();
    let mut add = |name: String, change: &dyn Fn(&mut Puzzle)| {
        all.push((name, puzzle.clone()));
        change(&mut all.last_mut().unwrap().1);
    };
    let parts = puzzle.parts.clone().unwrap_or_default();
    (0..puzzle.items.len())
        .filter(|&i| puzzle.items[i].optional)
        .for_each(|i| add(format!("i{i}"), &|own| own.items[i].at.clear()));
    (0..puzzle.gates.len()).for_each(|i| add(format!("gate[{i}]"), &|own| _ = own.gates.remove(i)));
    (0..puzzle.guards.len()).for_each(|i| add(format!("guard[{i}]"), &|own| _ = own.guards.remove(i)));
    (0..parts.switches.len())
        .for_each(|i| add(format!("switch[{i}]"), &|own| _ = own.parts.as_mut().unwrap().switches.remove(i)));
    (0..parts.portals.len())
        .for_each(|i| add(format!("portal[{i}]"), &|own| _ = own.parts.as_mut().unwrap().portals.remove(i)));
    for (i, (x, y)) in parts.crates.iter().enumerate() {
        add(format!("crate@{x},{y}"), &|own| _ = own.parts.as_mut().unwrap().crates.remove(i));
    }
    let pieces: Vec<_> = parts.pieces.iter().flat_map(one_by_one).collect();
    for (i, piece) in pieces.iter().enumerate() {
        add(piece.name.clone(), &|own| own.parts.as_mut().unwrap().pieces = [&pieces[..i], &pieces[i + 1..]].concat());
    }
    (0..parts.chasers.len())
        .for_each(|i| add(format!("chaser[{i}]"), &|own| _ = own.parts.as_mut().unwrap().chasers.remove(i)));
    all
}

#[test]
fn the_needless_parts_are_named() {
    let mut needed = 0;
    for puzzle in assorted(100) {
        let Some(answer) = Reacting::new(&puzzle).answer() else { continue };
        let (needless, others): (Vec<_>, Vec<_>) =
            removals(&puzzle).into_iter().partition(|(_, other)| Reacting::new(other).has_answer(answer));
        let found: BTreeSet<String> =
            build(&puzzle).analyze(&Limits::new()).unwrap().needless().unwrap().iter().cloned().collect();
        assert_eq!(found, needless.into_iter().map(|(name, _)| name).collect(), "{}", puzzle.to_json());
        needed += others.len();
    }
    assert!(needed > 10);
}
