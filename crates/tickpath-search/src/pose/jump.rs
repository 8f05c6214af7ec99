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
//! It counts ticks as if the floor cost 1, and scales them at the end.

use super::leg::{Arrivals, Leg, PoseSearch};
use crate::engine::Engine;
use crate::request::{Attempt, Field};
use crate::space::{Atlas, GoalGuide, Lanes, Prospect, Usage};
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

pub(crate) struct Jump {
    pub atlas: AtlasTuning,
}

/// When a search uses the floor's [`Atlas`].
#[derive(Clone, Copy)]
pub(crate) struct AtlasTuning {
    /// Whether it is time to make one.
    pub is_due: fn(&Usage<'_>) -> bool,
    /// It is not used for a goal of more places.
    pub most_goal_places: u64,
}

impl PoseSearch for Jump {
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let Some(course) = Course::of(leg, field.as_deref())? else { return Ok(Attempt::NotForMe) };
        let Course { lanes, goal } = course;
        let prospect = course.atlas(leg, self.atlas).map(|atlas| {
            Engine::Landmarks.note_run();
            atlas.prospect(leg.from.at, goal)
        });
        let guide = match prospect {
            Some(Prospect::Apart) => return Ok(Attempt::Done(Arrivals::stranded(leg))),
            Some(Prospect::Guided(guide)) => Some(guide),
            Some(Prospect::Unguided) | None => None,
        };
        let search = |scratch: &mut Scratch| JumpSearch { lanes, scratch, goal, guide, found: 0 }.run(leg);
        leg.board.spares.with(search).map(Attempt::Done)
    }
}

/// A leg on which a search may skip from bend to bend.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub lanes: &'a Lanes,
    /// A whole rectangle of places. A jump can look out for no other kind of goal.
    pub goal: Rect,
}

impl<'a> Course<'a> {
    pub fn of(leg: &Leg<'a>, field: Option<&Field>) -> Result<Option<Self>, Limit> {
        // Such a search skips most cells, so it can time neither a field nor sites.
        let is_goal_alone = field.is_none() && leg.sites.is_empty();
        let has_diagonals = || leg.board.octile().is_some_and(|octile| octile.has_diagonals());
        if is_goal_alone && has_diagonals() { Self::with_or_without_diagonals(leg) } else { Ok(None) }
    }

    pub fn with_or_without_diagonals(leg: &Leg<'a>) -> Result<Option<Self>, Limit> {
        let board = leg.board;
        if board.terrain.least_cost > MOST_FLOOR_COST {
            return Ok(None);
        }
        let Some(octile) = board.octile() else { return Ok(None) };
        let Some(goal) = leg.goal.bounds(FACING).filter(|goal| goal.area() == leg.goal.len()) else { return Ok(None) };
        Ok(Some(Self { lanes: board.lanes(octile, leg.budget)?, goal }))
    }

    /// An atlas comes once many searches have run. It would change which plan is found, so plans do without.
    pub fn atlas(self, leg: &Leg<'_>, tuning: AtlasTuning) -> Option<&'a Atlas> {
        let can_use = !leg.records && self.goal.area() <= tuning.most_goal_places && self.lanes.is_free(leg.from.at);
        can_use.then(|| self.lanes.atlas(tuning.is_due, leg.budget))?
    }
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    labels: Paged<JumpLabel>,
    queue: Queue<Cell>,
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
    guide: Option<GoalGuide<'a>>,
    /// How many jump points have been offered.
    found: u64,
}

impl JumpSearch<'_> {
    fn run(mut self, leg: &Leg<'_>) -> Result<Arrivals, Limit> {
        let floor_cost = leg.board.terrain.least_cost;
        let mut lease = leg.budget.lease(0)?;
        self.scratch.labels.reset(leg.board.layout.size, leg.board.gait.facings.len());
        self.scratch.queue.clear();
        self.offer(leg.from.at, Parent { at: leg.from.at, ticks: 0 });

        let mut taken = 0;
        let end = loop {
            let Some((bound, cell)) = self.scratch.queue.pop() else { break None };
            if taken % CELLS_PER_POLL == 0 {
                lease.resize(self.scratch.labels.bytes() + self.scratch.queue.bytes())?;
                leg.poll(bound * floor_cost)?;
            }
            taken += 1;
            if self.goal.contains(cell) {
                break Some(cell);
            }
            self.expand(cell);
        };
        self.lanes.note_work(taken, self.found);
        let Some(end) = end else { return Ok(Arrivals::stranded(leg)) };
        Ok(Arrivals::of_trip(leg, self.label(end).ticks * floor_cost, self.moves_to(end, leg)))
    }

    #[inline(always)]
    fn label(&mut self, at: Cell) -> &mut JumpLabel {
        self.scratch.labels.at(Pose { at, facing: FACING })
    }

    fn parent(&mut self, cell: Cell) -> Cell {
        let [x, y] = self.label(cell).parent;
        Cell::new(x.into(), y.into())
    }

    /// A lower bound on the ticks from a cell to the goal.
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        let on_open_floor = self.lanes.octile.ticks(self.goal.gap(cell.into()));
        let by_landmarks = self.guide.as_ref().map_or(0, |guide| guide.estimate(cell));
        on_open_floor.max(by_landmarks)
    }

    /// Queues a jump point, if the way from `origin` is the fastest to it so far.
    #[inline(always)]
    fn offer(&mut self, cell: Cell, origin: Parent) {
        debug_assert!(u16::try_from(origin.at.x.max(origin.at.y)).is_ok(), "a label can hold any cell of a map");
        self.found += 1;
        let ticks = origin.ticks + self.lanes.octile.ticks(cell - origin.at);
        let label = self.label(cell);
        if ticks < label.ticks {
            *label = JumpLabel { ticks, parent: [origin.at.x as u16, origin.at.y as u16], is_settled: false };
            let bound = ticks + self.estimate(cell);
            self.scratch.queue.push(bound, cell);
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
