//! Levels and judge inputs with known answers, from independent solvers.

mod common;

use common::{cases, check_levels};
use serde_json::Value;
use tickpath::{Judge, Level, Limits, Plan};

#[test]
fn named_levels() {
    check_levels(include_str!("cases/named.jsonl"));
}

#[test]
fn random_levels() {
    check_levels(include_str!("cases/random.jsonl"));
}

#[test]
fn levels_that_react() {
    check_levels(include_str!("cases/puzzles.jsonl"));
}

#[test]
fn heavy_levels() {
    check_levels(include_str!("cases/heavy.jsonl"));
}

#[test]
fn fleets() {
    for case in cases(include_str!("cases/fleets.jsonl")) {
        let name = &case["name"];
        let Ok(fleet) = Level::from_json(&case["level"].to_string()).and_then(|level| level.build()) else {
            assert_eq!(case["ticks"], "error", "{name}");
            continue;
        };
        let outcome = fleet.solve();
        assert_eq!(case["ticks"], outcome.ticks().map_or_else(|| outcome.status().into(), Value::from), "{name}");
        if outcome.plan().is_some() {
            fleet.verify(&Plan::from_json(&outcome.to_json()).unwrap()).unwrap();
        }
    }
}

/// Hands over one byte at a time, as a slow pipe may.
struct Trickling<'a>(&'a [u8]);

impl std::io::Read for Trickling<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn judge_inputs_in_any_encoding_and_any_pieces() {
    for case in cases(include_str!("cases/judge.jsonl")) {
        let (judge, text) =
            (if case["judge"] == "robot" { Judge::Robot } else { Judge::Maze }, case["input"].as_str().unwrap());
        let (wide, old_mac) = (
            format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<u8>>(),
            text.replace("\r\n", "\n").replace('\n', "\r"),
        );
        for levels in [
            judge.read(text.as_bytes()),
            judge.read(Trickling(text.as_bytes())),
            judge.read(&wide[..]),
            judge.read(old_mac.as_bytes()),
        ] {
            let answer =
                |level: Level| level.build().unwrap().ticks(&Limits::new()).unwrap().map_or(-1, |ticks| ticks as i64);
            match levels.map(|level| level.map(answer)).collect::<Result<Vec<i64>, _>>() {
                Ok(answers) => assert_eq!(case["answers"], Value::from(answers), "{}", case["name"]),
                Err(error) => {
                    assert!(case["answers"] == "error" && error.line().is_some(), "{}: {error}", case["name"])
                }
            }
        }
    }
}

/// These files were saved with format 1. They must open in every later release, so they are never edited.
#[test]
fn files_of_format_1_still_open() {
    let files = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let world = Level::load(files.join("format-1.toml")).unwrap().build().unwrap();
    let (_, plan) = tickpath::load_plans(files.join("format-1.plan.json")).unwrap().remove(0);
    world.verify(&plan).unwrap();
    assert_eq!(world.solve().ticks(), Some(plan.ticks()));
}
