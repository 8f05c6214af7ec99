//! Random fleets whose moves clear all that a real body passes over. Some cannot be built, or have no plan.

use fastrand::Rng;
use serde_json::{Value, json};

const LATTICE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/robot/lattice.json");
const FACINGS: [&str; 4] = ["east", "south", "west", "north"];

fn open_floor(side: usize) -> String {
    format!("{}\n", ".".repeat(side)).repeat(side)
}

fn pick<T: Copy>(dice: &mut Rng, choices: &[T]) -> T {
    choices[dice.usize(..choices.len())]
}

/// Places that are `apart` cells from one another and from the edge, in a random order.
fn berths(dice: &mut Rng, side: usize, apart: usize) -> Vec<[usize; 2]> {
    let along = || (apart / 2..side - apart / 2).step_by(apart);
    let mut all: Vec<[usize; 2]> = along().flat_map(|x| along().map(move |y| [x, y])).collect();
    dice.shuffle(&mut all);
    all
}

fn fleet(dice: &mut Rng, side: usize, cell: &str, agents: Vec<Value>) -> String {
    let fleet = json!({"gap": pick(dice, &[0, 0, 1, 3])});
    json!({"map": open_floor(side), "units": {"cell": cell, "tick": "0.1s"}, "fleet": fleet, "agent": agents})
        .to_string()
}

/// Bodies of several shapes, with turns about pivots, diagonals, ramps and collects.
pub fn shapes(dice: &mut Rng) -> String {
    const SIDE: usize = 11;
    const APART: usize = 3;
    let (starts, goals) = (berths(dice, SIDE, APART), berths(dice, SIDE, APART));
    let (count, has_ramps) = (dice.usize(3..=6), dice.bool());
    let agent = |number: usize| {
        let shape = pick(dice, &["1x1", "1x1", "2x1", "2x2", "##\n#."]);
        let mut body = json!({"shape": shape, "step": dice.u8(1..3), "diagonal": dice.u8(..4) == 0});
        if has_ramps {
            body["ramp"] = dice.u8(..3).into();
        }
        if dice.bool() {
            (body["turn"], body["clearance"]) = (dice.u8(1..3).into(), "arc".into());
            (body["sideways"], body["diagonal"]) = (false.into(), false.into());
        }
        let item =
            json!({"name": "box", "at": [dice.usize(2..SIDE - 2), dice.usize(2..SIDE - 2)], "dwell": dice.u8(..3)});
        let start = json!({"at": starts[number], "facing": pick(dice, &FACINGS)});
        json!({"body": body, "start": start, "goal": {"at": goals[number]}, "item": [item]})
    };
    let agents = (0..count).map(agent).collect();
    fleet(dice, SIDE, "0.5m", agents)
}

/// Vehicles that steer.
pub fn vehicles(dice: &mut Rng) -> String {
    const SIDE: usize = 36;
    const APART: usize = 12;
    let (starts, goals) = (berths(dice, SIDE, APART), berths(dice, SIDE, APART));
    let mut body = json!({"lattice": LATTICE, "shape": "0.4m x 0.2m", "forward": "1m/s", "backward": "0.5m/s"});
    if dice.bool() {
        body["accel"] = "2m/s2".into();
    }
    let agent = |number: usize| json!({"body": body, "start": {"at": starts[number], "facing": pick(dice, &FACINGS)}, "goal": {"at": goals[number]}});
    let agents = (0..3).map(agent).collect();
    fleet(dice, SIDE, "0.1m", agents)
}

/// Single cells on a floor that they nearly fill, so that they follow one another closely.
pub fn crowd(dice: &mut Rng) -> String {
    const SIDE: usize = 9;
    let (starts, goals) = (berths(dice, SIDE, 1), berths(dice, SIDE, 1));
    let agent = |number: usize| json!({"start": {"at": starts[number]}, "goal": {"at": goals[number]}});
    let agents = (0..dice.usize(10..40)).map(agent).collect();
    fleet(dice, SIDE, "1m", agents)
}
