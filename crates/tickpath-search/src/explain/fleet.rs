//! What to say of a fleet that has no plan.

use super::cause::explain;
use crate::Budget;
use crate::fleet::{Jam, JamKind};
use tickpath_model::plan::{Cause, Reason, ReasonKind};
use tickpath_model::world::Fleet;

/// A message names no more agents than this.
const MOST_NAMED: usize = 6;

pub fn stranded(fleet: &Fleet, agent: usize, budget: &Budget<'_>) -> Reason {
    let agent = &fleet.agents[agent];
    let cause = explain(&agent.world, budget);
    let message = format!("the agent {:?} cannot finish even alone: {}", agent.name, cause.message);
    let mut reason = Reason::from(Cause { message, ..cause });
    reason.agents = vec![agent.name.to_string()];
    reason
}

pub(crate) fn jammed(fleet: &Fleet, jam: &Jam) -> Reason {
    let names: Vec<String> = jam.agents.iter().map(|&agent| fleet.agents[agent].name.to_string()).collect();
    let mut quoted: Vec<String> = names.iter().take(MOST_NAMED).map(|name| format!("{name:?}")).collect();
    let last = if names.len() > MOST_NAMED { Some(format!("{} more", names.len() - MOST_NAMED)) } else { quoted.pop() };
    let agents = format!("the agents {} and {}", quoted.join(", "), last.unwrap_or_default());
    let message = match (&jam.kind, jam.cell) {
        (JamKind::NoRoom, _) => {
            format!("{agents} share a goal that has no room for them all, and an agent stays where it ends.")
        }
        (JamKind::OneGoal, Some(cell)) => {
            format!("{agents} must both end on {cell}, and an agent stays where it ends.")
        }
        (_, Some(cell)) => {
            format!("{agents} cannot get past one another. On their own fastest ways, two first meet at {cell}.")
        }
        (_, None) => format!("{agents} cannot get past one another."),
    };
    let mut reason = Reason::from(Cause { cell: jam.cell, ..Cause::new(ReasonKind::Fleet, message) });
    reason.agents = names;
    reason
}
