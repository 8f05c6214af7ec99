//! A board's poses, numbered so that a move is an addition, for searches that visit most of them.
//!
//! No edges are stored. A pose's number is its cell in reading order and then its facing, so each move adds the same
//! amount everywhere, and one bit for each cell says whether the move can end there. Doors that turn are taken to be
//! always open, so distances on this graph are lower bounds where there are any, and exact where there are none.

use std::sync::Arc;

use super::layout::Layout;
use crate::budget::{Budget, Lease};
use crate::store::WORD_BITS;
use tickpath_model::grid::Cell;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Gait, Pose, Terrain};

/// A pose's number.
pub(crate) type PoseId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SearchDirection {
    Forward,
    /// Against the moves, for the time to somewhere.
    Backward,
}

/// One move, as a search in one direction follows it.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// What it adds to a pose's number. It wraps around when that is negative.
    pub shift: PoseId,
    /// Where its plane begins.
    first_word: usize,
    ticks: u64,
    /// Its number in the gait.
    motion: u32,
}

pub(crate) struct PoseGraph {
    /// The cells of a row, rounded up to whole words.
    width: u32,
    facing_bits: u32,
    len: usize,
    /// For each facing, the moves from it and the moves into it.
    leaving: Vec<Vec<Link>>,
    entering: Vec<Vec<Link>>,
    /// For each move, a plane in reading order of the cells on which it can end, having begun in a pose that fits.
    ends: Vec<u64>,
    /// For each pose, the highest cost under it. It is empty if all floor costs the same.
    costs: Vec<u32>,
    /// The terrain, if it has costs that moves meet along their way. `costs` is then empty.
    swept_floor: Option<Terrain>,
    /// The gait, if there is that, or the floor has speed limits.
    paced: Option<Arc<Gait>>,
    _lease: Lease,
}

/// What the graph reads of a board.
pub(super) struct BoardPlanes<'a> {
    pub layout: Layout,
    /// Where the body fits in a facing.
    pub fit: &'a dyn Fn(usize) -> &'a [u64],
    /// Where a move may end, at some tick.
    pub ends: &'a dyn Fn(usize) -> Vec<u64>,
}

impl PoseGraph {
    /// How many numbers the graph of a map would have. Not all are poses that fit.
    pub fn size_for(gait: &Gait, map: Cell) -> u64 {
        let width = (map.x as u64).next_multiple_of(WORD_BITS as u64);
        width * map.y as u64 * gait.facings.len().next_power_of_two() as u64
    }

    pub(super) fn new(
        gait: &Arc<Gait>,
        terrain: &Terrain,
        planes: &BoardPlanes<'_>,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let layout = planes.layout;
        let len = Self::size_for(gait, layout.size);
        debug_assert!(len <= u64::from(PoseId::MAX / 2), "every number fits, and one that wraps is past the end");
        let plane_words = layout.strips * layout.size.y as usize;
        let has_costs = terrain.costs().grid().is_some();
        let is_swept = has_costs && gait.sweeps_zones;
        let cost_count = if has_costs && !is_swept { len as usize } else { 0 };
        let plane_bytes = (plane_words * size_of::<u64>()).saturating_mul(gait.moves.len());
        let mut graph = Self {
            _lease: budget.lease(plane_bytes.saturating_add(cost_count * size_of::<u32>()))?,
            width: (layout.strips * WORD_BITS) as u32,
            facing_bits: gait.facings.len().next_power_of_two().ilog2(),
            len: len as usize,
            leaving: vec![Vec::new(); gait.facings.len()],
            entering: vec![Vec::new(); gait.facings.len()],
            ends: Vec::with_capacity(plane_words * gait.moves.len()),
            costs: vec![0; cost_count],
            swept_floor: is_swept.then(|| terrain.clone()),
            paced: (is_swept || terrain.paces.is_some()).then(|| gait.clone()),
        };
        for (index, motion) in gait.moves.iter().enumerate() {
            budget.check_time()?;
            let from = graph.id(Pose { at: Cell::default(), facing: motion.from });
            let shift = graph.id(Pose { at: motion.by, facing: motion.to }).wrapping_sub(from);
            let ticks = motion.ticks * if has_costs { 1 } else { terrain.least_cost };
            let link = Link { shift, first_word: graph.ends.len(), ticks, motion: index as u32 };
            graph.leaving[motion.from].push(link);
            graph.entering[motion.to].push(Link { shift: shift.wrapping_neg(), ..link });

            // A move off one edge of the map has the number of a cell at the other. This clears that cell's bit.
            let mut ends = (planes.ends)(index);
            layout.erode(&mut ends, (planes.fit)(motion.from), [-motion.by].into_iter());
            graph.ends.extend_from_slice(layout.export(&ends).words());
        }
        if cost_count > 0 {
            graph.find_costs(gait, terrain, planes, budget)?;
        }
        Ok(graph)
    }

    fn find_costs(
        &mut self,
        gait: &Gait,
        terrain: &Terrain,
        planes: &BoardPlanes<'_>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        for (facing, own) in gait.facings.iter().enumerate() {
            for at in planes.layout.export((planes.fit)(facing)).cells() {
                if at.x % WORD_BITS as i32 == 0 {
                    budget.check_time()?;
                }
                let id = self.id(Pose { at, facing });
                self.costs[id as usize] = terrain.cost_under(&own.shape, at) as u32;
            }
        }
        Ok(())
    }

    /// Every pose's number is below this.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn id(&self, pose: Pose) -> PoseId {
        let cell = (pose.at.y as u32).wrapping_mul(self.width).wrapping_add(pose.at.x as u32);
        cell << self.facing_bits | pose.facing as u32
    }

    #[inline(always)]
    pub fn pose(&self, id: PoseId) -> Pose {
        let cell = id >> self.facing_bits;
        Pose { at: Cell::new((cell % self.width) as i32, (cell / self.width) as i32), facing: self.facing(id) }
    }

    #[inline(always)]
    fn facing(&self, id: PoseId) -> usize {
        (id & ((1 << self.facing_bits) - 1)) as usize
    }

    #[inline(always)]
    pub fn links(&self, id: PoseId, direction: SearchDirection) -> &[Link] {
        let by_facing = if direction == SearchDirection::Forward { &self.leaving } else { &self.entering };
        &by_facing[self.facing(id)]
    }

    /// The ticks of a move that ends in a pose, if it can.
    #[inline(always)]
    pub fn ticks(&self, link: &Link, end: PoseId) -> Option<u64> {
        let cell = (end >> self.facing_bits) as usize;
        let is_legal = self.ends[link.first_word + cell / WORD_BITS] >> (cell % WORD_BITS) & 1 == 1;
        let on_floor = is_legal.then(|| link.ticks * self.costs.get(end as usize).map_or(1, |&cost| cost.into()))?;
        let Some(gait) = &self.paced else { return Some(on_floor) };
        let Pose { at, facing } = self.pose(end);
        let (motion, facing) = (&gait.moves[link.motion as usize], &gait.facings[facing]);
        Some(match &self.swept_floor {
            Some(terrain) => motion.duration(facing, at, terrain.costs()),
            None => on_floor.max(motion.least_ticks(facing, at)),
        })
    }
}
