//! The loop: take a tick's poses, settle them, look for the targets, and make each move.

use super::ranks::{RankedMove, steps};
use super::states::{SETTLED, States};
use super::targets::Targets;
use super::tuning::BucketTuning;
use crate::budget::{Lease, Limit, bytes_of};
use crate::pose::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{Board, Layout};
use crate::store::Wheel;
use tickpath_model::grid::{Cell, CostGrid, Rect};
use tickpath_model::level::caps;
use tickpath_model::world::{NEVER, Pose, Rules};

/// The poses that are taken from the queue between two looks at the limits.
const POSES_PER_POLL: usize = 4096;

/// The search, with its tuning.
pub(crate) struct Buckets {
    /// The most ticks that a move may take on the dearest floor.
    pub longest_move: u64,
    pub most_poses: u64,
    pub tuning: BucketTuning,
    /// Whether to ask a board on which slow cells are walls, before reading the costs under the body.
    pub screens_costs: fn(&Board) -> bool,
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    states: States,
    queue: Wheel<Queued>,
    /// What the queue held for the present tick.
    due: Vec<Queued>,
    /// For each facing, where a pose was settled at the present tick.
    fronts: Vec<Vec<PackedCell>>,
    /// The places of a front from which the present move is news. Only a first stretch is in use.
    sifted: Vec<PackedCell>,
}

/// A cell of the map.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct PackedCell {
    /// In reading order.
    index: u32,
    x: u16,
    y: u16,
}

/// A pose, and the state that it gets if this is the first way to it.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Queued {
    x: u16,
    y: u16,
    facing: u16,
    settled: u8,
}

const _: () = assert!(caps::SIDE <= u16::MAX as u64 && caps::CELLS <= i32::MAX as u64, "every cell can be packed");
const _: () = assert!(caps::FACINGS_WITH_RAMPS <= u16::MAX as u64, "every facing can be packed");

impl PackedCell {
    #[inline(always)]
    fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

impl Queued {
    #[inline(always)]
    fn new(at: Cell, facing: usize, settled: u8) -> Self {
        Self { x: at.x as u16, y: at.y as u16, facing: facing as u16, settled }
    }
}

impl Buckets {
    pub fn takes_on(&self, board: &Board) -> bool {
        // Otherwise, of two moves to one pose, that with fewer ticks of its own need not be the quicker.
        let has_ranks = board.is_timed_by_ends() && !(board.gait.has_ramps && board.terrain.costs().grid().is_some());
        has_ranks && longest_move(board) <= self.longest_move && pose_count(board) <= self.most_poses
    }
}

fn longest_move(board: &Board) -> u64 {
    board.gait.moves.iter().map(|motion| motion.ticks_on(board.terrain.most_cost)).max().unwrap_or(0)
}

fn pose_count(board: &Board) -> u64 {
    Rect::of_size(board.layout.size).area() * board.gait.facings.len() as u64
}

impl PoseSearch for Buckets {
    fn takes(&self) -> Rules {
        Rules::SLOW_FLOOR | Rules::RAMPS
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let board = leg.board;
        if !self.takes_on(board) {
            return Ok(Attempt::NotForMe);
        }
        let Some(steps) = steps(board) else { return Ok(Attempt::NotForMe) };
        // A search that takes memory as it goes may still fit.
        let Ok(_states_lease) = leg.budget.lease(pose_count(board) as usize) else { return Ok(Attempt::NotForMe) };
        let screen = if (self.screens_costs)(board) { Some(&board.even_boards(leg.budget)?[1]) } else { None };
        board.spares.with(|scratch: &mut Scratch| {
            scratch.states.reset(
                board.layout.size,
                board.gait.facings.len(),
                board.gait.stride,
                self.tuning.poses_per_tracked_pose,
            );
            scratch.queue.reset(longest_move(board) as usize);
            scratch.fronts.resize_with(board.gait.facings.len(), Vec::new);
            BucketSearch { tuning: self.tuning, leg, steps, screen, scratch }.run(field).map(Attempt::Done)
        })
    }
}

struct BucketSearch<'a> {
    tuning: BucketTuning,
    leg: &'a Leg<'a>,
    steps: Vec<RankedMove>,
    /// A board on which the body fits only where all the floor under it costs the least.
    screen: Option<&'a Board>,
    scratch: &'a mut Scratch,
}

