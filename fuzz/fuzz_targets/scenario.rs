//! Moving AI scenarios.
#![no_main]

use tickpath::Scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scenario) = Scenario::load(tickpath_fuzz::file("map.scen", bytes)) {
        assert!(scenario.trials.iter().all(|trial| trial.length >= 0.0 && trial.line > 0));
    }
});
