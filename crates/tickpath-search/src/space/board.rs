//! One body among one set of walls: what every engine reads in place of the map and the body's shape.
//!
//! At its heart are the [move masks](super::move_masks), with which a move is a shift and a mask whatever the shape.
//! Floods read them a plane at a time, and other searches a pose at a time. What only some engines need is made when
//! they first ask, and then kept here.

use std::sync::{Arc, OnceLock};

use super::floor_plan::FloorPlan;
use super::journal::Journal;
use super::jumps::atlas::{Atlas, LazyAtlas, OctileFloor};
use super::jumps::lanes::Lanes;
use super::jumps::octile::Octile;
use super::layout::Layout;
use super::moves::door_masks::DoorMasks;
use super::moves::door_timing::DoorExit;
use super::moves::move_masks::move_masks;
use super::moves::move_table::{Hop, Mover, hops};
use super::parts::Parts;
use super::pose_graph::{BoardPlanes, PoseGraph};
use super::window::PatchWindow;
use crate::budget::{Budget, Lease, Limit, Limits};
use crate::store::{Aligned, Spares, once};
use tickpath_model::grid::{Cell, Rect, Region};
use tickpath_model::world::{Doors, Gait, Pose, Rules, Terrain};

pub(crate) struct Board {
    pub gait: Arc<Gait>,
    pub terrain: Terrain,
    pub doors: Option<Doors>,
    /// Only the graph reads them.
    pub(super) parts: Option<Arc<Parts>>,
    pub layout: Layout,
    /// One plane for each of the gait's clearings.
    pub masks: Aligned,
    /// One for each of the gait's moves.
    pub hops: Vec<Hop>,
    /// The working memory of searches on this board.
    pub spares: Spares,
    pub journal: Journal,
    pub atlas: LazyAtlas,
    /// The cells that are walls here, but not on the map.
    blocked: Region,
    even_boards: OnceLock<Box<[Self; 2]>>,
    door_masks: OnceLock<DoorMasks>,
    floor_plan: OnceLock<FloorPlan>,
    octile: OnceLock<Option<Octile>>,
    lanes: OnceLock<Lanes>,
    graph: OnceLock<PoseGraph>,
    _lease: Lease,
}

impl Board {
    /// The rules that are left for a search to heed. Lanes, locks and avoided cells are in the masks already.
    #[inline]
    pub fn rules(&self) -> Rules {
        #[rustfmt::skip]
        let Self {
            terrain, doors, gait,
            parts: _, layout: _, masks: _, hops: _, blocked: _, spares: _, journal: _, _lease,
            even_boards: _, door_masks: _, floor_plan: _, octile: _, lanes: _, graph: _, atlas: _,
        } = self;
        terrain.rules() | Rules::DOORS.when(doors.is_some()) | Rules::RAMPS.when(gait.has_ramps)
    }

    /// The board on which the cells of `blocked` are walls too.
    pub fn new(
        gait: &Arc<Gait>,
        terrain: &Terrain,
        doors: Option<&Doors>,
        blocked: &Region,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let layout = Layout::new(terrain.floor().size(), gait.reach);
        let lease = budget.lease(layout.bytes(gait.clearings.len()))?;
        Ok(Self {
            gait: gait.clone(),
            terrain: terrain.clone(),
            doors: doors.cloned(),
            parts: None,
            layout,
            masks: move_masks(gait, terrain.floor(), Cell::default(), blocked, layout, budget)?,
            hops: hops(gait, layout),
            spares: Spares::default(),
            journal: Journal::default(),
            atlas: LazyAtlas::default(),
            blocked: blocked.clone(),
            even_boards: OnceLock::new(),
            door_masks: OnceLock::new(),
            floor_plan: OnceLock::new(),
            octile: OnceLock::new(),
            lanes: OnceLock::new(),
            graph: OnceLock::new(),
            _lease: lease,
        })
    }

    /// See [`Space::let_go_of_terrain`](super::Space::let_go_of_terrain).
    pub(super) fn let_go_of_terrain(&mut self, other: &Terrain) {
        self.terrain = other.clone();
        for board in self.even_boards.get_mut().into_iter().flat_map(|boards| boards.iter_mut()) {
            board.let_go_of_terrain(other);
        }
    }

