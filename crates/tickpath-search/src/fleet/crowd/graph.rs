//! A fleet of single cells without its facings, speeds, gap and clock: where each agent can step, and must call.

use std::borrow::Cow;

use crate::budget::{Budget, Lease, Limit, bytes_of};
use crate::fleet::agent::PreparedAgent;
use crate::fleet::path::{PathAct, PathStep};
use crate::fleet::problem::Problem;
use crate::fleet::roads::{CellId, Roads};
use crate::fleet::times::Times;
use crate::space::{Distances, Links, Seed};
use tickpath_model::grid::{Direction, ones};

/// A cell. In a classic fleet, that is a pose too.
pub(super) type Vertex = CellId;

pub(super) const MOST_STEPS: usize = Direction::ALL.len();

pub(super) struct Walker<'a> {
    pub start: Vertex,
    /// For each place at which it must call, the steps to there from every vertex. The last is its goal.
    pub legs: Vec<Cow<'a, Times>>,
}

pub(in crate::fleet) struct CrowdGraph<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) walkers: Vec<Walker<'a>>,
    /// For each vertex, a bit for each direction in which every body can step from it.
    ways: Vec<u8>,
    /// What a step in each direction adds to a vertex.
    shifts: [i32; MOST_STEPS],
    lease: Lease,
}

impl<'a> CrowdGraph<'a> {
    /// Each agent calls where it would alone. There is none if a body is larger than a cell, or has ramps.
    pub fn new(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        let mut kinds: Vec<&Roads<'_>> = problem.agents.iter().map(|agent| agent.roads).collect();
        kinds.sort_by_key(|roads| roads.kind);
        kinds.dedup_by_key(|roads| roads.kind);
        if kinds.iter().any(|roads| roads.most_cells() > 1 || roads.space.gait.has_ramps) {
            return Ok(None);
        }
        let shifts = Direction::ALL.map(|way| way.offset().y * kinds[0].graph.width() as i32 + way.offset().x);
        let (ways, lease) = (vec![u8::MAX; problem.cell_count], budget.lease(problem.cell_count)?);
        let mut graph = Self { problem, walkers: Vec::new(), ways, shifts, lease };
        for roads in kinds {
            budget.check_time()?;
            graph.ways.iter_mut().zip(ways_of(roads)).for_each(|(ways, own)| *ways &= own);
        }
        let mut bytes = bytes_of(&graph.ways);
        for agent in &problem.agents {
            let mut legs = Vec::from_iter(agent.task.field(0).filter(|_| problem.is_classic).map(Cow::Borrowed));
            for call in calls(agent).iter().filter(|_| !problem.is_classic) {
                bytes += problem.cell_count * size_of::<u32>();
                graph.lease.resize(bytes)?;
                let end = [Seed::at(agent.roads.first_covered(call.pose))].into_iter();
                legs.push(Cow::Owned(Times::new(Distances::everywhere(&graph, end, budget)?)));
            }
            graph.walkers.push(Walker { start: agent.roads.first_covered(agent.start), legs });
        }
        Ok(Some(graph))
    }

    pub(super) fn spot_count(&self) -> usize {
        self.ways.len()
    }

    /// There are at most [`MOST_STEPS`].
    #[inline(always)]
    pub(super) fn next_spots(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        ones(self.ways[vertex as usize].into())
            .map(move |way| vertex.wrapping_add_signed(self.shifts[way % MOST_STEPS]))
    }
}

/// The steps against their direction.
impl Links for CrowdGraph<'_> {
    fn len(&self) -> usize {
        self.ways.len()
    }

    fn each(&self, vertex: Vertex, _: impl Fn(Vertex) -> bool, mut visit: impl FnMut(Vertex, u64)) {
        for (way, shift) in self.shifts.iter().enumerate() {
            let before = vertex.wrapping_add_signed(-shift);
            if self.ways.get(before as usize).is_some_and(|ways| ways >> way & 1 == 1) {
                visit(before, 1);
            }
        }
    }
}

/// The steps of an agent's plan alone that take an item, and then its last.
pub(super) fn calls(agent: &PreparedAgent<'_>) -> Vec<PathStep> {
    let steps = &agent.alone.steps;
    let stages_before = [agent.first_stage].into_iter().chain(steps.iter().map(|step| step.stage));
    let takings = steps.iter().zip(stages_before).filter(|(step, before)| step.stage != *before).map(|(&step, _)| step);
    takings.chain([PathStep { act: PathAct::Wait, ..steps.last().copied().unwrap_or(agent.standing()) }]).collect()
}

/// For each cell, a bit for each direction in which a body can step to a neighbour, in some facing.
fn ways_of(roads: &Roads<'_>) -> Vec<u8> {
    let mut ways = vec![0; roads.cell_count()];
    for pose in 0..roads.graph.len() as u32 {
        roads.each_move(pose, |motion, _, _| {
            let stride = roads.stride(motion);
            if let Some(way) = stride.motion.heading.filter(|_| stride.motion.can_push() && stride.swept.is_empty()) {
                ways[roads.first_covered(pose) as usize] |= 1 << way as u8;
            }
        });
    }
    ways
}
