//! One agent, prepared: its question, its task, and its fastest path alone.

use std::sync::Arc;

use super::path::{Path, PathAct, PathStep};
use super::roads::Roads;
use super::step::StageId;
use super::task::Task;
use super::tuning::FleetTuning;
use crate::budget::{Budget, Limit};
use crate::request::{Act, Found, Job, Request, Route};
use crate::space::PoseId;
use crate::timed::{ClockSchedule, Schedule, Tick, in_order};
use tickpath_model::world::Way;

/// How much of the map an agent's estimate may measure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measuring {
    Nothing,
    OneOrder,
    EveryOrder,
}

#[derive(Clone)]
pub(super) struct PreparedAgent<'a> {
    pub number: usize,
    pub roads: &'a Roads<'a>,
    /// Its question alone, with the items in the order of its task if that has one.
    pub request: Arc<Request>,
    pub task: Arc<Task<'a>>,
    pub start: PoseId,
    pub first_stage: StageId,
    /// No path of its takes fewer ticks.
    pub least: u64,
    pub alone: Arc<Path>,
}

impl<'a> PreparedAgent<'a> {
    /// There is none if it has no plan even alone.
    pub fn new(
        number: usize,
        roads: &'a Roads<'a>,
        mut request: Request,
        measuring: Measuring,
        tuning: &FleetTuning,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        budget.check_time()?;
        let job = Job { space: roads.space, request: &request, budget };
        let start = roads.graph.id(request.start);
        let of = |task: Task<'a>, request: Request, least: u64| {
            let (first_stage, alone) = (task.after_taking(0, start), Path::standing(number, start, 0, roads));
            Self { number, roads, request: request.into(), task: task.into(), start, first_stage, least, alone }
        };
        if measuring == Measuring::EveryOrder {
            let task = Task::new(roads, &request, None, budget)?.measured(start, budget)?;
            let Some(least) = task.ticks_left(task.after_taking(0, start), start) else { return Ok(None) };
            let agent = of(task, request.clone(), least);
            if let Some(alone) = agent.downhill() {
                return Ok(Some(Self { alone, ..agent }));
            }
            let with =
                |(found, least): (Found, u64)| Self { alone: agent.path_of(&found.route, budget), least, ..agent };
            return Ok(plan_alone(job, roads, tuning)?.map(with));
        }
        let Some((found, least)) = plan_alone(job, roads, tuning)? else { return Ok(None) };
        let order = found.route.items(job);
        request.errands = in_order(&request.errands, &order, false);
        let task = Task::new(roads, &request, Some(&order), budget)?;
        let agent =
            of(if measuring == Measuring::OneOrder { task.measured(start, budget)? } else { task }, request, least);
        Ok(Some(Self { alone: agent.path_of(&found.route, budget), ..agent }))
    }

    pub fn job<'b>(&'b self, budget: &'b Budget<'b>) -> Job<'b> {
        Job { space: self.roads.space, request: &self.request, budget }
    }

    pub fn path(&self, steps: Vec<PathStep>) -> Arc<Path> {
        Path::new(self.number, self.start, steps, self.roads)
    }

    /// Calls `visit` with each move and collect from a pose, as a step that begins at a tick. The clock is not asked.
    #[inline(always)]
    pub fn each_step(&self, pose: PoseId, stage: StageId, begins: u64, mut visit: impl FnMut(PathStep)) {
        self.roads.each_move(pose, |motion, to, ticks| {
            let stage = self.task.after_taking(stage, to);
            visit(PathStep { act: PathAct::Move(motion), pose: to, stage, begins, ends: begins + ticks });
        });
        for (own, next) in self.task.errands(stage, pose) {
            let stage = self.task.after_taking(next, pose);
            visit(PathStep { act: PathAct::Collect(own.item as u16), pose, stage, begins, ends: begins + own.dwell });
        }
    }

    /// The same after a step, with a wait of so many ticks if that is any, and with only what the clock and the ramps allow.
    /// `halted` is the way of the run that the agent has just ended.
    #[inline(always)]
    pub fn each_legal_step(
        &self,
        last: PathStep,
        halted: Option<Way>,
        wait: u64,
        schedule: &mut ClockSchedule<'_>,
        mut visit: impl FnMut(PathStep),
    ) {
        let mut if_legal = |step: PathStep| {
            let goes_on = || matches!(step.act, PathAct::Move(own) if self.roads.stride(own).motion.way == halted);
            if !(halted.is_some() && goes_on()) && self.roads.allow(schedule, last.pose, step) {
                visit(step);
            }
        };
        if wait > 0 && !self.roads.space.gait.is_rolling(self.roads.graph.facing(last.pose)) {
            if_legal(PathStep { act: PathAct::Wait, begins: last.ends, ends: last.ends + wait, ..last });
        }
        self.each_step(last.pose, last.stage, last.ends, if_legal);
    }

    /// Whether its plan may end after a step, the other agents aside.
    #[inline(always)]
    pub fn may_end(&self, PathStep { pose, stage, ends, .. }: PathStep, schedule: &mut ClockSchedule<'_>) -> bool {
        self.task.is_done(stage, pose)
            && (!self.request.stays || schedule.safe_until(self.roads.graph.pose(pose), Tick(ends)) >= Tick::NEVER)
    }

    /// A step that stands for the start.
    pub fn standing(&self) -> PathStep {
        PathStep::standing(self.start, self.first_stage, 0)
    }

    /// A fastest path, by the fields alone. There is none if there is a clock, or where they are only bounds.
    fn downhill(&self) -> Option<Arc<Path>> {
        let mut steps = Vec::new();
        let mut last = self.standing();
        while self.roads.clock.is_empty() && !self.task.is_done(last.stage, last.pose) {
            let total = |step: PathStep| self.task.ticks_left(step.stage, step.pose).map(|left| step.ends + left);
            let mut next = None;
            self.each_step(last.pose, last.stage, last.ends, |step| {
                next = Some(step).filter(|&step| total(step) == total(last)).or(next)
            });
            last = next?;
            steps.push(last);
        }
        self.roads.clock.is_empty().then(|| self.path(steps))
    }

    pub fn path_of(&self, route: &Route, budget: &Budget<'_>) -> Arc<Path> {
        let mut stage = self.first_stage;
        let steps = route.timed(self.job(budget)).map(|step| {
            let pose = self.roads.graph.id(step.pose);
            let act = match step.act {
                Act::Collect(item) => {
                    let taken = self.task.errands(stage, pose).find(|(own, _)| own.item == usize::from(item));
                    stage = taken.map_or(stage, |(_, next)| next);
                    PathAct::Collect(item)
                }
                Act::Move(motion) => PathAct::Move(motion),
                _ => unreachable!("a fleet's floor does not move"),
            };
            stage = self.task.after_taking(stage, pose);
            PathStep { act, pose, stage, begins: step.begins, ends: step.ends }
        });
        self.path(steps.collect())
    }
}

/// A plan for an agent alone, and a lower bound. A long tour is not proved fastest, since the fleet needs the time.
fn plan_alone(job: Job<'_>, roads: &Roads<'_>, tuning: &FleetTuning) -> Result<Option<(Found, u64)>, Limit> {
    let proved = |found: Option<Found>| found.map(|found| (found.ticks, found)).map(|(ticks, found)| (found, ticks));
    let exact = &job.budget.exact();
    let most_items =
        if roads.space.gait.has_ramps { tuning.most_items_to_prove_with_ramps } else { tuning.most_items_to_prove };
    if job.request.errands.required.len() > most_items {
        let (budget, mut best) = (&exact.aside_for(tuning.checks_alone), None);
        match ((tuning.solve_alone)(Job { budget, ..job }, roads.clock, &mut best), best) {
            (Ok(found), _) => return Ok(proved(found)),
            (Err(_), Some(best)) => return Ok(Some((best, budget.score.bound()))),
            (Err(_), None) => job.budget.check()?,
        }
    }
    (tuning.solve_alone)(Job { budget: exact, ..job }, roads.clock, &mut None).map(proved)
}
