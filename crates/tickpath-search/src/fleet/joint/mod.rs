//! A* over a few agents at once. It is the only search that can prove that they have no plan.
//!
//! The agent that is free soonest acts next, and its act is checked against what the others hold.
//!
//! Any plan can be made to begin each act as early as the same order of passing allows. So away from gates and guards,
//! an agent waits only until the next tick at which another can set a cell free, and a finer tick adds no states.
//! One with ramps must wait before its run and not where it meets the other, so it tries every tick.

mod state;

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::agent::PreparedAgent;
use super::path::{Path, PathAct, PathStep};
use super::problem::Problem;
use super::roads::Clocks;
use crate::budget::{Allowance, Budget, Limit, bytes_of};
use crate::store::Queue;
use crate::timed::{Schedule, Transit};
use state::{JointState, Member, Recent, Surroundings, reach};
use tickpath_model::level::Minimize;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{NEVER, Pose};

struct JointNode {
    /// Where its state is among the packed ones.
    packed: Range<usize>,
    now: u64,
    /// The fleet's ticks so far.
    spent: u64,
    /// The node before, and what its actor has done since. The first is its own parent.
    parent: u32,
    act: PathAct,
}

pub(super) enum ProofProgress {
    Fastest(Vec<Arc<Path>>),
    /// No plan is below the ceiling.
    Exhausted,
    /// None is below this.
    NotYet(u64),
}

pub(super) struct Joint<'a> {
    problem: &'a Problem<'a>,
    agents: Vec<&'a PreparedAgent<'a>>,
    /// For each of them, the ticks of its quickest move.
    quickest: Vec<u64>,
    has_sweeps: bool,
    clocks: Clocks<'a>,
    nodes: Vec<JointNode>,
    packed: Vec<u8>,
    /// The quickest node of each state.
    best_nodes: HashTable<u32>,
    open: Queue<u32>,
    /// These are kept only to spare allocations.
    surroundings: Surroundings<'a>,
    state: JointState,
    next: JointState,
    steps: Vec<PathStep>,
    settles: u64,
    period: u64,
    is_past_last_tick: bool,
    allowance: Allowance<'a>,
}

impl<'a> Joint<'a> {
    /// The agents' tasks have every order.
    pub fn new(problem: &'a Problem<'a>, members: &[usize], budget: &'a Budget<'a>) -> Self {
        let agents: Vec<&PreparedAgent<'_>> = members.iter().map(|&number| &problem.agents[number]).collect();
        let member =
            |agent: &&PreparedAgent<'_>| Member { pose: agent.start, stage: agent.first_stage, busy: 0, halting: None };
        let start = JointState { members: agents.iter().map(member).collect(), ..JointState::default() };
        let moves_of = |agent: &'a PreparedAgent<'a>| agent.roads.space.gait.moves.iter();
        let least_cost = agents[0].roads.space.terrain.least_cost;
        let quickest_of = |agent| moves_of(agent).map(|motion| motion.ticks * least_cost).min().unwrap_or(NEVER);
        let mut joint = Self {
            problem,
            quickest: agents.iter().copied().map(quickest_of).collect(),
            has_sweeps: agents.iter().copied().flat_map(moves_of).any(|motion| !motion.swept.is_empty()),
            clocks: Clocks::new(problem.tuning, budget),
            nodes: Vec::new(),
            packed: Vec::new(),
            best_nodes: HashTable::new(),
            open: Queue::default(),
            surroundings: Surroundings::new(problem.gap),
            state: start.clone(),
            next: start,
            steps: Vec::new(),
            settles: agents[0].roads.clock.settles(),
            period: agents[0].roads.clock.period(),
            is_past_last_tick: false,
            allowance: Allowance::new(budget),
            agents,
        };
        joint.reach(0, 0, (0, PathAct::Wait), NEVER);
        joint
    }

