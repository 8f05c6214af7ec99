//! The [`Record`] of a shift: what each robot did, and what became of each job.

use std::sync::Arc;

use super::{Limit, Plan};
use crate::grid::Cell;

/// What happened in one run of a shift.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The seed that drew its jobs and its lateness.
    pub seed: u64,
    /// How long it ran. A step that had not ended by then is left out.
    pub ticks: u64,
    /// Each job that was released, in that order.
    pub jobs: Vec<JobRecord>,
    /// The steps of each robot, as in a fleet's plan.
    pub plan: Plan,
    /// Why it ended.
    pub ending: Ending,
    /// A rate that no dispatcher could pass. With no jobs there is none.
    pub ceiling: Option<Ceiling>,
}

/// What became of one job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobRecord {
    /// As in the level, or for one that came at a rate like `NAME#0`.
    pub name: Arc<str>,
    /// The tick from which it was known.
    pub release: u64,
    /// Where it is picked, if that was drawn at random.
    pub from: Option<Cell>,
    /// The robot that picked it.
    pub robot: Option<Arc<str>>,
    /// The tick at which its pick ended.
    pub picked: Option<u64>,
    /// The tick at which its drop ended. For a job with no `to`, that of its pick.
    pub dropped: Option<u64>,
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Its time was up, or the last job was dropped.
    Finished,
    /// It did not begin, since no robot can do a job.
    Unreachable {
        /// That job.
        job: Arc<str>,
        /// Whether it is the drop that cannot be reached, and not the pick.
        is_drop: bool,
        /// A cell of that place.
        at: Cell,
    },
    /// Work was left, and no job could move on.
    Jammed {
        /// The oldest of those jobs.
        job: Arc<str>,
        /// The robot that was to do it, and then those in its way.
        robots: Vec<Arc<str>>,
        /// Where they meet.
        at: Cell,
    },
    /// A limit came.
    Stopped(Limit),
}

/// A rate that no dispatcher could pass, with such jobs as were released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ceiling {
    /// That rate.
    pub jobs_per_tick: f64,
    /// Whether the stations set it, and not the robots.
    pub is_set_by_stations: bool,
}

impl Record {
    #[doc(hidden)]
    pub fn new(seed: u64, ticks: u64, jobs: Vec<JobRecord>, plan: Plan, ending: Ending) -> Self {
        Self { seed, ticks, jobs, plan, ending, ceiling: None }
    }

    /// How many jobs were dropped.
    pub fn finished(&self) -> usize {
        self.jobs.iter().filter(|job| job.dropped.is_some()).count()
    }

    /// How many were released, and not dropped.
    pub fn backlog(&self) -> usize {
        self.jobs.len() - self.finished()
    }
}
