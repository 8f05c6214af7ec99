//! The shifts that a setting allows.

use super::ground::Ground;
use super::setting::cell_of;
use crate::request::Act;
use crate::space::{PieceStep, Slot};
use tickpath_model::grid::Cell;

impl Ground<'_> {
    /// Adds each shift that nothing is in the way of.
    #[inline]
    pub fn add_shifts(&self, acts: &mut Vec<Act>) {
        for (number, (slot, &spot)) in self.parts.slots.iter().zip(self.setting.pieces()).enumerate() {
            for step in &slot.steps {
                let farthest = self.farthest(slot, step, cell_of(spot));
                let nearest = if slot.kind.stride.is_some() { 1 } else { farthest.max(1) };
                acts.extend((nearest..farthest + 1).map(|cells| Act::shift(number, step.way, cells)));
            }
        }
    }

    /// The most cells that a piece can go.
    #[inline(always)]
    fn farthest(&self, slot: &Slot, step: &PieceStep, from: Cell) -> u16 {
        let most = slot.kind.stride.map_or(u16::MAX, u16::from);
        let (mut at, mut cells) = (from, 0);
        while cells < most {
            // After its first cell, a piece with gaps may come to where another part of it was.
            let is_its_own =
                |cell: Cell| cells > 0 && self.occupancy.has(cell) && slot.kind.shape.contains(cell - from);
            let can_enter = |cell: Cell| {
                (self.is_clear(cell) && !self.is_under_the_body(cell) && !self.has_chaser(cell)) || is_its_own(cell)
            };
            if !step.entered.iter().all(|&offset| can_enter(at + offset))
                || self.parts.floor.fencing.is_on(&step.edges, at)
            {
                break;
            }
            at = at + step.way.offset();
            cells += 1;
        }
        cells
    }
}
