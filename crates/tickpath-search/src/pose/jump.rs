//! Jump-point search (Harabor and Grastien), for one facing with equal steps and equal diagonals.
//!
//! It is A* on the eroded floor, so the body may have any shape. Of the many equally fast ways across open floor, it
//! follows only the one that goes diagonally first. Such a way needs to bend again only where a wall beside it ends,
//! so only those cells, the jump points, enter the queue. The [`Lanes`] find them a word at a time.
//!
//! ```text
//!     # # # # # . .      From S, each cell d of the diagonal jumps east and north. J is the first cell from which
//!     . . d > C J .      turning north can pay; C is, if corners may be cut. Only that one is queued, with S as its
//!     . d > > > > >      parent. The other jumps meet a wall, and come to nothing.
//!     S > > > > > >
//! ```
//!
//! It counts ticks as if the floor cost 1, and scales them at the end. Its queue is only roughly in order, which
//! is far quicker where ticks are fine. So it goes on until nothing there could beat the best way.

use super::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{Lanes, Octile};
use crate::store::{Paged, Queue};
use tickpath_model::grid::{Cell, Direction, Rect};
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose};

/// With a dearer floor, the slowest moves across the largest map could pass the last tick, which is not checked here.
const MOST_FLOOR_COST: u64 = 16;
/// The cells that are taken from the queue between two looks at the limits.
const CELLS_PER_POLL: u64 = 512;
/// The only facing of an octile gait.
const FACING: usize = 0;
/// With finer keys, more entries lie beyond the queue's ring. With coarser ones, more cells are taken twice.
const KEYS_PER_STEP: u64 = 8;
/// About the nanoseconds of each.
const WORK_OF_A_JUMP: u64 = 6;
const WORK_OF_AN_OFFER: u64 = 30;

pub(crate) struct Jump;

impl PoseSearch for Jump {
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        // It skips most cells, so it can time neither a field nor sites.
        let takes_on = field.is_none() && leg.sites.is_empty() && Octile::may_have_diagonals(&leg.board.gait);
        let course = takes_on.then(|| Course::of(leg)).flatten().filter(|course| course.octile.can_jump());
        let Some(Course { octile, goal }) = course else { return Ok(Attempt::NotForMe) };
        let lanes = leg.board.lanes(octile, leg.budget)?;
        let key_shift = octile.key_shift(KEYS_PER_STEP);
        let search =
            |scratch: &mut Scratch| JumpSearch { lanes, scratch, goal, key_shift, best: None, work: 0 }.run(leg);
        leg.board.spares.with(search).map(Attempt::Done)
    }
}

/// A leg on which a search may skip from bend to bend.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub octile: Octile,
    /// A whole rectangle of places. A jump can look out for no other kind of goal.
    pub goal: Rect,
}

impl Course {
    pub fn of(leg: &Leg<'_>) -> Option<Self> {
        let octile = leg.board.octile().filter(|_| leg.board.terrain.least_cost <= MOST_FLOOR_COST)?;
        let goal = leg.goal.bounds(FACING).filter(|goal| goal.area() == leg.goal.len())?;
        Some(Self { octile, goal })
    }
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    labels: Paged<JumpLabel>,
    /// Each cell has the least ticks of a way through it.
    queue: Queue<(u64, Cell)>,
}

/// The best way to a jump point so far. Packed, because there is one for each cell of a page.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct JumpLabel {
    ticks: u64,
    /// The jump point from which the way led here: diagonally, then straight. The start is its own parent.
    parent: [u16; 2],
    /// Whether the search has gone on from here.
    is_settled: bool,
}

impl Default for JumpLabel {
    fn default() -> Self {
        Self { ticks: NEVER, parent: [0; 2], is_settled: false }
    }
}

/// The jump point that is being expanded, and so the parent of all that is found from it.
#[derive(Clone, Copy)]
struct Parent {
    at: Cell,
    ticks: u64,
}

struct JumpSearch<'a> {
    lanes: &'a Lanes,
    scratch: &'a mut Scratch,
    goal: Rect,
    key_shift: u32,
    /// The ticks of the best way to the goal so far, and where it ends.
    best: Option<(u64, Cell)>,
    work: u64,
}

