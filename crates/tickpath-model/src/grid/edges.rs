//! Sets of the edges between cells.

use super::cell::Direction;
use super::region::Region;

/// Some edges between cells. Each is named by the cell to its west or to its north.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    pub east: Region,
    pub south: Region,
}

impl Edges {
    /// The edges that have one of some cells on each side.
    pub fn inside(cells: &Region) -> Self {
        let before_another = |way: Direction| cells.intersection(&cells.shifted(-way.offset()));
        Self { east: before_another(Direction::East), south: before_another(Direction::South) }
    }

    /// The edges that some cells cross as they go one cell along.
    pub fn crossed_by(cells: &Region, way: Direction) -> Self {
        let (mut east, mut south) = Default::default();
        match way {
            Direction::East => east = cells.clone(),
            Direction::South => south = cells.clone(),
            Direction::West => east = cells.shifted(way.offset()),
            Direction::North => south = cells.shifted(way.offset()),
        }
        Self { east, south }
    }

    pub fn is_empty(&self) -> bool {
        self.east.is_empty() && self.south.is_empty()
    }

    /// The places at which some cells would be on both sides of one of these. `check` is as for
    /// [`Region::try_touched_by`].
    pub(crate) fn dividing<E>(&self, cells: &Region, check: impl Fn(usize) -> Result<(), E>) -> Result<Region, E> {
        if self.is_empty() {
            return Ok(Region::default());
        }
        let Self { east, south } = Self::inside(cells);
        Ok(self.east.try_touched_by(&east, &check)?.union(&self.south.try_touched_by(&south, &check)?))
    }
}
