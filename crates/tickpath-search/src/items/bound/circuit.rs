//! The items that every plan must take, as a travelling salesman's problem.
//!
//! A circuit visits one stop of each item, in an order that `needs` allows, and ends at the goal. Its items are
//! numbered from 0 with no gaps, so their numbers are not the level's. Its lengths are signed, to take penalties.

use tickpath_model::world::{FewItems, NEVER};

/// Stands for "no way". A few of these can be added without overflow.
pub(crate) const FAR: i64 = 1 << 60;
/// Longer distances are cut to this, which keeps them bounds and their sums small.
const LONGEST: u64 = 1 << 46;

/// Ticks as a length.
#[inline]
pub(crate) fn length_of(ticks: u64) -> i64 {
    if ticks >= NEVER { FAR } else { ticks.min(LONGEST) as i64 }
}

/// Whether a sum has [`FAR`] in it. Negative penalties may have left it a little short of that.
#[inline(always)]
pub(super) fn is_far(sum: i64) -> bool {
    sum >= FAR / 2
}

pub(crate) struct ItemCircuit {
    /// For each stop, its item. The stops of an item are adjacent.
    pub item_of: Vec<usize>,
    /// For each item, those that must come before it.
    pub needs: Vec<FewItems>,
    /// For each item, the time that taking it takes.
    pub dwell: Vec<i64>,
    /// From each stop to each, and in a last column to the goal.
    pub between: Vec<Vec<i64>>,
}

impl ItemCircuit {
    #[inline]
    pub fn item_count(&self) -> usize {
        self.needs.len()
    }

    /// The goal's column, which follows those of the stops.
    #[inline]
    pub fn goal(&self) -> usize {
        self.item_of.len()
    }

    /// Those of `left` that wait for none of the others.
    #[inline]
    pub fn ready(&self, left: FewItems) -> FewItems {
        left.iter().filter(|&item| !self.needs[item].meets(left)).collect()
    }
}
