//! How a search ends. "Impossible" and "gave up" are different results.

use std::fmt;

use super::{Percent, Plan, Reason};
use crate::level::caps::{counted, grouped};

/// The result of a search.
///
/// ```
/// use tickpath::{Level, Outcome, ReasonKind};
///
/// let Outcome::Unreachable(reason) = Level::new("@A.a!").build()?.solve() else { panic!() };
/// assert_eq!(reason.kind(), ReasonKind::Locks);
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A plan that is proved fastest.
    Solved(Plan),
    /// It is proved that there is no plan.
    Unreachable(Reason),
    /// A limit came first. If that is [`Limit::Within`], the plan is as good as was asked for.
    Stopped(Stop),
}

impl Outcome {
    /// `"solved"`, `"unreachable"` or `"stopped"`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unreachable(_) => "unreachable",
            Self::Stopped(_) => "stopped",
        }
    }

    /// The plan, if it is proved fastest.
    pub fn plan(&self) -> Option<&Plan> {
        if let Self::Solved(plan) = self { Some(plan) } else { None }
    }

    /// The answer, if the level is solved.
    pub fn ticks(&self) -> Option<u64> {
        self.plan().map(Plan::ticks)
    }

    /// The plan to the place nearest an unreachable goal, if that was asked for.
    pub fn nearest(&self) -> Option<&Plan> {
        if let Self::Unreachable(reason) = self { reason.nearest() } else { None }
    }

    /// The fastest plan, or else the best that was found before a limit.
    pub fn best(&self) -> Option<&Plan> {
        if let Self::Stopped(stop) = self { stop.best() } else { self.plan() }
    }
}

impl Plan {
    /// As in `9 ticks (7 steps)`, and with real units `: 0.09 s, 0.35 m`.
    #[doc(hidden)]
    pub fn length(&self) -> String {
        let length = format!("{} ({})", counted(self.ticks(), "tick"), counted(self.steps().len() as u64, "step"));
        let Some(seconds) = self.seconds() else { return length };
        match self.metres() {
            Some(metres) => format!("{length}: {seconds} s, {} m", (metres * 1000.0).round() / 1000.0),
            None => format!("{length}: {seconds} s"),
        }
    }
}

/// One sentence, such as `solved in 7 ticks (7 steps)`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(plan) => write!(f, "solved in {}", plan.length()),
            Self::Unreachable(reason) => write!(f, "unreachable: {reason}"),
            Self::Stopped(stop) => write!(f, "{stop}"),
        }
    }
}

/// What is known when a search is stopped.
#[derive(Clone, Debug)]
pub struct Stop {
    #[doc(hidden)]
    pub limit: Limit,
    #[doc(hidden)]
    pub lower_bound: u64,
    #[doc(hidden)]
    pub best: Option<Box<Plan>>,
}

impl Stop {
    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// No plan takes fewer ticks than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The fastest legal plan that was found. A faster one may exist.
    pub fn best(&self) -> Option<&Plan> {
        self.best.as_deref()
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Limit::Within, Some(plan)) = (self.limit, self.best()) {
            let gap = Percent::gap(self.lower_bound, plan.ticks());
            let bound = grouped(self.lower_bound);
            return write!(
                f,
                "found a plan of {}, within {gap} of the fastest: none takes less than {bound}",
                plan.length()
            );
        }
        let cause = cause_of_stop(self.limit);
        write!(f, "stopped {cause}: no plan takes less than {}", counted(self.lower_bound, "tick"))?;
        match self.best() {
            Some(plan) => write!(f, ", and the best found takes {}", grouped(plan.ticks())),
            None => write!(f, ", and none was found"),
        }
    }
}

/// What follows "stopped".
pub(super) fn cause_of_stop(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "at the time limit",
        Limit::Memory => "at the memory limit",
        Limit::Work => "at the limit on work",
        Limit::Ticks => "at tick 2^53 - 1",
        Limit::Cancelled | Limit::Within => "on request",
    }
}

impl std::error::Error for Stop {}

impl Stop {
    /// A stop that knows nothing but its limit.
    #[doc(hidden)]
    pub fn at(limit: Limit) -> Self {
        Self { limit, lower_bound: 0, best: None }
    }
}

/// What can stop a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The search would pass tick 2^53 - 1.
    Ticks,
    /// The caller cancelled it.
    Cancelled,
    /// The best plan is proved as near to the fastest as [`Limits::within`](crate::Limits::within) asks. This is a
    /// success: the stop always has that plan.
    Within,
    /// The limit on work: see [`Limits::work`](crate::Limits::work).
    Work,
}

/// The name used in JSON, such as `memory`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A stop that knows nothing but its limit.
impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::at(limit)
    }
}
