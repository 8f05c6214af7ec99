//! A collision of two agents, and the step with which each has its part in it.

use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::Motion;

/// The cell that two agents collide on, and when.
#[derive(Clone, Copy)]
pub struct Collision {
    pub cell: Cell,
    pub tick: u64,
}

/// The step with which an agent takes part in a collision.
pub struct Impact {
    pub step: usize,
    /// The cells that it passes over. There are none unless it is a move.
    pub swept: Region,
}

impl Collision {
    /// Whether a move that begins at a cell and a tick holds the cell in time. It holds what it sweeps from its outset.
    pub fn involves(self, motion: &Motion, at: Cell, begins: u64) -> bool {
        let offset = self.cell - at;
        let is_under_way = begins < self.tick && motion.footprint().contains(offset);
        is_under_way || (begins == self.tick && motion.swept.contains(offset))
    }
}
