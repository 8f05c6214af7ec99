//! How a few agents stand at one moment. Times count from that moment, so there is an end to the states.

use crate::fleet::agent::PreparedAgent;
use crate::fleet::step::{PathAct, PathStep, StageId};
use crate::space::PoseId;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Motion, NEVER, Pose};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub pose: PoseId,
    pub stage: StageId,
    /// The ticks until it is free, or `NEVER` once its plan has ended.
    pub busy: u64,
    /// Its latest move, if that ends a run with a ramp.
    pub halting: Option<u16>,
}

/// A move that may still be in another's way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Recent {
    pub member: u16,
    /// The ticks since it began, and those that it takes.
    pub age: u64,
    pub ticks: u64,
    pub from: PoseId,
    pub motion: u16,
}

#[derive(Clone, Default)]
pub(super) struct JointState {
    /// The present tick, less any whole periods of the clock.
    pub phase: u64,
    pub members: Vec<Member>,
    pub recent: Vec<Recent>,
}

/// A number is packed in as many bytes as it needs. The highest bit of each says whether another follows.
const BITS_IN_EACH_BYTE: u32 = 7;
const MORE: u8 = 1 << BITS_IN_EACH_BYTE;

impl JointState {
    /// The member that acts next, unless all have ended.
    pub fn actor(&self) -> Option<usize> {
        self.members.iter().position(|member| member.busy == 0)
    }

    /// Appends it to some bytes. There can be millions of states, and nearly all their numbers are small.
    pub fn pack(&self, bytes: &mut Vec<u8>) {
        let mut write = |mut number: u64| {
            while number >= MORE.into() {
                bytes.push(number as u8 | MORE);
                number >>= BITS_IN_EACH_BYTE;
            }
            bytes.push(number as u8);
        };
        write(self.phase);
        for &Member { pose, stage, busy, halting } in &self.members {
            // Only a fleet with ramps pays any bytes for that move.
            let stage = u64::from(stage) | halting.map_or(0, |motion| u64::from(motion) + 1) << StageId::BITS;
            [pose.into(), stage, if busy == NEVER { 0 } else { busy + 1 }].into_iter().for_each(&mut write);
        }
        for &Recent { member, age, ticks, from, motion } in &self.recent {
            [member.into(), age, ticks, from.into(), motion.into()].into_iter().for_each(&mut write);
        }
    }

    /// Becomes a packed state with as many members.
    pub fn unpack(&mut self, bytes: &[u8]) {
        let number_of =
            |own: &[u8]| own.iter().rfold(0, |high, &byte| high << BITS_IN_EACH_BYTE | u64::from(byte & !MORE));
        let mut numbers = bytes.split_inclusive(|byte| byte & MORE == 0).map(number_of).peekable();
        self.phase = numbers.next().unwrap_or(0);
        for member in &mut self.members {
            let [pose, stage, busy] = std::array::from_fn(|_| numbers.next().unwrap_or(0));
            let (busy, halting) =
                (busy.checked_sub(1).unwrap_or(NEVER), ((stage >> StageId::BITS) as u16).checked_sub(1));
            *member = Member { pose: pose as PoseId, stage: stage as StageId, busy, halting };
        }
        self.recent.clear();
        while numbers.peek().is_some() {
            let [member, age, ticks, from, motion] = std::array::from_fn(|_| numbers.next().unwrap_or(0));
            self.recent.push(Recent { member: member as u16, age, ticks, from: from as PoseId, motion: motion as u16 });
        }
    }
}

/// Some cells at a place, and the first and last tick at which a member holds them.
pub(super) struct Piece<'a> {
    cells: &'a Region,
    at: Cell,
    first: u64,
    last: u64,
}

/// What the others hold near the member that is to act.
pub(super) struct Surroundings<'a> {
    pieces: Vec<Piece<'a>>,
    /// The moves of one tick that begin now, with their old places.
    quick_moves: Vec<(&'a Motion, Cell)>,
    gap: u64,
}

impl<'a> Surroundings<'a> {
    pub fn new(gap: u64) -> Self {
        Self { pieces: Vec::new(), quick_moves: Vec::new(), gap }
    }

    pub fn gather(&mut self, state: &JointState, now: u64, actor: usize, agents: &[&'a PreparedAgent<'a>]) {
        self.pieces.clear();
        self.quick_moves.clear();
        let here = agents[actor].roads.graph.pose(state.members[actor].pose).at;
        let is_near =
            |agent: &PreparedAgent<'_>, at: Cell| (at - here).chebyshev() <= reach(agent) + reach(agents[actor]);
        for (other, (&agent, member)) in
            agents.iter().zip(&state.members).enumerate().filter(|&(other, _)| other != actor)
        {
            let pose = agent.roads.graph.pose(member.pose);
            let mut first = now;
            for recent in state.recent.iter().filter(|recent| usize::from(recent.member) == other) {
                let (motion, from) = (agent.roads.stride(recent.motion).motion, agent.roads.graph.pose(recent.from));
                first += u64::from(recent.age == 0);
                if is_near(agent, from.at) {
                    self.pieces.extend(pieces(agent, from, motion, now - recent.age, recent.ticks));
                    self.quick_moves.extend((recent.age == 0 && recent.ticks == 1).then_some((motion, from.at)));
                }
            }
            self.pieces.extend(is_near(agent, pose.at).then(|| standing(agent, pose, first, now + member.busy)));
        }
        self.pieces.retain(|piece| !piece.cells.is_empty());
    }

    /// Whether a step of the actor's from a pose collides with any of them.
    pub fn forbid(&self, agent: &PreparedAgent<'_>, from: Pose, step: PathStep) -> bool {
        let collides = |own: &Piece<'_>| {
            let is_near_in_time =
                |other: &&Piece<'_>| own.first <= other.last + self.gap && other.first <= own.last + self.gap;
            self.pieces.iter().filter(is_near_in_time).any(|other| own.cells.meets(other.cells, other.at - own.at))
        };
        let PathAct::Move(motion) = step.act else { return collides(&standing(agent, from, step.begins, step.ends)) };
        let (motion, ticks) = (agent.roads.stride(motion).motion, step.ends - step.begins);
        let trades_places = |&(other, at): &(&Motion, Cell)| {
            motion.entered.meets(&other.left, at - from.at) && motion.left.meets(&other.entered, at - from.at)
        };
        pieces(agent, from, motion, step.begins, ticks).iter().filter(|own| !own.cells.is_empty()).any(collides)
            || (ticks == 1 && self.quick_moves.iter().any(trades_places))
    }
}

/// No cell of an agent's pose or move is further than this from its `at`, along either axis.
pub(super) fn reach(agent: &PreparedAgent<'_>) -> i32 {
    agent.roads.space.gait.reach.chebyshev()
}

fn standing<'a>(agent: &PreparedAgent<'a>, pose: Pose, first: u64, last: u64) -> Piece<'a> {
    Piece { cells: &agent.roads.space.gait.facings[pose.facing].shape, at: pose.at, first, last: last.min(NEVER) }
}

/// What a move holds: its new pose, its old one, and the cells that it sweeps.
fn pieces<'a>(agent: &PreparedAgent<'a>, from: Pose, motion: &'a Motion, begins: u64, ticks: u64) -> [Piece<'a>; 3] {
    let (to, ends) = (Pose { at: from.at + motion.by, facing: motion.to }, begins + ticks);
    let swept = Piece { cells: &motion.swept, at: from.at, first: begins, last: ends };
    [standing(agent, to, begins + 1, ends), standing(agent, from, begins, ends - 1), swept]
}
