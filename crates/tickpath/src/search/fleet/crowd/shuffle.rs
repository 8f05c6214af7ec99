//! One tick for all agents. Each takes the best cell that is left, and an agent that stands there must give way.

use fastrand::Rng;

use crate::search::fleet::problem::Problem;
use crate::search::fleet::roads::{MOST_STEPS, PoseId, Roads};
use crate::search::states::backward::{Distance, NO_WAY};

type AgentId = u32;
const NOBODY: AgentId = AgentId::MAX;
const UNDECIDED: PoseId = PoseId::MAX;
/// A longer chain of agents that push one another could use up the stack.
const LONGEST_CHAIN: usize = 500;

pub(super) struct Shuffle<'a> {
    roads: &'a Roads<'a>,
    distances: Vec<&'a [Distance]>,
    /// For each agent.
    now: Vec<PoseId>,
    next: Vec<PoseId>,
    /// For each pose.
    here_now: Vec<AgentId>,
    here_next: Vec<AgentId>,
    pub random: Rng,
}

impl<'a> Shuffle<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let roads = problem.agents[0].roads;
        Self {
            roads,
            distances: problem.agents.iter().map(|agent| agent.task.distances(0)).collect(),
            now: Vec::new(),
            next: Vec::new(),
            here_now: vec![NOBODY; roads.pose_count()],
            here_next: vec![NOBODY; roads.pose_count()],
            random: Rng::with_seed(0),
        }
    }

    #[inline(always)]
    pub fn distance(&self, agent: AgentId, pose: PoseId) -> Distance {
        self.distances[agent as usize][pose as usize]
    }

    /// The placing after a tick in which the agents choose in some order, and the first few have been told where to go.
    pub fn after(&mut self, now: &[PoseId], order: &[AgentId], told: &[PoseId]) -> Option<Box<[PoseId]>> {
        now.clone_into(&mut self.now);
        self.next.clear();
        self.next.resize(now.len(), UNDECIDED);
        (0..).zip(now).for_each(|(agent, &pose)| self.here_now[pose as usize] = agent);
        let is_possible = order.iter().zip(told).all(|(&agent, &pose)| self.claim(agent, pose))
            && order.iter().all(|&agent| self.next[agent as usize] != UNDECIDED || self.choose(agent, 0));
        now.iter().for_each(|&pose| self.here_now[pose as usize] = NOBODY);
        self.next.iter().filter(|&&pose| pose != UNDECIDED).for_each(|&pose| self.here_next[pose as usize] = NOBODY);
        is_possible.then(|| self.next[..].into())
    }

    /// Gives an agent its next pose, unless that is taken or it would trade places.
    #[inline(always)]
    fn claim(&mut self, agent: AgentId, pose: PoseId) -> bool {
        let standing = self.here_now[pose as usize];
        let would_trade =
            standing != NOBODY && standing != agent && self.next[standing as usize] == self.now[agent as usize];
        if self.here_next[pose as usize] != NOBODY || would_trade {
            return false;
        }
        self.here_next[pose as usize] = agent;
        self.next[agent as usize] = pose;
        true
    }

    /// If it finds no pose, it stays, and whoever pushed it must choose again.
    fn choose(&mut self, agent: AgentId, chain: usize) -> bool {
        let here = self.now[agent as usize];
        let mut choices = [(0, 0); MOST_STEPS + 1];
        let mut count = 0;
        for pose in self.roads.next_poses(here).chain([here]) {
            if self.distance(agent, pose) != NO_WAY {
                let rank = u64::from(self.distance(agent, pose)) << 32 | self.hindrance(here, pose) << 16;
                choices[count] = (rank | u64::from(self.random.u16(..)), pose);
                count += 1;
            }
        }
        let choices = &mut choices[..if chain < LONGEST_CHAIN { count } else { 0 }];
        choices.sort_unstable();
        let partner = choices.first().and_then(|&(_, best)| self.partner_to_pass(agent, best));
        if partner.is_some() {
            choices.reverse();
        }
        for (rank, &(_, pose)) in choices.iter().enumerate() {
            if !self.claim(agent, pose) {
                continue;
            }
            let standing = self.here_now[pose as usize];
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

    /// How many of the agents next to `here` would find an agent that steps to `pose` in their way again.
    #[inline(always)]
    fn hindrance(&self, here: PoseId, pose: PoseId) -> u64 {
        let neighbours =
            self.roads.next_poses(here).filter(|&other| other != pose).map(|other| self.here_now[other as usize]);
        neighbours.filter(|&other| other != NOBODY && self.distance(other, pose) < self.distance(other, here)).count()
            as u64
    }

    /// An agent that this one can only pass by backing out of a passage, and drawing it along.
    fn partner_to_pass(&self, agent: AgentId, best: PoseId) -> Option<AgentId> {
        let here = self.now[agent as usize];
        if best == here {
            return None;
        }
        let ahead = self.here_now[best as usize];
        let is_blocked =
            ahead != NOBODY && self.next[ahead as usize] == UNDECIDED && self.must_pass(agent, ahead, here, best);
        let mut behind =
            self.roads.next_poses(here).filter(|&pose| pose != best).map(|pose| self.here_now[pose as usize]);
        let partner = if is_blocked {
            Some(ahead)
        } else {
            behind.find(|&other| other != NOBODY && self.must_pass(other, agent, here, best))
        };
        partner.filter(|_| self.has_room_behind(best, here))
    }

    /// Whether pushing would only drive the other agent down a passage, and away from its goal.
    fn must_pass(&self, pusher: AgentId, pushed: AgentId, mut from: PoseId, mut to: PoseId) -> bool {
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

    /// Whether a passage has a fork, going on from one pose through the next.
    fn has_room_behind(&self, first: PoseId, mut to: PoseId) -> bool {
        let mut from = first;
        // One-way lanes can lead into a circle.
        for _ in self.roads.pose_ids() {
            match self.ways_on(from, to) {
                (2.., _) => return true,
                (_, Some(further)) if further != first => (from, to) = (to, further),
                _ => break,
            }
        }
        false
    }

    /// How many ways lead on from a step, and one of them. A blind end in which an agent has parked is none.
    fn ways_on(&self, from: PoseId, to: PoseId) -> (usize, Option<PoseId>) {
        let is_parked_in = |pose: PoseId| {
            let agent = self.here_now[pose as usize];
            self.roads.next_poses(pose).len() == 1 && agent != NOBODY && self.distance(agent, pose) == 0
        };
        let ways = self.roads.next_poses(to).filter(|&pose| pose != from && !is_parked_in(pose));
        ways.fold((0, None), |(count, _), pose| (count + 1, Some(pose)))
    }
}
