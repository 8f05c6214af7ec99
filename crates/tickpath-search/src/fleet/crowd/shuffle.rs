//! One beat for all agents. Each takes the best cell that is left, and an agent that stands there must give way.

use fastrand::Rng;

use super::graph::{CrowdGraph, MOST_STEPS, Vertex};
use crate::fleet::times::Times;
use crate::space::UNREACHED;

type AgentId = u32;
const NOBODY: AgentId = AgentId::MAX;
const UNDECIDED: Vertex = Vertex::MAX;
/// A longer chain of agents that push one another could use up the stack.
const LONGEST_CHAIN: usize = 500;

pub(super) struct Shuffle<'a> {
    graph: &'a CrowdGraph<'a>,
    /// For each agent, those of the leg that it is on.
    distances: Vec<&'a Times>,
    /// For each agent.
    now: Vec<Vertex>,
    next: Vec<Vertex>,
    /// For each vertex.
    here_now: Vec<AgentId>,
    here_next: Vec<AgentId>,
    pub random: Rng,
}

impl<'a> Shuffle<'a> {
    pub fn new(graph: &'a CrowdGraph<'a>) -> Self {
        Self {
            graph,
            distances: graph.walkers.iter().map(|walker| &*walker.legs[0]).collect(),
            now: Vec::new(),
            next: Vec::new(),
            here_now: vec![NOBODY; graph.spot_count()],
            here_next: vec![NOBODY; graph.spot_count()],
            random: Rng::with_seed(0),
        }
    }

    /// Says which leg each agent is on.
    pub fn set_legs(&mut self, legs: &[u32]) {
        for ((distances, walker), &leg) in self.distances.iter_mut().zip(&self.graph.walkers).zip(legs) {
            *distances = &walker.legs[leg as usize];
        }
    }

    #[inline(always)]
    pub fn distance(&self, agent: AgentId, vertex: Vertex) -> u32 {
        self.distances[agent as usize].of(vertex)
    }

    /// The placing after a beat in which the agents choose in some order, and the first few have been told where to go.
    pub fn after(&mut self, now: &[Vertex], order: &[AgentId], told: &[Vertex]) -> Option<Box<[Vertex]>> {
        now.clone_into(&mut self.now);
        self.next.clear();
        self.next.resize(now.len(), UNDECIDED);
        (0..).zip(now).for_each(|(agent, &vertex)| self.here_now[vertex as usize] = agent);
        let is_possible = order.iter().zip(told).all(|(&agent, &vertex)| self.claim(agent, vertex))
            && order.iter().all(|&agent| self.next[agent as usize] != UNDECIDED || self.choose(agent, 0));
        now.iter().for_each(|&vertex| self.here_now[vertex as usize] = NOBODY);
        self.next
            .iter()
            .filter(|&&vertex| vertex != UNDECIDED)
            .for_each(|&vertex| self.here_next[vertex as usize] = NOBODY);
        is_possible.then(|| self.next[..].into())
    }

    /// Gives an agent its next vertex, unless that is taken, or it would trade places or close a ring.
    #[inline(always)]
    fn claim(&mut self, agent: AgentId, vertex: Vertex) -> bool {
        let standing = self.here_now[vertex as usize];
        let would_trade =
            standing != NOBODY && standing != agent && self.next[standing as usize] == self.now[agent as usize];
        if self.here_next[vertex as usize] != NOBODY || would_trade || self.would_close_a_ring(agent, standing) {
            return false;
        }
        self.here_next[vertex as usize] = agent;
        self.next[agent as usize] = vertex;
        true
    }

    /// Only classic agents can each enter, in a ring, the cell that the next one leaves.
    #[inline(always)]
    fn would_close_a_ring(&self, agent: AgentId, standing: AgentId) -> bool {
        let ahead = |&other: &AgentId| {
            let next = *self.next.get(other as usize)?;
            self.here_now.get(next as usize).copied().filter(|&ahead| ahead != other)
        };
        let mut queue = std::iter::successors(Some(standing), ahead).take(self.now.len());
        !self.graph.problem.is_classic && standing != agent && queue.any(|other| other == agent)
    }

