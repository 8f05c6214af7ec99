//! Which keys a move needs.

use tickpath_model::grid::Cell;
use tickpath_model::world::{ItemBits, ItemSet, Items, Motion};

/// For each different lock that a move from `at` touches, the items that open it.
pub(crate) fn keys_for(items: &Items, motion: &Motion, at: Cell) -> Vec<ItemSet> {
    let mut keys = Vec::new();
    for cells in [&motion.entered, &motion.swept] {
        if items.locks.meets(cells, at) {
            keys.extend(cells.cells_at(at).filter_map(|cell| items.keys_to(cell)));
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Whether `held` has a key for each of some locks.
#[inline]
pub(crate) fn opens<const WORDS: usize>(held: ItemBits<WORDS>, keys: &[ItemBits<WORDS>]) -> bool {
    keys.iter().all(|keys| keys.meets(held))
}
