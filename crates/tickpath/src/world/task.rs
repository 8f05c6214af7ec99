//! Poses, the goal, and what makes a start legal.

use std::sync::Arc;

use super::World;
use crate::error::{Result, error};
use crate::grid::{Cell, Region};

/// A facing, and the top-left cell of its bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub at: Cell,
    pub facing: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Goal {
    /// With none, any place will do.
    pub cells: Option<Arc<Region>>,
    pub facing: Option<usize>,
    /// Whether the body must cover goal cells only.
    pub covers_all: bool,
}

impl Goal {
    pub fn on(cells: Region) -> Self {
        Self { cells: Some(Arc::new(cells)), ..Self::default() }
    }
}

impl World {
    /// The cells that the body covers in a pose.
    pub(crate) fn covered(&self, pose: Pose) -> impl Iterator<Item = Cell> + '_ {
        self.body.facings[pose.facing].shape.cells_at(pose.at)
    }

    pub(crate) fn check_start(&self, start: Pose) -> Result<()> {
        let (Some((cell, what)), Pose { at, facing }) = (self.start_fault(start), start) else { return Ok(()) };
        let error = match self.body.facings[facing].shape.len() {
            1 => error!("the start {at} is {what}"),
            _ => error!(
                "the body starts at {at} facing {}, so its cell {cell} is {what}",
                self.body.facings[facing].name
            ),
        };
        let swapped = Pose { at: Cell::new(at.y, at.x), facing };
        Err(match self.start_fault(swapped) {
            None if self.terrain.is_wall(cell) => {
                error.with_help(format!("cells are [x, y]; did you mean {}?", swapped.at))
            }
            _ => error.with_help("the whole body must start on open floor"),
        })
    }

    fn start_fault(&self, pose: Pose) -> Option<(Cell, String)> {
        self.covered(pose).find_map(|cell| {
            let what = match () {
                () if !self.terrain.floor().bounds().contains(cell) => "off the map".into(),
                () if self.terrain.is_wall(cell) => "inside a wall".into(),
                () if self.items.locks.contains(cell) => "on a lock".into(),
                () if self.body.facings[pose.facing].avoid.contains(cell) => "on a cell that this facing avoids".into(),
                () => format!("under {} at tick {}", self.clock.closer(cell, self.start_tick)?, self.start_tick),
            };
            Some((cell, what))
        })
    }
}
