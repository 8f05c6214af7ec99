//! For the verifier: the holes that change.

use crate::grid::{Cell, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::Workings;
use crate::world::Pose;

impl Workings<'_> {
    pub(crate) fn is_hole(&self, cell: Cell) -> bool {
        self.holes.open.contains(cell) || self.body.holes.contains(cell)
    }

    /// The cells that a move leaves become holes, if they crumble.
    pub(crate) fn crumble(&mut self, left: &Region) {
        let falling = left.intersection(&self.holes.crumbling);
        if !falling.is_empty() {
            self.holes.crumbling = self.holes.crumbling.without(&falling);
            self.holes.open = self.holes.open.union(&falling);
        }
    }

    pub(crate) fn check_all_has_crumbled(&self, pose: Pose) -> Checked {
        match self.holes.crumbling.without(&self.covered(pose)).first().filter(|_| self.holes.must_crumble) {
            Some(cell) => broken(cell, format!("the plan ends before {cell} has crumbled")),
            None => Ok(()),
        }
    }
}
