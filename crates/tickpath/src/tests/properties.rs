//! What must hold of every level. `TICKPATH_SEEDS=5000` tries more of each kind.

use fearless_simd::{Level as Vectors, Simd};
use serde_json::{Value, json};

use super::brute::Brute;
use super::puzzle::Puzzle;
use super::random::{Kind, puzzle, rough_puzzle};
use crate::{Level, Limit, Limits, Outcome, Percent, Plan, Planner, ReasonKind, Trip, World};
use tickpath_model::grid::{Cell, Region, swept_by_quarter_turn, vector};
use tickpath_search::Engine::{self, *};
use tickpath_search::forcing::{ALLOWED, RUNS};
use tickpath_search::{self as search, Budget, Space};

/// Each list leaves one engine to do the work wherever it is valid. `None` is the library's own choice.
pub(super) const CHOICES: [Option<&[Engine]>; 18] = [
    None,
    Some(&[Legs, Corners, Jump, Table]),
    Some(&[Legs, Trickle, Table]),
    Some(&[Legs, Pocket, Sweep, Wave]),
    Some(&[Legs, Wave, RoundSlowCells, Table]),
    Some(&[Legs, Buckets, Table]),
    Some(&[Legs]),
    Some(&[TickPlanes, Table]),
    Some(&[Glance, Table]),
    Some(&[Coarse, Table]),
    Some(&[Table]),
    Some(&[Legs, EverySet]),
    Some(&[Bypass, Orders, Openings, Table]),
    Some(&[Orders, Branching, Openings, Rim, Wave]),
    Some(&[Orders, Branching, Rim, Glance]),
    Some(&[]),
    Some(&[Legs, Tiles, Table]),
    Some(&[Legs, HeadStart, Buckets, Table]),
];

const VECTORIZED: [Engine; 5] = [Trickle, Sweep, Wave, TickPlanes, Legs];

pub(super) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("TICKPATH_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub(super) fn build(puzzle: &Puzzle) -> World {
    Level::from_json(&puzzle.to_json())
        .and_then(|level| level.build())
        .unwrap_or_else(|error| panic!("{error}\n{}", puzzle.to_json()))
}

fn answer(puzzle: &Puzzle) -> Option<u64> {
    build(puzzle).ticks(&Limits::new()).unwrap()
}

