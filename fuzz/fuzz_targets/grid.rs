//! Drawings, spreadsheets, JSON grids and Moving AI maps.
#![no_main]

use tickpath::Level;
use tickpath_fuzz::{exercise, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["map.txt", "map.csv"] {
        exercise(Level::load(file(name, bytes)));
    }
});
