//! Plan files, and the verifier.
#![no_main]

use std::sync::LazyLock;

use tickpath::{Level, Plan, World};

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let level = Level::from_toml(include_str!("../../crates/tickpath/tests/files/format-1.toml"));
    level.and_then(|level| level.build()).expect("a valid level")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(plan) = Plan::from_json(&String::from_utf8_lossy(bytes)) {
        assert!(plan.steps().all(|step| !step.to_string().is_empty()));
        assert!(WORLD.verify(&plan).is_err() || plan.ticks() >= 28, "faster than the fastest");
    }
});
