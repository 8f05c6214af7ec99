//! A* over a few agents at once. It is the only search that can prove that they have no plan.
//!
//! The agent that is free soonest acts next, and its act is checked against what the others hold. Times are counted from
//! the present, so there is an end to the states, though there is none to the ticks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::path::{Path, PathAct, PathStep};
use super::problem::{PreparedAgent, Problem};
use super::roads::{JunctionId, RoadLinkId};
use super::task::StageId;
use crate::budget::{Allowance, Budget, bytes_of, bytes_of_map};
use crate::host::threads::drop_in_background;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::level::Minimize;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Motion, NEVER};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct JointAgent {
    pose: JunctionId,
    stage: StageId,
    /// The ticks until it is free, or `NEVER` once its plan has ended.
    busy: u64,
}

/// A move that may still be in another's way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Recent {
    member: usize,
    /// The ticks since it began.
    age: u64,
    from: JunctionId,
    link: RoadLinkId,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct JointState {
    /// The present tick, less any whole periods of the clock.
    phase: u64,
    members: Vec<JointAgent>,
    recent: Vec<Recent>,
}

struct JointNode {
    snapshot: Arc<JointState>,
    now: u64,
    /// The fleet's ticks so far.
    spent: u64,
    /// The node before, and who has done what since.
    last: Option<(usize, usize, PathStep)>,
}

/// Some cells, and the first and last tick at which they are held.
struct Piece<'a>(&'a Region, Cell, u64, u64);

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
    nodes: Vec<JointNode>,
    least_spent: FxHashMap<Arc<JointState>, u64>,
    /// By the bound, and then by what is left.
    open: BinaryHeap<(Reverse<(u64, u64)>, usize)>,
    settles: u64,
    period: u64,
    is_past_last_tick: bool,
    allowance: Allowance<'a>,
}

impl<'a> Joint<'a> {
    /// The agents' tasks are exact.
    pub fn new(problem: &'a Problem<'a>, members: &[usize], budget: &'a Budget<'a>) -> Self {
        let agents: Vec<&PreparedAgent<'_>> = members.iter().map(|&number| &problem.agents[number]).collect();
        let members =
            agents.iter().map(|agent| JointAgent { pose: agent.start, stage: agent.first_stage, busy: 0 }).collect();
        let clock = &agents[0].world.clock;
        let (nodes, least_spent, open) = Default::default();
        let (settles, period, allowance) = (clock.settles(), clock.period(), Allowance::new(budget));
        let mut joint =
            Self { problem, agents, nodes, least_spent, open, settles, period, is_past_last_tick: false, allowance };
        joint.reach(JointState { phase: 0, members, recent: Vec::new() }, 0, 0, None);
        joint
    }

    /// Expands about so many nodes, in search of a plan that takes less than `ceiling`.
    pub fn run(&mut self, work: u64, ceiling: u64) -> Result<ProofProgress, Limit> {
        const BYTES_OF_ALLOCATIONS: usize = 64;
        let snapshot_bytes = size_of::<JointState>()
            + BYTES_OF_ALLOCATIONS
            + self.agents.len() * (size_of::<JointAgent>() + size_of::<Recent>());
        let mut left = work;
        while let Some(&(Reverse((bound, _)), id)) =
            self.open.peek().filter(|(Reverse((bound, _)), _)| *bound < ceiling)
        {
            if left == 0 {
                return Ok(ProofProgress::NotYet(bound));
            }
            left -= 1;
            self.open.pop();
            let (nodes, least_spent) = (&self.nodes, &self.least_spent);
            self.allowance.step(|| 2 * bytes_of(nodes) + nodes.len() * snapshot_bytes + bytes_of_map(least_spent))?;
            let node = &self.nodes[id];
            if node.spent > self.least_spent[&node.snapshot] {
                continue;
            }
            match node.snapshot.members.iter().position(|member| member.busy == 0) {
                Some(actor) => self.expand(id, actor),
                None => return Ok(ProofProgress::Fastest(self.paths_to(id))),
            }
        }
        if self.is_past_last_tick && ceiling == NEVER { Err(Limit::Ticks) } else { Ok(ProofProgress::Exhausted) }
    }

    fn expand(&mut self, id: usize, actor: usize) {
        let JointNode { snapshot, now, spent, .. } = &self.nodes[id];
        let (snapshot, now, spent) = (snapshot.clone(), *now, *spent);
        let agent = self.agents[actor];
        let JointAgent { pose, stage, .. } = snapshot.members[actor];
        let mut try_step = |step: PathStep| {
            if self.collides(&snapshot, now, actor, step) {
                return;
            }
            let mut next = JointState::clone(&snapshot);
            let ticks = if step.ends == NEVER { 0 } else { step.ends - now };
            next.members[actor] =
                JointAgent { pose: step.pose, stage: step.stage, busy: if ticks == 0 { NEVER } else { ticks } };
            if let PathAct::Move(link) = step.act {
                next.recent.push(Recent { member: actor, age: 0, from: pose, link });
            }
            let spent = if self.problem.minimize == Minimize::Sum { spent + ticks } else { spent.max(now + ticks) };
            self.reach(next, now, spent, Some((id, actor, step)));
        };
        agent.each_legal_step(pose, stage, now, &mut try_step);
        if agent.may_end(pose, stage, now) {
            try_step(PathStep { act: PathAct::Wait, pose, stage, begins: now, ends: NEVER });
        }
    }

