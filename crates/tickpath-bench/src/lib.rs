//! Workloads, each with tickpath and its peers ready to run on it.

mod changes;
mod flat;
mod maps;
mod measure;
mod peers;
mod puzzles;
mod workload;

use std::sync::Arc;

pub use changes::{CHANGES, Change, EASY_LEVELS, Sketch};
pub use maps::Map;
pub use measure::{excess, milliseconds, own_peak_megabytes};
pub use peers::INEXACT_RIVAL;
use peers::Rule;
use tickpath::{Body, Doors, Gate, Guard, Item, Job, Level, Limits};
use workload::{Entrant, alone, ours, rival, workload};
pub use workload::{Solver, Workload};

/// The rivals that can take a body across a map.
type Rivals = fn(&Arc<Map>) -> Vec<Entrant>;

const NO_RIVALS: Rivals = |_| Vec::new();

/// On a larger map, the `pathfinding` crate takes minutes.
const MOST_SIDE_FOR_PEERS: usize = 1000;
const MOST_QUERIES_FOR_PEERS: usize = 500;
const BOARDS: usize = 100;

fn robot_rivals(map: &Arc<Map>) -> Vec<Entrant> {
    let mut rivals = vec![flat::robot(map)];
    if map.side <= MOST_SIDE_FOR_PEERS {
        rivals.extend(peers::robot(map));
    }
    rivals
}

/// From corner to corner.
fn across(name: String, map: impl Fn() -> Map + 'static, body: Body, rivals: Rivals) -> Workload {
    workload(name, move |threads| {
        let (map, body) = (Arc::new(map()), body.clone());
        let peers = rivals(&map);
        let corner = map.side as i32 - 1;
        let level = move || map.level().body(body.clone()).start((0, 0)).goal((corner, corner));
        [ours(threads, level)].into_iter().chain(peers).collect()
    })
}

/// The robot crosses so many boards of the judge's size that the processor cannot learn a search's branches by heart, as
/// it does where one small board is solved again and again.
fn many_boards(name: &str, map: fn(u64) -> Map, robot: Body) -> Workload {
    workload(format!("robot 100, {name}, {BOARDS} boards"), move |threads| {
        let maps: Vec<Map> = (1..).map(map).filter(|map| flat::robot_ticks(map).is_some()).take(BOARDS).collect();
        let (maps, robot, limits) = (Arc::new(maps), robot.clone(), Limits::new().threads(threads));
        let solve = move |map: &Map| {
            let level = map.level().body(robot.clone()).start((0, 0)).goal((99, 99));
            level.build().expect("a valid level").solve_with(&limits).ticks()
        };
        vec![rival("tickpath", &maps, move |maps| maps.iter().filter_map(&solve).sum()), flat::robot_boards(&maps)]
    })
}

/// One cell from corner to corner among 10% walls, on floor with costs.
fn across_costs(name: &str, side: usize, costs: fn(usize) -> Vec<u32>) -> Workload {
    workload(name, move |threads| {
        let job = Arc::new((Map::passable(side, 10, flat::four_way_ticks), costs(side)));
        let rival = flat::with_costs(&job);
        let corner = side as i32 - 1;
        let level = move || Level::from_grid(side, &job.0.walls, Some(&job.1)).expect("a square map");
        vec![ours(threads, move || level().start((0, 0)).goal((corner, corner))), rival]
    })
}

/// Floor that costs 1, but for a cell near the start.
fn one_slow_cell(side: usize) -> Vec<u32> {
    let mut costs = vec![1; side * side];
    costs[3 * side + 3] = 9;
    costs
}

fn door_maze(side: usize, treasures: usize) -> Workload {
    workload(format!("door maze {side}, {treasures} treasures"), move |threads| {
        let maze = Arc::new(maps::DoorMaze::new(side, treasures));
        let peers = if side <= 100 && treasures <= 8 { peers::door_maze(&maze) } else { Vec::new() };
        let text = maze.to_string();
        let level = move || tickpath::Judge::Maze.read(text.as_bytes()).next().expect("a case").expect("a valid case");
        [ours(threads, level)].into_iter().chain(peers).collect()
    })
}

fn queries(count: usize, name: &str, rule: Rule, map: fn() -> Map) -> Workload {
    workload(format!("{count} queries, {name} 512"), move |threads| {
        let map = map();
        let pairs = map.connected_pairs(count);
        let job = Arc::new((map, pairs));
        let mut peers = if count <= MOST_QUERIES_FOR_PEERS { peers::queries(&job, rule) } else { Vec::new() };
        if rule == Rule::FourWay {
            peers.push(rival("flat BFS", &job, flat::four_way_queries));
        }
        let ours = move || {
            let (map, pairs) = &*job;
            let planner = map.level().body(rule.body()).planner().expect("a valid level");
            let trips: Vec<_> = pairs.iter().map(|&(start, goal)| tickpath::Trip::from(start).to(goal)).collect();
            let answers = planner.ticks_of(&trips, &Limits::new().threads(threads)).expect("no limit");
            answers.into_iter().filter_map(|answer| answer.expect("free cells")).sum()
        };
        [("tickpath", Box::new(ours) as Solver)].into_iter().chain(peers).collect()
    })
}

