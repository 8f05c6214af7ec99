//! Levels with as many items as there may be: their names, their order, the verifier and the pictures.

mod common;

use common::assert_has;
use serde_json::{Value, json};
use tickpath::{Level, Plan};

const ITEMS: usize = 1000;

/// A corridor with a cell for each item after the start.
fn corridor(item: impl Fn(usize) -> Value) -> Level {
    let items: Vec<Value> = (0..ITEMS).map(item).collect();
    Level::from_json(&json!({"map": format!("@{}", ".".repeat(ITEMS + 1)), "item": items}).to_string()).unwrap()
}

/// Steps east, and claims these items at the last step.
fn walk(steps: usize, collected: &[String]) -> Plan {
    let step = |x: usize| {
        let collected = if x == steps { collected } else { &[] };
        json!({"action": "east", "tick": x, "at": [x, 0], "facing": "east", "collected": collected})
    };
    let start = json!({"tick": 0, "at": [0, 0], "facing": "east"});
    Plan::from_json(&json!({"start": start, "steps": Vec::from_iter((1..=steps).map(step))}).to_string()).unwrap()
}

#[test]
fn items_on_one_cell_are_numbered() {
    let world = corridor(|_| json!({"at": [1, 0]})).build().unwrap();
    world.verify(&walk(1, &["1,0".into(), "1,0#2".into(), "1,0#1000".into()])).unwrap();
    assert_has(world.verify(&walk(1, &["1,0#1001".into()])).unwrap_err().message(), "1,0#1001");
}

#[test]
fn a_long_chain_is_taken_in_order_and_a_long_circle_is_refused() {
    let after_next = |i: usize| Vec::from_iter((i + 1 < ITEMS).then(|| (i + 1).to_string()));
    let piled = corridor(|i| json!({"at": [1, 0], "name": i.to_string(), "after": after_next(i)}));
    piled.build().unwrap().verify(&walk(1, &["0".into()])).unwrap();
    let backwards = corridor(|i| json!({"at": [i + 1, 0], "name": i.to_string(), "after": after_next(i)}));
    assert_has(backwards.build().unwrap().verify(&walk(ITEMS, &[])).unwrap_err().message(), "ends without \"0\"");

    let circle = corridor(|i| json!({"at": [1, 0], "name": i.to_string(), "after": [((i + 1) % ITEMS).to_string()]}));
    assert_has(circle.build().unwrap_err().message(), "circle");
}

#[test]
fn each_of_many_keys_opens_its_own_lock() {
    let world = corridor(|i| json!({"at": [i + 1, 0], "opens": [i + 2, 0]})).build().unwrap();
    let plan = walk(ITEMS + 1, &[]);
    world.verify(&plan).unwrap();
    #[cfg(feature = "render")]
    assert_has(&tickpath::Scene::of_plan(&world, &plan).to_html(), r#""before":[1000,"#);

    let late_key = corridor(|i| json!({"at": [if i == 900 { 950 } else { i + 1 }, 0], "opens": [i + 2, 0]}));
    assert_has(late_key.build().unwrap().verify(&plan).unwrap_err().message(), "[902, 0], which is locked");
}
