//! Files that people mistake for a level or a map: what each is, and what to give instead.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;

use crate::files::{self, extension};
use tickpath_model::error::{Error, Result, error};

/// A kind of file, and how to know it.
struct FileKind {
    what: &'static str,
    instead: &'static str,
    extensions: &'static [&'static str],
    /// Any one of these keys, at the top of a JSON object.
    keys: &'static [&'static str],
    /// Any one of these, at the start of a line.
    openings: &'static [&'static str],
}

const BLANK: FileKind = FileKind { what: "", instead: "", extensions: &[], keys: &[], openings: &[] };

/// Holds the size of a maze and its first row.
const MAZE_HEAD: usize = 1 << 16;

const KINDS: [FileKind; 14] = [
    FileKind {
        what: "an LDtk project or level",
        instead: "turn on \"Super simple export\" or the Tiled export in LDtk, and give the .csv of an IntGrid layer, or the .tmx",
        extensions: &["ldtk", "ldtkl"],
        keys: &["__header__", "layerInstances", "jsonVersion"],
        ..BLANK
    },
    FileKind {
        what: "an Ogmo project or level",
        instead: "export the cells of its grid layer as CSV, or as a JSON array of rows",
        extensions: &["ogmo", "oel", "oep"],
        keys: &["ogmoVersion"],
        ..BLANK
    },
    FileKind {
        what: "a Godot scene or resource",
        instead: "export the cells of its tile map as CSV, or give the Tiled map that it came from",
        extensions: &["tscn", "escn", "scn", "tres"],
        openings: &["[gd_scene", "[gd_resource"],
        ..BLANK
    },
    FileKind {
        what: "a Unity scene or asset",
        instead: "export the cells of its tile map as CSV, or give the Tiled map that it came from",
        extensions: &["unity", "prefab", "asset"],
        ..BLANK
    },
    FileKind {
        what: "a spreadsheet's workbook",
        instead: "save the sheet as CSV",
        extensions: &["xlsx", "xlsm", "xlsb", "xls", "ods", "fods", "numbers"],
        ..BLANK
    },
    FileKind {
        what: "a Tiled tileset, template, world or project",
        instead: "give the map that uses it, a .tmx or .tmj file",
        extensions: &["tsx", "tsj", "tx", "tj", "tiled-project", "tiled-session"],
        keys: &["tilecount", "propertyTypes", "onlyShowAdjacentMaps"],
        ..BLANK
    },
    FileKind {
        what: "a ROS parameter file",
        instead: "give the map's own .yaml, which names an `image`, and copy the robot's `footprint` into a level's [body]",
        openings: &["ros__parameters:"],
        ..BLANK
    },
    FileKind {
        what: "a recording, a point cloud or a SLAM graph",
        instead: "save a map from it with `ros2 run nav2_map_server map_saver_cli`, and give that .yaml",
        extensions: &["bag", "mcap", "db3", "pcd", "pbstream", "posegraph"],
        ..BLANK
    },
    FileKind {
        what: "a lattice of motion primitives",
        instead: "name it in a level, as `lattice` under [body]",
        keys: &["lattice_metadata"],
        ..BLANK
    },
    FileKind {
        what: "a plan or a result",
        instead: "give its level first, as in `tickpath verify LEVEL PLAN`",
        keys: &["steps", "status"],
        ..BLANK
    },
    FileKind {
        what: "a ROS path",
        instead: "give the level or the map that it was planned on",
        openings: &["poses:"],
        ..BLANK
    },
    FileKind {
        what: "a picture or a drawing in a format that is not read",
        instead: "export it as PNG, with dark walls and a pixel to a cell",
        extensions: &["svg", "pdf", "dxf", "dwg", "gif", "tif", "tiff", "webp", "psd", "xcf", "aseprite", "geojson"],
        ..BLANK
    },
    FileKind {
        what: "an archive",
        instead: "unpack it, and give the level or the map inside",
        extensions: &["zip", "gz", "tgz", "tar", "7z", "rar", "bz2", "xz"],
        ..BLANK
    },
    FileKind {
        what: "an array saved by NumPy or MATLAB",
        instead: "save it as CSV, or load it in Python and give the array",
        extensions: &["npy", "npz", "mat"],
        ..BLANK
    },
];

/// Says what a file is, if it is one of these.
pub fn refusal(path: &Path, contents: &str) -> Option<Error> {
    let mut documents = serde_json::Deserializer::from_str(contents).into_iter::<BTreeMap<String, IgnoredAny>>();
    let keys = documents.next().and_then(|keys| keys.ok()).unwrap_or_default();
    if keys.contains_key("map") {
        return None;
    }
    let extension = extension(path);
    let is_it = |kind: &&FileKind| {
        kind.extensions.contains(&extension.as_str())
            || kind.keys.iter().any(|&key| keys.contains_key(key))
            || kind.openings.iter().any(|opening| contents.lines().any(|line| line.trim_start().starts_with(opening)))
    };
    let kind = KINDS.iter().find(is_it)?;
    Some(error!("this is {}, not a level or a map", kind.what).with_help(kind.instead).in_file(files::name(path)))
}

/// Reads a file that should be text. If it is not, its name may say what it is.
pub fn read_text(path: &Path) -> Result<String> {
    files::read(path).map_err(|error| if files::is_file(path) { explained(error, path, "") } else { error })
}

/// For a file that could not be read: what it is, if it is no level or map at all, or else the reader's error.
pub fn explained(error: Error, path: &Path, text: &str) -> Error {
    refusal(path, text).unwrap_or(error)
}

/// Whether a text begins as the maze's input does: a size, and a row of doors of that width.
pub fn is_maze(text: &str) -> bool {
    let mut words = text[..text.floor_char_boundary(MAZE_HEAD)].split_ascii_whitespace();
    let mut number = || words.next()?.parse::<usize>().ok();
    let (Some(_), Some(width)) = (number(), number()) else { return false };
    words.next().is_some_and(|row| row.len() == width && row.chars().all(|door| "NESWnesw".contains(door)))
}
