//! The robot's input.
#![no_main]

use tickpath::Judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Judge::Robot.read(bytes).for_each(tickpath_fuzz::exercise);
});
