//! The tables that speed up a long run of queries on one map, and the count of work that says when to make them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bordered::bordered;
use super::corner_graph::CornerGraph;
use super::corners::FloorCorners;
use super::landmarks::Landmarks;
use super::octile::Octile;
use crate::budget::{Budget, Lease, Limit};
use crate::space::layout::Layout;

/// The corners of a floor, their links, and their distances from landmarks.
pub(crate) struct Atlas {
    pub corners: FloorCorners,
    pub graph: CornerGraph,
    pub landmarks: Landmarks,
    _lease: Lease,
}

/// A floor on which a body of this gait moves.
#[derive(Clone, Copy)]
pub(in crate::space) struct OctileFloor<'a> {
    /// The places where the body fits.
    pub fit: &'a [u64],
    pub layout: Layout,
    pub octile: Octile,
}

impl Atlas {
    fn new(OctileFloor { fit, layout, octile }: OctileFloor<'_>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let lease = budget.lease(layout.bytes(FloorCorners::GRIDS))?;
        let corners = FloorCorners::new(bordered(fit, layout), octile);
        let graph = CornerGraph::new(&corners, octile, budget)?;
        let landmarks = Landmarks::new(&graph, budget)?;
        Ok(Self { corners, graph, landmarks, _lease: lease })
    }
}

/// An atlas that is made once searches have done enough work without it.
#[derive(Default)]
pub(crate) struct LazyAtlas {
    atlas: OnceLock<Atlas>,
    searches: AtomicU64,
    work: AtomicU64,
    corners: OnceLock<u64>,
    /// Set by the thread that makes it. The others do without meanwhile.
    is_begun: AtomicBool,
}

impl LazyAtlas {
    /// Counts a search that did without. Its work is about its nanoseconds, but does not depend on the machine.
    pub fn note_search(&self, work: u64) {
        self.searches.fetch_add(1, Relaxed);
        self.work.fetch_add(work, Relaxed);
    }

    pub fn searches(&self) -> u64 {
        self.searches.load(Relaxed)
    }

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub fn get(&self) -> Option<&Atlas> {
        self.atlas.get()
    }

    /// The first call is a pass over the map.
    pub(in crate::space) fn corner_count(&self, OctileFloor { fit, layout, octile }: OctileFloor<'_>) -> u64 {
        *self.corners.get_or_init(|| FloorCorners::count(&bordered(fit, layout), octile))
    }

    /// It is tried only once, since a limit that stops it is likely to stop it again.
    pub(in crate::space) fn make(&self, floor: OctileFloor<'_>, budget: &Budget<'_>) -> Option<&Atlas> {
        if !self.is_begun.swap(true, Relaxed)
            && let Ok(atlas) = Atlas::new(floor, budget)
        {
            _ = self.atlas.set(atlas);
        }
        self.get()
    }
}
