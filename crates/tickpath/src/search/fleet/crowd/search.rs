//! A depth-first search over the placings of all agents.
//!
//! Each visit to a placing asks for one next placing, with more of the agents told where to go than the visit before.
//! So in the end every one is tried, but as a rule the first will do.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shuffle::Shuffle;
use crate::plan::Limit;
use crate::search::budget::{Budget, Lease, bytes_of_map};
use crate::search::fleet::path::{Path, Step};
use crate::search::fleet::problem::Problem;
use crate::search::fleet::roads::PoseId;
use crate::search::states::backward::NO_WAY;

/// One in so many returns to a known placing goes back to the start, which gets the search out of a bad corner.
const RETURNS_PER_RESTART: u32 = 200;

struct Node {
    placing: Arc<[PoseId]>,
    parent: Option<usize>,
    /// For each agent, the ticks since it was last at its goal.
    away: Box<[u32]>,
    /// The agents, longest away first.
    order: Box<[u32]>,
    /// What the first of those are to be told, on each visit to come.
    untried: VecDeque<Vec<PoseId>>,
}

pub(in crate::search::fleet) enum Finding {
    Paths(Vec<Arc<Path>>),
    /// It is proved that there are none.
    Impossible,
    NotYet,
}

pub(in crate::search::fleet) struct Crowd<'a> {
    problem: &'a Problem<'a>,
    shuffle: Shuffle<'a>,
    nodes: Vec<Node>,
    known: FxHashMap<Arc<[PoseId]>, usize>,
    stack: Vec<usize>,
    heap_bytes: usize,
    /// The moves of single agents that it has chosen.
    pub work: u64,
    lease: Lease,
}

impl<'a> Crowd<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Self {
        let (nodes, known, stack) = Default::default();
        Self {
            problem,
            shuffle: Shuffle::new(problem),
            nodes,
            known,
            stack,
            heap_bytes: 0,
            work: 0,
            lease: budget.empty_lease(),
        }
    }

    /// Forgets the search so far. The next is another, by chance.
    pub fn restart(&mut self) {
        self.nodes.clear();
        self.known.clear();
        self.stack.clear();
        self.heap_bytes = 0;
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64, budget: &Budget<'_>) -> Result<Finding, Limit> {
        if self.nodes.is_empty() {
            self.add(self.problem.agents.iter().map(|agent| agent.start).collect(), None);
        }
        let enough = self.work + work;
        while let Some(&id) = self.stack.last() {
            if self.nodes[id].away.iter().all(|&ticks| ticks == 0) {
                return Ok(Finding::Paths(self.paths_to(id)));
            }
            if self.work >= enough {
                return Ok(Finding::NotYet);
            }
            self.work += self.problem.agents.len() as u64;
            budget.check_time()?;
            self.lease.resize(self.heap_bytes + bytes_of_map(&self.known))?;
            self.visit(id);
        }
        Ok(Finding::Impossible)
    }

    fn visit(&mut self, id: usize) {
        let node = &mut self.nodes[id];
        let Some(told) = node.untried.pop_front() else {
            self.stack.pop();
            return;
        };
        if let Some(&agent) = node.order.get(told.len()) {
            let here = node.placing[agent as usize];
            let mut poses: Vec<PoseId> = self.problem.agents[0].roads.next_poses(here).chain([here]).collect();
            poses.retain(|&pose| self.shuffle.distance(agent, pose) != NO_WAY);
            self.shuffle.random.shuffle(&mut poses);
            self.heap_bytes += poses.len() * (2 * size_of::<Vec<PoseId>>() + size_of_val(&*told));
            node.untried.extend(poses.into_iter().map(|pose| [&told[..], &[pose]].concat()));
        }
        let Some(placing) = self.shuffle.after(&node.placing, &node.order, &told) else { return };
        match self.known.get(&*placing) {
            Some(_) if self.shuffle.random.u32(..RETURNS_PER_RESTART) == 0 => self.stack.push(0),
            Some(&known) => self.stack.push(known),
            None => self.add(placing.into(), Some(id)),
        }
    }

    fn add(&mut self, placing: Arc<[PoseId]>, parent: Option<usize>) {
        let before = |agent: u32| parent.map_or(0, |parent| self.nodes[parent].away[agent as usize]);
        let away = |(agent, &pose): (u32, &PoseId)| {
            if self.shuffle.distance(agent, pose) == 0 { 0 } else { before(agent) + 1 }
        };
        let away: Box<[u32]> = (0..).zip(&*placing).map(away).collect();
        // The order changes little from tick to tick, and a stable sort is quick on that.
        let mut order =
            parent.map_or_else(|| (0..away.len() as u32).collect(), |parent| self.nodes[parent].order.clone());
        order
            .sort_by_key(|&agent| std::cmp::Reverse((away[agent as usize], self.problem.agents[agent as usize].least)));
        self.heap_bytes += 2 * size_of::<Node>() + 3 * size_of_val(&*away);
        self.known.insert(placing.clone(), self.nodes.len());
        self.stack.push(self.nodes.len());
        self.nodes.push(Node { placing, parent, away, order, untried: [Vec::new()].into() });
    }

    fn paths_to(&self, last: usize) -> Vec<Arc<Path>> {
        let backwards = std::iter::successors(Some(&self.nodes[last]), |node| Some(&self.nodes[node.parent?]));
        let mut placings: Vec<&[PoseId]> = backwards.map(|node| &*node.placing).collect();
        placings.reverse();
        let path = |number: usize| {
            let agent = &self.problem.agents[number];
            let mut steps: Vec<Step> = Vec::new();
            for (tick, pair) in (0..).zip(placings.windows(2)).filter(|(_, pair)| pair[0][number] != pair[1][number]) {
                let mut taken = None;
                agent.each_step(pair[0][number], 0, tick, |step| {
                    taken = taken.or((step.pose == pair[1][number]).then_some(step))
                });
                steps.extend(taken);
            }
            agent.path(steps)
        };
        (0..self.problem.agents.len()).map(path).collect()
    }
}
