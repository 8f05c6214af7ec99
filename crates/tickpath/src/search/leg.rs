//! The pose searches behind one interface: from one pose, where waiting is always safe and nothing is collected.

use super::board::Board;
use super::field::Field;
use super::flood::{self, sweep, trickle, wave};
use super::meter::Meter;
use super::poses::PoseSet;
use super::{Engine, best_first, jump};
use crate::plan::Limit;
use crate::world::{NEVER, Pose};

/// A question for a pose search. Its targets are each of `sites`, and then the goal.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub board: &'a Board,
    pub meter: &'a Meter<'a>,
    pub from: Pose,
    pub tick: u64,
    pub sites: &'a [Pose],
    pub goal: &'a PoseSet,
    /// The one target that ends the search. With none, it ends when it has found them all.
    pub until: Option<usize>,
    /// Whether the moves to the goal are wanted.
    pub records: bool,
    /// Whether this leg is the whole plan, so that the ticks searched are a lower bound on the answer.
    pub is_whole: bool,
}

/// What a search has learnt of its targets.
#[derive(Clone)]
pub(super) struct Arrivals {
    /// The ticks to each target, or [`NEVER`] for one that was not found.
    pub ticks: Vec<u64>,
    /// A target that was not found takes at least this long: [`NEVER`], if the search ran out of poses.
    pub horizon: u64,
    pub moves: Vec<u16>,
    missing: usize,
}

/// Memory that searches on one board reuse.
#[derive(Default)]
pub(super) struct Scratch {
    pub planes: flood::Planes,
    pub trickle: trickle::Scratch,
    pub best_first: best_first::Scratch,
    pub jump: jump::Scratch,
}

impl Arrivals {
    /// Knows only of the targets that the leg begins on.
    pub fn new(leg: &Leg<'_>) -> Self {
        let is_here = leg.sites.iter().map(|&site| site == leg.from).chain([leg.goal.contains(leg.from)]);
        let ticks: Vec<u64> = is_here.map(|is_here| if is_here { 0 } else { NEVER }).collect();
        Self { missing: ticks.iter().filter(|&&ticks| ticks == NEVER).count(), ticks, horizon: 0, moves: Vec::new() }
    }

    /// For a leg that can make no move.
    pub fn stranded(leg: &Leg<'_>) -> Self {
        Self { horizon: NEVER, ..Self::new(leg) }
    }

    pub fn note(&mut self, target: usize, ticks: u64) {
        if self.ticks[target] == NEVER {
            (self.ticks[target], self.missing) = (ticks, self.missing - 1);
        }
    }

    pub fn suffice_for(&self, leg: &Leg<'_>) -> bool {
        leg.until.map_or(self.missing == 0, |target| self.ticks[target] < NEVER)
    }

    /// The ticks to a target if they are known, or else a lower bound.
    pub fn at_least(&self, target: usize) -> u64 {
        if self.ticks[target] < NEVER { self.ticks[target] } else { self.horizon }
    }

    fn of_goal(self) -> Option<Trip> {
        self.ticks.last().filter(|&&ticks| ticks < NEVER).map(|&ticks| Trip { ticks, moves: self.moves })
    }
}

/// A fastest way to the goal. Each move begins as early as the doors allow.
pub(super) struct Trip {
    pub ticks: u64,
    pub moves: Vec<u16>,
}

/// The result of an engine that gives up when the map turns out not to suit it.
pub(super) enum Attempt<T> {
    Done(Option<T>),
    GaveUp,
}

impl Leg<'_> {
    /// Engines call this now and then, with the ticks that they have ruled out.
    #[inline]
    pub fn poll(&self, ticks: u64) -> Result<(), Limit> {
        if self.is_whole {
            self.meter.raise_bound(ticks);
        }
        self.meter.check()
    }

    /// The moves to a pose if they are wanted, given the move that led to each pose.
    pub fn trace(&self, mut pose: Pose, mut came_by: impl FnMut(Pose) -> usize) -> Vec<u16> {
        let mut moves = Vec::new();
        while self.records && pose != self.from {
            let motion = came_by(pose);
            moves.push(motion as u16);
            pose = self.board.before(pose, motion);
        }
        moves.reverse();
        moves
    }

    /// The fastest way to the goal, by the fastest engine that is valid on this board.
    pub fn fastest(&self, scratch: &mut Scratch) -> Result<Option<Trip>, Limit> {
        if self.goal.contains(self.from) {
            return Ok(Some(Trip { ticks: 0, moves: Vec::new() }));
        }
        if Engine::Jump.is_chosen(|| true) && jump::can_run(self) {
            return jump::run(self, &mut scratch.jump);
        }
        if trickle::can_run(self.board) && Engine::Trickle.is_chosen(|| self.board.is_maze()) {
            return trickle::run(self, &mut scratch.trickle);
        }
        if Engine::Sweep.is_chosen(|| true)
            && let Attempt::Done(trip) = sweep::run(self, &mut scratch.planes)?
        {
            return Ok(trip);
        }
        self.spread(scratch, None).map(Arrivals::of_goal)
    }

    /// The ticks to many targets, or to every cell.
    pub fn spread(&self, scratch: &mut Scratch, field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        // Whole blocks are wasted on a front of a few poses.
        let suits_map = || self.board.doors.is_some() || !self.board.is_maze();
        match wave::Rhythm::of(self.board).filter(|_| Engine::Wave.is_chosen(suits_map)) {
            Some(rhythm) => wave::run(self, rhythm, &mut scratch.planes, field),
            None => best_first::run(self, &mut scratch.best_first, true, field),
        }
    }
}
