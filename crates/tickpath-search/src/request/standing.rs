//! The best plan so far and the bound below it, for a search that goes through several attempts.
//!
//! Any attempt may close the gap. That is passed up as an error, so that the attempts read as one plain sequence.

use super::answer::Found;
use super::question::{Job, Want};
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

/// Why the attempts end.
pub(crate) enum Halt {
    /// The best plan so far is the answer. If there is none, there is no plan.
    Settled,
    Limit(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) struct Standing<'a> {
    pub job: Job<'a>,
    pub best: &'a mut Option<Found>,
}

impl Standing<'_> {
    /// Only plans faster than this are of interest.
    pub fn ceiling(&self) -> u64 {
        self.best.as_ref().map_or(NEVER, |best| best.ticks)
    }

    /// Keeps a plan if it is the best so far.
    pub fn offer(&mut self, found: Option<Found>) -> Result<(), Halt> {
        if let Some(found) = found.filter(|found| found.ticks < self.ceiling()) {
            self.job.budget.score.note_best(self.best.insert(found).ticks);
        }
        self.raise(0)
    }

    /// Takes an engine's final word.
    pub fn settle(&mut self, found: Option<Found>) -> Result<(), Halt> {
        self.offer(found)?;
        self.raise(NEVER)
    }

    /// Notes that no plan below the ceiling takes fewer ticks. With [`NEVER`], there is none.
    pub fn raise(&mut self, ticks: u64) -> Result<(), Halt> {
        let score = &self.job.budget.score;
        let will_do = self.job.request.want == Want::AnyPlan && self.best.is_some();
        if will_do || ticks.max(score.bound()) >= self.ceiling() {
            return Err(Halt::Settled);
        }
        score.raise_bound(ticks);
        Ok(())
    }
}
