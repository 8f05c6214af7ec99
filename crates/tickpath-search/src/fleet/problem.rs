//! A fleet, prepared: its agents, and what kind of problem they make together.

use std::sync::Arc;

use super::agent::{Measuring, PreparedAgent};
use super::path::Path;
use super::reservations::ReservationTable;
use super::roads::{Clocks, Roads};
use super::task::{MOST_ITEMS_IN_ANY_ORDER, Task};
use super::tuning::FleetTuning;
use crate::budget::{Budget, Limit};
use crate::engine::Engine;
use crate::request::{Job, Request, Want};
use crate::timed::Schedule;
use tickpath_model::level::Minimize;
use tickpath_model::world::{Fleet, Rules, World};

/// The searches for single cells that step see only the graph and the clock, which have all of these rules in them.
const STEPPING_TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::CLOCK]);

#[derive(Clone)]
pub(super) struct Problem<'a> {
    pub agents: Vec<PreparedAgent<'a>>,
    pub tuning: &'a FleetTuning,
    pub gap: u64,
    pub minimize: Minimize,
    pub cell_count: usize,
    /// Whether the agents are single cells that step, with no items or gap, from plain floor to cells that never close.
    pub is_stepping: bool,
    /// Whether it is path finding as the benchmarks know it: there is no clock or slow floor either.
    pub is_classic: bool,
    /// Whether every estimate is exact. If not, they are from geometry.
    pub is_measured: bool,
}

pub(super) enum Preparation<'a> {
    Ready(Problem<'a>),
    /// This agent has no plan even alone.
    Stranded(usize),
}

/// The poses that the fields of one order for each agent would have between them.
pub(super) fn field_entries(fleet: &Fleet, kinds: &[Roads<'_>]) -> usize {
    let entries =
        fleet.agents().map(|(_, world)| roads_of(world, kinds).graph.len() * (1 + world.items.needed().len()));
    entries.fold(0, usize::saturating_add)
}

fn roads_of<'a, 'b>(world: &World, kinds: &'a [Roads<'b>]) -> &'a Roads<'b> {
    kinds.iter().find(|roads| Arc::ptr_eq(&roads.world.body, &world.body)).expect("each body has a kind")
}

