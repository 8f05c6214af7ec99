//! The shortest 1-tree through some items: a shape that every circuit has, but that is quick to minimise.
//!
//! ```text
//!       a circuit                       a 1-tree
//!
//! here > a - b - c - d > goal      here > a - b - d > goal
//!                                             |
//!                                             c
//! ```
//!
//! Each has a link in, a tree that spans the items, and a link out. The three are minimised apart, so their sum is at
//! most any circuit's length.
//!
//! A circuit enters and leaves each item once. So a penalty on entering or leaving an item adds the same to every
//! circuit, and can be taken off again. It does not add the same to every tree: it can make the fork at `b` too dear.

use std::hint::select_unpredictable;

use super::circuit::{FAR, ItemCircuit, is_far};
use tickpath_model::world::FewItems;

/// Trees are measured in this fraction of a tick, so that penalties can be finer than ticks.
pub(super) const PARTS_OF_A_TICK: i64 = 16;

/// Longer than any link, even one of [`FAR`] with its penalties.
const UNLINKED: i64 = 2 * FAR;

/// A length in ticks, as one in parts of a tick.
#[inline]
pub(crate) fn in_parts(ticks: i64) -> i64 {
    if ticks >= FAR { FAR } else { ticks * PARTS_OF_A_TICK }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Penalty {
    pub entering: i64,
    pub leaving: i64,
}

/// The trees of one circuit under one choice of penalties. The circuit has one stop an item, and is in parts of a tick.
#[derive(Clone)]
pub(super) struct OneTrees {
    penalties: Vec<Penalty>,
    /// A row for each item: the shorter of its two links with each other item, with their penalties.
    pairs: Vec<i64>,
}

/// The link into a tree. Of two that are as long, the lower item's sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TreeEdge {
    pub length: i64,
    pub item: usize,
}

/// An item that has yet to join the tree.
#[derive(Clone, Copy)]
struct Outsider {
    item: u8,
    /// The nearest item in the tree, and how far that is.
    via: u8,
    distance: i64,
}

const _: () = assert!(FewItems::CAPACITY <= 1 << u8::BITS, "an item's number fits a byte");

impl OneTrees {
    pub fn new(circuit: &ItemCircuit, penalties: Vec<Penalty>) -> Self {
        let count = circuit.item_count();
        debug_assert_eq!(circuit.goal(), count, "each item has one stop");
        debug_assert_eq!(penalties.len(), count, "each item has a penalty");
        let mut trees = Self { penalties, pairs: Vec::new() };
        let mut pairs = Vec::with_capacity(count * count);
        for a in 0..count {
            pairs.extend((0..count).map(|b| trees.link(circuit, a, b).min(trees.link(circuit, b, a))));
        }
        trees.pairs = pairs;
        trees
    }

    /// From an item to an item or the goal, with penalties. The goal has none.
    #[inline]
    pub fn link(&self, circuit: &ItemCircuit, from: usize, to: usize) -> i64 {
        let entering = self.penalties.get(to).map_or(0, |penalty| penalty.entering);
        circuit.between[from][to] + self.penalties[from].leaving + entering
    }

    /// The shortest link to one of `ready`, from a node whose ticks to each item are `near`.
    #[inline]
    pub fn entry(&self, near: &[i64], ready: FewItems) -> TreeEdge {
        let entry_to = |item: usize| TreeEdge { length: in_parts(near[item]) + self.penalties[item].entering, item };
        ready.iter().map(entry_to).min().unwrap_or(TreeEdge { length: FAR, item: 0 })
    }

    /// All of the shortest 1-tree but its entry, with the dwells added and the penalties taken off again.
    ///
    /// `joins` is told the two ends of each link. Only the second can be the goal.
    #[inline(always)]
    pub fn span(&self, circuit: &ItemCircuit, left: FewItems, mut joins: impl FnMut(usize, usize)) -> i64 {
        debug_assert!(!left.is_empty(), "a tree has an item to leave from");
        let count = self.penalties.len();

        // The link out.
        let goal = circuit.goal();
        let last = left.iter().min_by_key(|&item| self.link(circuit, item, goal)).unwrap_or(0);
        let mut total = self.link(circuit, last, goal);
        joins(last, goal);

        // What each item adds wherever it is in the tree. At first, all are outside.
        let mut outside = [Outsider { item: 0, via: 0, distance: 0 }; FewItems::CAPACITY];
        let mut outside_count = 0;
        for item in left.iter() {
            let Penalty { entering, leaving } = self.penalties[item];
            total += circuit.dwell[item] - entering - leaving;
            outside[outside_count] = Outsider { item: item as u8, via: 0, distance: UNLINKED };
            outside_count += 1;
        }

        // Prim's algorithm, from the first item.
        let mut nearest = 0;
        while outside_count > 1 && !is_far(total) {
            // The nearest outsider joins, and the last one fills its place.
            let joined = outside[nearest].item;
            outside_count -= 1;
            outside[nearest] = outside[outside_count];

            // That may bring the others closer. Which ones is too random for a branch to predict.
            let from_joined = &self.pairs[usize::from(joined) * count..][..count];
            let mut least = i64::MAX;
            for (place, outsider) in outside[..outside_count].iter_mut().enumerate() {
                let direct = from_joined[usize::from(outsider.item)];
                let is_closer = direct < outsider.distance;
                outsider.via = select_unpredictable(is_closer, joined, outsider.via);
                outsider.distance = select_unpredictable(is_closer, direct, outsider.distance);
                let is_nearest = outsider.distance < least;
                nearest = select_unpredictable(is_nearest, place, nearest);
                least = select_unpredictable(is_nearest, outsider.distance, least);
            }
            total += least;
            joins(outside[nearest].item.into(), outside[nearest].via.into());
        }
        total.min(FAR)
    }
}
