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

use tickpath::{Limits, Outcome, Stop, World};

use crate::inputs::Input;
use crate::status::{self, Failure, Result};
use crate::{interrupt, progress};

/// Checks a level, and prints its warnings.
fn build(input: &Input, limits: &Limits) -> Result<World> {
    let built = input.checked(|level| interrupt::listening(|| level.build_with(limits))).map_err(Failure::BadInput)?;
    let world =
        built.map_err(|stop| Failure::Stopped(format!("stopped before the body was built ({})", stop.limit())))?;
    status::warn(&input.label(), world.warnings());
    Ok(world)
}

/// Solves one world, with progress on a terminal.
fn search(world: &World, nearest: bool, limits: Limits, line: &progress::Line) -> Outcome {
    let outcome = interrupt::listening(|| solve_world(world, nearest, &line.watch(limits)));
    line.finish();
    outcome
}

fn solve_world(world: &World, nearest: bool, limits: &Limits) -> Outcome {
    if nearest { world.solve_nearest(limits) } else { world.solve_with(limits) }
}

fn stopped_verifying(stop: Stop) -> Failure {
    Failure::Stopped(format!("stopped before every step was checked ({})", stop.limit()))
}
