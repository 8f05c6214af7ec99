//! The [`Record`] of a shift: what each robot did, and what became of each job.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Cell;
use crate::plan::{Limit, Plan};
use crate::world::Scale;

/// What happened in one run of a shift.
#[derive(Clone)]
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
    /// This and the scale are known only to the run itself, and not to its file.
    #[doc(hidden)]
    pub usage: Usage,
    /// The ticks for which a robot that had work has waited on each cell, the most first.
    #[doc(hidden)]
    pub waits: Vec<(Cell, u64)>,
    #[doc(hidden)]
    pub scale: Option<Arc<Scale>>,
    pub(crate) stated: Counts,
}

/// The ticks that the robots have spent, between them. They were idle for the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub driving: u64,
    pub waiting: u64,
    pub working: u64,
    /// Cells that are no further apart are under one robot.
    pub reach_of_a_body: i32,
}

/// What a record's file claims.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub finished: Option<usize>,
    pub backlog: Option<usize>,
}

/// What became of one job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobRecord {
    /// As in the level, or for one that came at a rate like `NAME#0`.
    pub name: Arc<str>,
    /// The tick from which it was known.
    pub release: u64,
    /// Where it is picked, if that was drawn at random.
    #[serde(skip_serializing_if = "Option::is_none")]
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
        /// Whether that is a wall.
        is_wall: bool,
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
    /// It did not begin, since the robots cannot all get to where no gate or guard comes.
    Exposed {
        /// The first that starts in such a place.
        robot: Arc<str>,
        /// Its start.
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
        let (usage, waits, scale, stated) = Default::default();
        Self { seed, ticks, jobs, plan, ending, ceiling: None, usage, waits, scale, stated }
    }

    /// How many robots it had.
    pub fn robots(&self) -> usize {
        self.plan.agents().len()
    }

    /// Some ticks in seconds, if the level has real times.
    pub fn seconds(&self, ticks: u64) -> Option<f64> {
        self.scale.as_ref()?.seconds(ticks)
    }

    /// The backlog after each tick at which it changes.
    pub fn backlogs(&self) -> Vec<(u64, usize)> {
        let drops = self.jobs.iter().filter_map(|job| Some((job.dropped?, -1)));
        let mut changes: Vec<(u64, isize)> = self.jobs.iter().map(|job| (job.release, 1)).chain(drops).collect();
        changes.sort_unstable();
        let mut backlog: usize = 0;
        let after = |at_once: &[(u64, isize)]| {
            backlog = backlog.saturating_add_signed(at_once.iter().map(|&(_, change)| change).sum());
            (at_once[0].0, backlog)
        };
        changes.chunk_by(|one, next| one.0 == next.0).map(after).collect()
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

impl std::fmt::Debug for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Record({})", self.headline())
    }
}

impl Ending {
    /// `"finished"`, `"unreachable"`, `"jammed"` or `"stopped"`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Unreachable { .. } => "unreachable",
            Self::Jammed { .. } | Self::Exposed { .. } => "jammed",
            Self::Stopped(_) => "stopped",
        }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MOST_NAMED: usize = 8;
        match self {
            Self::Finished => write!(f, "finished"),
            Self::Unreachable { job, is_drop, at, is_wall } => {
                let end = if *is_drop { "drop" } else { "pick" };
                let why = match is_wall {
                    true => "That is a wall; a `reach` lets a robot work from beside it",
                    false => "Walls, one-way cells or the size of the body keep it away",
                };
                write!(f, "unreachable: no robot can {end} the job {job:?} at {at}. {why}")
            }
            Self::Jammed { job, robots, at } => {
                let names: Vec<String> = robots.iter().take(MOST_NAMED).map(|name| format!("{name:?}")).collect();
                write!(f, "jammed at {at}: ")?;
                match &names[..] {
                    [] => write!(f, "no robot can get to the job {job:?} any more"),
                    [only] => write!(
                        f,
                        "the robot {only} has no way left to do the job {job:?}. Look at the gates, guards and one-way cells \
                         on its way"
                    ),
                    [first, rest @ ..] => {
                        write!(f, "the robot {first} cannot get past {} to do the job {job:?}", rest.join(", "))
                    }
                }
            }
            Self::Exposed { robot, at } => {
                write!(
                    f,
                    "jammed at {at}: the robot {robot:?} starts where a gate or a guard comes, and not all can get away"
                )
            }
            Self::Stopped(limit) => write!(f, "{}", limit.sentence()),
        }
    }
}
