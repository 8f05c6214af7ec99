//! The poses that robots can get to, numbered closely, with the moves between them and what each costs.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Lease, Limit};
use crate::fleet::roads::{Roads, Stride};
use crate::space::PoseId;
use tickpath_model::grid::Cell;
use tickpath_model::world::{self, Fleet, Spot};

/// The number of a cell, and in its lowest bits that of a facing.
pub(super) type Pose = u32;

/// The cost of a move on an empty floor. Traffic adds fractions of it.
pub(super) const TICK: u32 = 8;
pub(super) const MOST_COST: u32 = u8::MAX as u32;
const MOST_POSES: usize = (u32::MAX >> u8::BITS) as usize;
/// Cells are numbered a square at a time, so that those that are near on the map are near in memory.
const TILE: i32 = 8;
/// For the links both ways, and for the flood and the traffic that are worked out on them.
const BYTES_OF_A_LINK: usize = 32;
const BYTES_OF_A_POSE: usize = 48;

/// The other end of a move, and its cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    const NONE: Self = Self(u32::MAX);

    fn new(pose: Pose, cost: u32) -> Self {
        Self(pose << u8::BITS | cost.min(MOST_COST))
    }

    #[inline(always)]
    pub fn pose(self) -> Pose {
        self.0 >> u8::BITS
    }

    #[inline(always)]
    pub fn cost(self) -> u32 {
        self.0 & MOST_COST
    }
}

/// The same number of slots for each pose, of which it fills the first.
#[derive(Default)]
pub(super) struct Links {
    slots: Vec<Link>,
    width: usize,
}

impl Links {
    fn new(poses: usize, all: impl Iterator<Item = (Pose, Link)> + Clone) -> Self {
        let mut counts = vec![0; poses];
        all.clone().for_each(|(pose, _)| counts[pose as usize] += 1);
        let width = counts.iter().copied().max().unwrap_or(0);
        let mut slots = vec![Link::NONE; poses * width];
        counts.fill(0);
        for (pose, link) in all {
            slots[pose as usize * width + counts[pose as usize]] = link;
            counts[pose as usize] += 1;
        }
        Self { slots, width }
    }

    #[inline(always)]
    pub fn of(&self, pose: Pose) -> impl DoubleEndedIterator<Item = Link> + Clone {
        self.slots[pose as usize * self.width..][..self.width].iter().copied().filter(|&link| link != Link::NONE)
    }
}

pub(in crate::fleet::shift) struct Floor<'a> {
    roads: &'a Roads<'a>,
    pub(super) cells: Vec<Cell>,
    /// Those that a robot can come to have.
    facings: Vec<usize>,
    facing_bits: u32,
    pub(super) starts: Vec<Pose>,
    pub(super) moves: Links,
    pub(super) arrivals: Links,
    /// Whether all poses can be reached from the first robot's.
    pub(super) is_in_one_piece: bool,
    lease: Lease,
}

impl<'a> Floor<'a> {
    /// There is none unless the body is one cell, whose every move is a step or a turn of one tick, and the
    /// robots can get to no more than so many cells.
    pub(super) fn new(
        fleet: &Fleet,
        roads: &'a Roads<'a>,
        most_cells: usize,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let is_one_cell = |facing: &world::Facing| facing.shape == Cell::default().into();
        if !roads.world.body.facings.iter().all(is_one_cell) || roads.space.gait.has_ramps {
            return Ok(None);
        }
        let Some((reached, is_in_one_piece)) = reached(fleet, roads, budget)? else { return Ok(None) };
        let poses = || reached.iter().map(|&id| roads.graph.pose(id));
        let mut cells = Vec::from_iter(poses().map(|pose| pose.at));
        cells.sort_unstable_by_key(rank);
        cells.dedup();
        let mut facings = Vec::from_iter(FxHashSet::from_iter(poses().map(|pose| pose.facing)));
        facings.sort_unstable();
        let facing_bits = facings.len().next_power_of_two().ilog2();
        if cells.len() > most_cells || cells.len() << facing_bits >= MOST_POSES {
            return Ok(None);
        }
        let ((starts, moves, arrivals), lease) = (Default::default(), budget.empty_lease());
        let mut floor = Self { roads, cells, facings, facing_bits, starts, moves, arrivals, is_in_one_piece, lease };
        floor.starts = fleet.agents().filter_map(|(_, world)| floor.number_of(world.start)).collect();
        floor.link(&reached, budget).map(|()| Some(floor))
    }