/// Every vector width that this machine has.
fn widths() -> Vec<Vectors> {
    let mut all = vec![Vectors::new(), Vectors::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    all.extend(
        [Vectors::new().as_avx2().map(Simd::level), Vectors::new().as_sse4_2().map(Simd::level)].into_iter().flatten(),
    );
    all.dedup_by_key(|level| std::mem::discriminant(level));
    all
}

/// How often an engine has done its job on this thread.
pub(super) fn runs(engine: Engine) -> u64 {
    RUNS.with_borrow(|runs| runs.get(&engine).copied().unwrap_or(0))
}

/// `engines` are those that this kind of level is there to test. One that is passed over proves nothing.
pub(super) fn engines_match_brute_force(level: impl Fn(u64) -> Puzzle, count: u64, engines: &[Engine]) {
    let mut solved = 0;
    for seed in seeds(count) {
        let puzzle = level(seed);
        let (brute, limits) = (Brute::new(&puzzle), Limits::new().time(std::time::Duration::from_secs(60)));
        let expected = brute.answer();
        solved += u64::from(expected.is_some());
        for choice in CHOICES {
            let context = format!("seed {seed} with {choice:?}\n{}", puzzle.to_json());
            ALLOWED.set(choice);
            let mut results = Vec::new();
            // Each level gets the widest vectors and, for engines that use them, one other width in turn.
            let has_vectors = choice.is_none_or(|engines| engines.iter().any(|engine| VECTORIZED.contains(engine)));
            let other = has_vectors.then(|| widths()[(1 + seed as usize % 3) % widths().len()]);
            for width in [widths()[0]].into_iter().chain(other) {
                vector::FORCED.set(Some(width));
                let world = build(&puzzle);
                let outcome = world.solve_with(&limits);
                assert_eq!((outcome.ticks(), outcome.status() == "stopped"), (expected, false), "{context}");
                if results.is_empty() {
                    assert_eq!(world.ticks(&limits).unwrap(), expected, "{context}");
                    outcome
                        .plan()
                        .into_iter()
                        .for_each(|plan| world.verify(plan).unwrap_or_else(|fault| panic!("{fault}: {context}")));
                    assert!(
                        expected.is_none() || brute.accepts(&serde_json::from_str(&outcome.to_json()).unwrap()),
                        "{context}"
                    );
                }
                results.push(outcome.to_json());
            }
            assert!(
                results.iter().all(|result| *result == results[0]),
                "the plan depends on the vector width: {context}"
            );
        }
    }
    assert!(4 * solved > seeds(count).end, "only {solved} levels were solvable");
    for &engine in engines {
        assert!(4 * runs(engine) > seeds(count).end, "{engine:?} ran only {} times", runs(engine));
    }
}

/// The trip between two cells, if it is a legal one.
fn query(planner: &Planner, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Trip, crate::Error> {
    let trip = Trip::from(start.into()).to(goal.into());
    planner.world(&trip).map(|_| trip)
}

fn answers(planner: &Planner, trips: &[Trip], limits: &Limits) -> Vec<Option<u64>> {
    planner.ticks_of(trips, limits).unwrap().into_iter().map(Result::unwrap).collect()
}

macro_rules! engine_tests {
    ($($name:ident: $kind:ident, $count:expr, $engines:expr;)*) => {$(
        #[test]
        fn $name() {
            engines_match_brute_force(|seed| puzzle(Kind::$kind, seed), $count, &$engines);
        }
    )*};
}

engine_tests! {
    engines_agree_on_bodies: Bodies, 300, [Trickle, Sweep, Wave, RoundSlowCells, Buckets, BestFirst, TickPlanes, Intervals];
    engines_agree_on_wide_maps: Wide, 120, [Trickle, Sweep, Wave, Buckets, BestFirst];
    engines_agree_on_octile_maps: Octile, 240, [Jump, Wave, Buckets, BestFirst];
    engines_agree_on_doors: Doors, 120, [Wave, BestFirst, Legs, EverySet, Orders, TickPlanes];
    engines_agree_on_errands: Errands, 80, [Legs, Coarse, Buckets, Table, Tree, Orders, Branching, TickPlanes, Intervals];
    engines_agree_on_clocks: Clocks, 300, [TickPlanes, FixedWalls, Bypass, Rim, Glance, Intervals];
    engines_agree_on_guards_who_see: Sight, 150, [TickPlanes, Bypass, Intervals];
    engines_agree_on_long_waits: Lulls, 100, [TickPlanes, Bypass, Rim, Orders, Openings, Glance, Intervals];
    engines_agree_on_everything_at_once: Everything, 200, [TickPlanes, Glance, Table, Tree, Orders, Branching, Openings, Intervals];
    engines_agree_on_windows: Windows, 60, [Bypass, Orders, Branching, Openings, Windows, Table, Tree];
}

/// Also holds the levels to having answers that strides, fences and holes each change.
fn engines_agree_on_rough_levels(kinds: &[Kind], count: u64, engines: &[Engine]) {
    let level = |seed: u64| rough_puzzle(kinds[seed as usize % kinds.len()], seed);
    engines_match_brute_force(level, count, engines);
    ALLOWED.set(None);
    let mut mattered = [0; 3];
    for puzzle in seeds(count).map(level) {
        let Some(ticks) = answer(&puzzle) else { continue };
        let mut others = [puzzle.clone(), puzzle.clone(), puzzle];
        (others[0].body.stride, others[1].fences, others[2].holes) = Default::default();
        (0..3).for_each(|rule| mattered[rule] += u64::from(answer(&others[rule]) != Some(ticks)));
    }
    assert!(mattered.iter().all(|&times| 100 * times > seeds(count).end), "{mattered:?}");
}

#[test]
fn engines_agree_on_strides_fences_and_holes() {
    let kinds = [Kind::Bodies, Kind::Wide, Kind::Octile];
    engines_agree_on_rough_levels(&kinds, 60, &[Wave, Buckets, BestFirst, Intervals]);
    assert!([Jump, Trickle, Sweep].into_iter().all(|engine| runs(engine) > 0));
}

#[test]
fn engines_agree_on_strides_fences_and_holes_with_items_and_a_clock() {
    let kinds = [Kind::Doors, Kind::Errands, Kind::Clocks, Kind::Sight, Kind::Lulls, Kind::Everything, Kind::Windows];
    engines_agree_on_rough_levels(&kinds, 105, &[Legs, Table, Orders, TickPlanes, Bypass, Glance, Intervals]);
}

/// Brute force is too slow for maps of many blocks each way, so best-first search, which it vouches for, stands in.
#[test]
fn floods_match_best_first_search_on_larger_maps() {
    let mut solved = 0;
    for seed in seeds(1000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height, share) = (random.i32(70..220), random.i32(40..130), random.u8(1..12));
        let ends = [(); 2].map(|()| Cell::new(random.i32(0..width - 3), random.i32(0..height - 3)));
        let is_roomy = |cell: Cell| ends.iter().any(|&end| (cell - end).chebyshev() <= 3);
        let walls: Vec<u8> = (0..width * height)
            .map(|i| u8::from(random.u8(..100) < share && !is_roomy(Cell::new(i % width, i / width))))
            .collect();
        let shape = random.choice(["1x1", "2x1", "3x1", "3x2", "##\n#.", "###\n#.."]).unwrap();
        let body = crate::Body::new().shape(shape).turn(random.u64(1..3)).diagonal((seed % 5 == 0).then_some(2));
        let level = Level::from_grid(width as usize, &walls, None).unwrap().body(body).start(ends[0]).goal(ends[1]);
        let answers = [&[Legs][..], &[Legs, Wave], &[Legs, Sweep, Wave], &[Legs, Trickle]].map(|engines| {
            ALLOWED.set(Some(engines));
            let world = level.build().unwrap();
            let outcome = world.solve();
            outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
            outcome.ticks()
        });
        assert_eq!(answers, [answers[0]; 4], "seed {seed}");
        solved += u64::from(answers[0].is_some());
    }
    assert!(2 * solved > seeds(1000).end, "only {solved} levels were solvable");
    for engine in [BestFirst, Wave, Sweep, Trickle] {
        assert!(5 * runs(engine) > seeds(1000).end, "{engine:?} ran only {} times", runs(engine));
    }
}

/// One planner answers short and long queries in turn, so each search begins on what the last one left.
#[test]
fn searches_of_costly_floors_match_best_first_search_on_larger_maps() {
    for seed in seeds(60) {
        let mut random = fastrand::Rng::with_seed(seed);
        let width = random.i32(60..140);
        let height = random.i32(30..70);
        let slow_percent = random.choice([1, 30, 100]).unwrap();
        let most_cost = random.choice([3, 9, 224, 256, 700]).unwrap();
        let walls: Vec<u8> = (0..width * height).map(|_| u8::from(random.u8(..100) < 4)).collect();
        let cost = |_| if random.u8(..100) < slow_percent { random.u32(2..=most_cost) } else { 1 };
        let costs: Vec<u32> = walls.iter().map(cost).collect();
        let shape = random.choice(["1x1", "1x1", "2x1", "3x2", "##\n#."]).unwrap();
        let body = crate::Body::new().shape(shape).diagonal((seed % 3 == 0).then_some(2));
        let body = if random.bool() { body.turn(random.u64(1..4)) } else { body };
        let level = Level::from_grid(width as usize, &walls, Some(&costs)).unwrap().body(body);
        let planner = level.planner().unwrap();
        for reach in [4, width, 4, 12, 4] {
            let start = Cell::new(random.i32(0..width), random.i32(0..height));
            let mut near = |at: i32, side: i32| (at + random.i32(-reach..=reach)).clamp(0, side - 1);
            let goal = Cell::new(near(start.x, width), near(start.y, height));
            let Ok(query) = query(&planner, start, goal) else { continue };
            let world = level.clone().start(start).goal(goal).build().unwrap();
            let answers = [Some(&[Legs][..]), Some(&[Legs, Buckets]), Some(&[Legs, Tiles]), None].map(|engines| {
                ALLOWED.set(engines);
                let outcome = planner.plan(&query, &Limits::new()).unwrap();
                outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
                outcome.ticks()
            });
            assert_eq!(answers, [answers[0]; 4], "seed {seed}");
        }
    }
    assert!(runs(Buckets) > 3 * seeds(60).end, "the buckets ran only {} times", runs(Buckets));
}

/// Thick walls make ways that leave a tile and come back long after, and dear floor makes times that it cannot hold.
#[test]
fn tiles_match_best_first_search() {
    for seed in seeds(200) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) = (random.i32(1..100), random.i32(2..100));
        let shape = random.choice(["1x1", "1x1", "1x1", "2x2", "##\n#."]).unwrap();
        let share = if shape == "1x1" { random.choice([0, 10, 35]).unwrap() } else { 3 };
        let is_winding = seed % 5 == 0;
        let is_fence = |x: i32, y: i32| is_winding && y % 2 == 1 && x != (y / 2 % 2) * (width - 1);
        let mut is_wall = |i: i32| is_fence(i % width, i / width) || !is_winding && random.u8(..100) < share;
        let walls: Vec<u8> = (0..width * height).map(|i| is_wall(i).into()).collect();
        let costs = random.choice([1..=2, 1..=9, 1..=256, 250..=256]).unwrap();
        let costs: Vec<u32> = walls.iter().map(|_| random.u32(costs.clone())).collect();
        let body = crate::Body::new().shape(shape).step(random.u64(1..4));
        let level = Level::from_grid(width as usize, &walls, Some(&costs)).unwrap().body(body);
        let planner = level.planner().unwrap();
        let mut cell = || Cell::new(random.i32(0..width), random.i32(0..height));
        for [start, goal, item] in (0..4).map(|_| [cell(), cell(), cell()]) {
            let Ok(trip) = query(&planner, start, goal) else { continue };
            let Ok(tour) = level.clone().start(start).goal(goal).item(crate::Item::new(item)).build() else { continue };
            let [expected, found] = [&[Legs, Table][..], &[Legs, Tiles, Table]].map(|engines| {
                ALLOWED.set(Some(engines));
                let outcome = tour.solve();
                outcome.plan().into_iter().for_each(|plan| tour.verify(plan).unwrap());
                let field = planner.field_of(std::slice::from_ref(&trip), &Limits::new()).unwrap();
                (
                    outcome.ticks(),
                    planner.plan(&trip, &Limits::new()).unwrap().ticks(),
                    field.iter().collect::<Vec<_>>(),
                )
            });
            assert!(found == expected, "seed {seed}");
        }
    }
    assert!(runs(Tiles) > 5 * seeds(200).end, "the tiles ran only {} times", runs(Tiles));
}