impl JumpSearch<'_> {
    fn run(mut self, leg: &Leg<'_>) -> Result<Arrivals, Limit> {
        let floor_cost = leg.board.terrain.least_cost;
        let mut lease = leg.budget.lease(0)?;
        self.scratch.labels.reset(leg.board.layout.size, leg.board.gait.facings.len());
        self.scratch.queue.clear();
        self.offer(leg.from.at, Parent { at: leg.from.at, ticks: 0 });

        let mut taken = 0;
        while let Some((key, (bound, cell))) = self.scratch.queue.pop()
            && self.could_beat_best(key << self.key_shift)
        {
            if taken % CELLS_PER_POLL == 0 {
                lease.resize(self.scratch.labels.bytes() + self.scratch.queue.bytes())?;
                leg.poll((key << self.key_shift) * floor_cost)?;
            }
            taken += 1;
            if self.could_beat_best(bound) {
                self.expand(cell);
            }
        }
        leg.board.atlas.note_search(self.work);
        let Some((ticks, end)) = self.best else { return Ok(Arrivals::stranded(leg)) };
        Ok(Arrivals::of_trip(leg, ticks * floor_cost, self.moves_to(end, leg)))
    }

    #[inline(always)]
    fn could_beat_best(&self, bound: u64) -> bool {
        self.best.is_none_or(|(ticks, _)| bound < ticks)
    }

    #[inline(always)]
    fn label(&mut self, at: Cell) -> &mut JumpLabel {
        self.scratch.labels.at(Pose { at, facing: FACING })
    }

    #[inline(always)]
    fn parent(&mut self, cell: Cell) -> Cell {
        let [x, y] = self.label(cell).parent;
        Cell::new(x.into(), y.into())
    }

    /// Queues a jump point, if the way from `origin` is the fastest to it so far.
    #[inline(always)]
    fn offer(&mut self, cell: Cell, origin: Parent) {
        debug_assert!(u16::try_from(origin.at.x.max(origin.at.y)).is_ok(), "a label can hold any cell of a map");
        self.work += WORK_OF_AN_OFFER;
        let ticks = origin.ticks + self.lanes.octile.ticks(cell - origin.at);
        let label = self.label(cell);
        if ticks < label.ticks {
            *label = JumpLabel { ticks, parent: [origin.at.x as u16, origin.at.y as u16], is_settled: false };
            let left = self.lanes.octile.ticks(self.goal.gap(cell.into()));
            if left > 0 {
                self.scratch.queue.push((ticks + left) >> self.key_shift, (ticks + left, cell));
            } else if self.could_beat_best(ticks) {
                self.best = Some((ticks, cell));
            }
        }
    }

    /// Jumps on from a jump point, in each direction that its parent could not have served as well.
    #[inline(always)]
    fn expand(&mut self, cell: Cell) {
        let label = self.label(cell);
        if label.is_settled {
            return;
        }
        label.is_settled = true;
        let origin = Parent { at: cell, ticks: label.ticks };

        let parent = self.parent(cell);
        if parent == cell {
            return self.expand_start(origin);
        }
        let way = last_step(cell - parent);
        if way.x != 0 && way.y != 0 { self.expand_diagonal(origin, way) } else { self.expand_straight(origin, way) }
    }

    /// Goes all eight ways.
    #[inline(always)]
    fn expand_start(&mut self, origin: Parent) {
        for way in Direction::ALL.map(Direction::offset) {
            self.straight(origin.at, way, origin);
            self.diagonal(way + way.turned(), origin);
        }
    }

    /// Goes on from a cell that a step reached, and round the end of a wall on either side.
    #[inline(always)]
    fn expand_straight(&mut self, origin: Parent, way: Cell) {
        self.straight(origin.at, way, origin);
        for side in [way.turned(), -way.turned()] {
            let beside = origin.at + side;
            if self.lanes.octile.cuts_corners {
                // The wall is still beside the cell, and a diagonal may pass its corner.
                if !self.lanes.is_free(beside) {
                    self.diagonal(way + side, origin);
                }
            } else if self.lanes.is_free(beside) && !self.lanes.is_free(beside - way) {
                // The wall ended one cell back.
                self.straight(origin.at, side, origin);
                self.diagonal(way + side, origin);
            }
        }
    }

    /// Goes on from a cell that a diagonal reached by cutting a corner, and round that corner.
    fn expand_diagonal(&mut self, origin: Parent, way: Cell) {
        self.diagonal(way, origin);
        for part in parts(way) {
            self.straight(origin.at, part, origin);
            if !self.lanes.is_free(origin.at - part) {
                let with_part_reversed = way - part.times(2);
                self.diagonal(with_part_reversed, origin);
            }
        }
    }

    /// Jumps straight from the origin, or from a cell on one of its diagonals.
    #[inline(always)]
    fn straight(&mut self, from: Cell, way: Cell, origin: Parent) {
        self.work += WORK_OF_A_JUMP;
        if let Some(point) = self.lanes.jump(from, way, self.goal) {
            self.offer(point, origin);
        }
    }

    /// Walks a diagonal. Its cells stay out of the queue, unless it can bend there: what they lead to goes in at once.
    #[inline(always)]
    fn diagonal(&mut self, way: Cell, origin: Parent) {
        debug_assert!(way.x.abs() == 1 && way.y.abs() == 1, "the way is one diagonal step");
        let lanes = self.lanes;
        let [across, down] = parts(way);
        let mut cell = origin.at;
        while lanes.is_free(cell + way) {
            // Both corners are read, which is quicker than a branch between them.
            let cuts_a_corner = !(lanes.is_free(cell + across) & lanes.is_free(cell + down));
            if cuts_a_corner && !lanes.octile.cuts_corners {
                return;
            }
            cell = cell + way;
            if cuts_a_corner || self.goal.contains(cell) {
                return self.offer(cell, origin);
            }
            self.straight(cell, across, origin);
            self.straight(cell, down, origin);
        }
    }

    /// Walks back from `end` a move at a time, always towards the last jump point's parent.
    fn moves_to(&mut self, end: Cell, leg: &Leg<'_>) -> Vec<u16> {
        let mut parent = end;
        leg.trace(Pose { at: end, facing: FACING }, |pose| {
            if pose.at == parent {
                parent = self.parent(parent);
            }
            let by = last_step(pose.at - parent);
            leg.board.gait.moves.iter().position(|motion| motion.by == by).expect("the body has all eight moves")
        })
    }
}

/// The two steps that make a diagonal.
#[inline(always)]
fn parts(way: Cell) -> [Cell; 2] {
    [Cell::new(way.x, 0), Cell::new(0, way.y)]
}

/// The last step of a way that goes diagonally first: along the longer side, or diagonal if the sides are equal.
#[inline(always)]
fn last_step(offset: Cell) -> Cell {
    let x = if offset.x.abs() >= offset.y.abs() { offset.x.signum() } else { 0 };
    let y = if offset.y.abs() >= offset.x.abs() { offset.y.signum() } else { 0 };
    Cell::new(x, y)
}
