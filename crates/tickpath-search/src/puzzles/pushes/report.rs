//! Tells the caller of plans and bounds, in its own terms: ticks and moves, where the searches count steps.

use crate::request::{Found, Halt, Route, Standing, Want};
use tickpath_model::grid::Direction;
use tickpath_model::level::caps::LAST_TICK;

pub(super) struct Report<'a> {
    standing: Standing<'a>,
    step_ticks: u64,
    /// The body's move for each direction.
    moves: [u16; 4],
    /// Those of the best plan so far, even if it ends too late to be handed over.
    best_ticks: u64,
}

impl<'a> Report<'a> {
    pub fn new(standing: Standing<'a>, step_ticks: u64, moves: [u16; 4]) -> Self {
        Self { standing, step_ticks, moves, best_ticks: 0 }
    }

    fn ticks(&self, steps: u64) -> u64 {
        steps.saturating_mul(self.step_ticks).min(LAST_TICK + 1)
    }

    /// Hands over a plan that is shorter than the last.
    pub fn offer(&mut self, steps: &[Direction]) -> Result<(), Halt> {
        let request = self.standing.job.request;
        self.best_ticks = self.ticks(steps.len() as u64);
        if request.check_ticks(self.best_ticks).is_err() {
            return Ok(());
        }
        let steps = if request.want == Want::Ticks { &[] } else { steps };
        let moves: Vec<u16> = steps.iter().map(|&way| self.moves[way as usize]).collect();
        self.standing.offer(Some(Found { ticks: self.best_ticks, route: Route::of_moves(&moves) }))
    }

    /// Notes that no shorter plan than the best has fewer steps than this.
    pub fn raise(&mut self, steps: u32) -> Result<(), Halt> {
        self.standing.raise(self.ticks(steps.into()))
    }

    /// Notes that there is no shorter plan than the best, or none at all.
    pub fn settle(&mut self) -> Result<(), Halt> {
        self.standing.job.request.check_ticks(self.best_ticks)?;
        self.standing.settle(None)
    }
}
