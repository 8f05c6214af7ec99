//! A ROS map and its masks mean what they mean to Nav2, and what nobody has seen is kept out of.

use super::{FREE, GRADED_RULE, MAP_RULE, WALL};
use crate::folder::Folder;

const UNKNOWN: u8 = 205;
const WHITE: u8 = 255;
const ALONG_THE_TOP: &str = "--start 0,0 --goal 8,0";

/// A line down the middle of a picture of 9x5, which leaves the bottom row free.
fn line_of(grey: u8, ground: u8) -> impl Fn(u8, u8) -> u8 {
    move |x, y| if x == 4 && y < 4 { grey } else { ground }
}

/// A floor that lies under a speed mask with one value all over.
fn under_mask(value: u8, keys: &str) -> Folder {
    let grey = (255.0 - 2.55 * f64::from(value)).round() as u8;
    let keys = format!(
        "map.speed.file = 'speed.yaml'\nbody.forward = '1m/s'\nstart = {{ at = [5, 2], facing = 'east' }}\n{keys}"
    );
    Folder::open_floor(30, 5).with_ros("speed", (30, 5), GRADED_RULE, |_, _| grey).with_level(&keys)
}

#[test]
fn the_savers_grey_is_unknown_unless_a_threshold_is_given() {
    let folder =
        Folder::new().with_ros("map", (9, 5), "occupied_thresh: 0.65\nfree_thresh: 0.25", line_of(UNKNOWN, FREE));
    for map in ["map.yaml", "map.pgm"] {
        assert_eq!(folder.ticks(&format!("{map} {ALONG_THE_TOP}")), Some(16));
        assert_eq!(folder.ticks(&format!("{map} {ALONG_THE_TOP} --free-thresh 0.25")), Some(8));
        assert_eq!(folder.ticks(&format!("{map} {ALONG_THE_TOP} --unknown floor")), Some(8));
        folder.refuses(&format!("solve {map} --start 4,0 --goal 8,0"), &["unknown on the map"]);
    }
    folder.with_level("start.at = [0, 0]\ngoal.at = [8, 0]").assert_restored_by("map.free_thresh = 0.25");
}

#[test]
fn that_grey_among_a_drawings_many_is_floor() {
    let fading = |x, _| if x == 0 { WHITE } else { UNKNOWN - 4 + x };
    assert_eq!(
        Folder::new().with_ros("map", (9, 5), MAP_RULE, fading).ticks(&format!("map.pgm {ALONG_THE_TOP}")),
        Some(8)
    );
}

#[test]
fn the_yaw_of_an_origin_is_ignored_as_in_nav2() {
    let turned = |folder: Folder, name: &str| {
        let yaml = folder.read(name).replace("[0, 0, 0]", "[0, 0, 0.5]");
        folder.with(name, yaml)
    };
    let folder = turned(Folder::open_floor(30, 10), "map.yaml");
    let end = |flags: &str| {
        folder.solve(&format!("map.yaml --start 2,5 --goal 28,5 {flags}"))["steps"][25]["center_m"].clone()
    };
    assert_eq!(end(""), serde_json::json!([2.85, 0.45]));
    assert!((end("--rotate")[0].as_f64().unwrap() - (2.85 * 0.5_f64.cos() - 0.45 * 0.5_f64.sin())).abs() < 1e-6);

    let masked =
        turned(Folder::open_floor(9, 5).with_ros("keepout", (9, 5), MAP_RULE, line_of(WALL, FREE)), "keepout.yaml");
    assert_eq!(masked.ticks(&format!("map.yaml --keepout keepout.yaml {ALONG_THE_TOP}")), Some(16));
    folder.with_level("start.at = { metres = [1, 0.7] }\ngoal.at = [28, 5]").assert_restored_by("map.rotate = true");
}

#[test]
fn the_flag_for_a_speed_mask_replaces_only_its_file() {
    let folder =
        under_mask(20, "goal.at = [25, 2]\nmap.speed.type = 2\nmap.speed.base = 0\nmap.speed.multiplier = 0.01");
    assert_eq!(folder.seconds("level.toml --speed-mask speed.yaml"), Some(10.0));
}

#[test]
fn limits_that_rise_begin_at_nothing() {
    let folder = under_mask(40, "goal.at = [25, 2]\nmap.speed.type = 2\nmap.speed.multiplier = 0.01");
    assert_eq!(folder.seconds("level.toml"), Some(5.0));
    folder.adding("map.speed.base = 100").refuses("solve level.toml", &["limits no cell", "leave the mask out"]);
    under_mask(0, "goal.at = [25, 2]").refuses("solve level.toml", &["limits no cell"]);
}

#[test]
fn a_percentage_scales_every_speed() {
    assert_eq!(under_mask(60, "goal.at = [0, 2]\nbody.backward = '0.25m/s'").seconds("level.toml"), Some(5.0));
    let turning = under_mask(60, "goal.at = [5, 0]\nbody.turn = '1s'");
    assert_eq!(turning.seconds("level.toml"), Some(3.0));
    // A zone that is slower going forward is not so for a turn.
    let zoned =
        under_mask(60, "goal.at = [5, 0]\nbody.turn = '1s'\n[[zone]]\nat = { near_walls = 9 }\npace = '0.1m/s'");
    assert_eq!(zoned.seconds("level.toml"), Some(4.5));

    let level = turning.read("level.toml");
    let limits = "map.speed.type = 2\nmap.speed.base = 1.0\nmap.speed.multiplier = -0.01";
    let turning = turning.adding(limits);
    let plan = turning.solve("level.toml").to_string();
    let run = turning.with("plan.json", plan).with("level.toml", level).run("verify level.toml plan.json");
    assert!(run.output.contains("type = 2, base = 1.0, multiplier = -0.01"), "{run:?}");
}

#[test]
fn a_graded_keepout_mask_asks_which_values_are_walls() {
    let folder = Folder::open_floor(9, 5).with_ros("keepout", (9, 5), GRADED_RULE, line_of(3, WHITE));
    let trip = format!("map.yaml --keepout keepout.yaml {ALONG_THE_TOP}");
    folder.refuses(&format!("solve {trip}"), &["--keepout-from 99", "map.keepout_from = 100"]);
    assert_eq!(folder.ticks(&format!("{trip} --keepout-from 99")), Some(16));
    assert_eq!(folder.ticks(&format!("{trip} --keepout-from 100")), Some(8));
    folder.refuses(&format!("solve map.yaml --keepout map.yaml {ALONG_THE_TOP}"), &["out of no cell"]);
}

#[test]
fn what_keeps_the_body_out_is_named() {
    let across = |grey| move |x, _| if x == 4 { grey } else { FREE };
    let masked = Folder::open_floor(9, 5).with_ros("keepout", (9, 5), MAP_RULE, across(WALL));
    let bans = [
        (masked.with_level("map.keepout = 'keepout.yaml'"), "keep-out mask"),
        (
            Folder::open_floor(9, 5).with_level("[[zone]]\nat = { from = [4, 0], to = [4, 4] }\nwall = true"),
            "wall = true",
        ),
        (Folder::new().with_ros("map", (9, 5), MAP_RULE, across(UNKNOWN)).with_level(""), "unknown"),
    ];
    for (folder, name) in bans {
        folder.refuses("solve level.toml --start 4,0 --goal 8,0", &[name]);
        for goal in ["4,0", "8,0"] {
            let reason = &folder.solve(&format!("level.toml --start 0,0 --goal {goal}"))["reason"];
            assert!(reason["message"].as_str().unwrap().contains(name), "{reason}");
        }
    }
}
