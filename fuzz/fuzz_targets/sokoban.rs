//! Sokoban collections.
#![no_main]

use tickpath::Judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Judge::Sokoban.read(bytes).for_each(tickpath_fuzz::exercise);
});
