//! The nodes that are still to be expanded, and the acts that are to be tried again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::pass::{Pass, hastened};
use crate::request::Act;
use crate::store::Queue;
use crate::timed::actions::Stage;
use crate::timed::nodes::NodeId;
use crate::timed::rivals::Stay;
use crate::timed::tick::Tick;
use tickpath_model::grid::Cell;
use tickpath_model::world::{Pose, Way};

/// Ties fall into so many lots.
const CHANCES: u32 = 4;

/// A node in the queue. It is packed, because there may be millions.
#[derive(Clone, Copy)]
pub(super) struct QueuedNode {
    pub node: NodeId,
    pub stage: Stage,
    pub at: [u16; 2],
    pub facing: u8,
    pub is_anchored: bool,
    halted: Option<Way>,
    /// The one act to try again. With none, the node is still to be expanded.
    pub retry: Option<Act>,
    /// The tick from which to try it, or else the node's tick when it was queued.
    pub tick: Tick,
    /// The end of the node's safe interval.
    pub until: Tick,
}

impl QueuedNode {
    #[inline(always)]
    pub fn new(node: NodeId, &Stay { pose, stage, tick, until, is_anchored, halted }: &Stay) -> Self {
        let at = [pose.at.x as u16, pose.at.y as u16];
        Self { node, stage, at, facing: pose.facing as u8, is_anchored, halted, retry: None, tick, until }
    }

    /// The same node, with one act to try again from a tick.
    #[inline(always)]
    pub fn retrying(self, act: Act, tick: Tick) -> Self {
        Self { retry: Some(act), tick, ..self }
    }

    /// That of its node, which has this tick.
    #[inline(always)]
    pub fn stay(&self, tick: Tick) -> Stay {
        let pose = Pose { at: Cell::new(self.at[0].into(), self.at[1].into()), facing: self.facing.into() };
        Stay { pose, stage: self.stage, tick, until: self.until, is_anchored: self.is_anchored, halted: self.halted }
    }
}

/// The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    rank: Reverse<u64>,
    /// With ramps, a collect goes before a hop or a turn that gains more of the estimate, and wastes spare time to do so.
    stage: Option<Stage>,
    estimate: Reverse<u64>,
    chance: u32,
    /// Among the ranked nodes, where the newest is last.
    place: u32,
}

pub(super) struct Frontier {
    /// Keyed by the ticks since the start, plus the estimate.
    queue: Queue<QueuedNode>,
    /// Those whose order that does not give come first.
    ranked: BinaryHeap<Ranked>,
    ranked_nodes: Vec<QueuedNode>,
    earliest_end: u64,
    haste: u64,
    has_ramps: bool,
    pub random: Option<Rng>,
}

impl Frontier {
    pub fn new(&Pass { earliest_end, haste, seed, .. }: &Pass, has_ramps: bool) -> Self {
        let (queue, ranked, ranked_nodes) = Default::default();
        Self { queue, ranked, ranked_nodes, earliest_end, haste, has_ramps, random: seed.map(Rng::with_seed) }
    }

    #[inline(always)]
    pub fn push(&mut self, ticks: u64, estimate: u64, node: QueuedNode) {
        if (ticks + estimate > self.earliest_end || self.earliest_end == 0) && self.haste == 0 {
            return self.queue.push(ticks + estimate, node);
        }
        let rank = self.earliest_end.max(ticks + estimate) - estimate + hastened(estimate, self.haste);
        let chance = self.random.as_mut().map_or(0, |random| random.u32(..CHANCES));
        let place = self.ranked_nodes.len() as u32;
        let stage = self.has_ramps.then_some(node.stage);
        self.ranked.push(Ranked { rank: Reverse(rank), stage, estimate: Reverse(estimate), chance, place });
        self.ranked_nodes.push(node);
    }

    /// The next node, with a key that no node here is below.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, QueuedNode)> {
        self.ranked.pop().map(|first| (0, self.ranked_nodes[first.place as usize])).or_else(|| self.queue.pop())
    }

    pub fn bytes(&self) -> usize {
        self.queue.bytes() + self.ranked_nodes.capacity() * size_of::<(QueuedNode, Ranked)>()
    }
}