#[test]
fn a_pocket_is_found_among_clutter_only_where_there_is_no_way() {
    const SIDE: i32 = 40;
    for seed in seeds(300) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (shape, share) = random.choice([("1x1", 40), ("2x1", 28), ("3x2", 12)]).unwrap();
        let ends = [(); 2].map(|()| Cell::new(random.i32(0..SIDE - 2), random.i32(0..SIDE - 1)));
        let room = Region::from(tickpath_model::grid::Rect::of_size(Cell::new(3, 2)));
        let is_roomy = |cell: Cell| ends.iter().any(|&end| room.contains(cell - end));
        let walls: Vec<u8> = (0..SIDE * SIDE)
            .map(|i| u8::from(random.u8(..100) < share && !is_roomy(Cell::new(i % SIDE, i / SIDE))))
            .collect();
        let body = crate::Body::new().shape(shape).turn(1);
        let level = Level::from_grid(SIDE as usize, &walls, None).unwrap().body(body).start(ends[0]).goal(ends[1]);
        let answers = [Some(&[Legs][..]), Some(&[Legs, Pocket]), None].map(|engines| {
            ALLOWED.set(engines);
            level.build().unwrap().ticks(&Limits::new()).unwrap()
        });
        assert_eq!(answers, [answers[0]; 3], "seed {seed}");
    }
    assert!(10 * runs(Pocket) > seeds(300).end, "only {} pockets were found", runs(Pocket));
}

