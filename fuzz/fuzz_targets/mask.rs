//! The YAML files of Nav2's filter masks.
#![no_main]

use tickpath::Level;
use tickpath_fuzz::{exercise, file};

const LEVEL: &str = "
map = { file = 'floor.yaml', keepout = 'mask.yaml', keepout_from = 50, speed = 'mask.yaml' }
body.forward = '1m/s'
start = { at = [10, 10], facing = 'east' }
goal.at = [20, 10]
";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    file("floor.yaml", include_bytes!("../../examples/robot/hall.yaml"));
    file("hall.png", include_bytes!("../../examples/robot/hall.png"));
    file("keepout.png", include_bytes!("../../examples/robot/keepout.png"));
    file("speed.png", include_bytes!("../../examples/robot/speed.png"));
    file("mask.yaml", bytes);
    exercise(Level::load(file("masked.toml", LEVEL.as_bytes())));
});
