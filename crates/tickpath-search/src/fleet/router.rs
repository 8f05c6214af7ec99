//! The fastest path for one agent through the others' reservations: A* over safe intervals.
//!
//! It proves nothing. Under a clock that repeats there is no end to the intervals, so it may give up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use fastrand::Rng;

use super::path::{Path, PathAct, PathStep};
use super::problem::PreparedAgent;
use super::reservations::{Outlook, ReservationTable};
use super::roads::{CellId, JunctionId};
use super::tuning::FleetTuning;
use crate::budget::{Allowance, Budget, bytes_of};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
struct RouteNode {
    step: PathStep,
    /// The last tick until which the agent can stay.
    until: u64,
    /// Of the cells that it covers, the one that another agent needs first.
    first_needed: Option<CellId>,
    parent: NodeId,
    /// The node before it with the same pose and stage.
    sibling: NodeId,
    is_stale: bool,
}

pub(super) struct Router<'a> {
    nodes: Vec<RouteNode>,
    /// For each stage and pose, its newest node. One that is of another state is left from an earlier search.
    newest: Vec<NodeId>,
    /// By the bound, and then by the ticks that are left.
    open: BinaryHeap<Reverse<u128>>,
    pub random: Rng,
    /// The nodes that it has expanded, over all its searches.
    pub work: u64,
    tuning: &'a FleetTuning,
    allowance: Allowance<'a>,
}

/// What is fixed during one search.
#[derive(Clone, Copy)]
struct Routing<'a> {
    agent: &'a PreparedAgent<'a>,
    reservations: &'a ReservationTable,
    /// No path ends before the first, and none is wanted that ends after the second.
    earliest_end: u64,
    latest_end: u64,
}

impl<'a> Router<'a> {
    pub fn new(seed: u64, tuning: &'a FleetTuning, budget: &'a Budget<'a>) -> Self {
        let (nodes, newest, open) = Default::default();
        Self { nodes, newest, open, random: Rng::with_seed(seed), work: 0, tuning, allowance: Allowance::new(budget) }
    }

    /// The agent has no path in the table, and no two there collide.
    pub fn route(
        &mut self,
        agent: &PreparedAgent<'_>,
        reservations: &ReservationTable,
        latest_end: u64,
    ) -> Result<Option<Arc<Path>>, Limit> {
        let states = agent.roads.pose_count() * agent.task.stage_count();
        self.newest.resize(states.max(self.newest.len()), NO_NODE);
        self.nodes.clear();
        self.open.clear();
        self.work += 1;
        let earliest_end = self.earliest_end(agent, reservations);
        let routing = Routing { agent, reservations, earliest_end, latest_end: latest_end.min(LAST_TICK) };
        let at_start = routing.outlook(agent.start, agent.roads.covered(agent.start), 0, 0);
        if let (Outlook::Open(until), first_needed) = at_start {
            self.reach(routing, agent.standing(), (until, first_needed), NO_NODE);
        }
        let most_nodes = if agent.intervals.is_some() {
            self.tuning.least_nodes + self.tuning.nodes_per_state * states
        } else {
            NO_NODE as usize / 2
        };
        while let Some(Reverse(key)) = self.open.pop().filter(|_| self.nodes.len() < most_nodes) {
            let id = !(key as NodeId);
            let node = self.nodes[id as usize];
            if node.is_stale {
                continue;
            }
            self.work += 1;
            let (nodes, newest) = (&self.nodes, &self.newest);
            self.allowance.step(|| 2 * bytes_of(nodes) + bytes_of(newest))?;
            let PathStep { pose, stage, ends, .. } = node.step;
            if agent.may_end(pose, stage, ends) && reservations.free_from(agent.roads.covered(pose)) <= ends {
                return Ok(Some(agent.path(self.steps_to(id))));
            }
            agent.each_step(pose, stage, ends, |step| self.try_step(routing, id, &node, step));
        }
        Ok(None)
    }

    /// No path ends before the others have left some goal for good.
    fn earliest_end(&self, agent: &PreparedAgent<'_>, reservations: &ReservationTable) -> u64 {
        let goals = &agent.task.goals;
        let free_from = goals.iter().map(|&goal| reservations.free_from(agent.roads.covered(goal)));
        let by_goals = if goals.len() <= self.tuning.most_goals_to_ask { free_from.min() } else { None };
        let by_parking = || reservations.free_from(agent.task.parking.iter().copied());
        by_goals.unwrap_or_else(by_parking).max(agent.least)
    }

    /// Whether the last search got to a pose in which the agent could have stayed for good.
    pub fn has_found_refuge(&self) -> bool {
        self.nodes.iter().any(|node| node.until == NEVER)
    }

