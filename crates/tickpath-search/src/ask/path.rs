//! A fastest way as its cells alone, which is all that a game's loop asks for.

use super::planner::Planner;
use crate::request::{Attempt, Job, Request, Want};
use crate::{Budget, Limits, choose};
use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::level::Trip;
use tickpath_model::plan::{Limit, Outcome, Plan};

/// What is left of an outcome without its steps and its reason.
pub struct Path {
    pub status: &'static str,
    pub ticks: Option<u64>,
    pub limit: Option<Limit>,
    /// The body's top-left cell at the start, and after each step.
    pub cells: Vec<Cell>,
}

impl From<Outcome> for Path {
    fn from(outcome: Outcome) -> Self {
        let steps = outcome.best().or(outcome.nearest()).into_iter().flat_map(Plan::start_and_steps);
        let cells = steps.map(|step| step.at()).collect();
        Self { status: outcome.status(), ticks: outcome.best().map(Plan::ticks), limit: outcome.limit(), cells }
    }
}

impl Planner {
    /// For the npm package. In a long run of queries it is far quicker than a plan, and may then be another of the
    /// equally fast ways.
    #[doc(hidden)]
    pub fn path(&self, trip: &Trip, limits: &Limits) -> Result<Path> {
        let world = &self.world_of(trip)?;
        let (space, budget) = (&*self.spaces.of(world), &Budget::new(limits));
        // The search for a plan meets the same limits, and knows how to report them.
        let request = Request::new(world, space, Want::Ticks, budget).ok();
        let job = request.as_ref().map(|request| Job { space, request, budget });
        Ok(match job.map(choose::way_by_corners) {
            Some(Ok(Attempt::Done(Some((ticks, cells))))) => {
                Path { status: "solved", ticks: Some(ticks), limit: None, cells }
            }
            Some(Ok(Attempt::Done(None))) if !trip.nearest => {
                Path { status: "unreachable", ticks: None, limit: None, cells: Vec::new() }
            }
            _ => self.outcome_in(world, space, trip.nearest, limits, budget).into(),
        })
    }
}
