//! What can stand on a cell: the one test that crates, pieces and chasers share.

use super::setting::{Setting, Spot, cell_of, spot};
use crate::space::{Marks, Parts, Space};
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::world::{Flags, ItemSet, Motion};

/// The cells under the pieces. One setting is mostly like the last, so only the pieces that differ are redrawn.
pub(super) struct Occupancy {
    cells: BitGrid,
    /// Where each slot's piece is drawn. It is empty until the first is.
    drawn: Vec<Spot>,
}

impl Occupancy {
    pub fn new(space: &Space, parts: &Parts) -> Self {
        let size = if parts.slots.is_empty() { Cell::new(1, 1) } else { space.bounds().size() };
        Self { cells: BitGrid::new(size.x as usize, size.y as usize), drawn: Vec::new() }
    }

    #[inline(always)]
    pub fn show(&mut self, pieces: &[Spot], parts: &Parts) {
        if !pieces.is_empty() && self.drawn != pieces {
            self.redraw(pieces, parts);
        }
    }

    fn redraw(&mut self, pieces: &[Spot], parts: &Parts) {
        let Self { cells, drawn } = self;
        let mut paint = |slot: usize, at: Spot, is_there: bool| {
            let runs = parts.slots[slot].kind.shape.runs();
            runs.iter().for_each(|run| cells.set_run(run.shifted(cell_of(at)), is_there));
        };
        let has_moved = |&slot: &usize| drawn.get(slot) != Some(&pieces[slot]);
        (0..drawn.len()).filter(has_moved).for_each(|slot| paint(slot, drawn[slot], false));
        (0..pieces.len()).filter(has_moved).for_each(|slot| paint(slot, pieces[slot], true));
        drawn.clear();
        drawn.extend_from_slice(pieces);
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.cells.get(cell)
    }

    /// Whether a move from a place enters or sweeps a piece.
    #[inline(always)]
    pub fn meets(&self, motion: &Motion, at: Cell) -> bool {
        !self.drawn.is_empty() && (self.cells.meets(&motion.entered, at) || self.cells.meets(&motion.swept, at))
    }
}

/// The level as an action begins.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub space: &'a Space,
    pub parts: &'a Parts,
    pub marks: &'a Marks,
    /// It shows this setting's pieces.
    pub occupancy: &'a Occupancy,
    pub setting: Setting<'a>,
    pub held: &'a ItemSet,
    /// With those that the body holds on.
    pub flags: Flags,
    /// The body's shape, and where it is.
    pub body: (&'a Region, Cell),
}

/// What a cell is to a thing that would stand on it, other things of its own kind aside.
pub(super) enum Footing {
    Firm,
    /// One that crumbled, or can be filled.
    Hole,
    None,
}

impl Ground<'_> {
    /// `now` is for the holes. It is a later setting where a push has filled some already.
    #[inline(always)]
    pub fn footing(&self, cell: Cell, now: Setting<'_>) -> Footing {
        let is_taken =
            !self.parts.is_firm(cell, self.space.terrain.floor()) || self.occupancy.has(cell) || self.is_locked(cell);
        if is_taken {
            return Footing::None;
        }
        let Some(mark) = self.marks.on(cell) else { return Footing::Firm };
        match mark.hole.filter(|&hole| now.is_open(hole)) {
            _ if self.setting.is_shut(mark, self.flags) => Footing::None,
            Some(_) => Footing::Hole,
            None => Footing::Firm,
        }
    }

    #[inline(always)]
    fn is_locked(&self, cell: Cell) -> bool {
        let items = &self.space.items;
        !items.locks.is_empty() && items.keys_to(cell).is_some_and(|keys| !keys.meets(*self.held))
    }

    #[inline(always)]
    pub fn is_under_the_body(&self, cell: Cell) -> bool {
        self.body.0.contains(cell - self.body.1)
    }

    /// Whether a piece or a chaser can go there, chasers and the body aside.
    #[inline(always)]
    pub fn is_clear(&self, cell: Cell) -> bool {
        matches!(self.footing(cell, self.setting), Footing::Firm) && !self.setting.has_crate(cell)
    }

    #[inline(always)]
    pub fn has_chaser(&self, cell: Cell) -> bool {
        self.setting.chasers().contains(&spot(cell))
    }
}
