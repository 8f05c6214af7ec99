//! Estimates of the time that is left, which steer a search of safe intervals. None ever says too much.

use crate::items::pose_bound::PoseBound;
use crate::request::errands::Errands;
use crate::request::question::Job;
use crate::space::estimate::{BestRates, centre};
use tickpath_model::grid::Rect;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Gait, ItemSet, NEVER, Pose};

pub(crate) trait Guide {
    /// A lower bound on the ticks from a pose to the end of a plan, or [`NEVER`]. The body is there so many `ticks`
    /// after the start, and the bound holds for any later arrival too.
    fn estimate(&mut self, pose: Pose, held: &ItemSet, ticks: u64) -> u64;

    /// Counts its caches against the memory limit. A guide whose size never changes has nothing to do.
    fn check_memory(&mut self) -> Result<(), Limit> {
        Ok(())
    }
}

/// For a search that goes everywhere.
pub(crate) struct Unguided;

impl Guide for Unguided {
    fn estimate(&mut self, _: Pose, _: &ItemSet, _: u64) -> u64 {
        0
    }
}

/// As the crow flies, by way of the farthest item that is left. It costs nothing to prepare.
pub(crate) struct ByGeometry<'a> {
    gait: &'a Gait,
    pace: BestRates,
    errands: &'a Errands,
    /// The boxes around the body's centre at the goal and at each item.
    goal: Option<Rect>,
    items: Vec<Option<Rect>>,
}

impl<'a> ByGeometry<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let gait = &job.space.gait;
        let errands = &job.request.errands;
        Self {
            gait,
            pace: BestRates::new(gait, job.space.terrain.least_cost),
            errands,
            goal: job.request.goal.centres(gait),
            items: errands.items.iter().map(|item| item.poses.centres(gait)).collect(),
        }
    }
}

impl Guide for ByGeometry<'_> {
    fn estimate(&mut self, pose: Pose, held: &ItemSet, _: u64) -> u64 {
        let Some(goal) = self.goal else { return NEVER };
        let here = Rect::from(centre(self.gait, pose));
        let by_way_of = |item: Rect| self.pace.ticks(item.gap(here)) + self.pace.ticks(item.gap(goal));
        let left = self.errands.required - *held;
        let detours = left.iter().map(|item| self.items[item].map_or(NEVER, by_way_of));
        let dwells: u64 = left.iter().map(|item| self.errands.items[item].dwell).sum();
        dwells + detours.fold(self.pace.ticks(goal.gap(here)), u64::max)
    }
}

/// What is known of the plans that are still of interest.
pub(crate) struct Cutoffs {
    pub necessary: ItemSet,
    /// A plan is too late if it takes this many ticks to hold those items and go on to the goal with no clock.
    pub useless_tour: u64,
    pub deadlines: Vec<ItemDeadline>,
}

/// An item that is shut in for good at some tick.
pub(crate) struct ItemDeadline {
    pub item: usize,
    /// The box around the body's centre there.
    pub centres: Rect,
    /// In ticks since the start.
    pub arrive_by: u64,
}

/// The tour's bound on the world without its clock, and nothing for states that the clock makes hopeless.
pub(crate) struct ByDistances<'a> {
    bound: PoseBound<'a>,
    cutoffs: Cutoffs,
    gait: &'a Gait,
    pace: BestRates,
}

impl<'a> ByDistances<'a> {
    pub fn new(job: Job<'a>, bound: PoseBound<'a>, cutoffs: Cutoffs) -> Self {
        let gait = &job.space.gait;
        Self { bound, cutoffs, gait, pace: BestRates::new(gait, job.space.terrain.least_cost) }
    }
}

impl Guide for ByDistances<'_> {
    fn estimate(&mut self, pose: Pose, held: &ItemSet, ticks: u64) -> u64 {
        let is_missed = |deadline: &ItemDeadline| {
            let way = self.pace.ticks(deadline.centres.gap(centre(self.gait, pose).into()));
            !held.contains(deadline.item) && ticks + way > deadline.arrive_by
        };
        if self.cutoffs.deadlines.iter().any(is_missed) {
            return NEVER;
        }
        let left = self.bound.estimate(pose, held.resized());
        let is_too_late = ticks + left >= self.cutoffs.useless_tour && !self.cutoffs.necessary.is_subset(*held);
        if is_too_late { NEVER } else { left }
    }

    fn check_memory(&mut self) -> Result<(), Limit> {
        self.bound.check_memory()
    }
}
