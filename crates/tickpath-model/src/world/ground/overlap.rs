//! Which cells of one grid overlap which of another that is parallel to it. To touch is not to overlap.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::grid::{BitGrid, Cell, Run, runs_of};
use crate::level::quantity::Exact;

/// Along one axis: where the borders of some parts fall among the cells of a grid.
pub(super) struct Borders {
    /// For each border, the grid's nearest one at or before it, and that at or after it.
    around: Vec<Range<i32>>,
}

impl Borders {
    /// The first of the `parts` begins at `start`, and each is `length` long. Both are in cells, of which there are `cells`.
    pub fn new(start: &Exact, length: &Exact, parts: i32, cells: i32) -> Self {
        // Over one denominator, no fraction need be reduced.
        let denominator = start.denom() * length.denom();
        let first = start.numer() * length.denom();
        let step = length.numer() * start.denom();
        let on_grid = |border: BigInt| match border.is_negative() {
            true => 0,
            false => border.to_i32().map_or(cells, |border| border.min(cells)),
        };
        let around = |number: i32| {
            let border = Exact::new_raw(&first + &step * number, denominator.clone());
            on_grid(border.floor().to_integer())..on_grid(border.ceil().to_integer())
        };
        Self { around: (0..=parts).map(around).collect() }
    }

    /// The cells that some parts overlap.
    pub fn cells(&self, parts: Range<i32>) -> Range<i32> {
        self.around[parts.start as usize].start..self.around[parts.end as usize].end
    }
}

/// The same rows of a grid that is so high, counted from its other end.
pub(super) fn flipped(rows: Range<i32>, height: i32) -> Range<i32> {
    height - rows.end..height - rows.start
}

/// Lays bit grids of one size on cells of another. The two grids share their bottom-left corner.
pub(super) struct Resampler {
    /// The new grid's, with the cells that stick out at the top and the right.
    size: Cell,
    /// How many columns and rows do not stick out.
    inside: Cell,
    /// The old columns among the new.
    columns: Borders,
    /// The new rows among the old, from the bottom.
    rows: Borders,
}

impl Resampler {
    /// `pixel` is the side of an old cell, in new cells.
    pub fn new(old_size: Cell, pixel: &Exact, size: Cell, inside: Cell) -> Self {
        let corner = Exact::default();
        let columns = Borders::new(&corner, pixel, old_size.x, size.x);
        let rows = Borders::new(&corner, &pixel.recip(), inside.y, old_size.y);
        Self { size, inside, columns, rows }
    }

    /// The new cells that overlap nothing but set cells.
    pub fn within(&self, old: &BitGrid) -> BitGrid {
        let mut new = BitGrid::new(self.size.x as usize, self.size.y as usize);
        let mut clear = vec![0; old.stride()];
        let mut rows_below = 0..0;
        for up in 0..self.inside.y {
            let y = self.size.y - 1 - up;
            let rows = flipped(self.rows.cells(up..up + 1), old.size().y);
            if rows == rows_below {
                let below = new.row(y as usize + 1).to_vec();
                new.row_mut(y as usize).copy_from_slice(&below);
                continue;
            }
            clear.fill(0);
            for row in rows.clone() {
                clear.iter_mut().zip(old.row(row as usize)).for_each(|(own, word)| *own |= !word);
            }
            self.write_row(&mut new, y, &clear, old.size().x);
            rows_below = rows;
        }
        new
    }

    /// Sets the cells of a row that overlap none of the old columns in `clear`.
    fn write_row(&self, new: &mut BitGrid, y: i32, clear: &[u64], old_width: i32) {
        new.set_run(Run { y, from: 0, to: self.inside.x }, true);
        let words = clear.iter().zip((0..).step_by(u64::BITS as usize));
        let runs = words.flat_map(|(&word, left)| runs_of(word, Cell::new(left, y)));
        // A row's last word has bits past the width.
        for run in runs.filter(|run| run.from < old_width) {
            let cells = self.columns.cells(run.from..run.to.min(old_width));
            new.set_run(Run { y, from: cells.start, to: cells.end }, false);
        }
    }
}
