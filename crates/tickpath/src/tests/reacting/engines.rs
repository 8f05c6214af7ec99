//! The answers of each engine, of planners and of fields, against the twin's.

use rustc_hash::FxHashMap;

use super::random_mechanics::{Mechanic, assorted, mechanic_puzzle};
use super::random_parts::{Theme, reacting_puzzle};
use super::replay::check_plan;
use super::twin::Reacting;
use crate::tests::properties::{build, runs, seeds};
use crate::tests::puzzle::Puzzle;
use crate::{Change, Level, Limits, Outcome, ReasonKind, Trip};
use tickpath_search::Engine::{self, *};
use tickpath_search::forcing::ALLOWED;

/// Each list leaves some of the aids and shortcuts to do the work wherever they are valid.
const CHOICES: [Option<&[Engine]>; 6] = [
    None,
    Some(&[Walks, FlagTable, Wave]),
    Some(&[Glides, Rim, Orders, Branching, Openings]),
    Some(&[Bypass, Crateless, Coarse, Table]),
    Some(&[Demands, FlagTable, Strolls]),
    Some(&[Ground, Walks, Table, Blocks]),
];

/// Gives the answer.
fn check_engines(puzzle: &Puzzle, seed: u64) -> Option<u64> {
    let (world, rules) = (build(puzzle), Reacting::new(puzzle));
    let expected = rules.answer();
    let is_the_clock =
        expected.is_none() && puzzle.has_clock() && Reacting::new(&puzzle.without_clock()).answer().is_some();
    for choice in CHOICES {
        let context = format!("seed {seed} with {choice:?}\n{}", puzzle.to_json());
        ALLOWED.set(choice);
        let outcome = world.solve();
        assert_eq!((outcome.ticks(), world.ticks(&Limits::new()).unwrap()), (expected, expected), "{context}");
        if let Outcome::Unreachable(reason) = &outcome {
            assert_eq!(reason.kind(), if is_the_clock { ReasonKind::Clock } else { ReasonKind::Puzzle }, "{context}");
        }
        outcome.plan().into_iter().for_each(|plan| check_plan(&world, &rules, plan));
    }
    expected
}

fn assert_ran(engines: &[Engine], count: u64) {
    engines.iter().for_each(|&engine| assert!(5 * runs(engine) > seeds(count).end, "{engine:?} was passed over"));
}

fn engines_match_brute_force(theme: Theme, count: u64, engines: &[Engine]) {
    let solved = seeds(count).filter_map(|seed| check_engines(&reacting_puzzle(theme, seed), seed)).count() as u64;
    assert!(5 * solved > seeds(count).end, "only {solved} levels were solvable");
    assert_ran(engines, count);
}

/// A level that has the same answer without the mechanic says little about it.
fn engines_match_on(mechanic: Mechanic, count: u64, engines: &[Engine]) {
    let mut mattered = 0;
    for seed in seeds(count) {
        let puzzle = mechanic_puzzle(mechanic, seed);
        let Some(ticks) = check_engines(&puzzle, seed) else { continue };
        mattered += u64::from(!Reacting::new(&mechanic.taken_from(&puzzle)).has_answer(ticks));
    }
    assert!(5 * mattered > seeds(count).end, "{mechanic:?} mattered in only {mattered} solvable levels");
    assert_ran(engines, count);
}

macro_rules! mechanic_tests {
    ($($name:ident: $mechanic:ident, $count:expr, $engines:expr;)*) => {$(
        #[test]
        fn $name() {
            engines_match_on(Mechanic::$mechanic, $count, &$engines);
        }
    )*};
}

mechanic_tests! {
    strides: Strides, 36, [Intervals, Walks];
    fences: Fences, 36, [Intervals, Walks];
    holes: Holes, 36, [Intervals, Walks];
    crumbling_cells: Crumbling, 36, [Intervals, Ground];
    crates_that_chain: Chain, 24, [Intervals];
    crates_that_fill: Fill, 24, [Intervals];
    crates_that_slide: Slide, 24, [Intervals];
    pieces: Pieces, 48, [Intervals];
    chasers: Chasers, 60, [Intervals];
    plates_that_hold_a_doorway: Doorway, 24, [Demands];
    boards_of_pieces: Board, 48, [Blocks];
    rooms_with_crates: Room, 48, [Strolls];
    moats: Moat, 24, [Demands];
    maps_thick_with_tolls: Tolls, 30, [Ground];
    maps_that_mostly_crumble: ThinIce, 36, [Ground];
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

#[test]
fn an_updated_planner_matches_brute_force() {
    let mut changed_answers = 0;
    for (number, mut puzzle) in assorted(80).enumerate() {
        // An update replaces what a zone gave a cell, which a change of the drawing does not.
        puzzle.zones.iter_mut().for_each(|zone| (zone.wall, zone.cost) = (false, None));
        puzzle.drop_buried_holes();
        let mut random = fastrand::Rng::with_seed(number as u64);
        ALLOWED.set(CHOICES[number % CHOICES.len()]);
        let (mut planner, trip) = (build(&puzzle).planner().unwrap(), Trip::from(puzzle.start.0));
        let mut last = planner.plan(&trip, &Limits::new()).unwrap().ticks();
        for _ in 0..4 {
            let (x, y) = (random.i32(0..puzzle.size().0), random.i32(0..puzzle.size().1));
            if puzzle.parts.as_ref().is_some_and(|parts| parts.must_crumble && parts.crumbling.contains(&(x, y))) {
                continue;
            }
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
        for cell in puzzle.cells() {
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
