//! For the verifier: what switches do, and what barriers forbid.

use super::keys::Does;
use crate::grid::{Cell, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::mechanisms::weights;
use crate::rules::workings::{Attempt, Workings};
use crate::world::Pose;

impl Workings<'_> {
    pub(crate) fn check_barriers_are_open(&self, attempt: Attempt<'_>, needed: &Region) -> Checked {
        match self.shut_barrier_on(needed) {
            Some(cell) => broken(cell, format!("{} needs {cell}, which is a shut barrier", attempt.motion.name)),
            None => Ok(()),
        }
    }

    /// A switch acts when the body comes onto it, and a plate for as long as anything is on it.
    pub(crate) fn press_switches(&mut self, from: Pose, to: Pose) {
        let circuit = &self.mechanisms.circuit;
        for switch in &circuit.switches {
            if !switch.is_under(to, &self.body.facings) || switch.is_under(from, &self.body.facings) {
                continue;
            }
            match switch.does {
                Does::Toggle => self.flags ^= switch.flag,
                Does::On => self.flags |= switch.flag,
                Does::Off => self.flags &= !switch.flag,
                Does::Hold => {}
            }
        }
        self.flags &= !circuit.held_flags();
        self.flags |= circuit.pressed(to, &self.body.facings, || weights(self.crate_cells(), &self.pieces));
    }

    pub(crate) fn check_nothing_is_shut_in(&self, pose: Pose) -> Checked {
        if self.mechanisms.circuit.barriers.is_empty() {
            return Ok(());
        }
        let (crates, pieces) = (self.crate_cells().collect(), weights([].into_iter(), &self.pieces));
        for (what, cells) in [("the body", self.covered(pose)), ("a crate", crates), ("a piece", pieces)] {
            if let Some(cell) = self.shut_barrier_on(&cells) {
                return broken(cell, format!("the barrier at {cell} would shut on {what}"));
            }
        }
        Ok(())
    }

    fn shut_barrier_on(&self, cells: &Region) -> Option<Cell> {
        let mut shut = self.mechanisms.circuit.barriers.iter().filter(|barrier| !barrier.is_open(self.flags));
        shut.find_map(|barrier| cells.intersection(&barrier.cells).first())
    }
}
