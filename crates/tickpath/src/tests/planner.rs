//! A planner that is changed and asked many things, against brute force and against one that is built afresh.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::brute::Brute;
use super::properties::{CHOICES, build, mixed, octile, runs, seeds};
use super::puzzle::{Puzzle, Xy};
use crate::{Body, Cell, Change, Doors, Level, Limit, Limits, Outcome, Plan, ReasonKind, Trip};
use tickpath_search::Engine;
use tickpath_search::forcing::ALLOWED;

fn one_thread() -> Limits {
    Limits::new().threads(1)
}

#[test]
fn an_updated_planner_matches_a_rebuilt_level_under_every_engine() {
    let (mut changed_answers, mut refusals) = (0, 0);
    for (number, mut puzzle) in mixed(30).chain(octile(70)).enumerate() {
        // An update replaces what a zone gave a cell, which a change of the drawing does not.
        puzzle.zones.iter_mut().for_each(|zone| (zone.wall, zone.cost) = (false, None));
        puzzle.drop_buried_holes();
        let mut random = Rng::with_seed(number as u64);
        ALLOWED.set(CHOICES[random.usize(..CHOICES.len())]);
        let mut planner = build(&puzzle).planner().unwrap();
        let trip = Trip::from(puzzle.start.0);
        let mut last = planner.plan(&trip, &one_thread()).unwrap().ticks();
        for _ in 0..8 {
            let mut next = puzzle.clone();
            let mut changes = Vec::new();
            for _ in 0..random.usize(1..4) {
                let (x, y) = random.choice(puzzle.cells()).unwrap();
                let cost = random.choice([0, 0, 1, 1, 1, 3]).unwrap();
                next.costs[y as usize][x as usize] = cost;
                let own = if cost == 0 { vec![Change::Wall] } else { vec![Change::Floor, Change::Cost(cost)] };
                changes.extend(own.into_iter().map(|change| ((x, y), change)));
            }
            let rebuilt = match Level::from_json(&next.to_json()).unwrap().build() {
                Ok(world) => world,
                Err(error) if error.message().contains("guard's route") => {
                    assert!(planner.update(changes).is_err());
                    refusals += 1;
                    continue;
                }
                Err(_) => continue,
            };
            puzzle = next;
            planner.update(changes).unwrap();
            let outcome = planner.plan(&trip, &one_thread()).unwrap();
            let expected = rebuilt.solve();
            assert_eq!(outcome.to_string().contains("unreachable"), expected.ticks().is_none());
            assert_eq!(outcome.ticks(), expected.ticks(), "{}", puzzle.to_json());
            outcome.plan().into_iter().for_each(|plan| rebuilt.verify(plan).unwrap());
            changed_answers += u32::from(std::mem::replace(&mut last, outcome.ticks()) != outcome.ticks());
        }
    }
    assert!(changed_answers > 100 && refusals > 5, "{changed_answers} {refusals}");
}

