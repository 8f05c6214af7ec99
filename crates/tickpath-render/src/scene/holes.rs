//! The cells that crumble or can be filled, and how each stands after each step.

use tickpath_model::grid::Cell;
use tickpath_model::world::Holes;

use crate::list::Track;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Crumbling,
    Hole,
    Filled,
}

pub struct Pit {
    pub cell: Cell,
    /// By the step.
    pub footing: Track<Footing>,
}

pub struct Pits {
    /// In reading order.
    pub all: Vec<Pit>,
    noted: Holes,
}

impl Pits {
    pub fn new(holes: &Holes) -> Self {
        let pit = |cell| {
            let mut footing = Track::empty();
            footing.note(0, if holes.open.contains(cell) { Footing::Hole } else { Footing::Crumbling });
            Pit { cell, footing }
        };
        Self { all: holes.open.union(&holes.crumbling).cells().map(pit).collect(), noted: holes.clone() }
    }

    pub fn note(&mut self, step: usize, now: &Holes) {
        if now.open == self.noted.open {
            return;
        }
        let (crumbled, filled) = (now.open.without(&self.noted.open), self.noted.open.without(&now.open));
        for (cells, footing) in [(crumbled, Footing::Hole), (filled, Footing::Filled)] {
            for cell in cells.cells() {
                let place = self.all.partition_point(|pit| (pit.cell.y, pit.cell.x) < (cell.y, cell.x));
                self.all[place].footing.note(step as u64, footing);
            }
        }
        self.noted = now.clone();
    }
}
