//! Levels that react, and their analysis, against the brute-force search.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::properties::{build, runs, seeds};
use super::puzzle::{Puzzle, Xy};
use super::random_parts::{Theme, reacting_puzzle};
use super::reacting_brute::{Position, Reacting};
use crate::{Change, Level, Limits, Outcome, Plan, ReasonKind, Trip};
use tickpath_search::Engine::{self, *};
use tickpath_search::forcing::ALLOWED;

/// Each list leaves some of the aids and shortcuts to do the work wherever they are valid.
const CHOICES: [Option<&[Engine]>; 4] = [
    None,
    Some(&[Walks, FlagTable, Wave]),
    Some(&[Glides, Rim, Orders, Branching, Openings]),
    Some(&[Bypass, Crateless, Coarse, Table]),
];

fn without_clock(puzzle: &Puzzle) -> Puzzle {
    Puzzle { gates: Vec::new(), guards: Vec::new(), doors: Vec::new(), every: None, ..puzzle.clone() }
}

fn engines_match_brute_force(theme: Theme, count: u64, engines: &[Engine]) {
    let mut solved = 0;
    for seed in seeds(count) {
        let puzzle = reacting_puzzle(theme, seed);
        let (world, expected) = (build(&puzzle), Reacting::new(&puzzle).answer());
        solved += u64::from(expected.is_some());
        for choice in CHOICES {
            let context = format!("{theme:?} seed {seed} with {choice:?}\n{}", puzzle.to_json());
            ALLOWED.set(choice);
            let outcome = world.solve();
            assert_eq!((outcome.ticks(), world.ticks(&Limits::new()).unwrap()), (expected, expected), "{context}");
            if let Outcome::Unreachable(reason) = &outcome {
                let is_the_clock = Reacting::new(&without_clock(&puzzle)).answer().is_some();
                assert_eq!(
                    reason.kind(),
                    if is_the_clock { ReasonKind::Clock } else { ReasonKind::Puzzle },
                    "{context}"
                );
            } else {
                world
                    .verify(&Plan::from_json(&outcome.to_json()).unwrap())
                    .unwrap_or_else(|fault| panic!("{fault}: {context}"));
            }
        }
    }
    assert!(5 * solved > seeds(count).end, "only {solved} levels were solvable");
    engines.iter().for_each(|&engine| assert!(5 * runs(engine) > seeds(count).end, "{engine:?} was passed over"));
}

#[test]
fn ice_belts_and_portals() {
    engines_match_brute_force(Theme::MovingFloor, 200, &[Intervals, Walks, Rim, Orders, Bypass]);
}

#[test]
fn switches_and_barriers() {
    engines_match_brute_force(Theme::Switches, 120, &[Intervals, Walks, FlagTable, Rim, Orders, Bypass]);
}

#[test]
fn tokens_and_tolls() {
    engines_match_brute_force(Theme::Tokens, 120, &[Intervals, Walks]);
}

#[test]
fn crates_for_any_body() {
    engines_match_brute_force(Theme::Crates, 80, &[Intervals]);
    assert!(runs(Crateless) > 0);
}

#[test]
fn sokoban() {
    engines_match_brute_force(Theme::Sokoban, 100, &[Pushes, Intervals]);
}

#[test]
fn rinks() {
    engines_match_brute_force(Theme::Rink, 150, &[Glides, Intervals]);
}

#[test]
fn all_parts_at_once() {
    engines_match_brute_force(Theme::Mixed, 200, &[Intervals]);
}

/// Levels of each theme in turn, and some that do not react.
fn assorted(count: u64) -> impl Iterator<Item = Puzzle> {
    const THEMES: [Theme; 5] = [Theme::MovingFloor, Theme::Switches, Theme::Tokens, Theme::Sokoban, Theme::Mixed];
    seeds(count).map(|seed| {
        let mut puzzle = reacting_puzzle(THEMES[seed as usize % THEMES.len()], seed);
        puzzle.parts.take_if(|_| seed % 7 == 0 && !puzzle.goal.is_empty());
        // To stop for an item that is of no use counts as a wait.
        puzzle.items.iter_mut().filter(|item| item.optional && item.opens.is_empty()).for_each(|item| item.dwell = 0);
        puzzle
    })
}