/// The proof that there is no way, among 20% walls.
fn walled_in() -> Workload {
    const SIDE: usize = 1000;
    const ROOM: usize = 5;
    workload("robot 1000, a walled-in goal", |threads| {
        let mut map = Map::scattered(SIDE, 20);
        for along in SIDE - ROOM..SIDE {
            map.walls[(SIDE - ROOM) * SIDE + along] = 1;
            map.walls[along * SIDE + SIDE - ROOM] = 1;
        }
        let corner = SIDE as i32 - 1;
        let ours = move || {
            let level = map.level().body(Body::new().shape("2x1").turn(1)).start((0, 0)).goal((corner, corner));
            level.build().expect("a valid level").ticks(&Limits::new().threads(threads)).expect("no limit").unwrap_or(0)
        };
        vec![("tickpath", Box::new(ours) as Solver)]
    })
}

/// A wide room that guards cross in every row and column.
fn storm() -> Level {
    let mut random = fastrand::Rng::with_seed(1);
    let map = format!("@{wall}\n{room}{wall}!", wall = "#".repeat(119), room = (".".repeat(120) + "\n").repeat(25));
    (0..2000).fold(Level::new(map), |level, i| {
        let (x, y) = (random.i32(1..119), random.i32(1..26));
        let mut ends = if i % 2 == 0 { [(0, y), (119, y)] } else { [(x, 1), (x, 25)] };
        random.shuffle(&mut ends);
        level.guard(Guard::new(ends).repeat(tickpath::Repeat::Wrap).swap(true).phase(random.u64(..120)))
    })
}

/// From a corner of an empty 100x100 room, and back.
fn round_trip() -> Level {
    Map::scattered(100, 0).level().start((0, 0)).goal("start")
}

/// Cells that are spread over that room.
fn pick(i: i32) -> (i32, i32) {
    (37 * i % 100, 61 * i % 100)
}

/// Every row of the table.
pub fn workloads() -> Vec<Workload> {
    [trips(), many_queries(), bodies(), errands(), puzzles::workloads()].into_iter().flatten().collect()
}

/// One trip across a large map.
fn trips() -> Vec<Workload> {
    let mut all = Vec::new();
    let robot = Body::new().shape("2x1").turn(1);
    for side in [100, 1000, 10_000] {
        let mut add = |name: &str, map: fn(usize) -> Map| {
            all.push(across(format!("robot {side}, {name}"), move || map(side), robot.clone(), robot_rivals));
        };
        add("2% walls", |side| Map::trackless(side, 2));
        if side <= MOST_SIDE_FOR_PEERS {
            add("25% walls", |side| Map::passable(side, 25, flat::robot_ticks));
            add("a planted staircase", |side| Map::scattered(side, 20));
        }
        add("corridors", |side| Map::corridors(side, 2, 0));
    }
    all.push(many_boards("25% walls", |seed| Map::with_clear_corners(seed, 100, 25), robot.clone()));
    all.push(many_boards("corridors", |seed| Map::seeded_corridors(seed, 100, 2, 0), robot));
    // With under 30% walls, there is as a rule a way that never turns back.
    let dense = || Map::passable(2000, 35, flat::four_way_ticks);
    all.push(across("four-way 2000, 35% walls".into(), dense, Body::new(), |map| vec![flat::four_way(map)]));
    all.push(across_costs("four-way 1000, one slow cell", 1000, one_slow_cell));
    all.push(across_costs("costs 1-9 2000, noise", 2000, |side| maps::costs(side, 1)));
    all.push(across_costs("costs 1-9 2000, patches", 2000, |side| maps::costs(side, 32)));
    all.extend([door_maze(100, 8), door_maze(1000, 8), door_maze(100, 20)]);
    all
}

fn many_queries() -> Vec<Workload> {
    let mut all = Vec::new();
    for (name, rule) in [("octile", Rule::Octile), ("four-way", Rule::FourWay), ("cut corners", Rule::CutCorners)] {
        all.push(queries(100, &format!("{name}, rooms"), rule, || Map::corridors(512, 15, 50)));
        all.push(queries(100, &format!("{name}, scattered"), rule, || Map::scattered(512, 25)));
    }
    all.push(queries(500, "octile, scattered", Rule::Octile, || Map::scattered(512, 25)));
    all.push(queries(2000, "octile, rooms", Rule::Octile, || Map::corridors(512, 15, 50)));
    all
}

fn bodies() -> Vec<Workload> {
    let mut all = vec![walled_in()];
    for (name, shape) in [("3x2 cart", "3x2"), ("L of three cells", "##\n#."), ("L of four cells", "###\n#..")] {
        let body = Body::new().shape(shape).turn(1);
        all.push(across(format!("{name} 2000, 4% walls"), || Map::trackless(2000, 4), body, NO_RIVALS));
    }
    let slow_turner = Body::new().step(None).forward(1).turn(1000);
    all.push(across("maze 141, a turn costs 1,000".into(), || Map::corridors(141, 1, 10), slow_turner, NO_RIVALS));
    all
}