#[test]
fn corners_come_after_many_queries_and_change_no_answer() {
    let mut random = fastrand::Rng::with_seed(3);
    let walls: Vec<u8> = (0..90 * 90).map(|_| u8::from(random.u8(..100) < 25)).collect();
    let planner = Level::from_grid(90, &walls, None).unwrap().body(crate::Scenario::body()).planner().unwrap();
    let mut cell = || (random.i32(0..90), random.i32(0..90));
    let queries: Vec<_> = std::iter::repeat_with(|| query(&planner, cell(), cell())).flatten().take(300).collect();
    let by_plans: Vec<_> = queries.iter().map(|query| planner.plan(query, &Limits::new()).unwrap().ticks()).collect();
    assert_eq!(runs(Corners), 0, "a plan must not depend on the queries before it");
    assert_eq!(answers(&planner, &queries, &Limits::new().threads(1)), by_plans);
    // A goal that is cut off needs no search.
    let reachable = by_plans.iter().flatten().count() as u64;
    assert!(reachable > 200 && runs(Corners) >= reachable, "{} of {reachable} used the corners", runs(Corners));
    assert_eq!(answers(&planner, &queries, &Limits::new().threads(3)), by_plans);
}

#[test]
fn jumps_and_corners_match_best_first_search() {
    const QUERIES: usize = 12;
    // The last is so slow that the landmarks must round their distances.
    const TICKS: [[u64; 2]; 6] = [[1, 1], [1, 2], [2, 3], [10, 11], [10, 19], [700_001, 999_999]];
    let mut solved = 0;
    for seed in seeds(450) {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = Cell::new(random.i32(8..140), random.i32(8..70));
        let shape = random.choice(["1x1", "1x1", "1x1", "2x2", "3x1", "##\n#."]).unwrap();
        let share = random.u8(0..if shape == "1x1" { 45 } else { 15 });
        let patch = random.i32(1..4);
        let is_wall = |cell: Cell| {
            let place = (cell.y / patch * size.x + cell.x / patch) as u64;
            fastrand::Rng::with_seed(seed << 32 | place).u8(..100) < share
        };
        let walls: Vec<u8> = (0..size.x * size.y).map(|i| is_wall(Cell::new(i % size.x, i / size.x)).into()).collect();
        let [step, diagonal] = random.choice(TICKS).unwrap();
        let body = crate::Body::new().shape(shape).step(step).diagonal(diagonal).cut_corners(random.bool());
        let planner = Level::from_grid(size.x as usize, &walls, None).unwrap().body(body).planner().unwrap();
        // A body larger than a cell meets its goal in several places.
        let mut cell = || (random.i32(0..size.x), random.i32(0..size.y));
        let queries: Vec<_> = (0..QUERIES).flat_map(|_| query(&planner, cell(), cell())).collect();
        let [expected, by_jumps, by_corners] = [&[Legs][..], &[Legs, Jump], &[Legs, Corners]].map(|engines| {
            ALLOWED.set(Some(engines));
            answers(&planner, &queries, &Limits::new().threads(1))
        });
        assert_eq!(by_jumps, expected, "seed {seed}");
        assert_eq!(by_corners, expected, "seed {seed}");
        solved += expected.iter().flatten().count() as u64;
    }
    assert!(solved > 4 * seeds(300).end, "only {solved} queries were solvable");
    for engine in [Jump, Corners] {
        assert!(runs(engine) > 4 * seeds(300).end, "{engine:?} ran only {} times", runs(engine));
    }
}

