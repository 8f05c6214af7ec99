//! A vehicle that steers meets all that it passes over, and has the moves that its keys say.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Value, json};

use crate::folder::Folder;

const VEHICLE: &str =
    "body.lattice = 'lattice.json'\nbody.forward = '1m/s'\nstart = { at = { metres = [0.35, 0.45] }, facing = 'east' }";
const ACROSS: &str = "body.radius = 0.1\ngoal.at = { metres = [2.75, 0.45] }";

/// Four headings, each with one straight primitive of 60 cm, and perhaps a turn on the spot.
fn lattice(has_spins: bool) -> Value {
    let yaw = |heading: usize| heading as f64 * FRAC_PI_2;
    let primitive =
        |from, to, poses: Vec<[f64; 3]>| json!({"start_angle_index": from, "end_angle_index": to, "poses": poses});
    let ahead = |own: usize| primitive(own, own, vec![[0.6 * yaw(own).cos(), 0.6 * yaw(own).sin(), yaw(own)]]);
    let spin = |own: usize| primitive(own, (own + 1) % 4, vec![[0.0, 0.0, yaw((own + 1) % 4)]]);
    let primitives: Vec<Value> = (0..4).map(ahead).chain((0..4).filter(|_| has_spins).map(spin)).collect();
    json!({"lattice_metadata": {"grid_resolution": 0.1, "heading_angles": ([0, 1, 2, 3].map(yaw))}, "primitives": primitives})
}

fn vehicle(has_spins: bool, keys: &str) -> Folder {
    Folder::open_floor(32, 9)
        .with("lattice.json", lattice(has_spins).to_string())
        .with_level(&format!("{VEHICLE}\n{keys}"))
}

fn across_a_strip(rule: &str) -> Folder {
    vehicle(false, &format!("{ACROSS}\n[[zone]]\nat = {{ from = [11, 0], to = [13, 8] }}\n{rule}"))
}

#[test]
fn a_primitive_meets_every_zone_that_it_passes_over() {
    // The body is three cells long, so it touches the strip during six cells of the 24.
    for (rule, seconds) in [("pace = '0.1m/s'", Some(7.8)), ("cost = 10", Some(7.8)), ("oneway = 'west'", None)] {
        let folder = across_a_strip(rule);
        assert_eq!(folder.seconds("level.toml"), seconds, "{rule}");
        // A level that reacts has a search of its own.
        assert_eq!(across_a_strip(rule).adding("ice.at = [31, 0]").seconds("level.toml"), seconds, "{rule}");
        folder.assert_restored_by("body.sweeps_zones = false");
    }
    assert_eq!(across_a_strip("oneway = 'east'").seconds("level.toml"), Some(2.4));
}

#[test]
fn each_heading_has_its_shortest_straight_move() {
    let folder = vehicle(false, "body.radius = 0.1\ngoal.at = { metres = [1.35, 0.45] }");
    assert_eq!(folder.solve("level.toml")["metres"], 1.0);
    assert_eq!(folder.adding("body.straights = false").ticks("level.toml"), None);
}

#[test]
fn turns_on_the_spot_and_their_speed_go_together() {
    let to_north = format!("{ACROSS}\ngoal.facing = 'north'");
    let without = vehicle(false, &to_north);
    without.refuses("solve level.toml --turn 90deg/s", &["no turns on the spot", "body.turn = false"]);
    without.refuses("solve level.toml --sideways 1m/s", &["no sidesteps", "body.sideways = false"]);
    let with = vehicle(true, &to_north);
    with.refuses("solve level.toml", &["has turns on the spot", "body.turn = false"]);
    assert_eq!(with.seconds("level.toml --turn false"), None);
    assert_eq!(with.seconds("level.toml --turn 90deg/s"), Some(3.4));
}

#[test]
fn a_footprint_may_be_in_quotes_as_in_nav2() {
    for outline in [
        "body.footprint = '[ [0.1, 0.1], [0.1, -0.1], [-0.1, -0.1], [-0.1, 0.1] ]'",
        "body.footprint = '[]'\nbody.radius = 0.1",
    ] {
        let folder = vehicle(false, &format!("{outline}\ngoal.at = {{ metres = [0.85, 0.45] }}"));
        assert_eq!(folder.seconds("level.toml"), Some(0.5));
    }
}

#[test]
fn a_lattice_brings_its_own_size_of_cell() {
    let folder = vehicle(false, ACROSS);
    let finer = folder.read("map.yaml").replace("resolution: 0.1", "resolution: 0.04");
    let folder = folder.with_ros("map", (80, 23), super::MAP_RULE, |_, _| super::FREE).with("map.yaml", finer);
    assert_eq!(folder.seconds("level.toml"), Some(2.4));
    assert_eq!(folder.seconds("level.toml --cell 10cm"), Some(2.4));
    folder.refuses("solve level.toml --cell 4cm", &["the lattice has a resolution of 0.1 m", "leave `cell` out"]);
}
