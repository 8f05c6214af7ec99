//! CSV files of picks.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tickpath_fuzz::file("picks.csv", bytes);
    tickpath_fuzz::exercise_on_a_floor("item = [{ file = 'picks.csv' }]");
});
