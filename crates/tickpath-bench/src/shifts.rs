//! Prints the table of shifts in docs/performance.md: an easy hour, and the same with each change. An argument picks the rows
//! whose names contain it.

use std::time::{Duration, Instant};

use tickpath::{Ending, Level, Limits, Simulation};

const TIME_LIMIT: Duration = Duration::from_secs(30);
const SIDE: usize = 100;
const EASY: &str = r#"
units = { cell = "1m", tick = "1s" }
body = { forward = "1m/s", backward = false, sideways = false, turn = "90deg/s" }
fleet = { robots = 40, park = { from = [3, 1], to = [8, 98] } }
job = [{ rate = "600/h", from = { from = [12, 0], to = [89, 99] }, to = [[0, 10], [0, 50], [0, 90], [99, 30], [99, 70]], pick = "8s", drop = "10s" }]
"#;

/// A name, the texts to replace in the easy level, and how the shift is run.
type Row = (&'static str, &'static [(&'static str, &'static str)], fn(Simulation) -> Simulation);

const GATE: (&str, &str) = (
    "job =",
    "gate = [{ at = { from = [10, 0], to = [10, 99] }, period = 60, closed = { from = 0, to = 29 } }]\njob =",
);
const RAMPS: (&str, &str) = ("turn =", r#"accel = "0.5m/s2", turn ="#);
const RUSH: [(&str, &str); 2] = [("robots = 40", "robots = 140"), ("600/h", "2000/h")];

fn late(simulation: Simulation) -> Simulation {
    simulation.late_time(0.05, "2s")
}

const ROWS: [Row; 15] = [
    ("the easy hour", &[], |same| same),
    ("ten hours", &[], |simulation| simulation.time("10h")),
    ("late", &[], late),
    ("more effort", &[], |simulation| simulation.effort(4)),
    ("a gap of 2 s", &[("robots =", "gap = 2, robots =")], |same| same),
    ("ramps", &[RAMPS], |same| same),
    ("ramps, and late", &[RAMPS], late),
    ("a gate across the hall", &[GATE], |same| same),
    ("that gate, and late", &[GATE], late),
    ("a guard", &[("job =", "guard = [{ route = [[11, 0], [11, 99]] }]\njob =")], |same| same),
    (
        "a one-way half",
        &[("job =", "zone = [{ at = { from = [12, 0], to = [89, 49] }, oneway = 'east' }]\njob =")],
        |same| same,
    ),
    ("robots of 2x1", &[("turn =", "shape = '2x1', clearance = 'box', turn =")], |same| same),
    (
        "half the robots, with four loads each",
        &[("robots = 40", "robots = 20"), ("turn =", "capacity = 4, turn =")],
        |same| same,
    ),
    ("more work than the stations can take", &RUSH, |same| same),
    ("the same, from a full park", &[("robots = 40", "robots = 500"), RUSH[1]], |same| same),
];

/// Shelves of 10x2 cells, with aisles of 2 between them and 12 cells of open floor at each side.
fn warehouse() -> String {
    let is_shelf = |x: usize, y: usize| (12..SIDE - 12).contains(&x) && x % 12 < 10 && y % 4 >= 2 && y + 2 < SIDE;
    let row = |y: usize| (0..SIDE).map(|x| if is_shelf(x, y) { '#' } else { '.' }).collect::<String>() + "\n";
    (0..SIDE).map(row).collect()
}

fn main() {
    let picked = std::env::args().nth(1).unwrap_or_default();
    println!("| shift | seconds | jobs an hour | ceiling | mean time to drop, s |\n|---|--:|--:|--:|--:|");
    for (name, edits, manner) in ROWS.into_iter().filter(|(name, ..)| name.contains(&picked)) {
        let keys = edits.iter().fold(EASY.to_string(), |keys, (old, new)| keys.replace(old, new));
        let began = Instant::now();
        let shift = Level::from_toml(&format!("map = '''\n{}'''{keys}", warehouse())).and_then(|level| level.shift());
        let (shift, simulation) = (shift.expect("a valid level"), manner(Simulation::new().time("1h")));
        let record = shift.simulate_with(&simulation, &Limits::new().time(TIME_LIMIT)).expect("a valid run");
        let seconds = began.elapsed().as_secs_f64();
        shift.verify(&record).expect("a legal record");
        let time =
            if record.ending == Ending::Finished { format!("{seconds:.1}") } else { record.ending.status().into() };
        let summary = record.summary();
        let [ceiling, mean] = [summary.ceiling, summary.mean].map(Option::unwrap_or_default);
        println!("| {name} | {time} | {:.0} | {ceiling:.0} | {mean:.0} |", summary.rate);
    }
}
