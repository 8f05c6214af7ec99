//! Where each crate is after each step, and where crates slide.

use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::plan::Workings;

use crate::list::Track;

pub struct Crate {
    /// By the step.
    pub at: Track<Cell>,
    /// The step in which it fills a hole. That is the last cell of its track.
    pub sunk: Option<usize>,
}

impl Crate {
    pub fn new(cell: Cell) -> Self {
        Self { at: [cell].into_iter().collect(), sunk: None }
    }

    /// `cell` is where the workings have it now.
    pub fn note(&mut self, step: usize, cell: Option<Cell>, now: &Workings<'_>) {
        if let Some(cell) = cell {
            self.at.note(step as u64, cell);
        } else if self.sunk.is_none() {
            let before = self.at.at(step as u64);
            let push = now.pushed.iter().find(|&&(from, _)| from == before);
            self.at.note(step as u64, push.map_or(before, |&(_, hole)| hole));
            self.sunk = Some(step);
        }
    }

    /// Its cell after a step, unless it is gone.
    pub fn after(&self, step: usize) -> Option<Cell> {
        self.sunk.is_none_or(|sunk| step < sunk).then(|| self.at.at(step as u64))
    }
}

/// Whether a place has every cell of the floor, so that to mark it would tell no cell from another.
pub fn is_everywhere(place: &Region, floor: &BitGrid) -> bool {
    !place.is_empty() && floor.runs().all(|run| place.holds(&[run].into_iter().collect(), Cell::default()))
}
