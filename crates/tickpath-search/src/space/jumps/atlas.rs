//! The tables that speed up a long run of queries on one map, and the count of work that says when to make them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::corner_graph::CornerGraph;
use super::corners::{Corner, CornerLink, FloorCorners};
use super::landmarks::{GoalRange, Landmarks};
use super::octile::Octile;
use crate::budget::{Budget, Lease, Limit};
use tickpath_model::grid::{BitGrid, Cell, Rect};

/// The corners of a floor, their links, and their distances from landmarks. Every jump point is a corner.
pub(crate) struct Atlas {
    pub corners: FloorCorners,
    pub graph: CornerGraph,
    pub landmarks: Landmarks,
    _lease: Lease,
}

/// What an atlas knows of a trip.
pub(crate) enum Prospect<'a> {
    /// The start and the goal are in different parts of the floor.
    Apart,
    /// The start's part of the floor has no corners.
    Unguided,
    Guided(GoalGuide<'a>),
}

/// Estimates for one goal.
pub(crate) struct GoalGuide<'a> {
    atlas: &'a Atlas,
    aim: GoalRange,
}

impl GoalGuide<'_> {
    /// A lower bound on the ticks to the goal from a cell that the start can reach.
    #[inline(always)]
    pub fn estimate(&self, cell: Cell) -> u64 {
        self.atlas.corners.at(cell).map_or(0, |corner| self.atlas.landmarks.estimate(corner, &self.aim))
    }
}

impl Atlas {
    /// `free` is the [bordered](super::bordered) floor.
    fn new(free: &BitGrid, octile: Octile, budget: &Budget<'_>) -> Result<Self, Limit> {
        let lease = budget.lease(FloorCorners::GRIDS * size_of_val(free.words()))?;
        let corners = FloorCorners::new(free, octile);
        let graph = CornerGraph::new(&corners, octile, budget)?;
        let landmarks = Landmarks::new(&graph, budget)?;
        Ok(Self { corners, graph, landmarks, _lease: lease })
    }

    /// Joins a start and each cell of a goal to the corners.
    pub fn prospect(&self, start: Cell, goal: Rect) -> Prospect<'_> {
        let mut links = Vec::new();
        self.corners.join(start, &mut links);
        let Some(first) = links.first().map(|link| link.to) else { return Prospect::Unguided };
        let aim = self.join_goal(goal, first, &mut links, |_| ());
        aim.map_or(Prospect::Apart, |aim| Prospect::Guided(GoalGuide { atlas: self, aim }))
    }

    /// The range of the cells of a goal that a corner can reach, if there are any. `visit` is given the links of each.
    /// `links` is working memory.
    pub fn join_goal(
        &self,
        goal: Rect,
        from: Corner,
        links: &mut Vec<CornerLink>,
        mut visit: impl FnMut(&[CornerLink]),
    ) -> Option<GoalRange> {
        let part = self.landmarks.part(from);
        let mut aim = None;
        for cell in cells_of(goal) {
            links.clear();
            self.corners.join(cell, links);
            if links.first().is_some_and(|link| self.landmarks.part(link.to) == part) {
                self.landmarks.widen(aim.get_or_insert(GoalRange::EMPTY), links, self.graph.octile);
                visit(links);
            }
        }
        aim
    }

    /// The ticks of the best straight way to a goal. It may overlook one that passes a corner.
    pub fn straight_ticks(&self, start: Cell, goal: Rect) -> Option<u64> {
        let in_sight = cells_of(goal).filter(|&cell| self.corners.is_in_sight(start, cell));
        in_sight.map(|cell| self.graph.octile.ticks(cell - start)).min()
    }
}

fn cells_of(Rect { min, max }: Rect) -> impl Iterator<Item = Cell> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
}

/// What decides whether an atlas is worth making.
pub(crate) struct Usage<'a> {
    /// The jump points that searches have taken from their queues.
    pub taken: u64,
    /// The jump points that those led to.
    pub found: u64,
    /// The cells of the map.
    pub cells: u64,
    /// Counts its corners. The first call is a pass over the map.
    pub corners: &'a dyn Fn() -> u64,
}

/// An atlas that is made once searches have done enough work without it.
#[derive(Default)]
pub(super) struct LazyAtlas {
    atlas: OnceLock<Atlas>,
    taken: AtomicU64,
    found: AtomicU64,
    corners: OnceLock<u64>,
    /// Held by the thread that is making it. The others do without meanwhile.
    making: Mutex<()>,
}

impl LazyAtlas {
    pub fn note_work(&self, taken: u64, found: u64) {
        self.taken.fetch_add(taken, Relaxed);
        self.found.fetch_add(found, Relaxed);
    }

    /// The atlas, if it is there or is due. If making it meets a limit, the work must be done again before the next try.
    pub fn get(
        &self,
        free: &BitGrid,
        octile: Octile,
        is_due: fn(&Usage<'_>) -> bool,
        budget: &Budget<'_>,
    ) -> Option<&Atlas> {
        let usage = Usage {
            taken: self.taken.load(Relaxed),
            found: self.found.load(Relaxed),
            cells: free.bounds().area(),
            corners: &|| *self.corners.get_or_init(|| FloorCorners::count(free, octile)),
        };
        if self.atlas.get().is_none()
            && is_due(&usage)
            && let Ok(_turn) = self.making.try_lock()
            && self.atlas.get().is_none()
        {
            let Ok(atlas) = Atlas::new(free, octile, budget) else {
                self.taken.store(0, Relaxed);
                self.found.store(0, Relaxed);
                return None;
            };
            return Some(self.atlas.get_or_init(|| atlas));
        }
        self.atlas.get()
    }
}