    fn link(&mut self, reached: &[PoseId], budget: &Budget<'_>) -> Result<(), Limit> {
        let number = |id| self.number_of(self.roads.graph.pose(id)).expect("each pose that is reached has a number");
        let mut links = Vec::new();
        for &id in reached {
            budget.check_time()?;
            let from = number(id);
            self.roads.each_move(id, |_, to, _| links.extend((to != id).then(|| (from, Link::new(number(to), TICK)))));
        }
        self.lease.resize(links.len() * BYTES_OF_A_LINK + self.len() * BYTES_OF_A_POSE)?;
        self.moves = Links::new(self.len(), links.into_iter());
        self.set_costs(|_, _, _| TICK);
        Ok(())
    }

    /// `cost` is given the floor, and the two ends of a move.
    pub(super) fn set_costs(&mut self, cost: impl Fn(&Self, Pose, Pose) -> u32) {
        for slot in 0..self.moves.slots.len() {
            let (from, link) = ((slot / self.moves.width) as Pose, self.moves.slots[slot]);
            if link != Link::NONE {
                self.moves.slots[slot] = Link::new(link.pose(), cost(self, from, link.pose()));
            }
        }
        let reversed = |from| self.moves.of(from).map(move |link| (link.pose(), Link::new(from, link.cost())));
        self.arrivals = Links::new(self.len(), (0..self.len() as Pose).flat_map(reversed));
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len() << self.facing_bits
    }

    #[inline(always)]
    pub(super) fn cell_number(&self, pose: Pose) -> usize {
        (pose >> self.facing_bits) as usize
    }

    pub(super) fn cell(&self, pose: Pose) -> Cell {
        self.cells[self.cell_number(pose)]
    }

    pub(super) fn poses_on(&self, cell_number: usize) -> std::ops::Range<Pose> {
        let first = (cell_number << self.facing_bits) as Pose;
        first..first + self.facings.len() as Pose
    }

    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search_by_key(&rank(&cell), rank).ok()
    }

    /// The numbers of the cells that are a step away.
    pub(super) fn beside(&self, cell: Cell) -> impl Iterator<Item = usize> {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(move |(x, y)| self.find(cell + Cell::new(x, y)))
    }

    fn number_of(&self, pose: world::Pose) -> Option<Pose> {
        let facing = self.facings.binary_search(&pose.facing).ok()?;
        Some(self.poses_on(self.find(pose.at)?).start + facing as Pose)
    }

    fn in_full(&self, pose: Pose) -> world::Pose {
        let facing = pose - self.poses_on(self.cell_number(pose)).start;
        world::Pose { at: self.cell(pose), facing: self.facings[facing as usize] }
    }

    /// Those in which a robot can call at a place.
    pub(super) fn poses_at(&self, spot: &Spot) -> Vec<Pose> {
        let world = self.roads.world;
        let Some(goal) = spot.goal(&world.body, &world.scale) else { return Vec::new() };
        let near = spot.at.within(spot.reach).clipped(world.terrain.floor().bounds());
        let poses = near.cells().filter_map(|cell| self.find(cell)).flat_map(|cell| self.poses_on(cell));
        poses.filter(|&pose| goal.is_met(self.in_full(pose), &world.body.facings)).collect()
    }

    /// The number of the body's own move between two poses that are linked.
    pub(super) fn motion(&self, from: Pose, to: Pose) -> usize {
        let [from, to] = [from, to].map(|pose| self.roads.graph.id(self.in_full(pose)));
        let mut found = None;
        self.roads.each_move(from, |motion, end, _| found = found.or((end == to).then_some(motion)));
        self.roads.own_move(found.expect("each link is a move"))
    }
}

fn rank(cell: &Cell) -> [i32; 4] {
    [cell.y / TILE, cell.x / TILE, cell.y, cell.x]
}

/// The poses that the robots can get to, and whether the first can get to them all. With a move of any other kind than a
/// step or a turn of one tick, there are none.
fn reached(fleet: &Fleet, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<Option<(Vec<PoseId>, bool)>, Limit> {
    budget.check_room(roads.graph.len() * (1 + size_of::<PoseId>()))?;
    let mut is_seen = vec![false; roads.graph.len()];
    let (mut all, mut done, mut pieces, mut is_plain) = (Vec::new(), 0, 0, true);
    let mut add =
        |all: &mut Vec<PoseId>, id| all.extend((!std::mem::replace(&mut is_seen[id as usize], true)).then_some(id));
    for (_, world) in fleet.agents() {
        add(&mut all, roads.graph.id(world.start));
        pieces += usize::from(done < all.len());
        while let Some(&id) = all.get(done).filter(|_| is_plain) {
            budget.check_time()?;
            roads.each_move(id, |motion, to, ticks| {
                let Stride { motion, swept, .. } = roads.stride(motion);
                let is_near = motion.by.x.abs() + motion.by.y.abs() <= 1;
                is_plain &= ticks == 1 && is_near && swept.is_empty();
                add(&mut all, to);
            });
            done += 1;
        }
    }
    Ok(is_plain.then_some((all, pieces == 1)))
}