impl BucketSearch<'_> {
    fn run(&mut self, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        let leg = self.leg;
        let gait = &*leg.board.gait;
        let targets = Targets::new(leg, self.tuning.most_listed_poses);
        let mut arrivals = Arrivals::new(leg);
        let mut lease = leg.budget.lease(0)?;
        let mut poses_since_poll = POSES_PER_POLL;
        self.scratch.queue.pusher()(0, Queued::new(leg.from.at, leg.from.facing, SETTLED));

        while let Some(ticks) = self.scratch.queue.take_earliest(&mut self.scratch.due) {
            poses_since_poll += self.scratch.due.len();
            if poses_since_poll > POSES_PER_POLL {
                poses_since_poll = 0;
                self.poll(ticks, &mut lease)?;
            }
            let count = self.settle();
            if count > 0 {
                leg.check_last_tick(ticks)?;
            }
            if let Some(field) = &mut field {
                self.settled_poses().for_each(|pose| field.cover(gait, pose, ticks));
            }
            let states = &self.scratch.states;
            let is_settled = |pose: Pose| states.came_by(pose).is_some();
            if let Some(end) = targets.look(self.settled_poses(), count, is_settled, ticks, &mut arrivals) {
                let came_by = |pose: Pose| gait.entering[pose.facing][states.came_by(pose).expect("it is settled")];
                arrivals.horizon = ticks;
                arrivals.moves = leg.trace(end, came_by);
                return Ok(arrivals);
            }
            for (facing, leaving) in gait.leaving.iter().enumerate() {
                if !self.scratch.fronts[facing].is_empty() {
                    leaving.clone().for_each(|motion| self.make_move(facing, motion, ticks));
                }
            }
        }
        arrivals.horizon = NEVER;
        Ok(arrivals)
    }

    fn poll(&self, ticks: u64, lease: &mut Lease) -> Result<(), Limit> {
        let Scratch { queue, due, fronts, sifted, .. } = &*self.scratch;
        lease.resize(queue.bytes() + bytes_of(due) + bytes_of(sifted) + fronts.iter().map(bytes_of).sum::<usize>())?;
        self.leg.poll(ticks)
    }

    fn settled_poses(&self) -> impl Iterator<Item = Pose> {
        let fronts = self.scratch.fronts.iter().enumerate();
        fronts.flat_map(|(facing, front)| front.iter().map(move |place| Pose { at: place.cell(), facing }))
    }

    /// Makes the fronts of the poses that are due and not yet settled, and counts them.
    fn settle(&mut self) -> usize {
        let Scratch { states, due, fronts, .. } = &mut *self.scratch;
        let width = self.leg.board.layout.size.x as u32;
        if fronts.len() <= self.tuning.most_facings_in_passes {
            for (facing, front) in fronts.iter_mut().enumerate() {
                front.resize(due.len(), PackedCell::default());
                let count = settle(due, facing as u16, width, states.plane_mut(facing), front);
                front.truncate(count);
            }
        } else {
            settle_in_one_pass(due, width, states, fronts);
        }
        for front in fronts.iter() {
            states.note(front.iter().map(|place| place.cell()));
        }
        fronts.iter().map(Vec::len).sum()
    }

    /// Makes one move from all of a front, which was settled at `ticks`.
    #[inline(always)]
    fn make_move(&mut self, facing: usize, motion: usize, ticks: u64) {
        let Scratch { states, queue, fronts, sifted, .. } = &mut *self.scratch;
        let board = self.leg.board;
        let step = self.steps[motion];
        let front = &fronts[facing];
        let states = states.plane_mut(step.to);
        if sifted.len() < front.len() {
            sifted.resize(front.len(), PackedCell::default());
        }
        let count = sift(front, step, states, sifted);
        if count == 0 {
            return;
        }

        let batch = MoveBatch { from: &sifted[..count], step, ticks, layout: board.layout, mask: board.mask(motion) };
        let shape = &board.gait.facings[step.to].shape;
        let costs = board.terrain.costs();
        match (self.screen, costs.grid(), shape.runs()) {
            (Some(screen), ..) => batch.queue(states, queue, |_, at| match screen.fits(Pose { at, facing: step.to }) {
                true => board.terrain.least_cost,
                false => costs.under(shape.runs(), at),
            }),
            (_, Some(CostGrid::Bytes(extras)), &[run]) if run == Cell::default().into() => {
                batch.queue(states, queue, |index, _| 1 + u64::from(extras[index]));
            }
            _ => batch.queue(states, queue, |_, at| costs.under(shape.runs(), at)),
        }
    }
}

