//! The moves that have been made already.

use std::path::PathBuf;

use clap::Args;
use tickpath::{Error, Limits, Outcome, Plan, World};

use crate::status::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Playing on from a beginning")]
pub struct Beginning {
    /// Make these moves first: names such as "west turn-left wait:3", a stride as east:3, a piece's shift as A:east or
    /// A:east:3, or LURD letters. Forced moves need not be listed
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["after", "nearest"])]
    moves: Option<String>,
    /// Play this plan first, as `solve --json` prints it
    #[arg(long, value_name = "PLAN", conflicts_with = "nearest")]
    pub after: Option<PathBuf>,
    /// Play only those steps of it that are over by this tick
    #[arg(long, value_name = "TICK", requires = "after")]
    until: Option<u64>,
}

impl Beginning {
    pub fn is_given(&self) -> bool {
        self.moves.is_some() || self.after.is_some()
    }

    /// The beginning, if one is given. `case` is the level's place in a collection, if it is in one.
    pub fn plan(&self, world: &World, case: Option<usize>) -> Result<Option<Plan>> {
        if let Some(moves) = &self.moves {
            return world.play(moves).map(Some).map_err(refusal);
        }
        let Some(path) = &self.after else { return Ok(None) };
        let plan = crate::inputs::plan(path, case)?;
        Ok(Some(self.until.into_iter().fold(plan, |plan, tick| plan.until(tick))))
    }
}

pub fn solve_after(world: &World, beginning: &Plan, limits: &Limits) -> Result<Outcome> {
    crate::watchdog::answering(|| world.solve_after(beginning, limits)).map_err(refusal)
}

fn refusal(error: Error) -> Failure {
    match error.violation() {
        Some(violation) => Failure::BadInput(format!("the beginning is illegal: {violation}")),
        None => error.into(),
    }
}