/// These maps have several strips, so that a change is patched through a window that is less than the map.
#[test]
fn updates_of_a_larger_map_match_a_rebuilt_planner() {
    let mut unreachable = 0;
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        ALLOWED.set(
            CHOICES[seed as usize % CHOICES.len()].filter(|engines| engines.contains(&tickpath_search::Engine::Legs)),
        );
        let (width, height) = (random.i32(130..150), random.i32(40..70));
        let shape = random.choice(["1x1", "1x1", "2x1", "3x2", "###\n#..", "9x4"]).unwrap();
        let body = match random.u8(..3) {
            0 => Body::new().shape(shape).step(2).diagonal(3),
            _ => Body::new().shape(shape).turn(1),
        };
        let door_row =
            |_| (0..width).map(|_| if random.u8(..40) == 0 { 'E' } else { '.' }).chain(['\n']).collect::<String>();
        let doors: String = (0..height).map(door_row).collect();
        let mut walls = vec![0; (width * height) as usize];
        let mut costs = vec![1; walls.len()];
        let level = |walls: &[u8], costs: &[u32]| {
            let level = Level::from_grid(width as usize, walls, Some(costs)).unwrap().body(body.clone());
            if seed % 5 == 0 { level.doors(Doors::new(doors.clone())) } else { level }
        };
        let mut planner = level(&walls, &costs).planner().unwrap();
        for _ in 0..12 {
            let corner = Cell::new(random.i32(0..width), random.i32(0..height));
            let cells: Vec<Cell> = match random.u8(..4) {
                0 => (0..height).map(|y| Cell::new(corner.x, y)).collect(),
                1 => (0..width).map(|x| Cell::new(x, corner.y)).collect(),
                2 => (0..width)
                    .flat_map(|x| (corner.y..height.min(corner.y + 5)).map(move |y| Cell::new(x, y)))
                    .collect(),
                _ => (0..30).map(|_| Cell::new(random.i32(0..width), random.i32(0..height))).collect(),
            };
            let slow = if seed % 3 == 0 { Change::Cost(random.u64(1..4)) } else { Change::Floor };
            let change = random.choice([Change::Wall, Change::Wall, Change::Floor, slow]).unwrap();
            for index in cells.iter().map(|cell| (cell.y * width + cell.x) as usize) {
                match change {
                    Change::Cost(cost) => costs[index] = cost as u32,
                    _ => walls[index] = u8::from(change == Change::Wall),
                }
            }
            planner.update(cells.into_iter().map(|cell| (cell, change))).unwrap();

            let rebuilt = level(&walls, &costs).planner().unwrap();
            let mut cell = || (random.i32(0..width), random.i32(0..height));
            for trip in [(); 4].map(|()| Trip::from(cell()).to(cell())) {
                let Ok(world) = rebuilt.world(&trip) else {
                    assert!(planner.plan(&trip, &one_thread()).is_err());
                    continue;
                };
                let outcome = planner.plan(&trip, &one_thread()).unwrap();
                assert_eq!(outcome.ticks(), world.ticks(&one_thread()).unwrap(), "seed {seed}: {trip:?}");
                outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
                unreachable += u32::from(outcome.ticks().is_none());
            }
        }
    }
    assert!(unreachable > 50, "{unreachable}");
}

/// The first time at which each cell is covered, holding every required item.
pub(super) fn brute_field(puzzle: &Puzzle) -> BTreeMap<Xy, u64> {
    let (brute, mut times) = (Brute::new(puzzle), BTreeMap::new());
    brute.search(|state| {
        for cell in brute.covered(state).into_iter().filter(|_| brute.holds_all(state)) {
            times.entry(cell).or_insert(state.tick - puzzle.start.2);
        }
        false
    });
    times
}

