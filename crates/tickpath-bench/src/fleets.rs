//! Prints the table of fleets in docs/performance.md. An argument picks the rows whose names contain it.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tickpath::{Agent, Body, Item, Level, Limits, Percent, Place, Plan, Way, Zone};
use tickpath_bench::{Map, excess, milliseconds};

type Xy = (i32, i32);
type Row = (&'static str, fn() -> Level);

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// Two threads are given this long, which is a little more than half.
const TIME_FOR_TWO: Duration = Duration::from_secs(3);
/// A margin that any first plan meets.
const ANY_PLAN: u32 = 10_000;

fn shelved(side: usize, is_shelf: impl Fn(usize, usize) -> bool) -> Map {
    Map { side, walls: (0..side * side).map(|place| is_shelf(place % side, place / side).into()).collect() }
}

/// Shelves of 10x2 cells, with aisles of 2 between them and 10 cells of open floor at each side.
fn warehouse(side: usize) -> Map {
    let is_shelf = |x: usize, y: usize| (10..side - 10).contains(&x) && x % 12 < 10 && y % 4 >= 2 && y + 2 < side;
    shelved(side, is_shelf)
}

/// The cells of the map's largest open area that lie on a lattice with this spacing, in a random order.
fn places(map: &Map, spacing: usize, seed: u64) -> Vec<Xy> {
    let side = map.side as i32;
    let lattice = (0..side).step_by(spacing).flat_map(|y| (0..side).step_by(spacing).map(move |x| (x, y)));
    let mut cells: Vec<Xy> = lattice.filter(|&cell| map.is_free(cell)).collect();
    Rng::with_seed(seed).shuffle(&mut cells);
    let area = |&from: &Xy| {
        let field = map.field(from);
        cells.iter().copied().filter(|&cell| field.ticks(cell).is_some()).collect::<Vec<Xy>>()
    };
    cells[..3].iter().map(area).max_by_key(Vec::len).expect("three areas")
}

/// Agents with random starts and goals. `equip` is given each with its number.
fn fleet(map: &Map, count: usize, spacing: usize, equip: impl Fn(Agent, usize) -> Agent) -> Level {
    let trips = places(map, spacing, 1).into_iter().zip(places(map, spacing, 2)).take(count);
    let agents = trips.enumerate().map(|(number, (start, goal))| equip(Agent::new(start).goal(goal), number));
    agents.fold(map.level(), Level::agent)
}

fn cells(map: &Map, count: usize) -> Level {
    fleet(map, count, 1, |agent, _| agent)
}

fn turning_body() -> Body {
    Body::new().sideways(None).backward(None).turn(1)
}

fn robots_that_turn(count: usize) -> Level {
    fleet(&warehouse(100), count, 1, |agent, _| agent).body(turning_body())
}

/// Every other agent is a slow 2x2 cart, and the rest are single cells with two picks each.
fn carts_and_pickers(count: usize) -> Level {
    let map = warehouse(100);
    let bins = places(&map, 1, 3);
    fleet(&map, count, 4, |agent, number| match number % 2 {
        0 => agent.body(Body::new().shape("2x2").step(2)),
        _ => bins[2 * number..][..2].iter().map(|&bin| Item::new(bin).dwell(3)).fold(agent, Agent::item),
    })
}

/// Shelves of 20x2 cells, with aisles of one cell that run east and west in turn. The robots turn, keep a tick apart, and
/// park anywhere.
fn narrow_aisles(count: usize) -> Level {
    const SIDE: usize = 77;
    const MARGIN: usize = 5;
    const SHELF_LENGTH: usize = 20;
    const CROSSING_WIDTH: usize = 3;
    const ROWS_PER_AISLE: usize = 3;
    let inner = MARGIN..SIDE - MARGIN;
    let lefts = inner.clone().step_by(SHELF_LENGTH + CROSSING_WIDTH);
    let is_aisle = |y: usize| y.is_multiple_of(ROWS_PER_AISLE);
    let is_shelf = |x: usize, y: usize| {
        inner.contains(&y) && !is_aisle(y) && lefts.clone().any(|left| (left..left + SHELF_LENGTH).contains(&x))
    };
    let map = shelved(SIDE, is_shelf);
    let aisle = |left: usize, y: usize| {
        let ends = [left, left + SHELF_LENGTH - 1].map(|x| (x as i32, y as i32));
        Zone::new(Place::rectangle(ends[0], ends[1])).oneway(if y.is_multiple_of(2) { Way::East } else { Way::West })
    };
    let rows = inner.clone().filter(|&y| is_aisle(y));
    let aisles = rows.flat_map(|y| lefts.clone().map(move |left| aisle(left, y)));
    aisles.fold(fleet(&map, count, 1, |agent, _| agent), Level::zone).body(turning_body()).fleet_gap(1)
}

struct Run {
    milliseconds: String,
    plan: Plan,
    bound: u64,
    is_proved: bool,
}

/// The time includes checking the level. The plan is verified.
fn run(level: &Level, limits: Limits) -> Run {
    let began = Instant::now();
    let fleet = level.build().expect("a valid fleet");
    let outcome = fleet.solve_with(&limits);
    let milliseconds = milliseconds(began.elapsed());
    let plan = outcome.best().expect("a plan").clone();
    fleet.verify(&plan).expect("no collision");
    Run { milliseconds, plan, bound: outcome.lower_bound().expect("a plan"), is_proved: outcome.plan().is_some() }
}

fn row(name: &str, level: &Level) -> String {
    let first = run(level, Limits::new().time(TIME_LIMIT).threads(1).within(Percent::new(ANY_PLAN)));
    let one_thread = run(level, Limits::new().time(TIME_LIMIT).threads(1));
    let two_threads = run(level, Limits::new().time(TIME_FOR_TWO).threads(2));
    // Every plan is held to the best bound that is known.
    let bound = one_thread.bound.max(two_threads.bound);
    let ending = |run: Run| match run.is_proved {
        true => format!("proved in {} ms", run.milliseconds),
        false => excess(&run.plan, bound),
    };
    let cells = [first.milliseconds, excess(&first.plan, bound), ending(one_thread), ending(two_threads)];
    format!("| {name} | {} |", cells.join(" | "))
}

fn main() {
    let rows: [Row; 10] = [
        ("40 cells, 32x32 with 20% walls", || cells(&Map::scattered(32, 20), 40)),
        ("150 cells, the same map", || cells(&Map::scattered(32, 20), 150)),
        ("400 cells, the same map", || cells(&Map::scattered(32, 20), 400)),
        ("100 cells, 64x64 corridors", || cells(&Map::corridors(64, 2, 10), 100)),
        ("80 cells, 100x100 warehouse", || cells(&warehouse(100), 80)),
        ("2,000 cells, 200x200 warehouse", || cells(&warehouse(200), 2000)),
        ("20 robots that turn, 100x100 warehouse", || robots_that_turn(20)),
        ("400 robots that turn, the same map", || robots_that_turn(400)),
        ("40 carts and 40 pickers, the same map", || carts_and_pickers(80)),
        ("200 robots that turn, one-way aisles of one cell", || narrow_aisles(200)),
    ];
    let parts: Vec<String> = std::env::args().skip(1).collect();
    println!("| fleet | first plan, ms | its gap | after 5 s | after 3 s on two threads |");
    println!("|---|--:|--:|--:|--:|");
    let is_picked = |name: &str| parts.is_empty() || parts.iter().any(|part| name.contains(part));
    for (name, level) in rows.iter().filter(|(name, _)| is_picked(name)) {
        println!("{}", row(name, &level()));
    }
}