    /// Expands about so many nodes, in search of a plan that takes less than `ceiling`, which never rises.
    pub fn run(&mut self, work: u64, ceiling: u64) -> Result<ProofProgress, Limit> {
        for count in 0.. {
            let Some((bound, id)) = self.open.pop().filter(|&(bound, _)| bound < ceiling) else { break };
            if count == work {
                self.open.push(bound, id);
                return Ok(ProofProgress::NotYet(bound));
            }
            let of_table = 2 * self.best_nodes.capacity() * size_of::<u32>();
            self.allowance.step(|| bytes_of(&self.nodes) + bytes_of(&self.packed) + of_table + self.open.bytes())?;
            if self.nodes.len() > u32::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            let own = &self.packed[self.nodes[id as usize].packed.clone()];
            let is_beaten = self.best_nodes.find(FxBuildHasher.hash_one(own), |&best| best == id).is_none();
            if is_beaten {
                continue;
            }
            self.state.unpack(own);
            let Some(actor) = self.state.actor() else { return Ok(ProofProgress::Fastest(self.paths_to(id))) };
            self.expand(id, actor, ceiling)?;
        }
        if self.is_past_last_tick && ceiling == NEVER { Err(Limit::Ticks) } else { Ok(ProofProgress::Exhausted) }
    }

    fn expand(&mut self, id: u32, actor: usize, ceiling: u64) -> Result<(), Limit> {
        let JointNode { now, spent, .. } = self.nodes[id as usize];
        let (state, agent) = (std::mem::take(&mut self.state), self.agents[actor]);
        let here = PathStep::standing(state.members[actor].pose, state.members[actor].stage, now);
        let from = agent.roads.graph.pose(here.pose);
        let tries_every_tick = agent.roads.space.gait.has_ramps || self.is_near_the_clock(agent, from)?;
        let wait = if tries_every_tick { 1 } else { self.useful_wait(&state, actor) };
        let halted = state.members[actor].halting.and_then(|motion| agent.roads.halted_by(PathAct::Move(motion)));
        let schedule = self.clocks.of(agent.roads)?;
        let mut steps = std::mem::take(&mut self.steps);
        agent.each_legal_step(here, halted, wait, schedule, |step| steps.push(step));
        steps.extend(agent.may_end(here, schedule).then_some(PathStep { ends: NEVER, ..here }));
        self.surroundings.gather(&state, now, actor, &self.agents);
        for step in steps.drain(..) {
            if self.surroundings.forbid(agent, from, step) {
                continue;
            }
            self.next.members.clone_from(&state.members);
            self.next.recent.clone_from(&state.recent);
            let (ticks, busy) = if step.ends == NEVER { (0, NEVER) } else { (step.ends - now, step.ends - now) };
            self.next.members[actor] = Member { pose: step.pose, stage: step.stage, busy, halting: None };
            if let PathAct::Move(motion) = step.act {
                self.next.members[actor].halting = agent.roads.halted_by(step.act).map(|_| motion);
                self.next.recent.push(Recent { member: actor as u16, age: 0, ticks, from: here.pose, motion });
            }
            let spent = if self.problem.minimize == Minimize::Sum { spent + ticks } else { spent.max(now + ticks) };
            self.reach(now, spent, (id, step.act), ceiling);
        }
        (self.steps, self.state) = (steps, state);
        Ok(())
    }

    /// Whether a gate, a guard or a door can hold up a stay in a pose, or a move from it.
    fn is_near_the_clock(&mut self, agent: &PreparedAgent<'a>, pose: Pose) -> Result<bool, Limit> {
        let roads = agent.roads;
        if !roads.clock.has_hazards() || roads.clock.doors.is_some() {
            return Ok(roads.clock.doors.is_some());
        }
        let schedule = self.clocks.of(roads)?;
        let mut moves =
            roads.space.gait.leaving[pose.facing].clone().filter_map(|motion| Transit::new(roads.board, pose, motion));
        Ok(!schedule.is_calm(pose) || moves.any(|transit| !schedule.is_calm_move(&transit)))
    }

    /// The ticks until another member can first have set a cell free, or 0 if none ever will.
    fn useful_wait(&self, state: &JointState, actor: usize) -> u64 {
        let gap = self.problem.gap;
        // A move may enter a cell as another leaves it. A swept cell is held for a tick longer at either end.
        let lags = if self.has_sweeps { 0..3 } else { 0..1 };
        let of_others = state.recent.iter().filter(|recent| usize::from(recent.member) != actor);
        let by_past_moves =
            of_others.flat_map(|own| lags.clone().map(move |lag| (own.ticks - 1 + gap + lag).saturating_sub(own.age)));
        let others = state.members.iter().zip(&self.quickest).enumerate().filter(|&(other, _)| other != actor);
        let by_next_moves = others.map(|(_, (member, quickest))| (member.busy + quickest - 1 + gap).max(1));
        by_past_moves.chain(by_next_moves).filter(|wait| (1..NEVER - 1).contains(wait)).min().unwrap_or(0)
    }

