//! Quantities with units, one to a line.
#![no_main]

/// What each line is given as.
const KEYS: [&str; 7] =
    ["body.shape", "body.margin", "body.forward", "body.turn", "units.tick", "start.tick", "body.footprint"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let keys: Vec<String> = KEYS.iter().zip(text.lines()).map(|(key, line)| format!("{key} = '{line}'")).collect();
    tickpath_fuzz::exercise_on_a_floor(&keys.join("\n"));
});
