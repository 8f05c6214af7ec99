//! Agents that share a goal area. Each alone would end on its nearest cell, but no two can end on one.
//!
//! The cheapest way to give each a cell of its own is a bound. It is a good start too, if it evens out their trips:
//! those that are in front then go furthest in, and do not shut the others out.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::by_priority::ByPriority;
use super::{Jam, JamKind};
use crate::budget::{Budget, Limit};
use crate::engine::Engine;
use crate::fleet::agent::{Measuring, PreparedAgent};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use crate::fleet::roads::CellId;
use crate::request::Request;
use crate::space::{Distances, PoseId, PoseSet, Seed};
use crate::store::matching::{MOST_ASSIGNED, UNMATCHABLE, assignment};
use tickpath_model::level::Minimize;
use tickpath_model::world::Fleet;

/// An agent's delay is cut down to this, so that the sum for any group is below [`UNMATCHABLE`].
const LONGEST_DELAY: u64 = UNMATCHABLE as u64 / (MOST_ASSIGNED as u64 + 1);

#[derive(Default)]
pub(in crate::fleet) struct SharedGoals {
    /// The ticks that the agents must take between them, beyond what each would alone.
    delay: u64,
    /// Agents, each with the pose that is meant for it.
    ends: Vec<(usize, PoseId)>,
    pub jam: Option<Jam>,
}

/// For each of an agent's nearest cells to end on, the pose there and the ticks to it. A pose counts for its first cell.
type Ends = FxHashMap<CellId, (PoseId, u64)>;

impl SharedGoals {
    pub fn of(fleet: &Fleet, problem: &Problem<'_>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut groups = FxHashMap::<_, Vec<&PreparedAgent<'_>>>::default();
        for (agent, (_, world)) in
            problem.agents.iter().zip(fleet.agents()).filter(|(agent, _)| agent.task.parking.is_empty())
        {
            groups.entry(&world.goal.cells).or_default().push(agent);
        }
        let mut shared = Self::default();
        let can_match =
            |count: usize| (2..=problem.tuning.most_agents_to_match).contains(&count) && Engine::Assignment.is_on();
        for (_, group) in groups.iter().filter(|(cells, group)| cells.is_some() && can_match(group.len())) {
            shared.add_group(group, budget)?;
        }
        Ok(shared)
    }

    fn add_group(&mut self, group: &[&PreparedAgent<'_>], budget: &Budget<'_>) -> Result<(), Limit> {
        let ends: Vec<Ends> =
            group.iter().map(|agent| nearest_ends(agent, group.len(), budget)).collect::<Result<_, _>>()?;
        let mut cells: Vec<CellId> = ends.iter().flat_map(|own| own.keys().copied()).collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.len() > MOST_ASSIGNED {
            return Ok(());
        }
        Engine::Assignment.note_run();
        let match_by = |cost: &dyn Fn(usize, u64) -> u64| {
            let cost = |row: usize, column: usize| {
                ends[row].get(&cells[column]).map(|&(_, ticks)| cost(row, ticks).min(LONGEST_DELAY))
            };
            assignment(group.len(), cells.len(), |row, column| {
                cost(row, column).map_or(UNMATCHABLE, |cost| cost as u32)
            })
        };
        let by_delay =
            (group.len() <= cells.len()).then(|| match_by(&|row, ticks| ticks.saturating_sub(group[row].least)));
        let Some((delay, _)) = by_delay.flatten() else {
            let agents = group.iter().map(|agent| agent.number).collect();
            self.jam =
                Some(Jam { agents, cell: cells.first().map(|&cell| group[0].roads.cell(cell)), kind: JamKind::NoRoom });
            return Ok(());
        };
        self.delay += delay;
        let all_ticks = || ends.iter().flat_map(|own| own.values()).map(|&(_, ticks)| ticks);
        let shortest = all_ticks().min().unwrap_or(0);
        let unit = (all_ticks().max().unwrap_or(0) - shortest) / LONGEST_DELAY.isqrt() + 1;
        let by_squares = match_by(&|_, ticks| ((ticks - shortest) / unit).pow(2)).filter(|_| delay > 0);
        for (cell, row) in cells.iter().zip(by_squares.into_iter().flat_map(|(_, rows)| rows)) {
            self.ends.extend(row.map(|row| (group[row].number, ends[row][cell].0)));
        }
        Ok(())
    }

    /// No plan for the fleet takes less.
    pub fn bound(&self, problem: &Problem<'_>) -> u64 {
        let alone = problem.total(problem.agents.iter().map(|agent| agent.least));
        if problem.minimize == Minimize::Sum { alone + self.delay } else { alone }
    }

    /// A plan in which the agents end where they are meant to, if one comes easily.
    pub fn first_plan(&self, problem: &Problem<'_>, budget: &Budget<'_>) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        if self.ends.is_empty() {
            return Ok(None);
        }
        let mut narrowed = problem.clone();
        for &(number, end) in self.ends.iter().filter(|&&(number, _)| problem.agents[number].task.stage_count() == 1) {
            let PreparedAgent { roads, request, .. } = &problem.agents[number];
            let request =
                Request { goal: PoseSet::only(roads.graph.pose(end), &roads.space.gait), ..Request::clone(request) };
            let measuring = if problem.is_measured { Measuring::EveryOrder } else { Measuring::Nothing };
            let Some(agent) = PreparedAgent::new(number, roads, request, measuring, problem.tuning, budget)? else {
                return Ok(None);
            };
            narrowed.agents[number] = agent;
        }
        ByPriority::new(&narrowed, budget).run(problem.work_of_a_glance())
    }
}

/// Of more cells than there are agents, a cheapest matching needs none.
fn nearest_ends(agent: &PreparedAgent<'_>, count: usize, budget: &Budget<'_>) -> Result<Ends, Limit> {
    let (roads, mut ends) = (agent.roads, Ends::default());
    let visit = |pose: PoseId, ticks: u32| {
        if agent.request.goal.contains(roads.graph.pose(pose)) {
            ends.entry(roads.first_covered(pose)).or_insert((pose, ticks.into()));
        }
        if ends.len() == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let start = [Seed::at(agent.start)].into_iter();
    roads
        .board
        .spares
        .with(|distances: &mut Distances| distances.search(&roads.graph.forward(), start, budget, visit))?;
    Ok(ends)
}
