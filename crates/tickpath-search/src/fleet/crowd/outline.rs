//! A fleet of single cells without its facings, speeds, gap and clock: where each agent can step, and must call.

use std::borrow::Cow;

use crate::budget::{Budget, Lease, bytes_of};
use crate::fleet::path::{Act, Step};
use crate::fleet::problem::{Agent, Problem};
use crate::fleet::roads::{CellId, MOST_STEPS, PoseId, Roads};
use crate::states::backward::{Backward, Distance};
use tickpath_model::plan::Limit;

/// A pose of a classic fleet, or else a cell.
pub(super) type Spot = u32;

pub(super) struct Walker<'a> {
    pub start: Spot,
    /// For each place at which it must call, the steps to there from every spot. The last is its goal.
    pub legs: Vec<Cow<'a, [Distance]>>,
}

pub(in crate::fleet) struct Outline<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) walkers: Vec<Walker<'a>>,
    /// For each spot, where its steps begin in `ends`. One more marks the end.
    first_step: Vec<u32>,
    ends: Vec<Spot>,
    lease: Lease,
}

impl<'a> Outline<'a> {
    /// It leaves nothing out.
    pub fn of_classic(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let roads = problem.agents[0].roads;
        let steps: Vec<_> =
            roads.pose_ids().flat_map(|from| roads.next_poses(from).map(move |to| (from, to))).collect();
        let walker = |agent: &'a Agent<'a>| Walker { start: agent.start, legs: vec![agent.task.distances(0).into()] };
        let outline = Self::with_steps(problem, roads.pose_count(), &steps, budget)?;
        Ok(Self { walkers: problem.agents.iter().map(walker).collect(), ..outline })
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
        let mut outline = Self::with_steps(problem, problem.cell_count, &steps, budget)?;
        let backward = Backward::new(problem.cell_count, steps.iter().map(|&(from, to)| (from, to, 1)), budget)?;
        let mut bytes = bytes_of(&outline.first_step) + bytes_of(&outline.ends);
        for agent in &problem.agents {
            let calls = calls(agent);
            bytes += calls.len() * problem.cell_count * size_of::<Distance>();
            outline.lease.resize(bytes)?;
            let leg =
                |call: &Step| backward.distances([cell_of(agent.roads, call.pose)].into_iter(), budget).map(Cow::from);
            let legs = calls.iter().map(leg).collect::<Result<_, _>>()?;
            outline.walkers.push(Walker { start: cell_of(agent.roads, agent.start), legs });
        }
        Ok(Some(outline))
    }

    /// The steps are in the order of their first spots.
    fn with_steps(
        problem: &'a Problem<'a>,
        spots: usize,
        steps: &[(Spot, Spot)],
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let lease = budget.lease((spots + steps.len()) * size_of::<Spot>())?;
        let first_step = (0..=spots as Spot).map(|spot| steps.partition_point(|step| step.0 < spot) as u32).collect();
        Ok(Self { problem, walkers: Vec::new(), first_step, ends: steps.iter().map(|step| step.1).collect(), lease })
    }

    pub(super) fn spot_count(&self) -> usize {
        self.first_step.len() - 1
    }

    /// There are at most [`MOST_STEPS`].
    #[inline(always)]
    pub(super) fn next_spots(&self, spot: Spot) -> impl ExactSizeIterator<Item = Spot> {
        let steps = &self.ends[self.first_step[spot as usize] as usize..self.first_step[spot as usize + 1] as usize];
        debug_assert!(steps.len() <= MOST_STEPS);
        steps.iter().copied()
    }
}

pub(super) fn cell_of(roads: &Roads<'_>, pose: PoseId) -> CellId {
    roads.covered(pose).next().expect("a body has a cell")
}

/// The steps of an agent's plan alone that take an item, and then its last.
pub(super) fn calls(agent: &Agent<'_>) -> Vec<Step> {
    let steps = &agent.alone.steps;
    let stages_before = [agent.first_stage].into_iter().chain(steps.iter().map(|step| step.stage));
    let takings = steps.iter().zip(stages_before).filter(|(step, before)| step.stage != *before).map(|(&step, _)| step);
    takings.chain([Step { act: Act::Wait, ..steps.last().copied().unwrap_or(agent.standing()) }]).collect()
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
