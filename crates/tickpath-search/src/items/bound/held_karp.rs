//! The shortest circuit for every set of items that may be left, by Held and Karp's recurrence.
//!
//! A tail is the time from arriving at a stop, with a set of items left, to the end:
//!
//! ```text
//! tail(nothing, goal) = 0
//! tail(left, stop)    = dwell(item) + the least, over next, of between(stop, next) + tail(left - item, next)
//! ```
//!
//! where `item` is the stop's. A stop that cannot come next has a tail of [`FAR`]. So the least is taken over two whole
//! rows with no test, which suits vectors.

use super::circuit::{FAR, ItemCircuit};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::world::FewItems;

/// A shorter row does not fill two of the widest vectors, so it is not worth the dispatch.
const LEAST_COLUMNS_FOR_VECTORS: usize = 16;

pub(super) struct Table {
    /// A row for each set that may be left, with a column for each stop and then the goal.
    tails: Vec<i64>,
    columns: usize,
}

#[inline(always)]
fn least_sum(ways: &[i64], tails: &[i64]) -> i64 {
    debug_assert_eq!(ways.len(), tails.len(), "both rows have a column for each stop and the goal");
    ways.iter().zip(tails).map(|(way, tail)| way + tail).fold(FAR, i64::min)
}

/// A set's row is the number that its bits spell, so each subset has an earlier row.
#[inline(always)]
fn row_of(left: FewItems) -> usize {
    left.word() as usize
}

impl Table {
    /// The size of a circuit's table.
    pub fn bytes_for(circuit: &ItemCircuit) -> usize {
        ((circuit.goal() + 1) * size_of::<i64>()).saturating_mul(1 << circuit.item_count())
    }

    pub fn new(circuit: &ItemCircuit) -> Self {
        debug_assert!(circuit.item_count() < usize::BITS as usize, "every set has a row");
        let columns = circuit.goal() + 1;
        let rows = 1_usize << circuit.item_count();
        let mut tails = vec![FAR; rows * columns];
        // With nothing left, only the goal can come next.
        tails[circuit.goal()] = 0;
        vectorized!(_ => for row in 1..rows {
            let left = FewItems::from_word(row as u64);
            for (stop, &item) in circuit.item_of.iter().enumerate() {
                if left.contains(item) && !circuit.needs[item].meets(left) {
                    let later = &tails[row_of(left.without(item)) * columns..][..columns];
                    tails[row * columns + stop] = circuit.dwell[item] + least_sum(&circuit.between[stop], later);
                }
            }
        });
        Self { tails, columns }
    }

    /// The shortest circuit through `left`, from a node whose distances to the stops and the goal are `near`.
    #[inline]
    pub fn estimate(&self, near: &[i64], left: FewItems) -> i64 {
        let tails = &self.tails[row_of(left) * self.columns..][..self.columns];
        if self.columns < LEAST_COLUMNS_FOR_VECTORS {
            least_sum(near, tails)
        } else {
            vectorized!(_ => least_sum(near, tails))
        }
    }
}
