//! The files of a problem of the League of Robot Runners, with a `~` between one and the next.
#![no_main]

use std::time::Duration;

use tickpath::{Level, Limits, Simulation};

const TICKS: u64 = 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == b'~');
    let names = ["p.json", "m.map", "a.agents", "t.tasks"];
    let [problem, ..] = names.map(|name| tickpath_fuzz::file(name, parts.next().unwrap_or_default()));
    let Ok(shift) = Level::load(problem).and_then(|level| level.shift()) else { return };
    let limits = Limits::new().time(Duration::from_millis(20)).memory(1 << 26).threads(1);
    if let Ok(record) = shift.simulate_with(&Simulation::new().ticks(TICKS), &limits) {
        shift.verify(&record).expect("a legal record");
    }
});