/// Items and the clock, which no rival takes.
fn errands() -> Vec<Workload> {
    vec![
        alone("26 keys and locks, maze 81", || Level::new(maps::key_maze(0)).goal_keys()),
        alone("26 keys and locks, maze 81 with loops", || Level::new(maps::key_maze(5)).goal_keys()),
        alone("2,000 guards, 120x27", storm),
        alone("2,000 guards and 6 treasures", || {
            (1..=6).fold(storm(), |level, i| level.item(Item::new((17 * i, 1 + 11 * i % 25))))
        }),
        alone("one-way floor and 12 picks, 100", || {
            let doors: String = (0..100)
                .map(|y| (0..100).map(|x| if x % 10 == 5 { ['E', 'W'][y % 2] } else { '.' }).collect::<String>() + "\n")
                .collect();
            let level = round_trip().doors(Doors::new(doors).every(None));
            (1..=12).fold(level, |level, i| level.item(Item::new(pick(i)).dwell(2)))
        }),
        alone("a guard and 10 picks from either of two bins, 100", || {
            let level = round_trip().guard(Guard::new([(50, 5), (50, 95)]));
            (1..=10)
                .fold(level, |level, i| level.item(Item::new(vec![pick(i), (11 * i * i % 100, 29 * i % 100)]).dwell(2)))
        }),
        alone("robot 1000, one slow cell", || {
            let map = Map::trackless(1000, 4);
            let costs = one_slow_cell(map.side);
            let level = Level::from_grid(1000, &map.walls, Some(&costs)).expect("a square map");
            level.body(Body::new().shape("2x1").turn(1)).start((0, 0)).goal((999, 999))
        }),
        alone("robot 1000, costs 1-9", || {
            let level = Level::from_grid(1000, &Map::trackless(1000, 4).walls, Some(&maps::costs(1000, 1)));
            level.expect("a square map").body(Body::new().shape("2x1").turn(1)).start((0, 0)).goal((999, 999))
        }),
        alone("eight-way 1000, 2% slow cells", || {
            let mut random = fastrand::Rng::with_seed(1);
            let costs: Vec<u32> = (0..1000 * 1000).map(|_| if random.u8(..100) < 2 { 9 } else { 1 }).collect();
            let level = Level::from_grid(1000, &Map::trackless(1000, 0).walls, Some(&costs));
            level.expect("a square map").body(Body::new().step(10).diagonal(Some(14))).start((0, 0)).goal((999, 999))
        }),
        alone("a late barrier, 1000", || {
            let barrier = Gate::new(tickpath::Place::rectangle((800, 0), (800, 999))).closed(0, 5000);
            Map::trackless(1000, 10).level().start((0, 0)).goal((999, 999)).gate(barrier)
        }),
        alone("door maze 30 with costs, 20 treasures", || {
            let mut random = fastrand::Rng::with_seed(1);
            let costs: Vec<u32> = (0..30 * 30).map(|_| random.u32(1..=9)).collect();
            let row = |_| (0..30).filter_map(|_| random.choice(['N', 'E', 'S', 'W'])).chain(['\n']).collect::<String>();
            let doors = Doors::new((0..30).map(row).collect::<String>()).every(5);
            let level = Level::from_grid(30, &[0; 30 * 30], Some(&costs)).expect("a square map").doors(doors);
            (1..=20).fold(level.start((0, 0)).goal((29, 29)), |level, i| {
                level.item(Item::new((7 * i % 30, 11 * i * i % 29)))
            })
        }),
        alone("a guard out of the way and 12 picks, 500", || {
            let level =
                Map::scattered(500, 0).level().start((0, 0)).goal("start").guard(Guard::new([(499, 5), (499, 95)]));
            (1..=12).fold(level, |level, i| level.item(Item::new((5 * pick(i).0, 5 * pick(i).1)).dwell(2)))
        }),
        alone("80 picks, 100", || {
            (1..=80).fold(round_trip(), |level, i| level.item(Item::new((37 * i % 100, 29 * i * i % 97)).dwell(2)))
        }),
        alone("100 jobs, one at a time, 100", || {
            let job = |i: i32| Job::new((37 * i % 100, 29 * i * i % 97)).to((53 * i * i % 97, 41 * i % 100));
            (1..=100).map(job).fold(round_trip(), Level::job)
        }),
        alone("a late last door and 16 picks, 100", || {
            let door = Gate::new(vec![(98, 99), (99, 98)]).closed(0, 2000);
            let level = Map::scattered(100, 0).level().start((0, 0)).goal((99, 99)).gate(door);
            (1..=16).fold(level, |level, i| level.item(Item::new(pick(i)).dwell(2)))
        }),
    ]
}
