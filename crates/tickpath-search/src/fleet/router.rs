//! The fastest path for one agent through the others' reservations, by the search that it would use alone.

use std::sync::Arc;

use fastrand::Rng;

use super::agent::PreparedAgent;
use super::among_others::AmongOthers;
use super::path::Path;
use super::reservations::{Outlook, ReservationTable};
use super::roads::{Clocks, Roads};
use super::step::StageId;
use super::task::fitting;
use super::tuning::FleetTuning;
use crate::budget::{Budget, Limit};
use crate::request::{Job, Request, Route};
use crate::timed::{Guide, IntervalSearch, Pass, Stage, Stages, Tick};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{NEVER, Pose};

pub(super) struct Router<'a> {
    clocks: Clocks<'a>,
    pub random: Rng,
    /// The states that it has taken, over all its searches.
    pub work: u64,
    /// Whether the last search got to a pose in which the agent could have stayed for good.
    pub has_found_refuge: bool,
    tuning: &'a FleetTuning,
    budget: &'a Budget<'a>,
}

/// An agent's estimate, for a search that numbers the stages in its own way.
struct ByTask<'a> {
    agent: &'a PreparedAgent<'a>,
    own_stages: Vec<StageId>,
}

impl Guide for ByTask<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, _: u64) -> u64 {
        let PreparedAgent { task, roads, .. } = self.agent;
        for new in self.own_stages.len()..stages.count() {
            self.own_stages.push(task.stage_of(stages.held_in(Stage(new as u32))));
        }
        task.ticks_left(self.own_stages[stage.0 as usize], roads.graph.id(pose)).unwrap_or(NEVER)
    }
}

impl<'a> Router<'a> {
    pub fn new(seed: u64, tuning: &'a FleetTuning, budget: &'a Budget<'a>) -> Self {
        let (clocks, random) = (Clocks::new(tuning, budget), Rng::with_seed(seed));
        Self { clocks, random, work: 0, has_found_refuge: false, tuning, budget }
    }

    /// The fastest path, if that comes easily, or else one that is found in more and more haste.
    pub fn route_soon(
        &mut self,
        agent: &PreparedAgent<'a>,
        reservations: &ReservationTable,
    ) -> Result<Option<Arc<Path>>, Limit> {
        let tuning = self.tuning;
        let easy_states = tuning.least_states + tuning.easy_states_per_step * agent.alone.steps.len() as u64;
        // A state costs about as much as the body is wide.
        let easy_states = easy_states / agent.roads.most_cells().isqrt() as u64;
        for (haste, patience) in tuning.hastes {
            let (states, work_before) = (easy_states.saturating_mul(patience), self.work);
            let path = self.search(agent, reservations, Pass { states, haste, ..Pass::ASIDE })?;
            if path.is_some() || self.work - work_before < states {
                return Ok(path);
            }
        }
        Ok(None)
    }

    /// A path that does not end too late. With no haste, it is the fastest.
    pub fn route(
        &mut self,
        agent: &PreparedAgent<'a>,
        reservations: &ReservationTable,
        latest_end: u64,
        haste: u64,
    ) -> Result<Option<Arc<Path>>, Limit> {
        self.search(agent, reservations, Pass { ceiling: latest_end + 1, haste, ..Pass::ASIDE })
    }

    /// The agent has no path in the table, and no two there collide. It proves nothing, since it may give up.
    fn search(
        &mut self,
        agent: &PreparedAgent<'a>,
        reservations: &ReservationTable,
        pass: Pass,
    ) -> Result<Option<Arc<Path>>, Limit> {
        let (roads, tuning) = (agent.roads, self.tuning);
        let with_a_clock =
            tuning.least_states + tuning.states_per_pose * (roads.graph.len() * agent.task.stage_count()) as u64;
        let states = if roads.clock.is_empty() { pass.states } else { pass.states.min(with_a_clock) };
        let pass = Pass { states, earliest_end: self.earliest_end(agent, reservations), ..pass };
        let guide = &mut ByTask { agent, own_stages: Vec::new() };
        let route = self.find(agent.job(self.budget), roads, reservations, guide, pass)?;
        Ok(route.map(|route| agent.path_of(&route, self.budget)))
    }

    /// The same for any question and estimate.
    pub fn find(
        &mut self,
        job: Job<'_>,
        roads: &Roads<'a>,
        reservations: &ReservationTable,
        guide: &mut dyn Guide,
        pass: Pass,
    ) -> Result<Option<Route>, Limit> {
        let Request { start, tick, goal, stays, .. } = job.request;
        (self.work, self.has_found_refuge) = (self.work + self.tuning.work_of_a_start, false);
        let at_the_start = reservations.outlook(roads.covered(roads.graph.id(*start)), *tick, *tick);
        let ceiling = pass.ceiling.min((LAST_TICK + 1).saturating_sub(*tick));
        if matches!(at_the_start, Outlook::Closed(_)) || pass.earliest_end >= ceiling {
            return Ok(None);
        }
        let pass = Pass { ceiling, seed: Some(self.random.u64(..)), ..pass };
        let schedule = &mut AmongOthers::new(self.clocks.of(roads)?, roads, reservations);
        let mut search = IntervalSearch::new(job, schedule, guide, pass)?;
        let mut route = None;
        while let Some((node, stay)) = search.next_stay()? {
            self.has_found_refuge |= stay.until >= Tick::NEVER;
            // Gates and guards do not matter to an agent that has ended, but the others do.
            let is_left_alone = || reservations.free_from(roads.covered(roads.graph.id(stay.pose))) <= stay.tick.0;
            let can_park = || if *stays { stay.until >= Tick::NEVER } else { is_left_alone() };
            if goal.contains(stay.pose) && search.actions.stages.is_done(stay.stage) && can_park() {
                route = Some(search.route(node)?.1);
                break;
            }
            search.expand(node, &stay)?;
        }
        self.work += search.states;
        Ok(route)
    }

    /// No path ends before the others have left some goal for good.
    fn earliest_end(&self, agent: &PreparedAgent<'_>, reservations: &ReservationTable) -> u64 {
        let goal = &agent.request.goal;
        let free_from = fitting(goal, agent.roads).map(|pose| reservations.free_from(agent.roads.covered(pose)));
        let by_goals = if goal.len() <= self.tuning.most_goals_to_ask { free_from.min() } else { None };
        let by_parking = || reservations.free_from(agent.task.parking.iter().copied());
        by_goals.unwrap_or_else(by_parking).max(agent.least)
    }
}
