//! How a search ends. "Impossible" and "gave up" are different results.

use std::fmt;

use super::{Percent, Plan, Reason};
use crate::grid::Cell;
use crate::level::caps::{counted, grouped};
use crate::limit::Limit;

/// The result of a search, for one body or for a fleet.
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

    /// No plan takes fewer ticks than this. It is `None` if there is no plan at all.
    pub fn lower_bound(&self) -> Option<u64> {
        if let Self::Stopped(stop) = self { Some(stop.lower_bound) } else { self.ticks() }
    }

    /// The limit that stopped the search, if one did. [`Limit::Within`] is a success.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Stopped(stop) = self { Some(stop.limit) } else { None }
    }

    /// Why there is no plan, if that is proved.
    pub fn reason(&self) -> Option<&Reason> {
        if let Self::Unreachable(reason) = self { Some(reason) } else { None }
    }

    /// The plan to the place nearest an unreachable goal, if that was asked for.
    pub fn nearest(&self) -> Option<&Plan> {
        self.reason()?.nearest()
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
        if self.is_fleet() {
            return self.fleet_length(self.minimize);
        }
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
    #[doc(hidden)]
    pub is_of_fleet: bool,
    #[doc(hidden)]
    pub stuck: Vec<(String, Cell)>,
}

impl Stop {
    #[doc(hidden)]
    pub fn new(limit: Limit, lower_bound: u64, best: Option<Plan>) -> Self {
        Self { limit, lower_bound, best: best.map(Box::new), is_of_fleet: false, stuck: Vec::new() }
    }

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

    /// If no plan was found for a fleet, the name of each agent that was stuck, and where. The worst is first.
    pub fn stuck(&self) -> &[(String, Cell)] {
        &self.stuck
    }

    /// The sentence that follows "none was found", if any agent was stuck.
    fn who_was_stuck(&self) -> String {
        const MOST_NAMED: usize = 6;
        let (named, others) = self.stuck.split_at(self.stuck.len().min(MOST_NAMED));
        let mut parts: Vec<String> = named.iter().map(|(name, at)| format!("{name:?} at {at}")).collect();
        if !others.is_empty() {
            parts.push(format!("{} more", grouped(others.len() as u64)));
        }
        match &parts[..] {
            [] => String::new(),
            [only] => format!(". The agent {only} was stuck."),
            [earlier @ .., last] => format!(". The agents {} and {last} were stuck.", earlier.join(", ")),
        }
    }
}

/// "Within 4,000% of the fastest" would say more about the bound than about the plan.
const WIDEST_TOLD_GAP: Percent = Percent::new(100);

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stopped = self.limit.sentence();
        let least = counted(self.lower_bound, "tick");
        let found = |plan: &Plan| {
            let (length, bound) = (plan.length(), grouped(self.lower_bound));
            if WIDEST_TOLD_GAP.covers(self.lower_bound, plan.ticks()) {
                let gap = Percent::gap(self.lower_bound, plan.ticks());
                format!("found a plan of {length}, within {gap} of the fastest: none takes less than {bound}")
            } else if self.lower_bound > 0 {
                format!("found a plan of {length}, which may not be the fastest: none takes less than {bound}")
            } else {
                format!("found a plan of {length}, which may not be the fastest")
            }
        };
        match self.best() {
            Some(plan) if self.limit == Limit::Within => write!(f, "{}", found(plan)),
            Some(plan) if self.is_of_fleet => write!(f, "{stopped}: {}", found(plan)),
            Some(plan) => {
                write!(
                    f,
                    "{stopped}: no plan takes less than {least}, and the best found takes {}",
                    grouped(plan.ticks())
                )
            }
            None if self.is_of_fleet && self.lower_bound == 0 && self.stuck.is_empty() => {
                write!(f, "{stopped}, while the fleet was being prepared: the search had not begun")
            }
            None => write!(f, "{stopped}: no plan takes less than {least}, and none was found{}", self.who_was_stuck()),
        }
    }
}

impl std::error::Error for Stop {}

/// The limit came before the search had learnt anything.
impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::new(limit, 0, None)
    }
}