    /// Lets time pass until some agent is free, and adds the node unless it is known.
    fn reach(&mut self, mut snapshot: JointState, before: u64, spent: u64, last: Option<(usize, usize, PathStep)>) {
        let passed = snapshot.members.iter().map(|member| member.busy).filter(|&busy| busy < NEVER).min().unwrap_or(0);
        let now = before + passed;
        snapshot.phase = now.checked_sub(self.settles).map_or(now, |since| self.settles + since % self.period);
        snapshot.members.iter_mut().filter(|member| member.busy < NEVER).for_each(|member| member.busy -= passed);
        snapshot.recent.retain_mut(|recent| {
            recent.age += passed;
            let roads = self.agents[recent.member].roads;
            let link = roads.link(recent.link);
            recent.age < link.ticks + self.problem.gap + u64::from(!roads.stride(link).swept.is_empty())
        });
        snapshot.recent.sort_unstable();

        let (mut bound, mut all_left) = (spent, 0);
        for (agent, member) in self.agents.iter().zip(&snapshot.members).filter(|(_, member)| member.busy < NEVER) {
            let Some(left) = agent.task.ticks_left(member.stage, member.pose) else { return };
            let left = left.max(agent.least.saturating_sub(now + member.busy));
            all_left += left;
            bound =
                if self.problem.minimize == Minimize::Sum { bound + left } else { bound.max(now + member.busy + left) };
        }
        self.is_past_last_tick |= bound > LAST_TICK;
        if bound > LAST_TICK || self.least_spent.get(&snapshot).is_some_and(|&known| known <= spent) {
            return;
        }
        let snapshot = Arc::new(snapshot);
        self.least_spent.insert(snapshot.clone(), spent);
        self.open.push((Reverse((bound, all_left)), self.nodes.len()));
        self.nodes.push(JointNode { snapshot, now, spent, last });
    }

    fn collides(&self, snapshot: &JointState, now: u64, actor: usize, step: PathStep) -> bool {
        let from = snapshot.members[actor].pose;
        let (own, own_move) = match step.act {
            PathAct::Move(link) => (self.pieces(actor, from, link, now), Some(link)),
            _ => ([0; 3].map(|_| self.standing(actor, from, now, step.ends)), None),
        };
        let own = if own_move.is_some() { &own[..] } else { &own[..1] };
        let gap = self.problem.gap;
        let meets = |other: &Piece<'_>| {
            own.iter().any(|piece| {
                piece.2 <= other.3 + gap && other.2 <= piece.3 + gap && piece.0.meets(other.0, other.1 - piece.1)
            })
        };
        let stands_in_the_way = |(other, member): (usize, &JointAgent)| {
            let has_just_set_out = snapshot.recent.iter().any(|recent| recent.member == other && recent.age == 0);
            other != actor
                && meets(&self.standing(other, member.pose, now + u64::from(has_just_set_out), now + member.busy))
        };
        let moves_in_the_way = |recent: &Recent| {
            let trades = recent.age == 0
                && own_move.is_some_and(|link| {
                    self.trade_places((actor, from, link), (recent.member, recent.from, recent.link))
                });
            recent.member != actor
                && (trades || self.pieces(recent.member, recent.from, recent.link, now - recent.age).iter().any(meets))
        };
        snapshot.members.iter().enumerate().any(stands_in_the_way) || snapshot.recent.iter().any(moves_in_the_way)
    }

    fn standing(&self, member: usize, pose: JunctionId, first: u64, last: u64) -> Piece<'a> {
        let agent = self.agents[member];
        let pose = agent.roads.pose(pose);
        Piece(&agent.world.body.facings[pose.facing].shape, pose.at, first, last)
    }

    /// What a move holds: its old pose, its new one, and the cells that it sweeps.
    fn pieces(&self, member: usize, from: JunctionId, link: RoadLinkId, begins: u64) -> [Piece<'a>; 3] {
        let roads = self.agents[member].roads;
        let link = roads.link(link);
        let ends = begins + link.ticks;
        let old = self.standing(member, from, begins, ends - 1);
        let swept = Piece(&roads.stride(link).motion.swept, old.1, begins, ends);
        [old, self.standing(member, link.to, begins + 1, ends), swept]
    }

    /// For two moves that begin together, each with its member and its old pose.
    fn trade_places(&self, one: (usize, JunctionId, RoadLinkId), other: (usize, JunctionId, RoadLinkId)) -> bool {
        let quick = |(member, from, link): (usize, JunctionId, RoadLinkId)| -> Option<(&Motion, Cell)> {
            let roads = self.agents[member].roads;
            let link = roads.link(link);
            (link.ticks == 1).then(|| (&roads.stride(link).motion, roads.pose(from).at))
        };
        quick(one).zip(quick(other)).is_some_and(|((one, at), (other, other_at))| {
            one.entered.meets(&other.left, other_at - at) && one.left.meets(&other.entered, other_at - at)
        })
    }

    fn paths_to(&self, last: usize) -> Vec<Arc<Path>> {
        let mut steps = vec![Vec::new(); self.agents.len()];
        let mut node = last;
        while let Some((parent, member, step)) = self.nodes[node].last {
            steps[member].push(step);
            node = parent;
        }
        steps.iter_mut().for_each(|own| own.reverse());
        self.agents.iter().zip(steps).map(|(agent, steps)| agent.path(steps)).collect()
    }
}

impl Drop for Joint<'_> {
    fn drop(&mut self) {
        drop_in_background(self.nodes.len(), (std::mem::take(&mut self.nodes), std::mem::take(&mut self.least_spent)));
    }
}
