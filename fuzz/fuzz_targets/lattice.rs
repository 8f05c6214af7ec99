//! Nav2's files of motion primitives.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tickpath_fuzz::file("lattice.json", bytes);
    tickpath_fuzz::exercise_on_a_floor("body = { lattice = 'lattice.json', radius = 0.1, forward = '1m/s' }");
});