pub(super) fn mixed(count: u64) -> impl Iterator<Item = Puzzle> {
    seeds(count).flat_map(|seed| {
        let kinds = [Kind::Bodies, Kind::Wide, Kind::Doors, Kind::Errands, Kind::Clocks, Kind::Everything];
        let rough = rough_puzzle(kinds[seed as usize % kinds.len()], 300_000 + seed);
        kinds.map(|kind| puzzle(kind, 100_000 + seed)).into_iter().chain([rough])
    })
}

/// Every fourth seed also gives one with strides, fences or holes.
pub(super) fn octile(count: u64) -> impl Iterator<Item = Puzzle> {
    let rough = seeds(count).step_by(4).map(|seed| rough_puzzle(Kind::Octile, seed));
    seeds(count).map(|seed| puzzle(Kind::Octile, seed)).chain(rough)
}

#[test]
fn a_stopped_search_has_a_legal_plan_and_an_honest_bound() {
    let kinds = [Kind::Errands, Kind::Doors, Kind::Clocks, Kind::Everything, Kind::Windows];
    let levels = seeds(150).flat_map(|seed| kinds.map(|kind| puzzle(kind, 200_000 + seed)));
    let [with_plans, with_bounds, near_enough] = stopped_searches_are_honest(levels);
    assert!(with_plans > 200 && with_bounds > 200 && near_enough > 20, "{with_plans} {with_bounds} {near_enough}");
}