/// Settles the poses of a facing that are not yet settled, lists them at the start of `front`, and counts them.
#[inline(never)]
fn settle(due: &[Queued], facing: u16, width: u32, states: &mut [u8], front: &mut [PackedCell]) -> usize {
    let mut count = 0;
    for &Queued { x, y, facing: own, settled } in due {
        let index = u32::from(y) * width + u32::from(x);
        let state = &mut states[index as usize];
        let is_first = (own == facing) & (*state < SETTLED);
        *state = std::hint::select_unpredictable(is_first, settled, *state);
        front[count] = PackedCell { index, x, y };
        count += usize::from(is_first);
    }
    count
}

/// The same for every facing, with a branch for each pose.
fn settle_in_one_pass(due: &[Queued], width: u32, states: &mut States, fronts: &mut [Vec<PackedCell>]) {
    fronts.iter_mut().for_each(Vec::clear);
    for &Queued { x, y, facing, settled } in due {
        let index = u32::from(y) * width + u32::from(x);
        let state = &mut states.plane_mut(facing.into())[index as usize];
        if *state < SETTLED {
            *state = settled;
            fronts[usize::from(facing)].push(PackedCell { index, x, y });
        }
    }
}

/// Lists at the start of `sifted` the places from which a step outranks the state where it ends, and counts them. A step
/// off the side of the map reads a state at the other side. That does no harm, since the move's mask forbids it.
#[inline(never)]
fn sift(front: &[PackedCell], step: RankedMove, states: &[u8], sifted: &mut [PackedCell]) -> usize {
    let mut count = 0;
    for &place in front {
        let Some(&state) = states.get(place.index.wrapping_add(step.shift) as usize) else { continue };
        sifted[count] = place;
        count += usize::from(state < step.rank);
    }
    count
}

/// One move from some places, all at one time.
struct MoveBatch<'a> {
    from: &'a [PackedCell],
    step: RankedMove,
    ticks: u64,
    layout: Layout,
    /// Where the move may end.
    mask: &'a [u64],
}

impl MoveBatch<'_> {
    /// Queues where the move leads, wherever walls allow. `cost_at` is given that cell's index, and the cell.
    #[inline(never)]
    fn queue(self, states: &mut [u8], queue: &mut Wheel<Queued>, cost_at: impl Fn(usize, Cell) -> u64) {
        let Self { from, step, ticks, layout, mask } = self;
        let (mut push, ticks) = (queue.pusher(), ticks + step.ramping);
        for place in from {
            let at = place.cell() + step.by;
            if layout.get(mask, at) {
                let index = place.index.wrapping_add(step.shift) as usize;
                states[index] = step.rank;
                push(ticks + step.ticks * cost_at(index, at), Queued::new(at, step.to, step.settled));
            }
        }
    }
}