    /// Takes on a terrain that differs from the last in these cells. Returns the places whose masks were renewed.
    /// `has_new_least_cost` says that other cells may have become slow, or ceased to be.
    pub(super) fn patch(&mut self, terrain: &Terrain, cells: &[Cell], has_new_least_cost: bool) -> Vec<Rect> {
        if has_new_least_cost {
            self.even_boards.take();
        }
        let windows = PatchWindow::around(cells, self.layout, self.gait.reach);
        for window in &windows {
            let blocked = window.local(&self.blocked);
            self.renew(terrain, window, &blocked);
            if let Some([ignoring, avoiding]) = self.even_boards.get_mut().map(Box::as_mut) {
                let slow = window.local(&terrain.slow_cells_in(window.bounds));
                ignoring.renew(&terrain.evened(), window, &blocked);
                avoiding.renew(&terrain.evened(), window, &blocked.union(&slow));
            }
        }
        windows.iter().map(|window| window.places).collect()
    }

    /// Makes the masks of a window afresh. `blocked` is in the window's own cells.
    fn renew(&mut self, terrain: &Terrain, window: &PatchWindow, blocked: &Region) {
        self.terrain = terrain.clone();
        // Only a search that goes through the whole map in any case needs this.
        self.graph.take();
        self.atlas = LazyAtlas::default();
        // This is counted from a sample, in the same time on any map.
        self.floor_plan.take();

        let PatchWindow { bounds, layout, places, .. } = *window;
        let unlimited = Limits::new().memory(u64::MAX);
        let budget = &Budget::new(&unlimited);
        let masks = move_masks(&self.gait, &terrain.floor().cropped(bounds), bounds.min, blocked, layout, budget);
        let masks = masks.expect("there is no limit");
        window.write(&masks, &mut self.masks);
        self.journal.note(places);

        if let Some((doors, mut whole)) = self.doors.as_ref().zip(self.door_masks.take()) {
            let grid = Arc::new(doors.grid.each_ref().map(|grid| grid.cropped(bounds)));
            let mask_of = |motion: usize| &masks[self.gait.clearing[motion] * layout.len..][..layout.len];
            // If the system has no room even for this, the masks are made afresh when they are next needed.
            if let Ok(part) = DoorMasks::new(&Doors { grid, ..*doors }, &self.gait, layout, mask_of, budget) {
                window.write(&part.planes, &mut whole.planes);
                self.door_masks = whole.into();
            }
        }
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.patch(&self.masks[..self.layout.len], self.layout, places);
        }
    }

    /// Where the body fits in a facing.
    pub fn fit(&self, facing: usize) -> &[u64] {
        debug_assert!(facing < self.gait.facings.len(), "later planes are of moves");
        &self.masks[facing * self.layout.len..][..self.layout.len]
    }

    /// Where a move's plane begins in `masks`.
    #[inline(always)]
    pub fn mask_base(&self, motion: usize) -> usize {
        self.hops[motion].mask_base
    }

    /// Where a move may end.
    #[inline]
    pub fn mask(&self, motion: usize) -> &[u64] {
        &self.masks[self.mask_base(motion)..][..self.layout.len]
    }

    /// Whether the body fits in a pose, which may be anywhere.
    pub fn fits(&self, pose: Pose) -> bool {
        self.terrain.floor().bounds().contains(pose.at) && self.layout.get(self.fit(pose.facing), pose.at)
    }

    /// Whether every move lasts its ticks times the highest cost under the pose that it ends in, and then its ramps.
    #[inline(always)]
    pub fn is_timed_by_ends(&self) -> bool {
        self.terrain.paces.is_none() && !(self.gait.sweeps_zones && self.terrain.costs().grid().is_some())
    }

    /// What `after` and `duration` go by. An inner loop takes it once, and calls it directly.
    #[inline(always)]
    pub fn mover(&self) -> Mover<'_> {
        Mover {
            uneven: (!self.is_timed_by_ends()).then_some(&self.gait.moves[..]),
            layout: self.layout,
            masks: &self.masks,
            facings: &self.gait.facings,
            costs: self.terrain.costs(),
        }
    }

    /// The pose that a move leads to from one that fits, unless walls forbid it.
    #[inline(always)]
    pub fn after(&self, from: Pose, motion: usize) -> Option<Pose> {
        self.mover().after(from, &self.hops[motion])
    }

    /// The pose that a move came from.
    #[inline]
    pub fn before(&self, to: Pose, motion: usize) -> Pose {
        let motion = &self.gait.moves[motion];
        Pose { at: to.at - motion.by, facing: motion.from }
    }

    /// The poses from which one move leads to this one, which is on the map.
    pub fn leading_to(&self, to: Pose) -> impl Iterator<Item = Pose> + '_ {
        let allowed =
            self.gait.entering[to.facing].iter().filter(move |&&motion| self.layout.get(self.mask(motion), to.at));
        allowed.map(move |&motion| self.before(to, motion)).filter(|&from| self.fits(from))
    }

    /// The ticks of a move that ends in `to`.
    #[inline(always)]
    pub fn duration(&self, motion: usize, to: Pose) -> u64 {
        self.mover().duration(&self.hops[motion], to)
    }

    /// When the doors let a move begin from `at`.
    #[inline]
    pub fn exit(&self, at: Cell, motion: usize) -> DoorExit {
        DoorExit::new(self.doors.as_ref(), at, &self.gait.moves[motion])
    }

    /// The masks that the board's doors leave: for each number of quarter turns, a plane for each move.
    pub fn door_masks(&self, doors: &Doors, budget: &Budget<'_>) -> Result<&[u64], Limit> {
        let make = || DoorMasks::new(doors, &self.gait, self.layout, |motion| self.mask(motion), budget);
        Ok(&once(&self.door_masks, make)?.planes)
    }

    /// Two boards whose floor all costs the least: one where the slow cells are such floor, and one where they are walls.
    pub fn even_boards(&self, budget: &Budget<'_>) -> Result<&[Self; 2], Limit> {
        let board =
            |blocked: &Region| Self::new(&self.gait, &self.terrain.evened(), self.doors.as_ref(), blocked, budget);
        let make = || Ok(Box::new([board(&self.blocked)?, board(&self.blocked.union(&self.terrain.slow_cells()))?]));
        Ok(once(&self.even_boards, make)?)
    }

    /// The poses as numbers.
    pub fn graph(&self, budget: &Budget<'_>) -> Result<&PoseGraph, Limit> {
        once(&self.graph, || {
            let door_masks = self.doors.as_ref().map(|doors| self.door_masks(doors, budget)).transpose()?;
            let ends = |motion: usize| {
                let Some(door_masks) = door_masks else { return self.mask(motion).to_vec() };
                let mut at_some_tick = vec![0; self.layout.len];
                for plane in door_masks.chunks(self.layout.len).skip(motion).step_by(self.hops.len()) {
                    at_some_tick.iter_mut().zip(plane).for_each(|(word, at_this_tick)| *word |= at_this_tick);
                }
                at_some_tick
            };
            let fit = &|facing| self.fit(facing);
            let planes = BoardPlanes { layout: self.layout, fit, ends: &ends, parts: self.parts.as_deref() };
            PoseGraph::new(&self.gait, &self.terrain, &planes, budget)
        })
    }

    /// The counts of the places where the body fits in its first facing.
    pub fn floor_plan(&self) -> FloorPlan {
        *self.floor_plan.get_or_init(|| FloorPlan::of(self.fit(0), self.layout))
    }

    /// The gait, if it is of the kind that jump-point search takes.
    pub fn octile(&self) -> Option<Octile> {
        *self.octile.get_or_init(|| Octile::of(&self.gait))
    }

    /// The tables of jump-point search, given the board's own [`octile`](Self::octile).
    pub fn lanes(&self, octile: Octile, budget: &Budget<'_>) -> Result<&Lanes, Limit> {
        once(&self.lanes, || Lanes::new(self.fit(0), self.layout, octile, budget))
    }

    /// How many corners its atlas has, or would have.
    pub fn corner_count(&self, octile: Octile) -> u64 {
        self.atlas.corner_count(self.floor(octile))
    }

    /// There is none if it does not fit within the limits, or while another thread is making it.
    pub fn make_atlas(&self, octile: Octile, budget: &Budget<'_>) -> Option<&Atlas> {
        self.atlas.make(self.floor(octile), budget)
    }

    fn floor(&self, octile: Octile) -> OctileFloor<'_> {
        OctileFloor { fit: self.fit(0), layout: self.layout, octile }
    }
}
