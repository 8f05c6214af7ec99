//! Estimates of the time that is left, which steer a search of safe intervals. None ever says too much.

use super::actions::{Stage, Stages};
use crate::items::PoseBound;
use crate::request::{Errands, Job, Request};
use crate::space::{Bearing, BestRates, PoseGraph, Space, centre};
use tickpath_model::grid::Rect;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Gait, ItemSet, NEVER, Pose};

pub(crate) trait Guide {
    /// A lower bound on the ticks from a pose to the end of a plan, or [`NEVER`]. The body is there so many `ticks`
    /// after the start, and the bound holds for any later arrival too.
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, ticks: u64) -> u64;

    /// Counts its caches against the memory limit. A guide whose size never changes has nothing to do.
    fn check_memory(&mut self) -> Result<(), Limit> {
        Ok(())
    }
}

/// For a search that goes everywhere.
pub(crate) struct Unguided;

impl Guide for Unguided {
    fn estimate(&mut self, _: Pose, _: Stage, _: &Stages<'_>, _: u64) -> u64 {
        0
    }
}

/// As the crow flies, by way of the farthest item that is left. It costs nothing to prepare.
pub(crate) struct ByGeometry<'a> {
    gait: &'a Gait,
    errands: &'a Errands,
    goal: Option<Bearing>,
    /// The way to each item, and the least ticks from there to the goal.
    items: Vec<Option<(Bearing, u64)>>,
}

impl<'a> ByGeometry<'a> {
    pub fn new(space: &'a Space, Request { goal, errands, .. }: &'a Request) -> Self {
        let gait = &space.gait;
        let goal = goal.centres(gait).map(|centres| space.bearing(centres));
        let by_way_of = |centres: Rect| Some((space.bearing(centres), goal.as_ref()?.ticks(centres)));
        let items = errands.items.iter().map(|item| by_way_of(item.poses.centres(gait)?)).collect();
        Self { gait, errands, goal, items }
    }

    #[inline]
    pub fn ticks(&self, pose: Pose, held: &ItemSet) -> u64 {
        let Some(goal) = &self.goal else { return NEVER };
        let here = Rect::from(centre(self.gait, pose));
        if self.items.is_empty() {
            return goal.ticks(here);
        }
        let left = self.errands.required - *held;
        let by_way_of = |item: usize| self.items[item].as_ref().map_or(NEVER, |(way, onward)| way.ticks(here) + onward);
        let dwells: u64 = left.iter().map(|item| self.errands.items[item].dwell).sum();
        dwells + left.iter().map(by_way_of).fold(goal.ticks(here), u64::max)
    }
}

impl Guide for ByGeometry<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, _: u64) -> u64 {
        self.ticks(pose, stages.held_in(stage))
    }
}

/// What is known of the plans that are still of interest.
pub(crate) struct Cutoffs {
    pub necessary: ItemSet,
    /// A plan is too late if it takes this many ticks to hold those items and go on to the goal with no clock.
    pub useless_tour: u64,
    pub deadlines: Vec<ItemDeadline>,
}

impl Cutoffs {
    pub fn none(necessary: ItemSet) -> Self {
        Self { necessary, useless_tour: NEVER, deadlines: Vec::new() }
    }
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
    graph: &'a PoseGraph,
    bound: PoseBound,
    cutoffs: Cutoffs,
    gait: &'a Gait,
    pace: BestRates,
}

impl<'a> ByDistances<'a> {
    pub fn new(job: Job<'a>, bound: PoseBound, cutoffs: Cutoffs) -> Result<Self, Limit> {
        let (gait, graph) = (&job.space.gait, job.space.open_board(job.budget)?.graph(job.budget)?);
        Ok(Self { graph, bound, cutoffs, gait, pace: BestRates::new(gait, job.space.terrain.least_cost) })
    }
}

impl Guide for ByDistances<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, ticks: u64) -> u64 {
        let held = stages.held_in(stage);
        let is_missed = |deadline: &ItemDeadline| {
            let way = self.pace.ticks(deadline.centres.gap(centre(self.gait, pose).into()));
            !held.contains(deadline.item) && ticks + way > deadline.arrive_by
        };
        if self.cutoffs.deadlines.iter().any(is_missed) {
            return NEVER;
        }
        let left = self.bound.estimate(self.graph.id(pose), held.resized());
        let is_too_late = ticks + left >= self.cutoffs.useless_tour && !self.cutoffs.necessary.is_subset(*held);
        if is_too_late { NEVER } else { left }
    }

    fn check_memory(&mut self) -> Result<(), Limit> {
        self.bound.check_memory()
    }
}
