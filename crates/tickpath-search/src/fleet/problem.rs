//! A fleet, prepared: each agent's roads, its task, and its fastest path alone.

use std::sync::Arc;

use super::path::{Path, PathAct, PathStep};
use super::reservations::ReservationTable;
use super::roads::{JunctionId, Roads};
use super::safe_intervals::SafeIntervals;
use super::task::{StageId, Task};
use super::tuning::FleetTuning;
use crate::budget::Budget;
use crate::request::to_plan::Writer;
use crate::states::graph::backward::NO_WAY;
use tickpath_model::level::Minimize;
use tickpath_model::plan::{Limit, Plan, Stop};
use tickpath_model::world::{Fleet, Pose, Rules, World};

/// The searches for classic fleets see only the roads and the distances, which have all of these rules in them.
const CLASSIC_TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::REQUIRED_ITEMS]);

/// The search for one body.
pub(crate) type Solver = fn(&World, &Budget<'_>) -> Result<Option<Plan>, Stop>;

/// What the agents with one body share.
pub(super) struct BodyKind<'a> {
    roads: Roads<'a>,
    intervals: Option<SafeIntervals<'a>>,
}

pub(super) struct PreparedAgent<'a> {
    pub number: usize,
    pub world: &'a World,
    pub roads: &'a Roads<'a>,
    pub intervals: Option<&'a SafeIntervals<'a>>,
    pub task: Task,
    /// Whether its task has every order of its items.
    is_exact: bool,
    pub start: JunctionId,
    pub first_stage: StageId,
    /// No path of its takes fewer ticks.
    pub least: u64,
    pub alone: Arc<Path>,
}

pub(super) struct Problem<'a> {
    pub agents: Vec<PreparedAgent<'a>>,
    pub tuning: &'a FleetTuning,
    pub gap: u64,
    pub minimize: Minimize,
    pub cell_count: usize,
    /// Whether it is path finding as the benchmarks know it: single cells that step, with no clock, items or gap.
    pub is_classic: bool,
    /// Whether a search of the tasks is a search of all plans.
    pub is_exact: bool,
}

pub(super) enum Preparation<'a> {
    Ready(Problem<'a>),
    /// This agent has no plan even alone.
    Stranded(usize),
}

impl<'a> BodyKind<'a> {
    pub fn all(fleet: &'a Fleet, budget: &Budget<'_>) -> Result<Vec<Self>, Limit> {
        let mut groups: Vec<(&World, Vec<Pose>)> = Vec::new();
        for world in fleet.agents.iter().map(|agent| &agent.world) {
            match groups.iter_mut().find(|(first, _)| Arc::ptr_eq(&first.body, &world.body)) {
                Some((_, starts)) => starts.push(world.start),
                None => groups.push((world, vec![world.start])),
            }
        }
        budget.map(groups.len(), true, |kind| {
            let roads = Roads::new(groups[kind].0, &groups[kind].1, budget)?;
            Ok(Self { intervals: SafeIntervals::new(&roads, budget)?, roads })
        })
    }
}

