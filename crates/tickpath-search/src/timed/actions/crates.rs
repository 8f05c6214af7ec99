//! What a push does: crates go a cell, push one another on, fill holes and slide.

use super::ground::{Footing, Ground};
use super::setting::{Draft, GONE, cell_of, move_within, spot};
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::Motion;

pub(super) struct Push<'a> {
    pub ground: Ground<'a>,
    pub way: Direction,
    pub draft: &'a mut Draft,
    /// It is left with each crate that has moved, from where to where.
    pub pushed: &'a mut Vec<(Cell, Cell)>,
}

impl Push<'_> {
    /// For a move that can push. It gives `None` if a crate cannot go, or one that it sweeps is in no chain.
    #[inline]
    pub fn make(mut self, motion: &Motion, at: Cell) -> Option<()> {
        let (setting, by) = (self.ground.setting, motion.by);
        let chains = self.ground.parts.mechanisms.pushing.chains;
        for run in motion.entered.runs().iter().map(|run| run.shifted(at)) {
            let crates = setting.crate_spots();
            let from_here = &crates[crates.partition_point(|&own| own < spot(Cell::new(run.from, run.y)))..];
            for &first in from_here.iter().take_while(|&&own| own < spot(Cell::new(run.to, run.y))) {
                let mut cell = cell_of(first);
                while chains && setting.has_crate(cell + by) && self.can_pass(cell) {
                    self.pushed.push((cell, cell + by));
                    cell = cell + by;
                }
                self.can_go_on(cell).then(|| self.pushed.push((cell, cell + by)))?;
            }
        }
        let is_left_in_the_way =
            |cell: Cell| motion.swept.contains(cell - at) && self.pushed.iter().all(|&(from, _)| from != cell);
        if !motion.swept.is_empty() && setting.crates().any(is_left_in_the_way) {
            return None;
        }
        // The foremost goes first, and so leaves its cell for the next.
        self.pushed.sort_unstable_by_key(|(from, _)| -from.dot(by));
        for number in 0..self.pushed.len() {
            let (from, to) = self.pushed[number];
            let is_gone = self.land(from, to);
            // One that is gone must not be taken for the crate that slides over it.
            self.pushed[number].1 = if is_gone { from } else { to };
        }
        for number in 0..self.pushed.len() {
            let (from, to) = self.pushed[number];
            self.pushed[number].1 = if to == from { from + by } else { self.slide(to) };
        }
        Some(())
    }

    /// Whether neither a fence nor the body keeps a crate from the next cell.
    #[inline]
    fn can_pass(&self, from: Cell) -> bool {
        // The body moves by the same step, so it ends on the next cell if it covers this one now.
        !self.ground.parts.floor.fencing.is_between(from, self.way) && !self.ground.is_under_the_body(from)
    }

    /// Crates and filled holes count as they are by now.
    #[inline]
    fn can_go_on(&self, from: Cell) -> bool {
        let (next, now) = (from + self.way.offset(), self.draft.view());
        let has_footing = match self.ground.footing(next, now) {
            Footing::Firm => true,
            // Under the body, it is about to crumble.
            Footing::Hole => self.ground.parts.mechanisms.pushing.fills && !self.ground.is_under_the_body(next),
            Footing::None => false,
        };
        has_footing && self.can_pass(from) && !now.has_crate(next) && !self.ground.has_chaser(next)
    }

    /// Moves a crate, and says whether it has filled a hole.
    #[inline]
    fn land(&mut self, from: Cell, to: Cell) -> bool {
        let hole = self.ground.marks.on(to).and_then(|mark| mark.hole).filter(|&hole| self.draft.view().is_open(hole));
        hole.into_iter().for_each(|hole| self.draft.set(hole.filled));
        let crates = self.draft.crate_spots();
        let place = crates.binary_search(&spot(from)).expect("a crate is there");
        move_within(crates, place, if hole.is_some() { GONE } else { spot(to) });
        hole.is_some()
    }

    /// It gives the cell on which the crate ends.
    #[inline]
    fn slide(&mut self, from: Cell) -> Cell {
        let slippery = &self.ground.parts.mechanisms.pushing.slippery;
        let mut end = from;
        while slippery.contains(end) && self.can_go_on(end) {
            end = end + self.way.offset();
            if matches!(self.ground.footing(end, self.draft.view()), Footing::Hole) {
                break;
            }
        }
        if end != from {
            self.land(from, end);
        }
        end
    }
}
