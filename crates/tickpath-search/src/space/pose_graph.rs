//! A board's poses, numbered so that a move is an addition, for searches that visit most of them.
//!
//! No edges are stored. A pose's number is its cell in reading order and then its facing, so each move adds the same
//! amount everywhere, and one bit for each cell says whether the move can end there. Doors that turn are taken to be
//! always open, so distances on this graph are lower bounds where there are any, and exact where there are none.
//!
//! The same goes for parts. Here barriers, tolls and crates are no obstacle, and the floor offers its moves but forces none.

use std::sync::Arc;

use super::distances::Links;
pub(crate) use super::distances::PoseId;
use super::layout::Layout;
use super::moves::act::Act;
use super::moves::move_masks::move_masks;
use super::parts::Parts;
use crate::budget::{Budget, Lease, Limit};
use crate::store::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::world::{Gait, Motion, MovingFloor, Pose, Terrain};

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
    /// The number of its plane.
    plane: usize,
    ticks: u64,
    pub act: Act,
}

/// The portals, as a search in one direction follows them. There can be thousands, so they are not links.
struct Portals {
    index: MovingFloor,
    /// The first of the planes, one for each facing, of the poses that fit and are wholly on one.
    first_plane: usize,
}

pub(crate) struct PoseGraph {
    /// The cells of a row, rounded up to whole words.
    width: u32,
    facing_bits: u32,
    len: usize,
    /// For each facing, the moves from it and the moves into it. The numbers that are no facing have none.
    leaving: Vec<Vec<Link>>,
    entering: Vec<Vec<Link>>,
    /// For each move, a plane in reading order of the cells on which it can end, having begun in a pose that fits.
    /// A pose reads one word of each, so those of all the planes lie together.
    ends: Vec<u64>,
    plane_count: usize,
    planes_added: usize,
    /// For each pose, the highest cost under it. It is empty if all floor costs the same.
    costs: Vec<u32>,
    /// The terrain, if it has costs that moves meet along their way, or that their ramps do not. `costs` is then empty.
    swept_floor: Option<Terrain>,
    /// The gait, if there is that, or the floor has speed limits.
    paced: Option<Arc<Gait>>,
    /// The gait and the least cost, with the portals forwards and backwards, if there are any.
    portals: Option<(Arc<Gait>, u64, [Portals; 2])>,
    _lease: Lease,
}