#[test]
fn an_updated_planner_matches_brute_force() {
    let mut changed_answers = 0;
    for (number, mut puzzle) in assorted(80).enumerate() {
        // An update replaces what a zone gave a cell, which a change of the drawing does not.
        puzzle.zones.iter_mut().for_each(|zone| (zone.wall, zone.cost) = (false, None));
        let mut random = fastrand::Rng::with_seed(number as u64);
        ALLOWED.set(CHOICES[number % CHOICES.len()]);
        let (mut planner, trip) = (build(&puzzle).planner().unwrap(), Trip::from(puzzle.start.0));
        let mut last = planner.plan(&trip, &Limits::new()).unwrap().ticks();
        for _ in 0..4 {
            let (x, y) = (random.i32(0..puzzle.size().0), random.i32(0..puzzle.size().1));
            let mut next = puzzle.clone();
            let cost = &mut next.costs[y as usize][x as usize];
            *cost = u64::from(*cost == 0);
            let changes = if *cost == 0 { vec![Change::Wall] } else { vec![Change::Floor, Change::Cost(1)] };
            let Ok(rebuilt) = Level::from_json(&next.to_json()).unwrap().build() else { continue };
            planner.update(changes.into_iter().map(|change| ((x, y), change))).unwrap();
            puzzle = next;
            let outcome = planner.plan(&trip, &Limits::new()).unwrap();
            assert_eq!(outcome.ticks(), Reacting::new(&puzzle).answer(), "{}", puzzle.to_json());
            outcome.plan().into_iter().for_each(|plan| rebuilt.verify(plan).unwrap());
            changed_answers += u32::from(std::mem::replace(&mut last, outcome.ticks()) != outcome.ticks());
        }
    }
    assert!(changed_answers > 10, "{changed_answers}");
}

#[test]
fn a_stopped_search_has_a_legal_plan_and_an_honest_bound() {
    let mut with_a_plan = 0;
    for puzzle in assorted(150) {
        let Some(answer) = Reacting::new(&puzzle).answer() else { continue };
        let world = build(&puzzle);
        for work in 1..8 {
            let Outcome::Stopped(stop) = world.solve_with(&Limits::new().work(work)) else { break };
            assert!(stop.lower_bound() <= answer, "{}", puzzle.to_json());
            stop.best().into_iter().for_each(|plan| world.verify(plan).unwrap());
            with_a_plan += u32::from(stop.best().is_some());
        }
    }
    assert!(with_a_plan > 0);
}

/// Every sequence of poses and ticks that finishes at `end`, unless there are very many.
fn fastest_plans(rules: &Reacting<'_>, end: u64) -> Option<usize> {
    const MOST_PLANS: usize = 2000;
    let mut before: FxHashMap<Position, Vec<Position>> = FxHashMap::default();
    let mut open = vec![rules.start()?];
    let mut ends = FxHashSet::default();
    while let Some(now) = open.pop() {
        ends.extend(rules.is_end(&now).then(|| now.clone()));
        for next in rules.successors(&now).into_iter().filter(|next| next.body.tick <= end) {
            open.extend((!before.contains_key(&next)).then(|| next.clone()));
            before.entry(next).or_default().push(now.clone());
        }
    }
    let start = rules.start()?;
    let mut plans: BTreeSet<Vec<(Xy, usize, u64)>> = BTreeSet::new();
    let mut backwards: Vec<_> = ends.into_iter().map(|now| (now, Vec::new())).collect();
    for _ in 0..100 * MOST_PLANS {
        let Some((now, mut later)) = backwards.pop() else { return Some(plans.len()) };
        later.push((now.body.at, now.body.facing, now.body.tick));
        backwards.extend(before.get(&now).into_iter().flatten().map(|earlier| (earlier.clone(), later.clone())));
        plans.extend((now == start).then_some(later));
    }
    None
}

#[test]
fn the_fastest_plans_are_counted() {
    let mut several = 0;
    for puzzle in assorted(150) {
        let (rules, analysis) = (Reacting::new(&puzzle), build(&puzzle).analyze(&Limits::new()).unwrap());
        let Some(expected) = rules.answer().map_or(Some(0), |ticks| fastest_plans(&rules, puzzle.start.2 + ticks))
        else {
            continue;
        };
        assert_eq!(analysis.plans(), Some(expected as u64), "{}", puzzle.to_json());
        several += u32::from(expected > 1);
    }
    assert!(several > 10);
}

