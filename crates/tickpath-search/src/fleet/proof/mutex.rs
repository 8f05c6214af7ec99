//! Whether two cells that step can both keep to their MDDs, where each arrow of those takes one tick.
//!
//! Two nodes of one tick are **at odds** if no two beginnings lead to them without colliding. That is so if they are on
//! one cell, or if each two steps into them trade places or come from nodes that are at odds.
//!
//! ```text
//!          b
//!      . . v . .        a and b both go south-east. Whichever ways they take, they are level on each diagonal, so
//!    a > . . . . A      they have to cross on one cell. Banning a cell at a time would try each pair of ways.
//!      . . . . .
//!          . B
//! ```
//!
//! A node is **lost** if it is at odds with the whole of the other MDD's tick. No plan has both agents on lost nodes,
//! so one or the other is barred from all of its own. That one split does for corridors and open floor alike.

use std::ops::Range;

use super::constraints::Constraint;
use super::mdd::{Mdd, MddNodeId};
use crate::fleet::roads::Roads;
use crate::space::PoseId;
use tickpath_model::world::NEVER;

const AT_ODDS: u8 = 1;
const CAN_BOTH_BE: u8 = 2;

/// What is known of the pairs of nodes of one tick.
#[derive(Default)]
struct Mutexes {
    nodes: [Range<MddNodeId>; 2],
    /// It is empty until something is known.
    verdicts: Vec<u8>,
    at_odds: Vec<[MddNodeId; 2]>,
}

impl Mutexes {
    #[inline]
    fn index(&self, [one, other]: [MddNodeId; 2]) -> usize {
        (one - self.nodes[0].start) as usize * self.nodes[1].len() + (other - self.nodes[1].start) as usize
    }

    #[inline]
    fn is_at_odds(&self, pair: [MddNodeId; 2]) -> bool {
        self.verdicts.get(self.index(pair)) == Some(&AT_ODDS)
    }

    /// Judges a pair, unless that has been done.
    #[inline]
    fn judge(&mut self, pair: [MddNodeId; 2], is_at_odds: impl FnOnce() -> bool) {
        self.verdicts.resize(self.nodes[0].len() * self.nodes[1].len(), 0);
        let index = self.index(pair);
        if self.verdicts[index] == 0 {
            self.verdicts[index] = if is_at_odds() { AT_ODDS } else { CAN_BOTH_BE };
            self.at_odds.extend((self.verdicts[index] == AT_ODDS).then_some(pair));
        }
    }
}

struct Pair<'a> {
    mdds: [&'a Mdd; 2],
    is_lost: [Vec<bool>; 2],
}

/// If the two cannot both keep to their MDDs, this gives constraints for each that rule out all of its own. Every plan keeps
/// one of the two lists. `work` is raised by the pairs that were looked at.
pub(super) fn split(mdds: [&Mdd; 2], roads: &Roads<'_>, work: &mut u64) -> Option<[Vec<Constraint>; 2]> {
    let mut pair = Pair { mdds, is_lost: mdds.map(|mdd| vec![false; mdd.nodes.len()]) };
    let mut layer = Mutexes { nodes: [0..1, 0..1], ..Mutexes::default() };
    let mut next = Mutexes::default();
    let last_tick = mdds[0].ticks.min(mdds[1].ticks);
    for _ in 0..last_tick {
        pair.advance(&layer, &mut next);
        std::mem::swap(&mut layer, &mut next);
        *work += 1 + layer.at_odds.len() as u64 / 2;
        pair.mark_lost(&layer);
        if layer.at_odds.len() == layer.nodes[0].len() * layer.nodes[1].len() {
            return Some([0, 1].map(|side| pair.constraints(side, roads)));
        }
    }

    // One agent has now parked. The other may still have to cross its goal.
    let parked = usize::from(mdds[1].ticks == last_tick);
    let goal =
        Some(&layer.nodes[parked]).filter(|ends| ends.len() == 1).map(|ends| mdds[parked].node(ends.start).pose)?;
    if pair.gets_past(1 - parked, layer.nodes[1 - parked].clone(), goal) {
        return None;
    }
    let mut constraints = [vec![Constraint::EndingBy(last_tick)], pair.constraints(1 - parked, roads)];
    constraints[1].extend(roads.covered(goal).map(|cell| Constraint::Cell { cell, from: last_tick, to: NEVER }));
    constraints.rotate_left(parked);
    Some(constraints)
}

