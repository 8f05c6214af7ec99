//! Poses, and the goal that a body must reach.

use std::sync::Arc;

use super::body::facing::Facing;
use crate::grid::{Cell, Region};
use crate::level::{Cover, Where};

/// A facing, and the top-left cell of its bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    pub at: Cell,
    pub facing: usize,
}

/// The poses in which a plan may end, or an item can be taken.
#[derive(Clone, Default)]
pub struct Goal {
    /// With none, any place will do.
    pub cells: Option<Arc<Region>>,
    pub facing: Option<usize>,
    pub cover: Cover,
    /// Whether the covered cells must be open at every tick from then on.
    pub stays: bool,
}

/// The cover of a goal that states none. A point in metres is where the centre goes, as it is for a start.
pub(crate) fn default_cover<'a>(places: impl IntoIterator<Item = &'a Where>) -> Cover {
    let mut places = places.into_iter().peekable();
    if places.peek().is_some() && places.all(Where::is_in_points) { Cover::Center } else { Cover::Any }
}

impl Goal {
    pub fn on(cells: Region) -> Self {
        Self { cells: Some(Arc::new(cells)), ..Self::default() }
    }

    /// Whether to cover one of its cells, in any way and at any tick, is enough.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self { cells: _, facing: None, cover: Cover::Any, stays: false })
    }

    /// Whether a pose meets it, the clock aside.
    pub fn is_met(&self, pose: Pose, facings: &[Facing]) -> bool {
        let facing = &facings[pose.facing];
        let is_on = |cells: &Arc<Region>| match self.cover {
            Cover::Any => cells.meets(&facing.shape, pose.at),
            Cover::All => facing.shape.cells_at(pose.at).all(|cell| cells.contains(cell)),
            Cover::Center => cells.meets(&facing.middle().into(), pose.at),
        };
        self.facing.is_none_or(|named| named == pose.facing) && self.cells.as_ref().is_none_or(is_on)
    }
}
