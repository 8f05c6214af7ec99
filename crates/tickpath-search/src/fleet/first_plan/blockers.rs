//! The few parked agents that shut another out, as in a narrow aisle.
//!
//! It takes the way that runs into the fewest of them, with no waits, and passes over all that moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Allowance, Budget, Limit, bytes_of};
use crate::fleet::agent::PreparedAgent;
use crate::fleet::path::{Hold, PathAct, PathStep};
use crate::fleet::reservations::ReservationTable;
use crate::space::PoseId;

struct BlockerNode {
    step: PathStep,
    parent: Option<usize>,
}

pub(super) struct Blockers {
    pub agents: Vec<usize>,
    /// The nodes that it took to find them.
    pub work: u64,
}

/// Those that park on that way before the agent passes. If none does, it is all that park there, since the agent may be
/// held up.
pub(crate) fn blockers(
    agent: &PreparedAgent<'_>,
    reservations: &ReservationTable,
    budget: &Budget<'_>,
) -> Result<Blockers, Limit> {
    let poses = agent.roads.graph.len();
    let mut is_seen = vec![false; poses * agent.task.stage_count()];
    let state = |step: PathStep| step.stage as usize * poses + step.pose as usize;
    let mut nodes = vec![BlockerNode { step: agent.standing(), parent: None }];
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut allowance = Allowance::new(budget);
    let mut work = 0;
    while let Some(Reverse((bumps, _, id))) = open.pop() {
        let last = nodes[id].step;
        if std::mem::replace(&mut is_seen[state(last)], true) {
            continue;
        }
        work += 1;
        allowance.step(|| 2 * bytes_of(&nodes) + bytes_of(&is_seen))?;
        if agent.task.is_done(last.stage, last.pose) {
            return Ok(Blockers { agents: parked_along(&nodes, id, agent, reservations), work });
        }
        agent.each_step(last.pose, last.stage, last.ends, |step| {
            let Some(left) = agent.task.ticks_left(step.stage, step.pose).filter(|_| !is_seen[state(step)]) else {
                return;
            };
            let is_a_bump = parked_at(agent, last.pose, step, reservations).any(|hold| hold.from <= step.ends);
            open.push(Reverse((bumps + u32::from(is_a_bump), step.ends + left, nodes.len())));
            nodes.push(BlockerNode { step, parent: Some(id) });
        });
    }
    Ok(Blockers { agents: Vec::new(), work })
}

fn parked_along(
    nodes: &[BlockerNode],
    last: usize,
    agent: &PreparedAgent<'_>,
    reservations: &ReservationTable,
) -> Vec<usize> {
    let (mut early, mut late) = (Vec::new(), Vec::new());
    let mut node = &nodes[last];
    while let Some(parent) = node.parent.map(|parent| &nodes[parent]) {
        for hold in parked_at(agent, parent.step.pose, node.step, reservations) {
            let list = if hold.from <= node.step.ends { &mut early } else { &mut late };
            list.push(usize::from(hold.agent));
        }
        node = parent;
    }
    let mut agents = if early.is_empty() { late } else { early };
    agents.sort_unstable();
    agents.dedup();
    agents
}

/// The holds for good on the cells that a step from a pose enters or sweeps.
fn parked_at(
    agent: &PreparedAgent<'_>,
    from: PoseId,
    step: PathStep,
    reservations: &ReservationTable,
) -> impl Iterator<Item = Hold> {
    let roads = agent.roads;
    let stride = if let PathAct::Move(motion) = step.act { Some(roads.stride(motion)) } else { None };
    let cells =
        stride.into_iter().flat_map(move |own| roads.cells(from, &own.entered).chain(roads.cells(from, &own.swept)));
    cells.filter_map(|cell| reservations.parked_on(cell))
}
