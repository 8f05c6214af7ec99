//! The plans of a fleet, and how the search for them ends.

use std::fmt;
use std::sync::Arc;

use super::outcome::cause_of_stop;
use super::{Limit, Percent, Plan, Reason};
use crate::level::Minimize;
use crate::level::caps::{counted, grouped};

/// A plan for each agent of a [`Fleet`](crate::Fleet).
#[derive(Clone, Debug)]
pub struct FleetPlan {
    pub(crate) agents: Vec<(Arc<str>, Plan)>,
    /// What a plan's file claims, each with its key.
    pub(crate) stated: Vec<(&'static str, u64)>,
}

impl FleetPlan {
    /// Puts together the plans of some agents, each with its name, for [`Fleet::verify`](crate::Fleet::verify).
    pub fn new(agents: impl IntoIterator<Item = (impl Into<String>, Plan)>) -> Self {
        Self { agents: agents.into_iter().map(|(name, plan)| (name.into().into(), plan)).collect(), stated: Vec::new() }
    }

    /// Each agent's name and plan.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, &Plan)> {
        self.agents.iter().map(|(name, plan)| (&**name, plan))
    }

    /// The sum of the ticks at which the agents' plans end.
    pub fn sum(&self) -> u64 {
        self.total(Minimize::Sum)
    }

    /// The tick at which the last of them ends.
    pub fn makespan(&self) -> u64 {
        self.total(Minimize::Makespan)
    }

    #[doc(hidden)]
    pub fn total(&self, what: Minimize) -> u64 {
        what.total(self.agents().map(|(_, plan)| plan.ticks()))
    }

    /// As in `11 ticks (the sum for 2 agents; the last ends at tick 7)`.
    #[doc(hidden)]
    pub fn length(&self, what: Minimize) -> String {
        let (ticks, agents) = (counted(self.total(what), "tick"), counted(self.agents.len() as u64, "agent"));
        let last = self.agents().map(|(_, plan)| plan).max_by_key(|plan| plan.ticks());
        let after = last.and_then(Plan::seconds).map_or_else(String::new, |seconds| format!(", after {seconds} s"));
        match what {
            Minimize::Sum => {
                format!("{ticks} (the sum for {agents}; the last ends at tick {}{after})", grouped(self.makespan()))
            }
            Minimize::Makespan => {
                format!("{ticks} (until the last of {agents} ends{after}; their sum is {})", grouped(self.sum()))
            }
        }
    }
}

/// The result of the search for a fleet. No plan in it ever collides.
#[derive(Clone, Debug)]
pub struct FleetOutcome {
    #[doc(hidden)]
    pub minimize: Minimize,
    #[doc(hidden)]
    pub best: Option<FleetPlan>,
    #[doc(hidden)]
    pub lower_bound: u64,
    #[doc(hidden)]
    pub limit: Option<Limit>,
    #[doc(hidden)]
    pub reason: Option<Reason>,
}

impl FleetOutcome {
    /// `"solved"` or `"unreachable"`, which are proved, or `"stopped"`.
    pub fn status(&self) -> &'static str {
        match (self.limit, &self.reason) {
            (Some(_), _) => "stopped",
            (_, Some(_)) => "unreachable",
            _ => "solved",
        }
    }

    /// The plan, if it is proved fastest.
    pub fn plan(&self) -> Option<&FleetPlan> {
        self.best().filter(|_| self.limit.is_none())
    }

    /// The fastest plan, or else the best that was found before a limit.
    pub fn best(&self) -> Option<&FleetPlan> {
        self.best.as_ref()
    }

    /// The answer, if the fleet is solved.
    pub fn ticks(&self) -> Option<u64> {
        self.plan().map(|plan| plan.total(self.minimize))
    }

    /// The sum or the makespan of the best plan, whichever the level asks for.
    pub fn best_ticks(&self) -> Option<u64> {
        self.best().map(|plan| plan.total(self.minimize))
    }

    /// No plan takes fewer ticks than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The limit that stopped the search, if one did. [`Limit::Within`] is a success.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Why there is no plan, if that is proved.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }
}

/// One sentence, such as `solved in 11 ticks (the sum for 2 agents; the last ends at tick 7)`.
impl fmt::Display for FleetOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(reason) = &self.reason {
            return write!(f, "unreachable: {reason}");
        }
        let bound = grouped(self.lower_bound);
        let Some(plan) = &self.best else {
            let cause = self.limit.map_or("", cause_of_stop);
            if self.lower_bound == 0 {
                return write!(f, "stopped {cause}, while the fleet was being prepared: the search had not begun");
            }
            return write!(f, "stopped {cause}: no plan takes less than {bound} ticks, and none was found");
        };
        let length = plan.length(self.minimize);
        let Some(limit) = self.limit else { return write!(f, "solved in {length}") };
        if limit != Limit::Within {
            write!(f, "stopped {}: ", cause_of_stop(limit))?;
        }
        let gap = Percent::gap(self.lower_bound, plan.total(self.minimize));
        write!(f, "found a plan of {length}, within {gap} of the fastest: none takes less than {bound}")
    }
}
