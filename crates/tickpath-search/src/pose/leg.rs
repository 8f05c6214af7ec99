//! The pose searches behind one interface: from one pose, where waiting is always safe and nothing is collected.
//!
//! A [`Leg`] is the question, and [`Arrivals`] is the answer. A leg's targets are numbered: first its sites, which are
//! single poses, and last its goal, which is a set of them. A search may stop before it has found them all. It then
//! says how far it looked, which is a lower bound for the rest.

use crate::budget::{Budget, Limit};
use crate::request::{Attempt, Field, Job, Want};
use crate::space::{Board, PoseSet};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{NEVER, Pose, Rules};

/// A question for a pose search. Its targets are each of `sites`, and then the goal.
#[derive(Clone, Copy)]
pub(crate) struct Leg<'a> {
    pub board: &'a Board,
    pub budget: &'a Budget<'a>,
    pub from: Pose,
    /// The tick at which the leg begins, which only turning doors care about.
    pub tick: u64,
    pub sites: &'a [Pose],
    pub goal: &'a PoseSet,
    /// The one target that ends the search. With none, it ends when it has found them all.
    pub until: Option<usize>,
    /// How many targets a search for them all may leave unfound.
    pub spare_targets: usize,
    /// Whether the moves to the goal are wanted.
    pub records: bool,
    /// Whether this leg is the whole plan, so that the ticks searched are a lower bound on the answer.
    pub is_whole: bool,
}

/// What a search has learnt of its targets.
#[derive(Clone)]
pub(crate) struct Arrivals {
    /// The ticks to each target, or [`NEVER`] for one that was not found.
    pub ticks: Vec<u64>,
    /// A target that was not found takes at least this long: [`NEVER`], if the search ran out of poses.
    pub horizon: u64,
    /// The moves to the target that ended the search, if the leg records them. Each begins as early as the doors allow.
    pub moves: Vec<u16>,
    /// How many targets have not been found.
    missing: usize,
}

impl Arrivals {
    /// Knows only of the targets that the leg begins on.
    pub fn new(leg: &Leg<'_>) -> Self {
        let is_here = leg.sites.iter().map(|&site| site == leg.from).chain([leg.goal.contains(leg.from)]);
        let ticks: Vec<u64> = is_here.map(|is_here| if is_here { 0 } else { NEVER }).collect();
        let missing = ticks.iter().filter(|&&ticks| ticks == NEVER).count();
        Self { ticks, horizon: 0, moves: Vec::new(), missing }
    }

    /// For a leg that can make no move.
    pub fn stranded(leg: &Leg<'_>) -> Self {
        Self { horizon: NEVER, ..Self::new(leg) }
    }

    /// Notes an arrival at a target. Only the first counts, so they must be noted in order of time.
    pub fn note(&mut self, target: usize, ticks: u64) {
        if self.ticks[target] == NEVER {
            self.ticks[target] = ticks;
            self.missing -= 1;
        }
    }

    /// Whether the search has found what the leg asks for, and may stop.
    pub fn suffice_for(&self, leg: &Leg<'_>) -> bool {
        leg.until.map_or(self.missing <= leg.spare_targets, |target| self.ticks[target] < NEVER)
    }

    /// The ticks to a target if they are known, or else a lower bound.
    pub fn at_least(&self, target: usize) -> u64 {
        if self.ticks[target] < NEVER { self.ticks[target] } else { self.horizon }
    }

    /// The result of an engine that looks for the goal alone, and has found it.
    pub fn of_trip(leg: &Leg<'_>, ticks: u64, moves: Vec<u16>) -> Self {
        debug_assert!(leg.sites.is_empty(), "the goal is the only target");
        Self { ticks: vec![ticks], horizon: ticks, moves, missing: 0 }
    }

    /// The ticks to the goal, if it was found.
    pub fn at_goal(&self) -> Option<u64> {
        self.ticks.last().copied().filter(|&ticks| ticks < NEVER)
    }
}

/// The one interface of the pose searches.
pub(crate) trait PoseSearch {
    /// It is given no board with any other rule. Unless it says otherwise, it takes only walls.
    fn takes(&self) -> Rules {
        Rules::empty()
    }

    /// Searches until the leg has its targets. With a `field`, it also gives each cell that it covers its time.
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit>;
}

/// A function that picks a pose search and runs it. It takes on every leg.
pub(crate) type SearchPoses = fn(&Leg<'_>, Option<&mut Field>) -> Result<Arrivals, Limit>;

impl<'a> Leg<'a> {
    /// The leg from a job's start to its goal.
    pub fn whole(job: Job<'a>, board: &'a Board) -> Self {
        Self {
            board,
            budget: job.budget,
            from: job.request.start,
            tick: job.request.tick,
            sites: &[],
            goal: &job.request.goal,
            // With no sites, the goal is the first target.
            until: Some(0),
            spare_targets: 0,
            records: job.request.want != Want::Ticks,
            is_whole: true,
        }
    }

    /// The goal's number among the targets.
    pub fn goal_target(&self) -> usize {
        self.sites.len()
    }

    /// Engines call this now and then, with the ticks that they have ruled out.
    #[inline]
    pub fn poll(&self, ticks: u64) -> Result<(), Limit> {
        if self.is_whole {
            self.budget.score.raise_bound(ticks);
        }
        self.budget.check()
    }

    /// Fails if a pose that takes so many ticks lies past the last tick.
    #[inline(always)]
    pub fn check_last_tick(&self, ticks: u64) -> Result<(), Limit> {
        if self.tick + ticks > LAST_TICK {
            self.poll(ticks)?;
            return Err(Limit::Ticks);
        }
        Ok(())
    }

    /// The moves to a pose if they are wanted, given the move that led to each pose.
    #[inline(always)]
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
}
