//! Where a straight jump must stop, for each row and column and in both directions.
//!
//! A jump stops at a wall, and where a wall beside it ends, since only there can a fastest way need to bend. Those
//! cells are worked out once, as bits, so a jump is a search for the next set bit. Going east along the middle row:
//!
//! ```text
//!     above              # # # . . . . .
//!     the row            . . . . . . . #
//!     below              . . . . . . . .
//!     stops              0 0 0 1 0 0 0 1
//!     if corners are cut 0 0 1 0 0 0 0 1
//! ```
//!
//! Columns are kept as the rows of the transposed map, so one kernel serves both.

use super::bordered::{BORDER, SHIFT, bordered, from_higher, from_lower, next_one, previous_one};
use super::octile::Octile;
use crate::budget::{Budget, Lease, Limit};
use crate::space::layout::Layout;
use crate::store::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell, Rect, Run, low_bits};

/// The floor, its transpose, and the stops of four directions. Each is about the size of a plane.
const GRIDS: usize = 6;

/// All its grids are bordered.
pub(crate) struct Lanes {
    pub octile: Octile,
    free: BitGrid,
    free_transposed: BitGrid,
    /// For going along rows, then columns; in each, for a rising coordinate, then a falling one.
    stops: [[BitGrid; 2]; 2],
    _lease: Lease,
}

impl Lanes {
    /// `fit` is the plane of the places where the body fits.
    pub(crate) fn new(fit: &[u64], layout: Layout, octile: Octile, budget: &Budget<'_>) -> Result<Self, Limit> {
        let lease = budget.lease(layout.bytes(GRIDS))?;
        let free = bordered(fit, layout);
        let free_transposed = free.transposed();
        let stops =
            [&free, &free_transposed].map(|grid| std::array::from_fn(|_| BitGrid::full(grid.width(), grid.height())));
        let mut lanes = Self { octile, free, free_transposed, stops, _lease: lease };
        lanes.renew_stops(Rect::of_size(layout.size));
        Ok(lanes)
    }

    /// Follows a change of `fit` within a rectangle of the map, in time that follows the rectangle.
    pub(crate) fn patch(&mut self, fit: &[u64], layout: Layout, changed: Rect) {
        for y in changed.min.y..=changed.max.y {
            for x in changed.min.x..=changed.max.x {
                let cell = Cell::new(x, y);
                let is_free = layout.get(fit, cell);
                self.free.set(cell + SHIFT, is_free);
                self.free_transposed.set(transposed(cell) + SHIFT, is_free);
            }
        }
        // Whether a cell is a stop depends on its eight neighbours.
        if let Some(area) = changed.grown(Cell::new(1, 1)).overlap(Rect::of_size(layout.size)) {
            self.renew_stops(area);
        }
    }

    fn renew_stops(&mut self, area: Rect) {
        let [along_rows, along_columns] = &mut self.stops;
        renew_stops(along_rows, &self.free, area, self.octile);
        let area = Rect { min: transposed(area.min), max: transposed(area.max) };
        renew_stops(along_columns, &self.free_transposed, area, self.octile);
    }

    /// Whether the body fits at a cell, which is on the map or next to it.
    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.get(cell + SHIFT)
    }

    /// The same for all cells from one to another of its row or column.
    pub fn is_line_free(&self, from: Cell, to: Cell) -> bool {
        let (grid, from, to) = if from.y == to.y {
            (&self.free, from, to)
        } else {
            (&self.free_transposed, transposed(from), transposed(to))
        };
        grid.has_all(Run { y: from.y, from: from.x.min(to.x), to: from.x.max(to.x) + 1 }.shifted(SHIFT))
    }

    /// The first jump point or goal cell in a straight line, unless a wall comes first.
    #[inline(always)]
    pub fn jump(&self, from: Cell, way: Cell, goal: Rect) -> Option<Cell> {
        debug_assert!(way.manhattan() == 1, "the way is one straight step");
        // Swap the axes if need be, so that the jump runs along x.
        let is_vertical = way.x == 0;
        let is_falling = way.x + way.y < 0;
        let swap = |cell: Cell| if is_vertical { transposed(cell) } else { cell };
        let Cell { x, y } = swap(from);
        let goal = Rect { min: swap(goal.min), max: swap(goal.max) };

        // Find the first stop beyond `from`.
        let row = self.stops[usize::from(is_vertical)][usize::from(is_falling)].row(y as usize + BORDER);
        let here = x as usize + BORDER;
        let stop = if is_falling { previous_one(row, here - 1) } else { next_one(row, here + 1) };
        let mut end = stop as i32 - BORDER as i32;

        // The goal is a stop too, if it lies ahead on this row.
        if (goal.min.y..=goal.max.y).contains(&y) {
            if is_falling && goal.max.x < x {
                end = end.max(goal.max.x);
            } else if !is_falling && goal.min.x > x {
                end = end.min(goal.min.x);
            }
        }
        let end = swap(Cell::new(end, y));
        self.is_free(end).then_some(end)
    }
}

/// Works out the stops along the rows of a bordered grid, in both directions, for the words that hold `area`.
fn renew_stops(stops: &mut [BitGrid; 2], free: &BitGrid, area: Rect, octile: Octile) {
    let [rising, falling] = stops;
    renew_one_way(rising, free, area, from_lower, from_higher, octile);
    renew_one_way(falling, free, area, from_higher, from_lower, octile);
}

/// The same for the direction in which `behind` and `ahead` read the neighbours.
fn renew_one_way(
    stops: &mut BitGrid,
    free: &BitGrid,
    area: Rect,
    behind: impl Fn(&[u64], usize) -> u64,
    ahead: impl Fn(&[u64], usize) -> u64,
    octile: Octile,
) {
    // Where a wall in a neighbouring row ends: its last cell if corners may be cut, or else the free cell after it.
    let wall_ends = |side: &[u64], word: usize| {
        if octile.cuts_corners { !side[word] & ahead(side, word) } else { side[word] & !behind(side, word) }
    };
    let words = (area.min.x as usize + BORDER) / WORD_BITS..=(area.max.x as usize + BORDER) / WORD_BITS;
    for y in area.min.y as usize + BORDER..=area.max.y as usize + BORDER {
        for word in words.clone() {
            let walls = !free.row(y)[word];
            let ends = wall_ends(free.row(y - 1), word) | wall_ends(free.row(y + 1), word);
            stops.row_mut(y)[word] = (walls | ends) & low_bits(free.width() - WORD_BITS * word);
        }
    }
}

/// A cell with x and y exchanged.
#[inline(always)]
fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y, cell.x)
}