/// What the graph reads of a board.
pub(super) struct BoardPlanes<'a> {
    pub layout: Layout,
    /// Where the body fits in a facing.
    pub fit: &'a dyn Fn(usize) -> &'a [u64],
    /// Where a move may end, at some tick.
    pub ends: &'a dyn Fn(usize) -> Vec<u64>,
    pub parts: Option<&'a Parts>,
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
        // Every number must fit, and one that wraps must be past the end.
        if len > u64::from(PoseId::MAX / 2) {
            return Err(Limit::Memory);
        }
        let plane_words = layout.strips * layout.size.y as usize;
        let has_costs = terrain.costs().grid().is_some();
        let is_swept = has_costs && (gait.sweeps_zones || gait.has_ramps);
        let cost_count = if has_costs && !is_swept { len as usize } else { 0 };
        let shortcuts = planes.parts.filter(|parts| parts.floor.has_shortcuts());
        let of_the_floor = shortcuts.map_or(0, |parts| parts.floor.quick_moves.len() + 2 * gait.facings.len());
        let plane_count = gait.moves.len() + of_the_floor;
        let plane_bytes = (plane_words * size_of::<u64>()).saturating_mul(plane_count);
        let mut graph = Self {
            _lease: budget.lease(plane_bytes.saturating_add(cost_count * size_of::<u32>()))?,
            width: (layout.strips * WORD_BITS) as u32,
            facing_bits: gait.facings.len().next_power_of_two().ilog2(),
            len: len as usize,
            leaving: vec![Vec::new(); gait.facings.len().next_power_of_two()],
            entering: vec![Vec::new(); gait.facings.len().next_power_of_two()],
            ends: vec![0; plane_words * plane_count],
            plane_count,
            planes_added: 0,
            costs: vec![0; cost_count],
            swept_floor: is_swept.then(|| terrain.clone()),
            paced: (is_swept || terrain.paces.is_some()).then(|| gait.clone()),
            portals: None,
        };
        let cost = if has_costs { 1 } else { terrain.least_cost };
        for (index, motion) in gait.moves.iter().enumerate() {
            budget.check_time()?;
            graph.add_link(Act::Move(index as u16), motion, cost, (planes.ends)(index), planes);
        }
        if let Some(parts) = shortcuts {
            graph.add_shortcuts(gait, parts, cost, planes, budget)?;
        }
        if cost_count > 0 {
            graph.find_costs(gait, terrain, planes, budget)?;
        }
        Ok(graph)
    }

    fn add_link(&mut self, act: Act, motion: &Motion, cost: u64, mut ends: Vec<u64>, planes: &BoardPlanes<'_>) {
        let from = self.id(Pose { at: Cell::default(), facing: motion.from });
        let shift = self.id(Pose { at: motion.by, facing: motion.to }).wrapping_sub(from);
        let link = Link { shift, plane: self.planes_added, ticks: motion.ticks_on(cost), act };
        self.leaving[motion.from].push(link);
        self.entering[motion.to].push(Link { shift: shift.wrapping_neg(), ..link });

        // A move off one edge of the map has the number of a cell at the other. This clears that cell's bit.
        planes.layout.erode(&mut ends, (planes.fit)(motion.from), [-motion.by].into_iter());
        self.add_plane(&planes.layout.export(&ends));
    }

    fn add_plane(&mut self, cells: &BitGrid) {
        let words = self.ends[self.planes_added..].iter_mut().step_by(self.plane_count);
        words.zip(cells.words()).for_each(|(word, &own)| *word = own);
        self.planes_added += 1;
    }

    fn add_shortcuts(
        &mut self,
        gait: &Arc<Gait>,
        Parts { floor, .. }: &Parts,
        cost: u64,
        planes: &BoardPlanes<'_>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let layout = planes.layout;
        // To be wholly on some cells is to fit on a map that has no other floor.
        let wholly_on = |cells: &BitGrid| move_masks(gait, cells, Cell::default(), &Region::default(), layout, budget);
        for alike in floor.quick_moves.chunk_by(|one, other| one.0 == other.0 || other.0.gait_move().is_some()) {
            let on_it = wholly_on(floor.cells_of(alike[0].0).expect("only a floor that is there has moves"))?;
            for &(act, facing) in alike {
                // A slide needs what the move that it repeats does.
                let mut ends = act.gait_move().map_or_else(|| (planes.fit)(facing).to_vec(), planes.ends);
                let motion = floor.motion(act, facing);
                layout.erode(&mut ends, &on_it[facing * layout.len..][..layout.len], [-motion.by].into_iter());
                self.add_link(act, motion, cost, ends, planes);
            }
        }
        let mut add_portals = |index: MovingFloor| {
            let mut cells = BitGrid::new(layout.size.x as usize, layout.size.y as usize);
            index.portals.iter().for_each(|portal| cells.fill(&portal.from, true));
            let first_plane = self.planes_added;
            for (facing, plane) in wholly_on(&cells)?.chunks_mut(layout.len).take(gait.facings.len()).enumerate() {
                layout.erode(plane, (planes.fit)(facing), [Cell::default()].into_iter());
                self.add_plane(&layout.export(plane));
            }
            Ok::<_, Limit>(Portals { index, first_plane })
        };
        if !floor.rules().portals.is_empty() {
            let backwards = floor.rules().with_portals_reversed();
            let both = [add_portals(backwards.with_portals_reversed())?, add_portals(backwards)?];
            self.portals = Some((gait.clone(), cost, both));
        }
        Ok(())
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

    /// What a step down adds to a cell's number.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of its `at`, in reading order.
    #[inline(always)]
    pub fn cell(&self, id: PoseId) -> u32 {
        id >> self.facing_bits
    }

    #[inline(always)]
    pub fn facing(&self, id: PoseId) -> usize {
        (id & ((1 << self.facing_bits) - 1)) as usize
    }

    #[inline(always)]
    pub fn links(&self, id: PoseId, direction: SearchDirection) -> &[Link] {
        let by_facing = if direction == SearchDirection::Forward { &self.leaving } else { &self.entering };
        &by_facing[self.facing(id)]
    }

    #[inline(always)]
    fn is_in_plane(&self, plane: usize, id: PoseId) -> bool {
        let cell = (id >> self.facing_bits) as usize;
        self.ends[cell / WORD_BITS * self.plane_count + plane] >> (cell % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    fn cost_under(&self, id: PoseId) -> u64 {
        if let Some(&cost) = self.costs.get(id as usize) { cost.into() } else { 1 }
    }

    /// The ticks of a move that ends in a pose, if it can.
    #[inline(always)]
    pub fn ticks(&self, link: &Link, end: PoseId) -> Option<u64> {
        let on_floor = self.is_in_plane(link.plane, end).then(|| link.ticks * self.cost_under(end))?;
        let (Some(gait), Act::Move(motion)) = (&self.paced, link.act) else { return Some(on_floor) };
        let Pose { at, facing } = self.pose(end);
        let (motion, facing) = (&gait.moves[usize::from(motion)], &gait.facings[facing]);
        Some(match &self.swept_floor {
            Some(terrain) => motion.duration(facing, at, terrain.costs()),
            None => on_floor.max(motion.least_ticks(facing, at)),
        })
    }

    /// Calls `visit` with each wanted pose that is one move away in a direction, and with that move and its ticks.
    #[inline(always)]
    pub fn each_move(
        &self,
        id: PoseId,
        direction: SearchDirection,
        is_wanted: impl Fn(PoseId) -> bool,
        mut visit: impl FnMut(PoseId, Act, u64),
    ) {
        let is_plain = self.costs.is_empty() && self.paced.is_none();
        for link in self.links(id, direction) {
            let next = id.wrapping_add(link.shift);
            let end = if direction == SearchDirection::Forward { next } else { id };
            if !(is_wanted(next) && (end as usize) < self.len) {
                continue;
            }
            let ticks =
                if is_plain { self.is_in_plane(link.plane, end).then_some(link.ticks) } else { self.ticks(link, end) };
            if let Some(ticks) = ticks {
                visit(next, link.act, ticks);
            }
        }
        if self.is_on_a_portal(id, direction) {
            self.jumps(id, direction).into_iter().for_each(|(next, act, ticks)| visit(next, act, ticks));
        }
    }

    #[inline(always)]
    fn is_on_a_portal(&self, id: PoseId, direction: SearchDirection) -> bool {
        let Some((gait, _, both)) = &self.portals else { return false };
        let facing = self.facing(id);
        facing < gait.facings.len() && self.is_in_plane(both[direction as usize].first_plane + facing, id)
    }

    /// The same for the portals under a pose.
    #[cold]
    fn jumps(&self, id: PoseId, direction: SearchDirection) -> Vec<(PoseId, Act, u64)> {
        let Some((gait, cost, both)) = &self.portals else { return Vec::new() };
        let (near, far) = (&both[direction as usize], &both[1 - direction as usize]);
        let Pose { at, facing } = self.pose(id);
        let through = |number: usize| {
            let portal = &near.index.portals[number];
            let next = self.id(Pose { at: at + portal.by, facing });
            let end = if direction == SearchDirection::Forward { next } else { id };
            let ticks = portal.ticks * cost * self.cost_under(end);
            self.is_in_plane(far.first_plane + facing, next).then_some((next, Act::Jump(number as u16), ticks))
        };
        near.index.portal_numbers_under(&gait.facings[facing].shape, at).filter_map(through).collect()
    }

    /// The graph for a search along the moves.
    pub fn forward(&self) -> Directed<'_, true> {
        Directed(self)
    }

    /// The graph for a search against them.
    pub fn backward(&self) -> Directed<'_, false> {
        Directed(self)
    }
}

pub(crate) struct Directed<'a, const IS_FORWARD: bool>(&'a PoseGraph);

impl<const IS_FORWARD: bool> Links for Directed<'_, IS_FORWARD> {
    fn len(&self) -> usize {
        self.0.len
    }

    #[inline(always)]
    fn each(&self, id: PoseId, is_wanted: impl Fn(PoseId) -> bool, mut visit: impl FnMut(PoseId, u64)) {
        let direction = if IS_FORWARD { SearchDirection::Forward } else { SearchDirection::Backward };
        self.0.each_move(
            id,
            direction,
            is_wanted,
            #[inline(always)]
            |next, _, ticks| visit(next, ticks),
        );
    }
}