impl Pair<'_> {
    /// Finds the pairs of the next tick that are at odds: those on one cell, and those whose every way in is at odds or
    /// a trade of places.
    fn advance(&self, layer: &Mutexes, next: &mut Mutexes) {
        let [one, other] = self.mdds;
        next.nodes = [0, 1].map(|side| self.mdds[side].layer_from(layer.nodes[side].end));
        next.verdicts.clear();
        next.at_odds.clear();
        let [own_next, other_next] = next.nodes.clone();
        self.on_one_cell(own_next.clone(), other_next, |pair| next.judge(pair, || true));
        let mut try_pair = |[own, theirs]: [MddNodeId; 2]| {
            let trade = |from: MddNodeId, their_from: MddNodeId| {
                one.node(from).pose == other.node(theirs).pose && other.node(their_from).pose == one.node(own).pose
            };
            let cannot_come = |from: MddNodeId| {
                other.entering(theirs).iter().all(|way| layer.is_at_odds([from, way.from]) || trade(from, way.from))
            };
            next.judge([own, theirs], || one.entering(own).iter().all(|way| cannot_come(way.from)));
        };
        // Only a pair that follows a trade, or follows a pair at odds, can be at odds.
        self.on_one_cell(own_next, layer.nodes[1].clone(), |[own, before]| {
            other.leaving(before).iter().for_each(|way| try_pair([own, way.to]))
        });
        for &[own, theirs] in &layer.at_odds {
            for way in one.leaving(own) {
                other.leaving(theirs).iter().for_each(|their_way| try_pair([way.to, their_way.to]));
            }
        }
    }

    /// Visits each two nodes that have the same pose. Both ranges are in the order of their poses.
    #[inline]
    fn on_one_cell(
        &self,
        mut own: Range<MddNodeId>,
        mut theirs: Range<MddNodeId>,
        mut visit: impl FnMut([MddNodeId; 2]),
    ) {
        while !own.is_empty() && !theirs.is_empty() {
            let (pose, their_pose) = (self.mdds[0].node(own.start).pose, self.mdds[1].node(theirs.start).pose);
            if pose == their_pose {
                visit([own.start, theirs.start]);
            }
            own.start += u32::from(pose <= their_pose);
            theirs.start += u32::from(their_pose <= pose);
        }
    }

    fn mark_lost(&mut self, layer: &Mutexes) {
        for side in (0..2).filter(|&side| layer.at_odds.len() >= layer.nodes[1 - side].len()) {
            let nodes = layer.nodes[side].clone();
            let mut counts = vec![0; nodes.len()];
            layer.at_odds.iter().for_each(|pair| counts[(pair[side] - nodes.start) as usize] += 1);
            nodes
                .zip(counts)
                .for_each(|(node, count)| self.is_lost[side][node as usize] = count == layer.nodes[1 - side].len());
        }
    }

    /// A lost node needs no constraint if every way to it is through another.
    fn constraints(&self, side: usize, roads: &Roads<'_>) -> Vec<Constraint> {
        let (mdd, is_lost) = (self.mdds[side], &self.is_lost[side]);
        let is_first_lost =
            |&id: &MddNodeId| is_lost[id as usize] && mdd.entering(id).iter().any(|way| !is_lost[way.from as usize]);
        let nodes = (0..is_lost.len() as MddNodeId).filter(is_first_lost).map(|id| mdd.node(id));
        nodes
            .flat_map(|node| {
                roads.covered(node.pose).map(move |cell| Constraint::Cell { cell, from: node.tick, to: node.tick })
            })
            .collect()
    }

    /// Whether an agent can go on from a node that is not lost to its end, and keep off a pose.
    fn gets_past(&self, side: usize, layer: Range<MddNodeId>, taken: PoseId) -> bool {
        let mdd = self.mdds[side];
        let mut is_seen = vec![false; mdd.nodes.len()];
        let mut open: Vec<MddNodeId> = layer.filter(|&node| !self.is_lost[side][node as usize]).collect();
        while let Some(node) = open.pop() {
            if mdd.node(node).tick == mdd.ticks {
                return true;
            }
            let onward = mdd.leaving(node).iter().map(|way| way.to).filter(|&next| mdd.node(next).pose != taken);
            open.extend(onward.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)));
        }
        false
    }
}