    /// Makes a step as early as can be into each safe interval of its pose.
    #[inline(always)]
    fn try_step(&mut self, routing: Routing<'_>, parent: NodeId, from: &RouteNode, step: PathStep) {
        let Some(left) = routing.agent.task.ticks_left(step.stage, step.pose) else { return };
        let ticks = step.ends - step.begins;
        let (Some(to_leave_in_time), Some(to_end_in_time)) =
            ((from.until + 1).checked_sub(ticks), routing.latest_end.checked_sub(ticks + left))
        else {
            return;
        };
        let mut begins = step.begins;
        for _ in 0..self.tuning.most_tries {
            if begins > to_leave_in_time.min(to_end_in_time) {
                return;
            }
            let (outlook, first_needed) = routing.outlook_after(from, step, begins + 1, begins + ticks);
            begins = match outlook {
                Outlook::Closed(last) => last,
                Outlook::Open(until) => match routing.postponed(from, step.act, begins) {
                    later if later > begins => later,
                    _ => {
                        let step = PathStep { begins, ends: begins + ticks, ..step };
                        self.reach(routing, step, (until, first_needed), parent);
                        until + 1
                    }
                },
            };
        }
    }

    #[inline(always)]
    fn reach(
        &mut self,
        routing: Routing<'_>,
        step: PathStep,
        (until, first_needed): (u64, Option<CellId>),
        parent: NodeId,
    ) {
        let left = routing.agent.task.distances(step.stage)[step.pose as usize];
        let bound = (step.ends + u64::from(left)).max(routing.earliest_end);
        if bound > routing.latest_end {
            return;
        }
        let newest = &mut self.newest[step.stage as usize * routing.agent.roads.pose_count() + step.pose as usize];
        let is_alike = |node: &RouteNode| (node.step.pose, node.step.stage) == (step.pose, step.stage);
        let sibling = if self.nodes.get(*newest as usize).is_some_and(is_alike) { *newest } else { NO_NODE };
        let mut other = sibling;
        while let Some(known) = self.nodes.get_mut(other as usize) {
            if known.until == until {
                if known.step.ends <= step.ends {
                    return;
                }
                known.is_stale = true;
                break;
            }
            other = known.sibling;
        }
        let id = self.nodes.len() as NodeId;
        *newest = id;
        self.nodes.push(RouteNode { step, until, first_needed, parent, sibling, is_stale: false });
        // Chance breaks the ties, so that the same question gets other answers.
        let nearness = left.saturating_mul(4) | self.random.u32(..4);
        self.open.push(Reverse(u128::from(bound) << 64 | u128::from(nearness) << 32 | u128::from(!id)));
    }

    fn steps_to(&self, last: NodeId) -> Vec<PathStep> {
        let backwards =
            std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        let mut steps: Vec<PathStep> = backwards.map(|node| node.step).collect();
        steps.reverse();
        steps
    }
}

impl Routing<'_> {
    /// That of a pose, where only some of its cells can matter; and which of those is needed first.
    #[inline(always)]
    fn outlook(
        self,
        pose: JunctionId,
        cells: impl Iterator<Item = CellId>,
        first: u64,
        last: u64,
    ) -> (Outlook, Option<CellId>) {
        let (by_agents, first_needed) = self.reservations.outlook_and_cause(cells, first, last);
        let by_clock =
            self.agent.intervals.map_or(Outlook::Open(NEVER), |intervals| intervals.outlook(pose, first, last));
        match (by_agents, by_clock) {
            (Outlook::Open(one), Outlook::Open(other)) => (Outlook::Open(one.min(other)), first_needed),
            (closed @ Outlook::Closed(_), _) | (_, closed) => (closed, None),
        }
    }

    /// That of a step's pose. A large body keeps hundreds of cells, and the one that is needed first speaks for them all.
    #[inline(always)]
    fn outlook_after(self, from: &RouteNode, step: PathStep, first: u64, last: u64) -> (Outlook, Option<CellId>) {
        let roads = self.agent.roads;
        let is_large = roads.covered(step.pose).len() > 1;
        match step.act {
            PathAct::Move(link) if is_large && from.first_needed.is_none_or(|cell| roads.covers(step.pose, cell)) => {
                let entered = roads.cells(from.step.pose, &roads.stride(roads.link(link)).entered);
                self.outlook(step.pose, entered.chain(from.first_needed), first, last)
            }
            _ => self.outlook(step.pose, roads.covered(step.pose), first, last),
        }
    }

    /// `begins` itself if nothing but its two poses matters to an act then, or else a later tick.
    #[inline(always)]
    fn postponed(self, from: &RouteNode, act: PathAct, begins: u64) -> u64 {
        let PathAct::Move(id) = act else { return begins };
        let (roads, pose) = (self.agent.roads, from.step.pose);
        let link = roads.link(id);
        let stride = roads.stride(link);
        if let Outlook::Closed(last) =
            self.reservations.outlook(roads.cells(pose, &stride.swept), begins, begins + link.ticks)
        {
            return last + 1;
        }
        // An agent that trades places with this one ends its safe interval.
        let may_trade = link.ticks == 1 && begins == from.until;
        let (entered, left) = (roads.cells(pose, &stride.entered), roads.cells(pose, &stride.left));
        if may_trade && self.reservations.oncoming(entered, left, begins).next().is_some() {
            return begins + 1;
        }
        self.agent.intervals.map_or(begins, |intervals| intervals.postponed(roads, pose, id, begins))
    }
}
