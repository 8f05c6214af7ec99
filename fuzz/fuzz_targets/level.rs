//! Level files in TOML and JSON, with their drawings.
#![no_main]

use tickpath::Level;
use tickpath_fuzz::{exercise, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise(Level::load(file("level.toml", bytes)));
});
