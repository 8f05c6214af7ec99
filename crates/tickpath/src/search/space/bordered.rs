//! The places where the body fits, inside a border of wall, so that a walk from cell to cell never tests for an edge.

use super::layout::Layout;
use crate::grid::{BitGrid, Cell};

/// The border's width. A cell of the map is this much further along each axis of the grid.
pub(super) const BORDER: usize = 1;
const CORNER: Cell = Cell::new(BORDER as i32, BORDER as i32);

pub(super) struct Bordered {
    pub grid: BitGrid,
}

impl Bordered {
    pub fn new(fit: &[u64], layout: Layout) -> Self {
        let size = layout.size + CORNER.times(2);
        let mut grid = BitGrid::new(size.x as usize, size.y as usize);
        // The plane's padding is zeros, which become the border at either end of a row.
        let to_the_left = layout.tap(Cell::new(-CORNER.x, 0));
        for y in 0..layout.size.y as usize {
            for (strip, word) in grid.row_mut(y + BORDER).iter_mut().enumerate() {
                *word = to_the_left.word(fit, layout.word(strip, y));
            }
        }
        Self { grid }
    }

    pub fn set(&mut self, cell: Cell, is_free: bool) {
        self.grid.set(cell + CORNER, is_free);
    }

    /// Whether the body fits at a cell of the map or of its border.
    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.grid.get(cell + CORNER)
    }
}
