//! The places where the body fits, inside a border of wall, so that a walk from cell to cell never tests for an edge.

use crate::space::layout::Layout;
use crate::store::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell, low_bits};

/// The border's width. A cell of the map is this much further along each axis of the grid.
pub(super) const BORDER: usize = 1;
/// What takes a cell of the map to its place in the grid.
pub(super) const SHIFT: Cell = Cell::new(BORDER as i32, BORDER as i32);

/// The bordered grid of a plane.
pub(super) fn bordered(fit: &[u64], layout: Layout) -> BitGrid {
    let size = layout.size + SHIFT.times(2);
    let mut grid = BitGrid::new(size.x as usize, size.y as usize);
    // The plane's padding is zeros, which become the border at either end of a row.
    let to_the_left = layout.tap(Cell::new(-SHIFT.x, 0));
    for y in 0..layout.size.y as usize {
        for (strip, word) in grid.row_mut(y + BORDER).iter_mut().enumerate() {
            *word = to_the_left.word(fit, layout.word(strip, y));
        }
    }
    grid
}

/// A word of a row, in which each cell has the bit of its neighbour at a lower x.
#[inline(always)]
pub(super) fn from_lower(row: &[u64], word: usize) -> u64 {
    let carried = word.checked_sub(1).map_or(0, |before| row[before] >> (WORD_BITS - 1));
    row[word] << 1 | carried
}

/// A word of a row, in which each cell has the bit of its neighbour at a higher x.
#[inline(always)]
pub(super) fn from_higher(row: &[u64], word: usize) -> u64 {
    let carried = row.get(word + 1).map_or(0, |after| after << (WORD_BITS - 1));
    row[word] >> 1 | carried
}

/// The first set bit at or after `from`. The border ensures that there is one.
#[inline(always)]
pub(super) fn next_one(row: &[u64], from: usize) -> usize {
    let mut word = from / WORD_BITS;
    let mut bits = row[word] & u64::MAX << (from % WORD_BITS);
    while bits == 0 {
        word += 1;
        bits = row[word];
    }
    WORD_BITS * word + bits.trailing_zeros() as usize
}

/// The last set bit at or before `from`. The border ensures that there is one.
#[inline(always)]
pub(super) fn previous_one(row: &[u64], from: usize) -> usize {
    let mut word = from / WORD_BITS;
    let mut bits = row[word] & low_bits(from % WORD_BITS + 1);
    while bits == 0 {
        word -= 1;
        bits = row[word];
    }
    WORD_BITS * word + bits.ilog2() as usize
}
