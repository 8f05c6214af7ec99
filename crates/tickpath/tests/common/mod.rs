//! What several test files need.
#![allow(dead_code, reason = "each test file uses a part")]

use tickpath::{Error, Level, Limits};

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
