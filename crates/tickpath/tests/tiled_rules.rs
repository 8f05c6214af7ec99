//! Fences, holes, crates, pieces and chasers that are placed from Tiled, in both of its formats.
#![cfg(feature = "tiled")]

mod common;

use common::{assert_has, folder, ticks};
use serde_json::{Value, json};
use tickpath::{Error, Level};

/// An object as the JSON format has it. A cell is 10 pixels.
fn rectangle(class: &str, [x, y, width, height]: [i32; 4]) -> Value {
    json!({ "type": class, "x": x, "y": y, "width": width, "height": height })
}

fn cell(class: &str, x: i32, y: i32) -> Value {
    rectangle(class, [10 * x, 10 * y, 10, 10])
}

fn line(class: &str, points: &[[i32; 2]]) -> Value {
    json!({ "type": class, "x": 0, "y": 0, "polyline": Vec::from_iter(points.iter().map(|[x, y]| json!({ "x": x, "y": y }))) })
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn in_xml(object: &Value) -> String {
    let (mut attributes, mut inside) = (String::new(), String::new());
    for (key, value) in object.as_object().unwrap() {
        match (key.as_str(), value) {
            ("polyline", Value::Array(points)) => {
                let points = Vec::from_iter(points.iter().map(|point| format!("{},{}", point["x"], point["y"])));
                inside += &format!(r#"<polyline points="{}"/>"#, points.join(" "));
            }
            ("properties", _) => {
                inside += r#"<properties><property name="collides" type="bool" value="true"/></properties>"#
            }
            _ => attributes += &format!(r#" {key}="{}""#, value.to_string().trim_matches('"')),
        }
    }
    format!("<object{attributes}>{inside}</object>")
}

/// The level from a .tmx and from a .tmj. It goes along the top row of an open map of 4x3.
fn levels(objects: &[Value], rules: &str) -> [Result<Level, Error>; 2] {
    let in_xml = String::from_iter(objects.iter().map(in_xml));
    let xml = format!(
        r#"<map width="4" height="3" tilewidth="10" tileheight="10"><objectgroup>{in_xml}</objectgroup></map>"#
    );
    let layers = json!([{ "type": "objectgroup", "objects": objects }]);
    let json = json!({ "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": layers }).to_string();
    [("a.tmx", xml), ("a.tmj", json)].map(|(name, map)| {
        let level = format!("map.file = '{name}'\nstart.at = [0, 0]\ngoal.at = [3, 0]\n{rules}");
        let folder = folder(&[("level.toml", level.as_bytes()), (name, map.as_bytes())]);
        // The bytes have the map in them, so they outlast the folder.
        Level::from_bytes(&Level::load(folder.path().join("level.toml"))?.to_bytes()?)
    })
}

#[track_caller]
fn assert_takes(objects: &[Value], rules: &str, expected: Option<u64>) {
    assert_eq!(levels(objects, rules).map(|level| ticks(&level.unwrap())), [expected; 2], "{rules}");
}

#[track_caller]
fn assert_refused(objects: &[Value], rules: &str, words: &str) {
    for level in levels(objects, rules) {
        assert_has(&level.and_then(|level| level.build()).unwrap_err().to_string(), words);
    }
}

#[test]
fn each_table_takes_objects() {
    assert_takes(&[cell("Fence", 1, 0)], "fences.east = 'Fence'", Some(5));
    assert_takes(&[cell("Fence", 0, 0)], "fences = { east = 'Fence', south = 'Fence' }", None);
    assert_takes(&[cell("Pit", 1, 0), cell("Pit", 1, 1)], "holes.at = 'Pit'", Some(7));
    assert_takes(&[cell("Thin", 0, 2)], "holes.crumbling = 'Thin'\ngoal.crumbled = true", Some(7));
    let pit = [cell("Box", 1, 0), rectangle("Pit", [20, 0, 10, 30])];
    assert_takes(&pit, "holes.at = 'Pit'\ncrates = { at = 'Box', fill = true }", Some(3));
    let oil = [cell("Box", 0, 1), cell("Oil", 0, 2), cell("Box", 1, 1), cell("Oil", 2, 1), cell("Mark", 3, 1)];
    assert_takes(&oil, "crates = { at = 'Box', slide = 'Oil' }\ngoal.crates = 'Mark'", Some(5));
    let parked = [rectangle("Car", [0, 20, 20, 10]), rectangle("Bay", [20, 20, 20, 10])];
    assert_takes(&parked, "piece = [{ at = 'Car', goal = 'Bay' }]", Some(5));
    assert_takes(&[cell("Bull", 3, 1)], "chaser = [{ at = 'Bull', steps = 3 }]", None);
    assert_refused(&[cell("Bull", 3, 1), cell("Bull", 3, 2)], "chaser = [{ at = 'Bull' }]", "its own [[chaser]]");
}

#[test]
fn each_object_of_a_class_is_a_piece_and_those_of_a_name_are_one() {
    let cars = [rectangle("Car", [10, 0, 10, 20]), rectangle("Car", [20, 0, 10, 20])];
    let assert_pieces = |objects: &[Value], rules: &str, expected: &[&str]| {
        for level in levels(objects, rules) {
            assert_eq!(Vec::from_iter(level.unwrap().build().unwrap().pieces().map(|(name, _)| name)), expected);
        }
    };
    assert_pieces(&cars, "piece = [{ at = 'Car' }]", &["Car@1,0", "Car@2,0"]);
    assert_takes(&cars, "piece = [{ at = 'Car', moves = 'lengthwise' }]", Some(5));
    assert_pieces(&cars[..1], "piece = [{ at = 'Car' }]", &["Car"]);
    assert_pieces(&cars, "piece = [{ at = 'Car', each = true }]", &["Car@1,0", "Car@2,0", "Car@1,1", "Car@2,1"]);
    assert_refused(&cars, "piece = [{ at = ['Car', [0, 2]] }]", "a [[piece]] of its own");
    let joined = cars.map(|car| with(car, "name", json!("bus")));
    assert_pieces(&joined, "piece = [{ at = 'bus' }]", &["bus"]);
    assert_takes(&joined, "piece = [{ at = 'bus' }]", Some(4));
}

#[test]
fn a_line_or_a_thin_rectangle_is_a_fence_where_it_is_drawn() {
    let collides = json!([{ "name": "collides", "type": "bool", "value": true }]);
    for fence in [
        line("Fence", &[[10, 0], [10, 20]]),
        line("Fence", &[[11, 19], [9, -50]]),
        rectangle("Fence", [9, 0, 2, 20]),
        rectangle("Fence", [10, 0, 2, 20]),
        rectangle("Fence", [10, 0, 0, 20]),
        with(rectangle("Fence", [11, 0, 20, 2]), "rotation", json!(90)),
        with(rectangle("Fence", [9, 0, 2, 20]), "properties", collides),
    ] {
        for level in levels(std::slice::from_ref(&fence), "fences.east = 'Fence'") {
            let world = level.unwrap().build().unwrap();
            // It is between the first two columns, in the first two rows.
            assert_eq!(["r", "dr", "ddruurr"].map(|moves| world.play(moves).is_ok()), [false, false, true], "{fence}");
        }
    }
    let corner = [line("Fence", &[[10, 0], [10, 10], [0, 10]])];
    assert_takes(&corner, "fences = { east = 'Fence', south = 'Fence' }", None);
    assert_takes(
        &[line("Fence", &[[0, 0], [40, 0], [40, 30]])],
        "fences = { east = 'Fence', south = 'Fence' }",
        Some(3),
    );
    assert_refused(&corner, "fences.east = 'Fence'", "the south side of [0, 0]");
    for astray in
        [line("Fence", &[[15, 0], [15, 20]]), line("Fence", &[[10, 0], [20, 20]]), rectangle("Fence", [14, 0, 2, 20])]
    {
        assert_refused(&[astray], "fences.east = 'Fence'", "does not run along the borders");
    }
}
