//! The time from a start to every cell.

use tickpath_model::grid::{BitGrid, Cell};
use tickpath_model::world::{Gait, NEVER, Pose};

/// For each cell, the fewest ticks until the body covers it. See `Planner::field`.
#[derive(Clone, Debug)]
pub struct Field {
    width: usize,
    /// In reading order, with `NEVER` for a cell that is never covered.
    ticks: Vec<u64>,
}

impl Field {
    /// A field in which no cell is covered yet.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, ticks: vec![NEVER; width * height] }
    }

    /// Notes that the body, which is wholly on the map, is here after `ticks`. A cell keeps its earliest time.
    /// No plan can end in a pose that rolls, so that counts for nothing.
    #[inline]
    pub(crate) fn cover(&mut self, gait: &Gait, Pose { at, facing }: Pose, ticks: u64) {
        if gait.is_rolling(facing) {
            return;
        }
        for run in gait.facings[facing].shape.runs() {
            debug_assert!(run.from + at.x >= 0 && (run.to + at.x) as usize <= self.width, "the run is within a row");
            let first = (run.y + at.y) as usize * self.width + (run.from + at.x) as usize;
            self.ticks[first..][..run.len() as usize].iter_mut().for_each(|known| *known = ticks.min(*known));
        }
    }

    /// Keeps the earlier time of each cell.
    pub fn merge(&mut self, other: &Self) {
        self.ticks.iter_mut().zip(&other.ticks).for_each(|(own, &other)| *own = other.min(*own));
    }

    /// The cells that have a time.
    pub fn covered(&self) -> BitGrid {
        BitGrid::from_fn(self.width, self.ticks.len() / self.width, |x, y| self.ticks[y * self.width + x] < NEVER)
    }

    /// The ticks to a cell, or `None` if it is never covered or is off the map.
    pub fn ticks(&self, cell: impl Into<Cell>) -> Option<u64> {
        let cell = cell.into();
        let row = self.ticks.chunks(self.width).nth(usize::try_from(cell.y).ok()?)?;
        row.get(usize::try_from(cell.x).ok()?).copied().filter(|&ticks| ticks < NEVER)
    }

    /// The ticks to every cell, row by row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u64>> + '_ {
        self.ticks.iter().map(|&ticks| (ticks < NEVER).then_some(ticks))
    }
}