    /// If it finds no vertex, it stays, and whoever pushed it must choose again.
    fn choose(&mut self, agent: AgentId, chain: usize) -> bool {
        let here = self.now[agent as usize];
        let mut choices = [(0, 0); MOST_STEPS + 1];
        let mut count = 0;
        for vertex in self.graph.next_spots(here).chain([here]) {
            if self.distance(agent, vertex) != UNREACHED {
                let rank = u64::from(self.distance(agent, vertex)) << 32 | self.hindrance(here, vertex) << 16;
                choices[count] = (rank | u64::from(self.random.u16(..)), vertex);
                count += 1;
            }
        }
        let choices = &mut choices[..if chain < LONGEST_CHAIN { count } else { 0 }];
        choices.sort_unstable();
        let partner = choices.first().and_then(|&(_, best)| self.partner_to_pass(agent, best));
        if partner.is_some() {
            choices.reverse();
        }
        for (rank, &(_, vertex)) in choices.iter().enumerate() {
            if !self.claim(agent, vertex) {
                continue;
            }
            let standing = self.here_now[vertex as usize];
            if standing != NOBODY && self.next[standing as usize] == UNDECIDED && !self.choose(standing, chain + 1) {
                continue;
            }
            if let Some(partner) = partner.filter(|&partner| rank == 0 && self.next[partner as usize] == UNDECIDED) {
                self.claim(partner, here);
            }
            return true;
        }
        self.here_next[here as usize] = agent;
        self.next[agent as usize] = here;
        false
    }

    /// How many of the agents next to `here` would find an agent that steps to `vertex` in their way again.
    #[inline(always)]
    fn hindrance(&self, here: Vertex, vertex: Vertex) -> u64 {
        let neighbours =
            self.graph.next_spots(here).filter(|&other| other != vertex).map(|other| self.here_now[other as usize]);
        neighbours.filter(|&other| other != NOBODY && self.distance(other, vertex) < self.distance(other, here)).count()
            as u64
    }

    /// An agent that this one can only pass by backing out of a passage, and drawing it along.
    fn partner_to_pass(&self, agent: AgentId, best: Vertex) -> Option<AgentId> {
        let here = self.now[agent as usize];
        if best == here {
            return None;
        }
        let ahead = self.here_now[best as usize];
        let is_blocked =
            ahead != NOBODY && self.next[ahead as usize] == UNDECIDED && self.must_pass(agent, ahead, here, best);
        let mut behind =
            self.graph.next_spots(here).filter(|&vertex| vertex != best).map(|vertex| self.here_now[vertex as usize]);
        let partner = if is_blocked {
            Some(ahead)
        } else {
            behind.find(|&other| other != NOBODY && self.must_pass(other, agent, here, best))
        };
        partner.filter(|&partner| self.can_step(partner, here) && self.has_room_behind(best, here))
    }

    /// A one-way lane can forbid the step back, or leave no way on from there.
    fn can_step(&self, agent: AgentId, to: Vertex) -> bool {
        self.graph.next_spots(self.now[agent as usize]).any(|vertex| vertex == to)
            && self.distance(agent, to) != UNREACHED
    }

    /// Whether pushing would only drive the other agent down a passage, and away from its goal.
    fn must_pass(&self, pusher: AgentId, pushed: AgentId, mut from: Vertex, mut to: Vertex) -> bool {
        while self.distance(pusher, to) < self.distance(pusher, from) {
            match self.ways_on(from, to) {
                (2.., _) => return false,
                (_, None) => break,
                (_, Some(further)) => (from, to) = (to, further),
            }
        }
        let pusher_is_done_or_goes_on =
            self.distance(pusher, from) == 0 || self.distance(pusher, to) < self.distance(pusher, from);
        self.distance(pushed, from) < self.distance(pushed, to) && pusher_is_done_or_goes_on
    }

    /// Whether a passage has a fork, going on from one vertex through the next.
    fn has_room_behind(&self, first: Vertex, mut to: Vertex) -> bool {
        let mut from = first;
        // One-way lanes can lead into a circle.
        for _ in 0..self.graph.spot_count() {
            match self.ways_on(from, to) {
                (2.., _) => return true,
                (_, Some(further)) if further != first => (from, to) = (to, further),
                _ => break,
            }
        }
        false
    }

    /// How many ways lead on from a step, and one of them. A blind end in which an agent has parked is none.
    fn ways_on(&self, from: Vertex, to: Vertex) -> (usize, Option<Vertex>) {
        let is_parked_in = |vertex: Vertex| {
            let agent = self.here_now[vertex as usize];
            self.graph.next_spots(vertex).count() == 1 && agent != NOBODY && self.distance(agent, vertex) == 0
        };
        let ways = self.graph.next_spots(to).filter(|&vertex| vertex != from && !is_parked_in(vertex));
        ways.fold((0, None), |(count, _), vertex| (count + 1, Some(vertex)))
    }
}