#[test]
fn the_quickest_dead_end_is_found() {
    let mut later_than_the_start = 0;
    for puzzle in assorted(100) {
        let still_puzzle = without_clock(&puzzle);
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
    all
}

#[test]
fn the_needless_parts_are_named() {
    let mut needed = 0;
    for puzzle in assorted(100) {
        let Some(answer) = Reacting::new(&puzzle).answer() else { continue };
        let (needless, others): (Vec<_>, Vec<_>) =
            removals(&puzzle).into_iter().partition(|(_, other)| Reacting::new(other).answer() == Some(answer));
        let found: BTreeSet<String> =
            build(&puzzle).analyze(&Limits::new()).unwrap().needless().unwrap().iter().cloned().collect();
        assert_eq!(found, needless.into_iter().map(|(name, _)| name).collect(), "{}", puzzle.to_json());
        needed += others.len();
    }
    assert!(needed > 10);
}

#[test]
fn any_beginning_of_a_fastest_plan_is_finished_as_fast() {
    for puzzle in assorted(200) {
        let world = build(&puzzle);
        let Outcome::Solved(plan) = world.solve() else { continue };
        for tick in (puzzle.start.2..=puzzle.start.2 + plan.ticks()).step_by(2) {
            let whole = world.solve_after(&plan.until(tick), &Limits::new()).unwrap();
            assert_eq!(whole.ticks(), Some(plan.ticks()), "until {tick}: {}", puzzle.to_json());
            world.verify(whole.plan().unwrap()).unwrap_or_else(|fault| panic!("{fault}: {}", puzzle.to_json()));
        }
    }
}

#[test]
fn a_field_has_the_answer_for_each_cell() {
    for mut puzzle in assorted(60) {
        puzzle.loosen_goal();
        let rules = Reacting::new(&puzzle);
        let mut expected = FxHashMap::default();
        let anywhere = Puzzle { goal: Vec::new(), ..puzzle.clone() };
        let roaming = Reacting::new(&anywhere);
        rules.search(rules.start().unwrap(), |now| {
            for cell in rules.brute.covered(now.body).into_iter().filter(|_| roaming.is_end(now)) {
                expected.entry(cell).or_insert(now.body.tick - puzzle.start.2);
            }
            false
        });
        let field = build(&puzzle).planner().unwrap().field_of(&[Trip::from(puzzle.start.0)], &Limits::new()).unwrap();
        for cell in (0..puzzle.size().0).flat_map(|x| (0..puzzle.size().1).map(move |y| (x, y))) {
            assert_eq!(field.ticks(cell), expected.get(&cell).copied(), "{cell:?}: {}", puzzle.to_json());
        }
    }
}

/// A lock can stop a slide, and then a key can do harm. One that is far from the ice must not cost the tour its orders.
#[test]
fn orders_are_used_unless_a_lock_is_near_the_moving_floor() {
    ALLOWED.set(Some(&[Orders]));
    for (ice, has_orders) in [(17, false), (1, true)] {
        let level = format!("map = '@.$.......a.......A$!'\nice.at = [{ice}, 0]");
        assert_eq!(Level::from_toml(&level).unwrap().build().unwrap().solve().ticks(), Some(20));
        assert_eq!(runs(Orders) > 0, has_orders);
    }
}

/// Each cell takes 10^12 ticks, so the last tick comes after about 9,000 of them.
#[test]
fn only_a_plan_that_ends_after_the_last_tick_is_refused() {
    let solve = |part: &str| {
        let floor = "zone = [{ at = { from = [0, 0], to = [9999, 1] }, cost = 1000000 }]\nbody.step = 1000000";
        let level = format!("map = \"@{0}!\\n.{0}.\"\n{floor}\n{part}", ".".repeat(9998));
        Level::from_toml(&level).unwrap().build().unwrap().solve()
    };
    let on_ice = solve("ice = { at = { from = [1, 0], to = [5000, 0] }, ticks = 1000000 }");
    assert_eq!(on_ice.limit(), Some(crate::Limit::Ticks));
    let by_belt = solve("belts = { east = { from = [1, 0], to = [9998, 1] }, ticks = 1000000 }");
    assert_eq!(by_belt.limit(), Some(crate::Limit::Ticks));
    let by_portal = solve("portal = [{ from = [2, 0], to = [9997, 0], forced = false }]");
    assert_eq!(by_portal.ticks(), Some(4_000_001_000_000));
}
