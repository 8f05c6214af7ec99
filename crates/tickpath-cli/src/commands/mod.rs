//! One file a command.

pub mod analyze;
pub mod check;
pub mod generate;
pub mod info;
pub mod judge;
mod league;
pub mod manual;
pub mod matrix;
pub mod play;
pub mod scen;
pub mod show;
pub mod simulate;
pub mod solve;
pub mod stress;
pub mod verify;

use tickpath::{Error, Limits, Outcome, Violation, World};

use crate::inputs::Input;
use crate::status::{self, Failure, Result};
use crate::{answer, progress};

/// Checks a level, and prints its warnings.
fn build(input: &Input, limits: &Limits) -> Result<World> {
    let world = input.build(limits).map_err(|failure| failure.before("the level was built"))?;
    status::warn(&input.label(), world.warnings());
    Ok(world)
}

/// Solves one level, with progress on a terminal.
fn search(world: &World, wants_nearest: bool, limits: Limits, line: &progress::Line) -> Result<Outcome> {
    let outcome = answer::search(world, wants_nearest, &line.watch_world(world, limits));
    line.finish();
    outcome
}

/// The rule that a plan breaks. Any other error in checking it ends the command.
fn violation(error: Error) -> Result<Violation> {
    error.violation().cloned().ok_or_else(|| Failure::from(error).before("every step was checked"))
}