impl<'a> Problem<'a> {
    pub fn prepare(
        fleet: &'a Fleet,
        kinds: &'a [BodyKind<'a>],
        solver: Solver,
        tuning: &'a FleetTuning,
        budget: &Budget<'_>,
    ) -> Result<Preparation<'a>, Limit> {
        let count = fleet.agents.len();
        let is_long = kinds[0].roads.pose_count() * count > tuning.poses_worth_threads;
        let prepared = budget.map(count, is_long, |number| {
            let world = &fleet.agents[number].world;
            let kind = kinds
                .iter()
                .find(|kind| Arc::ptr_eq(&kind.roads.world.body, &world.body))
                .expect("each body has a kind");
            PreparedAgent::new(number, world, kind, tuning.entries_for_all_orders / count, solver, tuning, budget)
        })?;
        if let Some(number) = prepared.iter().position(Option::is_none) {
            return Ok(Preparation::Stranded(number));
        }
        let agents: Vec<PreparedAgent<'a>> = prepared.into_iter().flatten().collect();
        let world = agents[0].world;
        let is_one_trip =
            |agent: &PreparedAgent<'_>| CLASSIC_TAKES.contains(agent.world.rules()) && agent.task.stage_count() == 1;
        let is_plain = fleet.gap == 0 && agents.iter().all(is_one_trip);
        Ok(Preparation::Ready(Self {
            tuning,
            gap: fleet.gap,
            minimize: fleet.minimize,
            cell_count: world.width() * world.height(),
            is_classic: is_plain && kinds.len() == 1 && kinds[0].roads.is_classic(),
            is_exact: agents.iter().all(|agent| agent.is_exact),
            agents,
        }))
    }

    /// The fleet's ticks, from those of its agents.
    pub fn total(&self, ticks: impl Iterator<Item = u64>) -> u64 {
        self.minimize.total(ticks)
    }

    pub fn ticks_of(&self, paths: &[Arc<Path>]) -> u64 {
        self.total(paths.iter().map(|path| path.ticks))
    }

    /// The ticks that a path takes beyond the least that its agent could.
    pub fn delay_of(&self, path: &Path) -> u64 {
        path.ticks - self.agents[path.agent].least
    }

    pub fn reservations(&self, paths: &[Arc<Path>]) -> ReservationTable {
        let mut reservations = ReservationTable::new(self.cell_count, self.agents.len(), self.gap);
        paths.iter().for_each(|path| reservations.place(path.clone()));
        reservations
    }
}

impl<'a> PreparedAgent<'a> {
    fn new(
        number: usize,
        world: &'a World,
        BodyKind { roads, intervals }: &'a BodyKind<'a>,
        most_entries: usize,
        solver: Solver,
        tuning: &FleetTuning,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        budget.check_time()?;
        let needed = world.items.needed();
        // Its task has a table for each set of items, so each item doubles them.
        let room_for_items = (most_entries / roads.pose_count()).checked_ilog2().unwrap_or(0);
        let is_exact = needed.len() <= room_for_items.max(1) as usize;
        // Under a clock, or with too many items for that, the search for one body finds its plan alone.
        let mut own = None;
        if !is_exact || intervals.is_some() {
            own = plan_alone(world, solver, tuning, budget)?;
            if own.is_none() {
                return Ok(None);
            }
        }
        let taken = own.iter().flat_map(|(plan, _)| plan.start_and_steps()).flat_map(|step| step.collected());
        let order: Vec<usize> =
            taken.filter_map(|name| world.items.named(name)).filter(|&item| needed.contains(item)).collect();
        let task = Task::new(world, roads, (!is_exact).then_some(&order), budget)?;
        let start = roads.id_of(world.start).expect("the roads begin at the starts");
        let first_stage = task.after_taking(0, start);
        let Some(least) = task.ticks_left(first_stage, start) else { return Ok(None) };
        let alone = Path::standing(number, start, 0, roads);
        let intervals = intervals.as_ref();
        let mut agent = Self { number, world, roads, intervals, task, is_exact, start, first_stage, least, alone };
        // A table has no room for so long a time.
        if own.is_none() && least >= u64::from(NO_WAY - 1) {
            own = plan_alone(world, solver, tuning, budget)?;
        }
        agent.alone = own.as_ref().map_or_else(|| agent.downhill(), |(plan, _)| agent.path_of(plan));
        agent.least = own.map_or(least, |(_, bound)| bound);
        Ok(Some(agent))
    }

    pub fn path(&self, steps: Vec<PathStep>) -> Arc<Path> {
        Path::new(self.number, self.start, steps, self.roads)
    }

    /// Calls `visit` with each move and collect from a pose, as a step that begins at a tick. The clock is not asked.
    #[inline(always)]
    pub fn each_step(&self, pose: JunctionId, stage: StageId, begins: u64, mut visit: impl FnMut(PathStep)) {
        for id in self.roads.links_from(pose) {
            let link = self.roads.link(id);
            let stage = self.task.after_taking(stage, link.to);
            visit(PathStep { act: PathAct::Move(id), pose: link.to, stage, begins, ends: begins + link.ticks });
        }
        for errand in self.task.errands(stage, pose) {
            let stage = self.task.after_taking(errand.next, pose);
            visit(PathStep { act: PathAct::Collect(errand.item), pose, stage, begins, ends: begins + errand.dwell });
        }
    }

