//! A folder of a user's files, in which the command runs.

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{Run, tickpath_in};

const BAD_INPUT: i32 = 2;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        tickpath_in(self.0.path(), arguments, "")
    }

    /// The result of `solve`, which must not refuse its input.
    #[track_caller]
    pub fn solve(&self, arguments: &str) -> Value {
        let run = self.run(&format!("solve --json {arguments}"));
        assert_ne!(run.code, BAD_INPUT, "{run:?}");
        serde_json::from_str(&run.output).unwrap()
    }

    /// The ticks of the fastest plan, or `None` if there is none.
    #[track_caller]
    pub fn ticks(&self, arguments: &str) -> Option<u64> {
        self.solve(arguments)["ticks"].as_u64()
    }

    /// Checks that a command refuses its input with a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let run = self.run(arguments);
        assert_eq!(run.code, BAD_INPUT, "{run:?}");
        for word in words {
            assert!(run.errors.contains(word), "no {word:?} in: {}", run.errors);
        }
    }
}