#[test]
fn trips_with_their_own_start_match_brute_force() {
    let mut joined = 0;
    for (number, mut puzzle) in mixed(6).enumerate() {
        puzzle.loosen_goal();
        puzzle.goal = vec![(0, 0)];
        let mut random = Rng::with_seed(number as u64);
        let (planner, cells) = (build(&puzzle).planner().unwrap(), puzzle.cells());
        let facings = if puzzle.facings.is_empty() { 4 } else { puzzle.facings.len() };
        let (mut trips, mut starts, mut least) = (Vec::new(), Vec::new(), BTreeMap::new());
        for _ in 0..12 {
            let tick = if number % 2 == 0 { random.u64(..40) } else { puzzle.start.2 };
            let start = (*random.choice(&cells).unwrap(), random.usize(..facings), tick);
            let trip = Trip::from(start.0).facing(puzzle.facing_name(start.1)).tick(tick);
            if planner.world(&trip).is_err() {
                continue;
            }
            let times = brute_field(&Puzzle { start, ..puzzle.clone() });
            let goals = [(); 3].map(|()| *random.choice(&cells).unwrap());
            let outcome = planner.plan(&goals.into_iter().fold(trip.clone(), Trip::to), &one_thread()).unwrap();
            let expected = goals.iter().filter_map(|goal| times.get(goal)).min().copied();
            assert_eq!(outcome.ticks(), expected, "{trip:?} {goals:?}\n{}", puzzle.to_json());
            for (cell, ticks) in times {
                least.entry(cell).and_modify(|known: &mut u64| *known = ticks.min(*known)).or_insert(ticks);
            }
            trips.push(trip);
            starts.push(start);
        }
        let field = planner.field_of(&trips, &one_thread()).unwrap();
        assert!(cells.iter().all(|cell| field.ticks(*cell) == least.get(cell).copied()), "{}", puzzle.to_json());

        trips.truncate(5);
        let matrix = planner.matrix(&trips, &one_thread()).unwrap();
        for (row, &start) in matrix.rows().zip(&starts) {
            let from_there = Puzzle { start, ..puzzle.clone() };
            let (brute, mut times) = (Brute::new(&from_there), BTreeMap::new());
            brute.search(|state| {
                if brute.holds_all(state) {
                    times.entry((state.at, state.facing)).or_insert(state.tick - start.2);
                }
                false
            });
            assert!(row.iter().zip(&starts).all(|(ticks, end)| ticks.as_ref() == times.get(&(end.0, end.1))));
        }
        // With a limit on work, every pair gets a search of its own.
        assert_eq!(matrix, planner.matrix(&trips, &Limits::new().work(u64::MAX)).unwrap());
        joined += matrix.rows().flatten().flatten().filter(|&&ticks| ticks > 0).count();
    }
    assert!(joined > 100, "{joined}");
}

