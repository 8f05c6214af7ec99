//! A fleet of single cells without its facings, speeds, gap and clock: where each agent can step, and must call.

use std::borrow::Cow;

use crate::budget::{Budget, Lease, bytes_of};
use crate::fleet::path::{PathAct, PathStep};
use crate::fleet::problem::{PreparedAgent, Problem};
use crate::fleet::roads::{CellId, JunctionId, MOST_STEPS, Roads};
use crate::states::graph::backward::{Backward, Distance};
use tickpath_model::plan::Limit;

/// A pose of a classic fleet, or else a cell.
pub(super) type Vertex = u32;

pub(super) struct Walker<'a> {
    pub start: Vertex,
    /// For each place at which it must call, the steps to there from every vertex. The last is its goal.
    pub legs: Vec<Cow<'a, [Distance]>>,
}

pub(in crate::fleet) struct CrowdGraph<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) walkers: Vec<Walker<'a>>,
    /// For each vertex, where its steps begin in `ends`. One more marks the end.
    first_step: Vec<u32>,
    ends: Vec<Vertex>,
    lease: Lease,
}

impl<'a> CrowdGraph<'a> {
    /// It leaves nothing out.
    pub fn of_classic(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let roads = problem.agents[0].roads;
        let steps: Vec<_> =
            roads.pose_ids().flat_map(|from| roads.next_poses(from).map(move |to| (from, to))).collect();
        let walker =
            |agent: &'a PreparedAgent<'a>| Walker { start: agent.start, legs: vec![agent.task.distances(0).into()] };
        let graph = Self::with_steps(problem, roads.pose_count(), &steps, budget)?;
        Ok(Self { walkers: problem.agents.iter().map(walker).collect(), ..graph })
    }

    /// It has the steps that every body can make, and each agent calls where it would alone. There is none if a body is
    /// larger than a cell.
    pub fn of_cells(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        let mut kinds: Vec<&Roads<'_>> = problem.agents.iter().map(|agent| agent.roads).collect();
        kinds.sort_by_key(|&roads| std::ptr::from_ref(roads));
        kinds.dedup_by_key(|roads| std::ptr::from_ref(*roads));
        if kinds.iter().any(|roads| roads.world.body.facings.iter().any(|facing| facing.shape.len() > 1)) {
            return Ok(None);
        }
        let mut steps = steps_between_cells(kinds[0]);
        for other in &kinds[1..] {
            budget.check_time()?;
            let own = steps_between_cells(other);
            steps.retain(|step| own.binary_search(step).is_ok());
        }
        let mut graph = Self::with_steps(problem, problem.cell_count, &steps, budget)?;
        let backward = Backward::new(problem.cell_count, steps.iter().map(|&(from, to)| (from, to, 1)), budget)?;
        let mut bytes = bytes_of(&graph.first_step) + bytes_of(&graph.ends);
        for agent in &problem.agents {
            let calls = calls(agent);
            bytes += calls.len() * problem.cell_count * size_of::<Distance>();
            graph.lease.resize(bytes)?;
            let leg = |call: &PathStep| {
                backward.distances([cell_of(agent.roads, call.pose)].into_iter(), budget).map(Cow::from)
            };
            let legs = calls.iter().map(leg).collect::<Result<_, _>>()?;
            graph.walkers.push(Walker { start: cell_of(agent.roads, agent.start), legs });
        }
        Ok(Some(graph))
    }

    /// The steps are in the order of their first vertices.
    fn with_steps(
        problem: &'a Problem<'a>,
        vertices: usize,
        steps: &[(Vertex, Vertex)],
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let lease = budget.lease((vertices + steps.len()) * size_of::<Vertex>())?;
        let first_step =
            (0..=vertices as Vertex).map(|vertex| steps.partition_point(|step| step.0 < vertex) as u32).collect();
        Ok(Self { problem, walkers: Vec::new(), first_step, ends: steps.iter().map(|step| step.1).collect(), lease })
    }

    pub(super) fn spot_count(&self) -> usize {
        self.first_step.len() - 1
    }

    /// There are at most [`MOST_STEPS`].
    #[inline(always)]
    pub(super) fn next_spots(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> {
        let steps =
            &self.ends[self.first_step[vertex as usize] as usize..self.first_step[vertex as usize + 1] as usize];
        debug_assert!(steps.len() <= MOST_STEPS);
        steps.iter().copied()
    }
}

pub(super) fn cell_of(roads: &Roads<'_>, pose: JunctionId) -> CellId {
    roads.covered(pose).next().expect("a body has a cell")
}

/// The steps of an agent's plan alone that take an item, and then its last.
pub(super) fn calls(agent: &PreparedAgent<'_>) -> Vec<PathStep> {
    let steps = &agent.alone.steps;
    let stages_before = [agent.first_stage].into_iter().chain(steps.iter().map(|step| step.stage));
    let takings = steps.iter().zip(stages_before).filter(|(step, before)| step.stage != *before).map(|(&step, _)| step);
    takings.chain([PathStep { act: PathAct::Wait, ..steps.last().copied().unwrap_or(agent.standing()) }]).collect()
}

/// Those to a neighbour that a body can make in some facing, in order.
fn steps_between_cells(roads: &Roads<'_>) -> Vec<(CellId, CellId)> {
    let mut steps = Vec::new();
    for pose in roads.pose_ids() {
        let links = roads.links_from(pose).map(|link| roads.link(link));
        let plain = links.filter(|&link| roads.stride(link).motion.can_push() && roads.stride(link).swept.is_empty());
        steps.extend(plain.map(|link| (cell_of(roads, pose), cell_of(roads, link.to))));
    }
    steps.sort_unstable();
    steps.dedup();
    steps
}
