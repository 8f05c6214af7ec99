//! One thing to collect.

use std::sync::Arc;

use super::item_set::ItemSet;
use crate::error::Result;
use crate::grid::Region;
use crate::level::Cover;
use crate::meter;
use crate::world::ground::places::Places;
use crate::world::task::Goal;

/// Which end an item is, and of the job with which number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JobEnd {
    Pick(usize),
    Drop(usize),
}

#[derive(Clone)]
pub struct Item {
    pub name: Arc<str>,
    /// Where it lies.
    pub at: Region,
    /// Where it can be taken from: `at` and whatever is within reach.
    pub cells: Arc<Region>,
    pub cover: Cover,
    pub facing: Option<usize>,
    pub dwell: u64,
    pub after: ItemSet,
    pub opens: Region,
    pub required: bool,
    pub job: Option<JobEnd>,
    /// Its collect may not begin before this tick.
    pub release: u64,
    /// What its collect adds to the body's load. That of a drop is below 0.
    pub load: i64,
}

impl Item {
    /// A required item that is taken as soon as the body comes within reach.
    pub(crate) fn lying(name: Arc<str>, at: Region, reach: i32, places: &Places<'_>) -> Result<Self> {
        let cells = within_reach(&at, reach, places)?;
        meter::keep(at.bytes() + cells.bytes())?;
        Ok(Self::on(name, at, Arc::new(cells)))
    }

    /// The same, given the cells that are within reach.
    pub(crate) fn on(name: Arc<str>, at: Region, cells: Arc<Region>) -> Self {
        Self {
            name,
            at,
            cells,
            cover: Cover::Any,
            facing: None,
            dwell: 0,
            after: ItemSet::EMPTY,
            opens: Region::default(),
            required: true,
            job: None,
            release: 0,
            load: 0,
        }
    }

    /// The same item with no cells, so that it can never be taken and is not needed. It keeps its place in the list.
    pub fn taken_away(&self) -> Self {
        Self { at: Region::default(), cells: Arc::default(), required: false, release: 0, load: 0, ..self.clone() }
    }

    /// The poses in which it can be taken.
    pub fn goal(&self) -> Goal {
        Goal { cells: Some(self.cells.clone()), facing: self.facing, cover: self.cover, stays: false }
    }
}

/// The cells of the map that are no further than this from a place.
pub(crate) fn within_reach(at: &Region, reach: i32, places: &Places<'_>) -> Result<Region> {
    match reach {
        0 => Ok(at.clone()),
        _ => Ok(at.try_touched_by(&Region::diamond(reach), meter::fits)?.clipped(places.sheet.floor.bounds())),
    }
}