#[test]
fn the_nearest_plan_is_the_fastest_to_the_closest_cell() {
    let mut tried = 0;
    for puzzle in mixed(100).filter(|puzzle| !puzzle.goal.is_empty()) {
        let world = build(&puzzle);
        let outcome = world.solve_nearest(&one_thread()).unwrap();
        if outcome.ticks().is_some() {
            assert!(outcome.nearest().is_none());
            continue;
        }
        let mut easier = puzzle.clone();
        easier.loosen_goal();
        if brute_field(&easier).is_empty() {
            easier.items.iter_mut().for_each(|item| item.optional = true);
        }
        let distance = |(x, y): Xy| puzzle.goal.iter().map(|goal| (goal.0 - x).abs() + (goal.1 - y).abs()).min();
        let (closest, ticks) =
            brute_field(&easier).into_iter().map(|(cell, ticks)| (distance(cell), ticks)).min().unwrap();
        easier.goal = puzzle.cells().into_iter().filter(|&cell| distance(cell) == closest).collect();

        let by_planner = world.planner().unwrap().plan(&Trip::from(puzzle.start.0).nearest(), &one_thread()).unwrap();
        for plan in [outcome.nearest().unwrap(), by_planner.nearest().unwrap()] {
            assert_eq!(plan.ticks(), ticks, "{}", puzzle.to_json());
            build(&easier).verify(plan).unwrap();
        }
        tried += 1;
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn a_result_describes_the_map_as_it_was() {
    let level = Level::new("..#.");
    let mut planner = level.planner().unwrap();
    let query = Trip::from((0, 0)).to((3, 0));
    planner.update([((1, 0), Change::Wall)]).unwrap();
    let (outcome, then) = (planner.plan(&query, &one_thread()).unwrap(), planner.updates());
    // So many changes that the log is rewritten.
    for _ in 0..1000 {
        planner.update([((1, 0), Change::Wall), ((2, 0), Change::Wall)]).unwrap();
        planner.update([((1, 0), Change::Floor), ((2, 0), Change::Floor)]).unwrap();
    }
    let Outcome::Unreachable(reason) = outcome else { panic!() };
    assert_eq!((reason.kind(), reason.cell()), (ReasonKind::Walls, Some(Cell::new(0, 0))));
    let restored = Level::from_bytes(&level.updated(&then).to_bytes().unwrap()).unwrap();
    assert!(restored.planner().unwrap().is_wall((1, 0)));
    assert_eq!(planner.plan(&query, &one_thread()).unwrap().ticks(), Some(3));

    planner.update([((0, 0), Change::Wall)]).unwrap();
    assert!(planner.plan(&query, &one_thread()).unwrap_err().to_string().contains("inside a wall"));
    assert!(planner.ticks_of(&[query], &one_thread()).unwrap()[0].is_err());
}

#[test]
fn a_bad_update_changes_nothing() {
    let mut planner = Level::new("...").planner().unwrap();
    for bad in [((3, 0), Change::Wall), ((0, 0), Change::Cost(0))] {
        assert!(planner.update([((1, 0), Change::Wall), bad]).is_err());
        assert!(!planner.is_wall((1, 0)));
    }
}

/// Work is counted, so this needs no clock.
#[test]
fn a_second_unreachable_query_takes_no_work_and_a_limit_on_work_repeats() {
    let mut planner = Level::from_grid(600, &vec![0; 600 * 600], None).unwrap().planner().unwrap();
    planner.update((0..600).map(|y| ((300, y), Change::Wall))).unwrap();
    let no_work = Limits::new().work(0);
    let across = |y: i32| Trip::from((0, y)).to((599, y));
    assert_eq!(planner.plan(&across(0), &no_work).unwrap().status(), "stopped");
    assert_eq!(planner.plan(&across(0), &one_thread()).unwrap().status(), "unreachable");
    planner.update([((5, 5), Change::Wall), ((300, 9), Change::Cost(2))]).unwrap();
    assert_eq!(planner.plan(&across(7), &no_work).unwrap().status(), "unreachable");

    planner.update([((300, 599), Change::Floor), ((1, 1), Change::Cost(9))]).unwrap();
    let world = planner.world(&across(0)).unwrap();
    let [Outcome::Stopped(first), Outcome::Stopped(second)] =
        [(); 2].map(|()| world.solve_with(&Limits::new().work(3)))
    else {
        panic!()
    };
    assert_eq!((first.limit(), first.lower_bound()), (Limit::Work, second.lower_bound()));
    let plan = planner.plan(&across(0), &one_thread()).unwrap().plan().cloned().unwrap();
    let copy: Plan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
    assert_eq!((copy.ticks(), world.verify(&copy).is_ok()), (599 * 3, true));
}

#[test]
fn a_path_from_the_corners_is_legal_and_as_fast_as_a_plan() {
    const SIDE: i32 = 24;

    let mut by_corners = 0;
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let share = random.f64() * 0.35;
        let walls: Vec<u8> = (0..SIDE * SIDE).map(|_| (random.f64() < share).into()).collect();
        let diagonal = [None, Some(3), None, Some(2), Some(4)][seed as usize % 5];
        let body = Body::new().step(2).diagonal(diagonal).cut_corners(diagonal.is_some() && random.bool());
        let planner = Level::from_grid(SIDE as usize, &walls, None).unwrap().body(body).planner().unwrap();
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| Cell::new(random.i32(0..SIDE), random.i32(0..SIDE)));
            let trip = Trip::from(start).to(goal);
            ALLOWED.set(None);
            let Ok(outcome) = planner.plan(&trip, &one_thread()) else { continue };
            ALLOWED.set(Some(&[Engine::Legs, Engine::Corners]));
            let before = runs(Engine::Corners);
            let path = planner.path(&trip, &one_thread()).unwrap();
            by_corners += runs(Engine::Corners) - before;
            assert_eq!((path.status, path.ticks), (outcome.status(), outcome.ticks()), "{seed}: {trip:?}");
            let name =
                |by: Cell| [["north", "", "south"][(by.y + 1) as usize], ["west", "", "east"][(by.x + 1) as usize]];
            let moves: Vec<String> = path.cells.windows(2).map(|pair| name(pair[1] - pair[0]).concat()).collect();
            let world = planner.world(&trip).unwrap();
            let plan = world.play(&moves.join(" ")).unwrap();
            assert_eq!(world.verify(&plan).ok().map(|()| plan.ticks()), path.ticks, "{seed}: {trip:?}");
        }
    }
    assert!(by_corners > 1000, "{by_corners}");
}