/// A ration of work stops a search at the same point in every run, so a growing one tries each phase in turn.
/// It counts the stops that had a plan, those that had a bound, and those that came of a margin.
pub(super) fn stopped_searches_are_honest(levels: impl Iterator<Item = Puzzle>) -> [u64; 3] {
    let (mut with_plans, mut with_bounds, mut near_enough) = (0, 0, 0);
    for (i, puzzle) in levels.enumerate() {
        let (world, brute) = (build(&puzzle), Brute::new(&puzzle));
        let answer = brute.answer().unwrap_or(u64::MAX);
        let choice = [0, 11, 12, 13, 14, 10].map(|choice| CHOICES[choice])[i % 6];
        ALLOWED.set(choice);
        let context = format!("{choice:?}\n{}", puzzle.to_json());
        let limits = Limits::new();
        let body = world.0.one_body("the test").unwrap();
        for checks in (0..30).map(|power| 1.3_f64.powi(power) as u64) {
            let budget = Budget::new(&limits);
            let Err(stop) = search::plan(body, &Space::new(body), &budget.aside_for(checks)) else { break };
            assert!(stop.lower_bound() <= answer, "{stop}, not {answer}, after {checks} checks: {context}");
            with_bounds += u64::from(stop.lower_bound() > 0);
            with_plans += u64::from(stop.best().is_some());
            let json = Outcome::Stopped(stop.clone()).to_json();
            assert!(stop.best().is_none() || brute.accepts(&serde_json::from_str(&json).unwrap()), "{context}");
        }
        if let Outcome::Stopped(stop) = world.solve_with(&limits.within(Percent::new(50))) {
            let plan = stop.best().unwrap();
            world.verify(plan).unwrap();
            assert_eq!(stop.limit(), Limit::Within);
            assert!(stop.lower_bound() <= answer && 2 * plan.ticks() <= 3 * stop.lower_bound(), "{stop}: {context}");
            near_enough += 1;
        }
    }
    [with_plans, with_bounds, near_enough]
}

/// Brute force is too slow for tours that need branching, so the search over every set, which it vouches for, stands in.
#[test]
fn orders_match_the_search_over_every_set_on_longer_tours() {
    let mut solved = 0;
    for seed in seeds(80) {
        let puzzle = puzzle(Kind::Tours, seed);
        let world = build(&puzzle);
        let answers = [Some(&[Legs, Table][..]), Some(&[Orders, Branching, Openings]), None].map(|engines| {
            ALLOWED.set(engines);
            let outcome = world.solve();
            outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
            outcome.ticks()
        });
        assert_eq!(answers, [answers[0]; 3], "seed {seed}\n{}", puzzle.to_json());
        solved += u64::from(answers[0].is_some());
    }
    assert!(3 * solved > seeds(80).end, "only {solved} levels were solvable");
    assert!(runs(Branching) > 10 * seeds(80).end, "branch and cut took only {} steps", runs(Branching));
}

#[test]
fn a_mirrored_or_turned_level_keeps_its_answer() {
    for puzzle in mixed(80) {
        let (expected, turned) = (answer(&puzzle), puzzle.transformed(false));
        for other in [puzzle.transformed(true), turned.transformed(false), turned] {
            assert_eq!(answer(&other), expected, "{}\n{}", puzzle.to_json(), other.to_json());
        }
    }
}

#[test]
fn removing_a_wall_gate_or_guard_never_slows_a_level() {
    for puzzle in mixed(80) {
        let mut easier = [puzzle.clone(), puzzle.clone(), puzzle.clone()];
        easier[0].costs.iter_mut().flatten().filter(|cost| **cost == 0).take(1).for_each(|cost| *cost = 1);
        easier[1].gates.pop();
        easier[2].guards.pop();
        let before = answer(&puzzle).unwrap_or(u64::MAX);
        easier.iter().for_each(|other| assert!(answer(other).unwrap_or(u64::MAX) <= before, "{}", other.to_json()));
    }
}

