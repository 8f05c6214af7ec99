//! A map on cells of another size is never less safe than it is on its own.

use super::{FREE, GRADED_RULE, MAP_RULE, WALL};
use crate::folder::Folder;

const UNKNOWN: u8 = 205;
const WHITE: u8 = 255;
const TRIP: &str = "map.yaml --start 0.05m,0.05m --goal 1.15m,0.05m --step 1m/s";

/// A room of 1.2 m by 0.6 m, cut in two but for a door of 20 cm from y = 0.1 m.
fn room_with_a_door(grey: u8) -> Folder {
    Folder::new().with_ros("map", (12, 6), MAP_RULE, |x, y| if x == 6 && !(3..=4).contains(&y) { grey } else { FREE })
}

#[test]
fn a_door_is_open_only_to_cells_that_fit_in_it() {
    let folder = room_with_a_door(WALL);
    for (cell, is_open) in [("5cm", true), ("3cm", true), ("15cm", true), ("20cm", false), ("12cm", true)] {
        assert_eq!(folder.ticks(&format!("{TRIP} --cell {cell}")).is_some(), is_open, "{cell}");
    }
    let reason = &room_with_a_door(UNKNOWN).solve(&format!("{TRIP} --cell 20cm"))["reason"];
    assert!(reason["message"].as_str().unwrap().contains("unknown"), "{reason}");
    assert_eq!(room_with_a_door(UNKNOWN).seconds(&format!("{TRIP} --cell 20cm --unknown floor")), Some(1.0));
}

#[test]
fn the_grid_covers_the_map_and_what_sticks_out_is_wall() {
    let info = Folder::open_floor(12, 6).run("info map.yaml --cell 25cm").output;
    for line in ["size       5x3", "floor      8", "image      12x6 pixels of 0.1 m", "resolution 0.25 m a cell"] {
        assert!(info.contains(line), "{info}");
    }
}

#[test]
fn a_cell_takes_the_worst_of_each_mask() {
    // In one cell of 20 cm, a column at 80% of the speed and one at 20%.
    let dark = |x, _| [(6, 204), (7, 51)].into_iter().find(|&(column, _)| column == x).map_or(WHITE, |(_, grey)| grey);
    let folder = Folder::open_floor(12, 2).with_ros("speed", (12, 2), GRADED_RULE, dark);
    assert_eq!(folder.seconds(&format!("{TRIP} --cell 20cm --speed-mask speed.yaml")), Some(1.8));

    let folder = folder.with_ros("keepout", (12, 2), MAP_RULE, |x, y| if (x, y) == (6, 0) { WALL } else { FREE });
    assert_eq!(folder.seconds(&format!("{TRIP} --cell 5cm --keepout keepout.yaml")), Some(1.1));
    let reason = &folder.solve(&format!("{TRIP} --cell 20cm --keepout keepout.yaml"))["reason"];
    assert!(reason["message"].as_str().unwrap().contains("keep-out"), "{reason}");
}

#[test]
fn a_size_that_makes_no_grid_is_refused() {
    let folder = Folder::open_floor(12, 6);
    folder.refuses("info map.yaml --cell 70cm", &["does not fit in the map", "1.2 m by 0.6 m"]);
    folder.refuses("info map.yaml --cell 0.01mm", &["120,000 cells along a side"]);
    folder.refuses("info map.yaml --cell 1e-30mm", &["past the limit"]);
    folder.refuses("info map.yaml --cell 1e30km", &["does not fit"]);
}
