//! For the verifier: pushing crates, and where they must end.

use crate::grid::{Cell, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::{Attempt, Workings};

impl Workings<'_> {
    /// Pushes the crates on the `needed` cells. `is_solid` is of the cells as they were before the move.
    pub(crate) fn push_crates(
        &mut self,
        attempt: Attempt<'_>,
        needed: &Region,
        is_solid: impl Fn(Cell) -> bool,
    ) -> Checked {
        let Attempt { motion, at, is_own } = attempt;
        let name = &motion.name;
        let can_push = is_own && motion.from == motion.to && motion.by.manhattan() == 1;
        for cell in self.crates.iter_mut().filter(|cell| needed.contains(**cell)) {
            if !can_push || !motion.entered.contains(*cell - at) {
                return broken(*cell, format!("{name} needs {cell}, and cannot push the crate there"));
            }
            let beyond = *cell + motion.by;
            let is_under_body = self.facings[motion.to].shape.contains(beyond - (at + motion.by));
            if is_under_body || is_solid(beyond) {
                return broken(beyond, format!("{name} cannot push the crate at {cell}: {beyond} is not free"));
            }
            self.pushed.push((*cell, beyond));
            *cell = beyond;
        }
        self.pushed.sort_by_key(|(from, _)| (from.y, from.x));
        Ok(())
    }

    pub(crate) fn check_targets(&self) -> Checked {
        match self.mechanisms.targets.cells().find(|cell| !self.crates.contains(cell)) {
            Some(cell) => broken(cell, format!("the plan ends with no crate on {cell}")),
            None => Ok(()),
        }
    }
}