#[test]
fn a_corrupted_plan_is_rejected_unless_it_is_legal() {
    let (mut random, mut verdicts) = (fastrand::Rng::with_seed(1), [0, 0]);
    for puzzle in mixed(80) {
        let (world, brute) = (build(&puzzle), Brute::new(&puzzle));
        let mut original: Value = serde_json::from_str(&world.solve().to_json()).unwrap();
        let Some(count @ 1..) = original["steps"].as_array().map(Vec::len) else { continue };
        original["ticks"] = Value::Null;
        original["steps"].as_array_mut().unwrap().iter_mut().for_each(|step| step["collected"] = json!([]));
        for _ in 0..20 {
            let (mut plan, i) = (original.clone(), random.usize(..count));
            let (before, steps) = (
                if i == 0 { plan["start"].clone() } else { plan["steps"][i - 1].clone() },
                plan["steps"].as_array_mut().unwrap(),
            );
            let mut nudge =
                |value: &mut Value| *value = json!((value.as_i64().unwrap() + [-1, 1][random.usize(..2)]).max(0));
            match fastrand::Rng::with_seed((verdicts[0] + verdicts[1]) as u64).u8(..6) {
                0 => nudge(&mut steps[i]["tick"]),
                1 => nudge(&mut steps[i]["at"][i % 2]),
                2 => {
                    steps[i]["facing"] =
                        json!(puzzle.facing_name(
                            random.usize(..if puzzle.facings.is_empty() { 4 } else { puzzle.facings.len() })
                        ))
                }
                3 => steps[i]["action"] = json!(["wait", "east", "turn-left", "own"][random.usize(..4)]),
                4 => drop(steps.remove(i)),
                // One more tick of waiting keeps every later pose, so only the clock can object.
                _ => {
                    steps.insert(i, json!({"action": "wait", "tick": before["tick"], "at": before["at"], "facing": before["facing"]}));
                    steps[i..].iter_mut().for_each(|step| step["tick"] = json!(step["tick"].as_u64().unwrap() + 1));
                }
            }
            let is_accepted = world.verify(&Plan::from_json(&plan.to_string()).unwrap()).is_ok();
            assert_eq!(is_accepted, brute.accepts(&plan), "{}\n{plan}", puzzle.to_json());
            verdicts[usize::from(is_accepted)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_reason_is_the_first_kind_that_is_true() {
    for puzzle in mixed(150) {
        let Outcome::Unreachable(reason) = build(&puzzle).solve() else { continue };
        let is_solvable = |puzzle: &Puzzle| Brute::new(puzzle).answer().is_some();
        let still = puzzle.without_clock();
        let mut open = still.clone();
        open.items.iter_mut().for_each(|item| item.opens.clear());
        let mut needed: Vec<bool> = open.items.iter().map(|item| !item.optional).collect();
        (0..needed.len())
            .rev()
            .for_each(|i| open.items[i].after.iter().for_each(|&earlier| needed[earlier] |= needed[i]));
        let alone = |item: &super::puzzle::Item| {
            let items = vec![super::puzzle::Item { after: Vec::new(), optional: false, ..item.clone() }];
            Puzzle { items, goal: Vec::new(), goal_facing: None, ..open.clone() }
        };
        let targets = open.items.iter().zip(needed).filter(|item| item.1).map(|item| alone(item.0));
        let missed: Vec<Puzzle> = targets
            .chain([Puzzle { items: Vec::new(), ..open.clone() }])
            .filter(|target| !is_solvable(target))
            .collect();
        let point_reaches = |target: &Puzzle| {
            let body = super::puzzle::Standard { shape: vec![(0, 0)], steps: [Some(1); 3], ..Default::default() };
            let mut point = Puzzle { body, facings: Vec::new(), moves: Vec::new(), ..target.clone() };
            point.loosen_goal();
            point.zones.iter_mut().for_each(|zone| zone.oneway = None);
            point.items.iter_mut().for_each(|item| (item.cover, item.facing) = Default::default());
            super::puzzle::shifted(&open.shape(open.start.1), open.start.0)
                .into_iter()
                .any(|at| is_solvable(&Puzzle { start: (at, 0, 0), ..point.clone() }))
        };
        let expected = match () {
            () if is_solvable(&still) => ReasonKind::Clock,
            () if is_solvable(&open) => ReasonKind::Locks,
            () if missed.is_empty() => ReasonKind::Order,
            () if missed.iter().all(point_reaches) => ReasonKind::Body,
            () => ReasonKind::Walls,
        };
        assert_eq!(reason.kind(), expected, "{reason}\n{}", puzzle.to_json());
    }
}

#[test]
fn a_reused_planner_and_its_field_match_brute_force() {
    for (i, mut puzzle) in mixed(25).chain(octile(40)).enumerate() {
        puzzle.loosen_goal();
        puzzle.goal = vec![(0, 0)];
        let (brute, mut times) = (Brute::new(&puzzle), std::collections::BTreeMap::new());
        brute.search(|state| {
            brute
                .covered(state)
                .into_iter()
                .filter(|_| brute.holds_all(state))
                .for_each(|cell| _ = times.entry(cell).or_insert(state.tick - puzzle.start.2));
            false
        });
        ALLOWED.set(CHOICES[i % 6]);
        let (planner, cells, limits) = (build(&puzzle).planner().unwrap(), puzzle.cells(), Limits::new().threads(1));
        let expected: Vec<Option<u64>> = cells.iter().map(|cell| times.get(cell).copied()).collect();
        let queries: Vec<_> = cells.iter().map(|&goal| query(&planner, puzzle.start.0, goal).unwrap()).collect();
        assert_eq!(answers(&planner, &queries, &limits), expected, "{}", puzzle.to_json());
        assert_eq!(
            planner.field_of(&queries[..1], &limits).unwrap().iter().collect::<Vec<_>>(),
            expected,
            "{}",
            puzzle.to_json()
        );
    }
}

#[test]
fn an_arc_is_what_a_turning_shape_overlaps() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in seeds(300) {
        let cells: Vec<(i32, i32)> = (0..random.usize(1..8)).map(|_| (random.i32(0..5), random.i32(0..4))).collect();
        let half = random.i32(0..2);
        let pivot = Cell::new(2 * random.i32(-2..6) + half, 2 * random.i32(-2..5) + half);
        let sampled = super::geometry::arc(
            &cells,
            (f64::from(pivot.x) / 2.0, f64::from(pivot.y) / 2.0),
            std::f64::consts::FRAC_PI_2,
        );
        let region = |cells: &[(i32, i32)]| cells.iter().map(|&cell| Cell::from(cell)).collect::<Region>();
        assert_eq!(swept_by_quarter_turn(&region(&cells), pivot), region(&sampled), "{cells:?} about half of {pivot}");
    }
}

/// A legend's symbols are painted or marked, and a drawing is lifted from its file or parsed, by how they are written.
#[test]
fn a_drawn_map_of_costs_matches_the_same_array() {
    const GROUNDS: [(char, u32); 7] = [('.', 1), ('1', 2), ('#', 256), ('~', 257), ('é', 3), ('0', 0), ('T', 0)];
    const LEGEND: &str = "legend = { 1 = 2, '#' = 256, '~' = 257, 'é' = 3, 0 = 'wall', T = 'wall' }";
    const WIDTH: usize = 70;
    let mut random = fastrand::Rng::with_seed(4);
    let mut cells: Vec<_> = (0..WIDTH * 9).map(|i| GROUNDS[random.usize(..GROUNDS.len() - i % 2 * 2)]).collect();
    cells[..WIDTH * 6].iter_mut().filter(|cell| !cell.0.is_ascii()).for_each(|cell| *cell = GROUNDS[0]);
    cells[WIDTH * 4..][..WIDTH].fill(GROUNDS[1]);
    let field = |level: Level| {
        let planner = level.planner().unwrap();
        planner.field_of(&[Trip::from((0, 4))], &Limits::new()).unwrap().iter().collect::<Vec<_>>()
    };
    let costs: Vec<u32> = cells.iter().map(|&(_, cost)| cost).collect();
    let walls: Vec<u8> = costs.iter().map(|&cost| u8::from(cost == 0)).collect();
    let expected = field(Level::from_grid(WIDTH, &walls, Some(&costs)).unwrap());
    let drawing: String = cells.chunks(WIDTH).flat_map(|row| row.iter().map(|cell| cell.0).chain(['\n'])).collect();
    for quotes in ["'''", "\"\"\""] {
        let level = Level::from_toml(&format!("map = {quotes}\n{drawing}{quotes}\n{LEGEND}")).unwrap();
        assert_eq!(field(level), expected);
    }
}
