//! A depth-first search over the placings of all agents.
//!
//! Each visit to a placing asks for one next placing, with more of the agents told where to go than the visit before.
//! So in the end every one is tried, but as a rule the first will do.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{CrowdGraph, Vertex};
use super::shuffle::Shuffle;
use super::timing;
use crate::budget::{Budget, Lease, Limit, bytes_of_map};
use crate::fleet::path::Path;
use crate::fleet::roads::Clocks;
use crate::host::threads::drop_in_background;
use crate::space::UNREACHED;

struct CrowdNode {
    /// Each agent's vertex, and then the leg that each is on, if any has several.
    placing: Arc<[Vertex]>,
    parent: Option<usize>,
    /// For each agent, the beats since it was last at its goal.
    away: Box<[u32]>,
    /// The agents, longest away first.
    order: Box<[u32]>,
    /// What the first of those are to be told, on each visit to come.
    untried: VecDeque<Vec<Vertex>>,
}

pub(in crate::fleet) enum Finding {
    Paths(Vec<Arc<Path>>),
    /// There are none for the graph, which is a proof for a classic fleet.
    Impossible,
    NotYet,
}

pub(in crate::fleet) struct Crowd<'a> {
    graph: &'a CrowdGraph<'a>,
    shuffle: Shuffle<'a>,
    clocks: Clocks<'a>,
    nodes: Vec<CrowdNode>,
    known: FxHashMap<Arc<[Vertex]>, usize>,
    stack: Vec<usize>,
    heap_bytes: usize,
    /// The moves of single agents that it has chosen.
    pub work: u64,
    lease: Lease,
}

impl<'a> Crowd<'a> {
    pub fn new(graph: &'a CrowdGraph<'a>, budget: &'a Budget<'a>) -> Self {
        let (nodes, known, stack) = Default::default();
        Self {
            graph,
            shuffle: Shuffle::new(graph),
            clocks: Clocks::new(graph.problem.tuning, budget),
            nodes,
            known,
            stack,
            heap_bytes: 0,
            work: 0,
            lease: budget.empty_lease(),
        }
    }

    /// Forgets the search so far. The next is another, by chance.
    fn restart(&mut self) {
        self.nodes.clear();
        self.known.clear();
        self.stack.clear();
        self.heap_bytes = 0;
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64, budget: &Budget<'_>) -> Result<Finding, Limit> {
        let walkers = &self.graph.walkers;
        if self.nodes.is_empty() {
            let has_calls = walkers.iter().any(|walker| walker.legs.len() > 1);
            let starts: Box<[Vertex]> = walkers.iter().map(|walker| walker.start).collect();
            self.add(self.with_legs(starts, &vec![0; if has_calls { walkers.len() } else { 0 }]).into(), None);
        }
        let enough = self.work + work;
        while let Some(&id) = self.stack.last() {
            if self.nodes[id].away.iter().all(|&ticks| ticks == 0) {
                let paths = self.paths_to(id)?;
                // If these beats do not suit the clock or the bodies, others may.
                self.restart();
                return Ok(paths.map_or(Finding::NotYet, Finding::Paths));
            }
            if self.work >= enough {
                return Ok(Finding::NotYet);
            }
            self.work += walkers.len() as u64;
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
        let (vertices, legs) = node.placing.split_at(node.order.len());
        self.shuffle.set_legs(legs);
        if let Some(&agent) = node.order.get(told.len()) {
            let here = node.placing[agent as usize];
            let mut choices: Vec<Vertex> = self.graph.next_spots(here).chain([here]).collect();
            choices.retain(|&vertex| self.shuffle.distance(agent, vertex) != UNREACHED);
            self.shuffle.random.shuffle(&mut choices);
            self.heap_bytes += choices.len() * (2 * size_of::<Vec<Vertex>>() + size_of_val(&*told));
            node.untried.extend(choices.into_iter().map(|vertex| [&told[..], &[vertex]].concat()));
        }
        let Some(vertices) = self.shuffle.after(vertices, &node.order, &told) else { return };
        let legs = legs.to_vec();
        let placing = self.with_legs(vertices, &legs);
        match self.known.get(&*placing) {
            Some(_) if self.shuffle.random.u32(..self.graph.problem.tuning.crowd_returns_per_restart) == 0 => {
                self.stack.push(0)
            }
            Some(&known) => self.stack.push(known),
            None => self.add(placing.into(), Some(id)),
        }
    }

    /// An agent that has come to the end of a leg goes on to the next.
    fn with_legs(&self, vertices: Box<[Vertex]>, legs: &[u32]) -> Vec<u32> {
        let mut placing = vertices.into_vec();
        for (agent, (walker, &leg)) in self.graph.walkers.iter().zip(legs).enumerate() {
            let onward = &walker.legs[leg as usize..walker.legs.len() - 1];
            let ended = onward.iter().take_while(|distances| distances.of(placing[agent]) == 0).count();
            placing.push(leg + ended as u32);
        }
        placing
    }

    fn add(&mut self, placing: Arc<[Vertex]>, parent: Option<usize>) {
        let agents = &self.graph.problem.agents;
        let (vertices, legs) = placing.split_at(agents.len());
        self.shuffle.set_legs(legs);
        let before = |agent: u32| parent.map_or(0, |parent| self.nodes[parent].away[agent as usize]);
        let away = |(agent, &vertex): (u32, &Vertex)| {
            if self.shuffle.distance(agent, vertex) == 0 { 0 } else { before(agent) + 1 }
        };
        let away: Box<[u32]> = (0..).zip(vertices).map(away).collect();
        // The order changes little from beat to beat, and a stable sort is quick on that.
        let mut order =
            parent.map_or_else(|| (0..away.len() as u32).collect(), |parent| self.nodes[parent].order.clone());
        order.sort_by_key(|&agent| std::cmp::Reverse((away[agent as usize], agents[agent as usize].least)));
        self.heap_bytes += 2 * size_of::<CrowdNode>() + 2 * size_of_val(&*away) + size_of_val(&*placing);
        self.known.insert(placing.clone(), self.nodes.len());
        self.stack.push(self.nodes.len());
        self.nodes.push(CrowdNode { placing, parent, away, order, untried: [Vec::new()].into() });
    }

    fn paths_to(&mut self, last: usize) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        let backwards = std::iter::successors(Some(&self.nodes[last]), |node| Some(&self.nodes[node.parent?]));
        let mut placings: Vec<&[Vertex]> = backwards.map(|node| &*node.placing).collect();
        placings.reverse();
        self.graph.problem.agents.iter().try_for_each(|agent| self.clocks.of(agent.roads).map(drop))?;
        Ok(timing::paths(self.graph, &placings, &mut self.clocks))
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        drop_in_background(self.nodes.len(), (std::mem::take(&mut self.nodes), std::mem::take(&mut self.known)));
    }
}