impl<'a> Problem<'a> {
    pub fn prepare(
        fleet: &Fleet,
        kinds: &'a [Roads<'a>],
        is_measured: bool,
        tuning: &'a FleetTuning,
        budget: &Budget<'_>,
    ) -> Result<Preparation<'a>, Limit> {
        let count = fleet.agents.len();
        let prepared = budget.map(count, kinds[0].graph.len() * count > tuning.poses_worth_threads, |number| {
            let world = &fleet.agents[number].world;
            let roads = roads_of(world, kinds);
            let request = Request::new(world, roads.space, Want::Plan, budget)?;
            // Every order takes a field for each set of items, so each item doubles them.
            let room_for_items =
                (tuning.entries_for_all_orders / count / roads.graph.len()).checked_ilog2().unwrap_or(0);
            let has_many_items = || request.errands.required.len() > tuning.few_items.max(room_for_items as usize);
            let measuring = match is_measured {
                false => Measuring::Nothing,
                true if Engine::OneOrder.is_chosen(has_many_items) => Measuring::OneOrder,
                true => Measuring::EveryOrder,
            };
            PreparedAgent::new(number, roads, request, measuring, tuning, budget)
        })?;
        if let Some(number) = prepared.iter().position(Option::is_none) {
            return Ok(Preparation::Stranded(number));
        }
        let agents: Vec<PreparedAgent<'a>> = prepared.into_iter().flatten().collect();
        let (roads, terrain) = (&kinds[0], &kinds[0].space.terrain);
        let mut is_stepping = fleet.gap == 0 && kinds.len() == 1 && roads.only_steps();
        if is_stepping {
            let mut clocks = Clocks::new(tuning, budget);
            let schedule = clocks.of(roads)?;
            is_stepping = agents.iter().all(|PreparedAgent { request, .. }| {
                let goal = || request.goal.poses().filter(|&pose| roads.board.fits(pose));
                let has_a_calm_goal = !roads.clock.has_hazards() || goal().all(|pose| schedule.is_calm(pose));
                STEPPING_TAKES.contains(request.rules) && terrain.cost(request.start.at) == 1 && has_a_calm_goal
            });
        }
        Ok(Preparation::Ready(Self {
            tuning,
            gap: fleet.gap,
            minimize: fleet.minimize,
            cell_count: roads.cell_count(),
            is_stepping,
            is_classic: is_stepping && roads.clock.is_empty() && terrain.even_cost().is_some(),
            is_measured,
            agents,
        }))
    }

    /// Whether a search of the tasks is a search of all plans.
    pub fn is_exact(&self) -> bool {
        self.is_measured && self.agents.iter().all(|agent| agent.task.has_every_order())
    }

    /// The work for a first try at routing every agent, which is given up if it does not come easily.
    pub fn work_of_a_glance(&self) -> u64 {
        let steps: usize = self.agents.iter().map(|agent| agent.alone.steps.len()).sum();
        self.tuning.first_turn + self.tuning.glanced_states_per_step * steps as u64
    }

    /// Whether nearly every move is in another's way, so that there are too many conflicts to take one at a time.
    pub fn is_cramped(&self) -> bool {
        self.agents[0].roads.space.terrain.floor().count()
            <= self.tuning.cells_per_cramped_agent * self.agents.len() as u64
    }

    /// Whether there are few enough ways to place the agents.
    pub fn suits_a_joint_search(&self) -> bool {
        let floor = self.agents[0].roads.space.terrain.floor().count();
        let ways_to_add = (0..self.agents.len() as u64).map(|placed| floor.saturating_sub(placed));
        let has_few_placings = ways_to_add.fold(1, u64::saturating_mul) <= self.tuning.most_joint_placings;
        self.is_exact() && (self.agents.len() <= self.tuning.most_joint_agents || has_few_placings)
    }

    /// The same fleet with every order of the items left open, for the proofs, unless that would take too much.
    pub fn with_every_order(&self, fleet: &Fleet, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        let mut whole = self.clone();
        let mut entries = 0;
        for agent in whole.agents.iter_mut().filter(|agent| !agent.task.has_every_order()) {
            let request = Request::new(&fleet.agents[agent.number].world, agent.roads.space, Want::Plan, budget)?;
            entries += agent.task.stage_count() * agent.roads.graph.len();
            if request.errands.required.len() > MOST_ITEMS_IN_ANY_ORDER || entries > self.tuning.entries_for_all_orders
            {
                return Ok(None);
            }
            let job = Job { space: agent.roads.space, request: &request, budget };
            let Some(bound) = (self.tuning.bound_alone)(job)? else { return Ok(None) };
            agent.task = Task::new(agent.roads, &request, None, budget)?.bounded_by(bound).into();
            Engine::OneOrder.note_run();
            agent.first_stage = agent.task.after_taking(0, agent.start);
            agent.request = request.into();
        }
        Ok(Some(whole).filter(Self::is_exact))
    }

    /// The fleet's ticks, from those of its agents.
    pub fn total(&self, ticks: impl Iterator<Item = u64>) -> u64 {
        self.minimize.total(ticks)
    }

    pub fn ticks_of(&self, paths: &[Arc<Path>]) -> u64 {
        self.total(paths.iter().map(|path| path.ticks))
    }

    /// About the mean.
    pub fn ticks_per_move(&self) -> u64 {
        let paths = || self.agents.iter().map(|agent| &agent.alone);
        let steps: usize = paths().map(|path| path.steps.len()).sum();
        (paths().map(|path| path.ticks).sum::<u64>() / steps.max(1) as u64).max(1)
    }

    /// About how many moves a plan of so many ticks has beyond the bound.
    pub fn moves_above(&self, ticks: u64, budget: &Budget<'_>) -> u64 {
        ticks.saturating_sub(budget.score.bound()) / self.ticks_per_move()
    }

    /// Whether the agents of a plan of so many ticks waste no more than so many moves in all. A makespan does not tell.
    pub fn wastes_at_most(&self, moves: u64, ticks: u64, budget: &Budget<'_>) -> bool {
        self.minimize == Minimize::Sum && self.moves_above(ticks, budget) <= moves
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
