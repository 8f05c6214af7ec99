//! For the verifier: whether a fence is in the way.

use crate::grid::{Cell, Direction, Edges, Region};

impl Edges {
    /// Whether there is one between a cell and the next.
    pub(crate) fn is_between(&self, cell: Cell, way: Direction) -> bool {
        match way {
            Direction::East => self.east.contains(cell),
            Direction::South => self.south.contains(cell),
            Direction::West => self.east.contains(cell + way.offset()),
            Direction::North => self.south.contains(cell + way.offset()),
        }
    }

    /// The first fence that has one of some cells on each side, as those two cells.
    pub(crate) fn first_among(&self, cells: &Region) -> Option<(Cell, Cell)> {
        let on_side = |fenced: &Region, way: Direction| {
            let near = cells.intersection(fenced);
            near.cells().map(|cell| (cell, cell + way.offset())).find(|&(_, far)| cells.contains(far))
        };
        on_side(&self.east, Direction::East).or_else(|| on_side(&self.south, Direction::South))
    }
}
