//! What several test files need.
#![allow(dead_code, reason = "each test file uses a part")]

use serde_json::Value;
use tickpath::{Error, Level, Limits, Outcome, Plan};

/// A temporary folder with these files in it.
pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// A map as rows of `.` and `#`, found by asking where a single cell can start.
pub fn picture(level: &Level) -> Result<String, Error> {
    let planner = level.planner()?;
    let row = |y| {
        (0..planner.width() as i32)
            .map(|x| if planner.world(&tickpath::Trip::from((x, y))).is_ok() { '.' } else { '#' })
            .collect::<String>()
    };
    Ok((0..planner.height() as i32).map(row).collect::<Vec<_>>().join("/"))
}

/// The picture of the first file, or the error as it prints.
pub fn read(files: &[(&str, &[u8])]) -> String {
    let folder = folder(files);
    Level::load(folder.path().join(files[0].0))
        .and_then(|level| picture(&level))
        .unwrap_or_else(|error| error.to_string())
}

pub fn ticks(level: &Level) -> Option<u64> {
    level.build().unwrap().ticks(&Limits::new()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} does not have {part:?}");
}

/// One JSON object a line.
pub fn cases(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// Holds the `level` of each case to its `ticks`.
pub fn check_levels(text: &str) {
    for case in cases(text) {
        let name = &case["name"];
        let Ok(world) = Level::from_json(&case["level"].to_string()).and_then(|level| level.build()) else {
            assert_eq!(case["ticks"], "error", "{name}");
            continue;
        };
        match world.solve() {
            Outcome::Unreachable(reason) => {
                assert_eq!(case["ticks"], "unreachable", "{name}");
                assert!(case["reason"].is_null() || case["reason"] == reason.kind().to_string(), "{name}: {reason}");
            }
            outcome => {
                assert_eq!(case["ticks"], outcome.ticks().unwrap(), "{name}");
                world.verify(&Plan::from_json(&outcome.to_json()).unwrap()).unwrap();
            }
        }
    }
}
