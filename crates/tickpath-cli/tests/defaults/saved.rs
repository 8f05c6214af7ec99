//! Levels and plans that a release saved still open, and mean the same.

use std::path::Path;

use crate::common::tickpath_in;

#[test]
fn files_saved_by_release_266eccd_still_open() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tickpath/tests/files/266eccd");
    let names = ["depot", "units", "bridges", "crate-and-plate", "factory", "ice-cave", "stealth"];
    let ticks_in = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap()["ticks"].as_u64().unwrap();
    for name in names {
        let verified = tickpath_in(&folder, &format!("verify {name}.toml {name}.plan.json"), "");
        assert_eq!(verified.code, 0, "{name}: {verified:?}");

        let saved = std::fs::read_to_string(folder.join(format!("{name}.plan.json"))).unwrap();
        let solved = tickpath_in(&folder, &format!("solve --json {name}.toml"), "");
        assert_eq!(ticks_in(&solved.output), ticks_in(&saved), "{name}");
    }
}
