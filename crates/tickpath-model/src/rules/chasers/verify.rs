//! For the verifier: the chasers' turn.

use crate::grid::{Cell, Direction, Rect, Region};
use crate::level::Axis;
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::{Fixed, Workings};
use crate::world::Pose;

impl Workings<'_> {
    /// Says whether any of them has moved.
    pub(crate) fn chase(&mut self, body: Pose, is_fixed: Fixed<'_>) -> Checked<bool> {
        let size = self.body.facings[body.facing].last_cell();
        let bounds = Rect::between(body.at, body.at + size);
        let mut has_moved = false;
        for number in 0..self.chasers.all.len() {
            for _ in 0..self.chasers.all[number].steps {
                let Some(next) = self.step_towards(bounds, number, is_fixed) else { break };
                if self.covered(body).contains(next) {
                    return broken(next, format!("{} catches the body at {next}", self.chasers.all[number].name));
                }
                self.chasers.all[number].at = next;
                has_moved = true;
            }
        }
        Ok(has_moved)
    }

    fn step_towards(&self, bounds: Rect, number: usize, is_fixed: Fixed<'_>) -> Option<Cell> {
        let chaser = &self.chasers.all[number];
        let at = chaser.at;
        let across = [(at.x < bounds.min.x, Direction::East), (at.x > bounds.max.x, Direction::West)];
        let down = [(at.y < bounds.min.y, Direction::South), (at.y > bounds.max.y, Direction::North)];
        let in_order = if chaser.first == Axis::Horizontal { [across, down] } else { [down, across] };
        let can_go = |&(leads_there, way): &(bool, Direction)| {
            leads_there && !self.body.fences.is_between(at, way) && self.is_free(at + way.offset(), is_fixed)
        };
        in_order.into_iter().flatten().find(can_go).map(|(_, way)| at + way.offset())
    }

    /// `needed` is what the move called `name` enters or sweeps.
    pub(crate) fn check_meets_no_chaser(&self, name: &str, needed: &Region) -> Checked {
        match self.chasers.all.iter().find(|chaser| needed.contains(chaser.at)) {
            Some(chaser) => broken(chaser.at, format!("{name} runs into {} at {}", chaser.name, chaser.at)),
            None => Ok(()),
        }
    }
}
