//! What one agent has to do, as stages: each is a set of items held, with the exact time to the end from every pose.

use rustc_hash::FxHashMap;

use super::roads::{CellId, JunctionId, Roads};
use crate::budget::{Budget, Lease, bytes_of};
use crate::states::graph::backward::{Distance, NO_WAY};
use tickpath_model::plan::Limit;
use tickpath_model::world::{ItemSet, World};

pub(super) type StageId = u32;

/// An item that can be taken next.
pub(super) struct NextItem {
    pub item: u32,
    pub dwell: u64,
    pub next: StageId,
}

struct TaskStage {
    errands: Vec<NextItem>,
    distances: Vec<Distance>,
}

pub(super) struct Task {
    /// The first has no items.
    stages: Vec<TaskStage>,
    /// For each item, the poses in which it can be taken, in order.
    poses_of: Vec<Vec<JunctionId>>,
    pub goals: Vec<JunctionId>,
    /// The cells that the body covers in every pose of its goal.
    pub parking: Vec<CellId>,
    _lease: Lease,
}

impl Task {
    /// With an `order`, the items are taken only in that.
    pub fn new(world: &World, roads: &Roads<'_>, order: Option<&[usize]>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let items = &world.items.all;
        let needed = world.items.needed();
        let mut sets = vec![ItemSet::EMPTY];
        let mut number_of = FxHashMap::default();
        let mut stages = Vec::new();
        while let Some(&held) = sets.get(stages.len()) {
            let is_next =
                |&item: &usize| order.map_or(items[item].after.is_subset(held), |order| order[held.len()] == item);
            let errand = |item: usize| {
                let next = *number_of.entry(held.with(item)).or_insert_with(|| {
                    sets.push(held.with(item));
                    sets.len() as StageId - 1
                });
                NextItem { item: item as u32, dwell: items[item].dwell, next }
            };
            stages.push(TaskStage {
                errands: (needed - held).iter().filter(is_next).map(errand).collect(),
                distances: Vec::new(),
            });
        }
        let goals = roads.poses_meeting(&world.goal);
        let table_bytes = stages.len().saturating_mul(roads.pose_count() * size_of::<Distance>());
        let mut bytes = table_bytes.saturating_add(bytes_of(&goals));
        let mut lease = budget.lease(bytes)?;
        let mut poses_of = Vec::new();
        for item in items {
            budget.check_time()?;
            let poses = roads.poses_meeting(&item.goal());
            bytes += bytes_of(&poses);
            lease.resize(bytes)?;
            poses_of.push(poses);
        }
        let mut task = Self { stages, poses_of, parking: common_cells(&goals, roads), goals, _lease: lease };
        for stage in (0..task.stages.len()).rev() {
            task.stages[stage].distances = task.measure(stage, roads, budget)?;
        }
        Ok(task)
    }

    /// The stages after it have been measured.
    fn measure(&self, stage: usize, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<Vec<Distance>, Limit> {
        if self.stages[stage].errands.is_empty() {
            return roads.backward.distances(self.goals.iter().copied(), budget);
        }
        let ends = self.stages[stage].errands.iter().flat_map(|errand| {
            let poses = self.poses_of[errand.item as usize].iter();
            poses.filter_map(|&pose| Some((pose, errand.dwell + self.ticks_left(errand.next, pose)?)))
        });
        roads.backward.distances_onward(ends, budget)
    }

    pub fn stage_count(&self) -> usize {
        self.stages.len()
    }

    #[inline(always)]
    pub fn distances(&self, stage: StageId) -> &[Distance] {
        &self.stages[stage as usize].distances
    }

    #[inline(always)]
    pub fn ticks_left(&self, stage: StageId, pose: JunctionId) -> Option<u64> {
        Some(self.distances(stage)[pose as usize]).filter(|&ticks| ticks != NO_WAY).map(u64::from)
    }

    /// Whether a plan may end here, as far as its task goes.
    #[inline(always)]
    pub fn is_done(&self, stage: StageId, pose: JunctionId) -> bool {
        self.distances(stage)[pose as usize] == 0 && self.stages[stage as usize].errands.is_empty()
    }

    /// Those that can be run in a pose.
    #[inline(always)]
    pub fn errands(&self, stage: StageId, pose: JunctionId) -> impl Iterator<Item = &NextItem> {
        let all = self.stages[stage as usize].errands.iter();
        all.filter(move |errand| self.poses_of[errand.item as usize].binary_search(&pose).is_ok())
    }

    /// The stage once the items that need no collect have been taken.
    #[inline(always)]
    pub fn after_taking(&self, mut stage: StageId, pose: JunctionId) -> StageId {
        while let Some(errand) = self.errands(stage, pose).find(|errand| errand.dwell == 0) {
            stage = errand.next;
        }
        stage
    }
}

fn common_cells(poses: &[JunctionId], roads: &Roads<'_>) -> Vec<CellId> {
    let mut common: Vec<CellId> = poses.first().into_iter().flat_map(|&pose| roads.covered(pose)).collect();
    for &pose in poses {
        if !common.is_empty() {
            let covered: Vec<CellId> = roads.covered(pose).collect();
            common.retain(|cell| covered.binary_search(cell).is_ok());
        }
    }
    common
}
