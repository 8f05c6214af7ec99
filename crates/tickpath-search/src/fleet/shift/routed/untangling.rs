//! When all robots stand still and work is left, the searches of a whole fleet find a way for one job, or show a jam.

use std::sync::Arc;

use super::Dispatch;
use super::robot::{Slot, Visit};
use crate::budget::Limit;
use crate::fleet::first_plan::by_priority::ByPriority;
use crate::fleet::first_plan::{FirstPlan, first_plan};
use crate::fleet::path::{Path, PathStep};
use crate::fleet::problem::{Preparation, Problem};
use crate::fleet::roads::{BodyKind, Roads};
use tickpath_model::plan::Ending;
use tickpath_model::world::{Agent, Fleet, Goal, Item, ItemSet, Items, World};

/// A robot, and what it would do. It has been given those visits, or else they are of a job that waits.
struct Attempt {
    robot: usize,
    visits: Vec<Visit>,
    is_given: bool,
}

impl Dispatch<'_> {
    /// It gives the jam, if no job can move on.
    pub(super) fn untangle_if_stuck(&mut self) -> Result<Option<Ending>, Limit> {
        let floor = &*self.floor;
        let has_work = !floor.waiting.is_empty() || floor.robots.iter().any(|robot| !robot.visits.is_empty());
        if floor.is_jammed || !has_work || !floor.is_still() {
            return Ok(None);
        }
        // With every robot still, what has been put off is worth another try.
        if floor.waiting.iter().take(self.tuning.most_jobs_scanned).any(|job| job.not_before > floor.now) {
            self.floor.waiting.iter_mut().take(self.tuning.most_jobs_scanned).for_each(|job| job.not_before = 0);
            self.decide()?;
            if !self.floor.is_still() {
                return Ok(None);
            }
        }
        let attempts = self.attempts()?;
        for attempt in &attempts {
            if self.untangle(attempt)? {
                return Ok(None);
            }
        }
        self.floor.is_jammed = true;
        self.jam(attempts.first()).map(Some)
    }

    /// Those of the robots that carry a load, and then of the nearest few for each of the oldest jobs.
    fn attempts(&mut self) -> Result<Vec<Attempt>, Limit> {
        let loaded = self.floor.robots.iter().filter(|robot| !robot.visits.is_empty());
        let mut attempts: Vec<Attempt> = loaded
            .map(|robot| Attempt { robot: robot.number, visits: robot.visits.clone().into(), is_given: true })
            .collect();
        let free = self.free_robots();
        let mut tried = Vec::new();
        for (ticket, _) in self.candidates() {
            // Jobs between the same places fare alike.
            let places = Vec::from_iter(ticket.job.calls.iter().map(|call| (call.spot.clone(), ticket.job.load)));
            if tried.contains(&places) {
                continue;
            }
            tried.push(places);
            let mut arrivals = self.arrivals_at(&ticket.job, &free)?;
            arrivals.sort_unstable();
            let attempt = |(_, robot)| Attempt { robot, visits: Visit::all_of(&ticket), is_given: false };
            attempts.extend(arrivals.into_iter().take(self.tuning.fleets.most_joint_agents).map(attempt));
        }
        Ok(attempts)
    }

    fn untangle(&mut self, attempt: &Attempt) -> Result<bool, Limit> {
        let floor = &*self.floor;
        let clock = &floor.fleet.agents[0].world.clock;
        let begins =
            floor.first_untold_tick().max(floor.now + floor.fleet.gap + 1).next_multiple_of(clock.door_period());
        let Some(fleet) = self.as_a_fleet(attempt, begins) else { return Ok(false) };
        let paths = match self.first_plan_of(&fleet) {
            Ok(paths) => paths,
            // It has only used up its own share.
            Err(_) => self.budget.check().map(|()| None)?,
        };
        let Some(paths) = paths else { return Ok(false) };
        let moving = || paths.iter().filter(|path| !path.steps.is_empty());
        moving().for_each(|path| drop(self.floor.table.lift(path.agent)));
        for path in moving() {
            let slot = |step: &PathStep| Slot::new(step.act, step.pose, begins + step.begins, begins + step.ends);
            let slots = self.floor.robots[path.agent].slots.iter().copied().chain(path.steps.iter().map(slot));
            self.commit(path.agent, slots.collect(), false);
        }
        if !attempt.is_given {
            self.floor.entrust(attempt.robot, attempt.visits.clone());
        }
        Ok(true)
    }

    /// The fleet whose tick 0 is that tick. One agent has the visits for its items, and all may end wherever they can stay.
    fn as_a_fleet(&self, Attempt { robot, visits, .. }: &Attempt, begins: u64) -> Option<Fleet> {
        let agents = &self.floor.fleet.agents;
        let (world, clock) = (&agents[*robot].world, agents[0].world.clock.advanced(begins));
        let item = |(place, visit): (usize, &Visit)| {
            Some(Item { after: ItemSet::first(place), ..visit.call().item(&world.body, &world.scale)? })
        };
        let all = visits.iter().enumerate().map(item).collect::<Option<_>>()?;
        let items = Arc::new(Items { all, ..Items::clone(&world.items) });
        let agent = |(number, Agent { name, world }): (usize, &Agent)| {
            let own = &self.floor.robots[number];
            let world = World {
                start: self.kinds[own.kind].graph.pose(own.pose_after(own.slots.len())),
                clock: clock.clone(),
                goal: Goal { stays: true, ..Goal::default() },
                items: if number == *robot { &items } else { &world.items }.clone(),
                ..world.clone()
            };
            Agent { name: name.clone(), world }
        };
        Some(Fleet { agents: agents.iter().enumerate().map(agent).collect(), ..self.floor.fleet.clone() })
    }

    fn first_plan_of(&self, fleet: &Fleet) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        let (budget, tuning) = (&self.budget.aside_for(self.tuning.checks_to_untangle), self.tuning.fleets);
        let bodies: Vec<BodyKind> =
            BodyKind::all(fleet).into_iter().map(|body| body.closing(&self.floor.closed)).collect();
        let kinds = Roads::of_all(&bodies, tuning.most_poses, budget)?;
        let Preparation::Ready(problem) = &Problem::prepare(fleet, &kinds, true, tuning, budget)? else {
            return Ok(None);
        };
        let whole = || problem.is_exact().then_some(problem);
        Ok(match first_plan(&mut ByPriority::new(problem, budget), problem, whole, budget)? {
            FirstPlan::Paths(paths) => Some(paths),
            FirstPlan::Jammed(_) => None,
        })
    }

    /// Names the robots that stand in the way of the first attempt.
    fn jam(&mut self, attempt: Option<&Attempt>) -> Result<Ending, Limit> {
        let oldest = || Visit::all_of(&self.floor.waiting[0].ticket);
        let visits = attempt.map_or_else(oldest, |attempt| attempt.visits.clone());
        let mut robots = Vec::from_iter(attempt.map(|attempt| attempt.robot));
        let mut at = visits[0].call().spot.at.first().unwrap_or_default();
        if let Some(&Attempt { robot, .. }) = attempt {
            self.floor.table.lift(robot);
            if let Some(cut) = self.cut(robot, 0, usize::MAX)?
                && let Some(tour) = self.tour(&cut, &visits)?
                && let Some(passage) = self.passage(&cut, &tour.stops)?
            {
                at = passage.blockers.first().map_or(at, |&(_, cell)| cell);
                robots.extend(passage.blockers.iter().map(|&(other, _)| other));
            }
            self.put_back(robot);
        }
        let robots = robots.into_iter().map(|robot| self.floor.fleet.agents[robot].name.clone()).collect();
        Ok(Ending::Jammed { job: visits[0].ticket.job.name.clone(), robots, at })
    }
}
