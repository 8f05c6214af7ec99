//! What the fuzz targets share. No input may panic, and any plan that is found must verify.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use tickpath::{Error, Level, Limits};

/// Puts the bytes in a file of this name.
pub fn file(name: &str, bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("room in the temporary folder");
    path
}

pub fn exercise(level: Result<Level, Error>) {
    let limits = Limits::new().time(Duration::from_millis(20)).memory(1 << 26).threads(1);
    let solve = |level: Level| {
        level.info()?;
        let world = level.build()?;
        world.solve_with(&limits).best().into_iter().for_each(|plan| world.verify(plan).expect("a legal plan"));
        Ok(())
    };
    if let Err(error) = level.and_then(solve) {
        assert!(!error.to_string().is_empty());
    }
}

/// Exercises a level on a small floor in real units, with more keys that may name the files beside it.
pub fn exercise_on_a_floor(keys: &str) {
    const SIDE: usize = 16;
    let drawing = format!("{}\n", ".".repeat(SIDE)).repeat(SIDE);
    let text = format!(
        "map = '''\n{drawing}'''\nunits.cell = '10cm'\nstart.at = [4, 8]\nstart.facing = 'east'\ngoal.at = [12, 8]\n{keys}"
    );
    exercise(Level::load(file("floor.toml", text.as_bytes())));
}