    /// The same with a wait of one tick, and with only what the clock allows.
    #[inline(always)]
    pub fn each_legal_step(&self, pose: JunctionId, stage: StageId, begins: u64, mut visit: impl FnMut(PathStep)) {
        let mut if_legal = |step: PathStep| {
            if self.intervals.is_none_or(|intervals| intervals.allow(self.roads, pose, step.act, begins, step.ends)) {
                visit(step);
            }
        };
        if_legal(PathStep { act: PathAct::Wait, pose, stage, begins, ends: begins + 1 });
        self.each_step(pose, stage, begins, if_legal);
    }

    /// Whether its plan may end here, the other agents aside.
    #[inline(always)]
    pub fn may_end(&self, pose: JunctionId, stage: StageId, tick: u64) -> bool {
        self.task.is_done(stage, pose)
            && self.intervals.is_none_or(|intervals| !self.world.goal.stays || intervals.is_open_for_good(pose, tick))
    }

    /// A step that stands for the start.
    pub fn standing(&self) -> PathStep {
        PathStep { act: PathAct::Wait, pose: self.start, stage: self.first_stage, begins: 0, ends: 0 }
    }

    /// A fastest path where there is no clock.
    fn downhill(&self) -> Arc<Path> {
        let mut steps = Vec::new();
        let mut last = self.standing();
        while !self.task.is_done(last.stage, last.pose) {
            let left = |step: PathStep| self.task.ticks_left(step.stage, step.pose).map(|left| step.ends + left);
            let mut next = last;
            self.each_step(last.pose, last.stage, last.ends, |step| {
                next = if left(step) == left(last) { step } else { next }
            });
            last = next;
            steps.push(last);
        }
        self.path(steps)
    }

    fn path_of(&self, plan: &Plan) -> Arc<Path> {
        let mut steps = Vec::new();
        let mut last = self.standing();
        for own in plan.steps() {
            let is_it = |step: PathStep| match step.act {
                PathAct::Move(link) => *self.roads.stride(self.roads.link(link)).motion.name == *own.action(),
                PathAct::Collect(item) => own.item() == Some(&self.world.items.all[item as usize].name),
                PathAct::Wait => false,
            };
            let is_there =
                |pose: Pose| pose.at == own.at() && *self.world.body.facings[pose.facing].name == *own.facing();
            // Anything else is a wait, or a collect that no task needs.
            let mut next = PathStep { act: PathAct::Wait, ends: own.tick(), ..last };
            self.each_legal_step(last.pose, last.stage, last.ends, |step| {
                if step.ends == own.tick() && is_it(step) && is_there(self.roads.pose(step.pose)) {
                    next = step;
                }
            });
            last = next;
            steps.push(last);
        }
        self.path(steps)
    }

    pub fn plan(&self, path: &Path) -> Plan {
        let mut writer = Writer::new(self.world);
        for step in &path.steps {
            writer.wait_until(step.begins);
            match step.act {
                PathAct::Move(link) => writer.add_move(
                    &self.roads.stride(self.roads.link(link)).motion.name,
                    self.roads.pose(step.pose),
                    step.ends,
                ),
                PathAct::Collect(item) => writer.collect(item as usize, step.ends),
                PathAct::Wait => {}
            }
        }
        writer.finish()
    }
}

/// A plan for an agent alone, and a lower bound. A long tour is not proved fastest, since the fleet needs the time.
fn plan_alone(
    world: &World,
    solver: Solver,
    tuning: &FleetTuning,
    budget: &Budget<'_>,
) -> Result<Option<(Plan, u64)>, Limit> {
    let proved = |plan: Option<Plan>| plan.map(|plan| (plan.ticks(), plan)).map(|(ticks, plan)| (plan, ticks));
    let exact = budget.exact();
    if world.items.needed().len() > tuning.most_items_to_prove {
        match solver(world, &exact.aside_for(tuning.checks_alone)) {
            Ok(plan) => return Ok(proved(plan)),
            Err(Stop { best: Some(plan), lower_bound, .. }) => return Ok(Some((*plan, lower_bound))),
            Err(_) => budget.check()?,
        }
    }
    solver(world, &exact).map(proved).map_err(|stop| stop.limit)
}