    /// Whether any other member could come near a move while it still holds cells.
    fn can_matter(&self, recent: &Recent, members: &[Member]) -> bool {
        let mover = self.agents[usize::from(recent.member)];
        let sweeps = !mover.roads.stride(recent.motion).swept.is_empty();
        let Some(last_begins) = (recent.ticks - 1 + self.problem.gap + u64::from(sweeps)).checked_sub(recent.age)
        else {
            return false;
        };
        let at = mover.roads.graph.pose(recent.from).at;
        let can_come = |(other, member): (usize, &Member)| {
            let Some(ticks) = last_begins.checked_sub(member.busy).filter(|_| other != usize::from(recent.member))
            else {
                return false;
            };
            let agent = self.agents[other];
            let travel =
                (ticks / self.quickest[other]).saturating_mul(agent.roads.space.gait.stride.chebyshev() as u64);
            let apart = (agent.roads.graph.pose(member.pose).at - at).chebyshev() - reach(agent) - reach(mover);
            apart.max(0) as u64 <= travel
        };
        members.iter().enumerate().any(can_come)
    }

    /// Lets time pass in `next` until some agent is free, and adds its node unless it is known.
    fn reach(&mut self, before: u64, spent: u64, (parent, act): (u32, PathAct), ceiling: u64) {
        let members = &mut self.next.members;
        let passed = members.iter().map(|member| member.busy).filter(|&busy| busy < NEVER).min().unwrap_or(0);
        let now = before + passed;
        let mut bound = spent;
        for (agent, member) in self.agents.iter().zip(members).filter(|(_, member)| member.busy < NEVER) {
            member.busy -= passed;
            let Some(left) = agent.task.ticks_left(member.stage, member.pose) else { return };
            let left = left.max(agent.least.saturating_sub(now + member.busy));
            bound =
                if self.problem.minimize == Minimize::Sum { bound + left } else { bound.max(now + member.busy + left) };
        }
        self.is_past_last_tick |= bound > LAST_TICK;
        if bound > LAST_TICK || bound >= ceiling {
            return;
        }
        let mut recent = std::mem::take(&mut self.next.recent);
        recent.iter_mut().for_each(|own| own.age += passed);
        recent.retain(|own| self.can_matter(own, &self.next.members));
        recent.sort_unstable();
        self.next.recent = recent;
        self.next.phase = now.checked_sub(self.settles).map_or(now, |since| self.settles + since % self.period);
        self.add(JointNode { packed: 0..0, now, spent, parent, act }, bound);
    }

    fn add(&mut self, node: JointNode, bound: u64) {
        let first = self.packed.len();
        self.next.pack(&mut self.packed);
        let (id, nodes) = (self.nodes.len() as u32, &mut self.nodes);
        let own = &self.packed[first..];
        let packed_of = |&id: &u32| &self.packed[nodes[id as usize].packed.clone()];
        let hash_of = |id: &u32| FxBuildHasher.hash_one(packed_of(id));
        let best = self
            .best_nodes
            .entry(FxBuildHasher.hash_one(own), |id| packed_of(id) == own, hash_of)
            .or_insert(id)
            .into_mut();
        if nodes.get(*best as usize).is_some_and(|known| known.spent <= node.spent) {
            return self.packed.truncate(first);
        }
        *best = id;
        nodes.push(JointNode { packed: first..self.packed.len(), ..node });
        self.open.push(bound, id);
    }

    fn paths_to(&mut self, mut id: u32) -> Vec<Arc<Path>> {
        let mut steps = vec![Vec::new(); self.agents.len()];
        while id != 0 {
            let node = &self.nodes[id as usize];
            let before = &self.nodes[node.parent as usize];
            self.state.unpack(&self.packed[before.packed.clone()]);
            self.next.unpack(&self.packed[node.packed.clone()]);
            let actor = self.state.actor().expect("a parent has an actor");
            let Member { pose, stage, busy, .. } = self.next.members[actor];
            steps[actor].push(PathStep { act: node.act, pose, stage, begins: before.now, ends: node.now + busy });
            id = node.parent;
        }
        steps.iter_mut().for_each(|own| own.reverse());
        self.agents.iter().zip(steps).map(|(agent, steps)| agent.path(steps)).collect()
    }
}
