//! Tiled maps in XML and JSON.
#![no_main]

use tickpath::Level;
use tickpath_fuzz::{exercise, file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise(Level::load(file("map.tmx", bytes)));
});
