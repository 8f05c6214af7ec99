//! What must hold of all shifts.

mod live;
mod simulated;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Level, Shift};

/// A fleet's level, with some random jobs in place of its agents' tasks. Their places are cells that agents start on or make for.
fn with_jobs(fleet: &str, dice: &mut Rng) -> Value {
    let mut level: Value = serde_json::from_str(fleet).unwrap();
    let mut places = Vec::new();
    for agent in level["agent"].as_array_mut().unwrap() {
        let agent = agent.as_object_mut().unwrap();
        agent.remove("item");
        places.extend([agent["start"]["at"].clone(), agent.remove("goal").unwrap()["at"].clone()]);
        agent.entry("body").or_insert(json!({}))["capacity"] = dice.u8(1..4).into();
    }
    places.retain(|place| !place.is_null());
    let mut job = |number: usize| {
        let [from, to] = [(); 2].map(|()| dice.choice(&places).unwrap());
        let mut job =
            json!({"from": from, "to": to, "release": dice.u8(..30), "pick": dice.u8(1..4), "drop": dice.u8(1..4)});
        match (number, dice.u8(..8)) {
            (0, 0 | 1) => job["rate"] = "0.1/tick".into(),
            (_, 2) => job["to"] = Value::Null,
            (_, 3) => job["reach"] = 1.into(),
            _ => {}
        }
        job
    };
    level["job"] = (0..6).map(&mut job).collect();
    level
}

fn shift_of(level: &Value) -> Shift {
    Level::from_json(&level.to_string())
        .and_then(|level| level.shift())
        .unwrap_or_else(|error| panic!("{error}\n{level}"))
}
