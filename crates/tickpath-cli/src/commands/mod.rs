//! One file a command.

pub mod analyze;
pub mod check;
pub mod generate;
pub mod info;
pub mod judge;
pub mod manual;
pub mod matrix;
pub mod scen;
pub mod show;
pub mod solve;
pub mod stress;
pub mod verify;

use tickpath::{Limits, Stop};

use crate::inputs::Input;
use crate::progress;
use crate::status::{self, Failure, Result};
use crate::subject::{Answer, Subject};

/// Checks a level, and prints its warnings.
fn build(input: &Input, limits: &Limits) -> Result<Subject> {
    let built = Subject::build(input, limits).map_err(Failure::BadInput)?;
    let subject =
        built.map_err(|stop| Failure::Stopped(format!("stopped before the level was built ({})", stop.limit())))?;
    status::warn(&input.label(), subject.warnings());
    Ok(subject)
}

/// Solves one level, with progress on a terminal.
fn search(subject: Subject, nearest: bool, limits: Limits, line: &progress::Line) -> Result<Answer> {
    let limits = line.watch_subject(&subject, limits);
    let answer = subject.solve(nearest, &limits);
    line.finish();
    answer
}

fn stopped_verifying(stop: Stop) -> Failure {
    Failure::Stopped(format!("stopped before every step was checked ({})", stop.limit()))
}
