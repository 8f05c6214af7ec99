//! Fences, checked.

use crate::error::{Result, error};
use crate::grid::{Direction, Region};
use crate::level::{self, Spec};
use crate::meter;
use crate::world::ground::places::Places;

/// Some edges between cells. Each is named by the cell to its west or to its north.
#[derive(Clone, Debug, Default)]
pub struct Fences {
    pub east: Region,
    pub south: Region,
}

impl Fences {
    pub(crate) fn new(spec: &Spec, body: &level::Body, places: &Places<'_>) -> Result<Self> {
        let Some(table) = &spec.fences else { return Ok(Self::default()) };
        if body.cut_corners == Some(true) {
            let error = error!("a level with fences cannot have `cut_corners`");
            return Err(error.with_help("a diagonal step would pass through them").at_key("body.cut_corners"));
        }
        Ok(Self {
            east: places.if_given(table.east.as_ref(), "the fence", "fences.east")?,
            south: places.if_given(table.south.as_ref(), "the fence", "fences.south")?,
        })
    }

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

    /// The places at which some cells would be on both sides of a fence.
    pub(crate) fn places_that_divide(&self, cells: &Region) -> Result<Region> {
        if self.is_empty() {
            return Ok(Region::default());
        }
        let Self { east, south } = Self::inside(cells);
        Ok(self.east.try_touched_by(&east, meter::fits)?.union(&self.south.try_touched_by(&south, meter::fits)?))
    }
}
