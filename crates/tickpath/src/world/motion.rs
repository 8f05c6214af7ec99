//! One move of a body, with the cells that it leaves, enters, keeps and sweeps.

use std::sync::Arc;

use super::facing::Facing;
use crate::grid::{Cell, Direction, Region};

/// A move from one facing. Its cells are offsets from the old `at`.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub name: Arc<str>,
    pub from: usize,
    pub to: usize,
    pub by: Cell,
    pub ticks: u64,
    pub left: Region,
    pub entered: Region,
    pub kept: Region,
    pub swept: Region,
    /// The way that a door must point to be left by this move. With none, no door can be.
    pub heading: Option<Direction>,
    /// What a turn is about, in half cells from the middle of the old `at`.
    pub pivot: Option<Cell>,
    /// For a vehicle, the poses along it after its beginning.
    pub curve: Option<Arc<[Waypoint]>>,
    /// Where there are speed limits, its least ticks for each value of a [`PacePlane`](super::paces::PacePlane).
    pub paced: Option<Arc<[u64]>>,
}

/// A pose on a curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    /// In cells from where the centre began, with y down.
    pub by: [f64; 2],
    /// In radians, anticlockwise from the grid's east.
    pub yaw: f64,
}

impl Motion {
    pub fn new(
        name: &str,
        facings: &[Facing],
        (from, to): (usize, usize),
        by: Cell,
        ticks: u64,
        clear: &Region,
    ) -> Self {
        let (before, after) = (&facings[from].shape, facings[to].shape.shifted(by));
        Self {
            name: name.into(),
            from,
            to,
            by,
            ticks,
            left: before.without(&after),
            entered: after.without(before),
            kept: after.intersection(before),
            swept: clear.without(before).without(&after),
            heading: Direction::of(by).filter(|_| from == to),
            pivot: None,
            curve: None,
            paced: None,
        }
    }

    /// Whether it pushes the crates that it enters, if it is the body's own.
    pub fn can_push(&self) -> bool {
        self.from == self.to && self.by.manhattan() == 1
    }

    /// How far it takes the body's centre, in half cells.
    pub fn travel(&self, facings: &[Facing]) -> Cell {
        self.by.times(2) + facings[self.to].centre() - facings[self.from].centre()
    }

    /// The least ticks that speed limits let it take, if it ends at this place in its new facing.
    #[inline(always)]
    pub fn least_ticks(&self, facing: &Facing, at: Cell) -> u64 {
        facing.paces.as_ref().zip(self.paced.as_ref()).map_or(0, |(plane, ticks)| ticks[plane.at(at)])
    }

    /// The memory that its cells hold.
    pub fn bytes(&self) -> usize {
        [&self.left, &self.entered, &self.kept, &self.swept].into_iter().map(Region::bytes).sum()
    }

    /// All four sets of cells.
    pub fn footprint(&self) -> Region {
        [&self.left, &self.entered, &self.kept, &self.swept].into_iter().flat_map(Region::runs).copied().collect()
    }
}
