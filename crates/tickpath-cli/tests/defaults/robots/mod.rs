//! What is said of a body or a site holds for every body, however it came in.

mod bodies;
mod cells;
mod lattices;
mod masks;
mod times;

use crate::folder::Folder;

const FREE: u8 = 254;
const WALL: u8 = 0;
const MAP_RULE: &str = "occupied_thresh: 0.65\nfree_thresh: 0.196";
const GRADED_RULE: &str = "mode: scale\noccupied_thresh: 1.0\nfree_thresh: 0.0";

impl Folder {
    /// Adds `NAME.yaml` and `NAME.pgm`, with cells of 10 cm. `rule` has the thresholds.
    fn with_ros(self, name: &str, (width, height): (u8, u8), rule: &str, grey: impl Fn(u8, u8) -> u8) -> Self {
        let mut image = format!("P5 {width} {height} 255\n").into_bytes();
        image.extend((0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| grey(x, y)));
        let yaml = format!("image: {name}.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\n{rule}\n");
        self.with(&format!("{name}.pgm"), image).with(&format!("{name}.yaml"), yaml)
    }

    fn open_floor(width: u8, height: u8) -> Self {
        Self::new().with_ros("map", (width, height), MAP_RULE, |_, _| FREE)
    }

    /// Adds `level.toml`, on `map.yaml`.
    fn with_level(self, keys: &str) -> Self {
        self.with("level.toml", format!("map.file = 'map.yaml'\n{keys}"))
    }

    /// The same folder, with a line above those of `level.toml`.
    fn adding(self, line: &str) -> Self {
        let level = format!("{line}\n{}", self.read("level.toml"));
        self.with("level.toml", level)
    }

    #[track_caller]
    fn seconds(&self, arguments: &str) -> Option<f64> {
        self.solve(arguments)["seconds"].as_f64()
    }

    /// Checks that the plan which `level.toml` gets with one more line is refused without it, by a message that names it.
    #[track_caller]
    fn assert_restored_by(self, line: &str) {
        let level = self.read("level.toml");
        let folder = self.adding(line);
        let plan = folder.solve("level.toml").to_string();
        let run = folder.with("plan.json", plan).with("level.toml", level).run("verify level.toml plan.json");
        assert!(run.code == 1 && run.output.contains(line), "{run:?}");
    }
}
