//! The plan of a fleet: a plan for each agent.

use super::{Plan, Step};
use crate::level::Minimize;
use crate::level::caps::{counted, grouped};

impl Plan {
    /// Puts together the plans of some agents, each with its name. `minimize` says what its [`ticks`](Plan::ticks) are.
    pub fn of_fleet(agents: impl IntoIterator<Item = (impl AsRef<str>, Self)>, minimize: Minimize) -> Self {
        let agents = agents.into_iter().map(|(name, plan)| Self { agent: Some(name.as_ref().into()), ..plan });
        Self { agents: agents.collect(), minimize, ..Self::blank() }
    }

    /// Whether it is the plan of a fleet.
    pub fn is_fleet(&self) -> bool {
        self.rows.is_empty()
    }

    /// Each agent's name and plan. The plan of one body has no agents.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, &Self)> {
        self.agents.iter().map(|plan| (plan.agent.as_deref().unwrap_or_default(), plan))
    }

    /// The sum of the ticks that the agents take. For one body, that is its ticks.
    pub fn sum(&self) -> u64 {
        self.total(Minimize::Sum)
    }

    /// The ticks until the last agent is done. For one body, that is its ticks.
    pub fn makespan(&self) -> u64 {
        self.total(Minimize::Makespan)
    }

    #[doc(hidden)]
    pub fn total(&self, what: Minimize) -> u64 {
        match (self.rows.first(), self.rows.last()) {
            (Some(start), Some(end)) => end.tick.saturating_sub(start.tick),
            _ => what.total(self.agents.iter().map(Self::ticks)),
        }
    }

    /// As in `11 ticks (the sum for 2 agents; the last ends at tick 7)`.
    #[doc(hidden)]
    pub fn fleet_length(&self, what: Minimize) -> String {
        let ticks = counted(self.total(what), "tick");
        let agents = counted(self.agents.len() as u64, "agent");
        let last = self.agents.iter().max_by_key(|plan| plan.ticks());
        let after = last.and_then(Self::seconds).map_or_else(String::new, |seconds| format!(", after {seconds} s"));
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

impl<'a> Step<'a> {
    /// In a fleet, the name of the agent that makes this step.
    pub fn agent(&self) -> Option<&'a str> {
        self.plan.agent.as_deref()
    }
}
