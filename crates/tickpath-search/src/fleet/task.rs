//! What one agent has to do, as stages of items held, with an estimate of the time to the end from every pose.

use std::sync::{Mutex, PoisonError};

use super::roads::{CellId, Roads};
use super::step::StageId;
use super::times::Times;
use crate::budget::{Budget, Lease, Limit, bytes_of};
use crate::items::PoseBound;
use crate::request::Request;
use crate::space::{Bearing, Distances, PoseId, PoseSet, Seed, UNREACHED, centre};
use tickpath_model::world::{ItemSet, NEVER};

/// With more items, a stage has no bit for each.
pub(super) const MOST_ITEMS_IN_ANY_ORDER: usize = StageId::BITS as usize - 1;

pub(super) struct TaskItem {
    pub item: usize,
    pub dwell: u64,
    /// The bits of the items that it waits for.
    after: StageId,
    /// Where it can be taken, in order.
    poses: Vec<PoseId>,
}

/// Each is made only if those before it will not do.
enum Estimate {
    /// For each stage of one order, the way to what is next, and the least ticks from there.
    ByGeometry(Vec<Option<(Bearing, u64)>>),
    /// For each stage, the exact time from each pose, the clock aside.
    Fields(Vec<Times>),
    /// The bound of a single body's search, where the stages are too many for that.
    ByTour(Box<Mutex<PoseBound>>),
}

pub(super) struct Task<'a> {
    roads: &'a Roads<'a>,
    items: Vec<TaskItem>,
    /// If so, a stage counts the first items. If not, it has a bit for each.
    is_in_order: bool,
    last_stage: StageId,
    goal: PoseSet,
    /// The cells that the body covers in every pose of its goal.
    pub parking: Vec<CellId>,
    estimate: Estimate,
    lease: Lease,
}

impl<'a> Task<'a> {
    /// With an `order`, the items are taken only in that, and geometry is its estimate. With none, it must be given one.
    pub fn new(
        roads: &'a Roads<'a>,
        request: &Request,
        order: Option<&[usize]>,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let errands = &request.errands;
        let numbers: Vec<usize> = order.map_or_else(|| errands.required.iter().collect(), Vec::from);
        let mut task = Self {
            roads,
            items: Vec::new(),
            is_in_order: order.is_some(),
            last_stage: if order.is_some() { numbers.len() as StageId } else { (1 << numbers.len()) - 1 },
            goal: request.goal.clone(),
            parking: common_cells(&request.goal, roads),
            estimate: Estimate::ByGeometry(Vec::new()),
            lease: budget.empty_lease(),
        };
        for &item in &numbers {
            budget.check_time()?;
            let own = &errands.items[item];
            let mut poses: Vec<PoseId> = fitting(&own.poses, roads).collect();
            poses.sort_unstable();
            let after = if order.is_some() { 0 } else { bits_of(&own.after, numbers.iter().copied()) };
            task.items.push(TaskItem { item, dwell: own.dwell, after, poses });
            task.lease.resize(task.own_bytes())?;
        }
        let (gait, mut ways) = (&roads.space.gait, Vec::new());
        ways.push(request.goal.centres(gait).map(|centres| (roads.space.bearing(centres), 0)));
        for own in numbers.iter().rev().map(|&item| &errands.items[item]) {
            let both = own.poses.centres(gait).zip(ways[ways.len() - 1].as_ref());
            ways.push(both.map(|(centres, (next, onward))| {
                (roads.space.bearing(centres), own.dwell + next.ticks(centres) + onward)
            }));
        }
        ways.reverse();
        Ok(Self { estimate: Estimate::ByGeometry(ways), ..task })
    }

    fn own_bytes(&self) -> usize {
        self.goal.bytes() + self.items.iter().map(|own| bytes_of(&own.poses)).sum::<usize>()
    }

    /// Makes the estimate exact, with one search of the map for each stage.
    ///
    /// Single cells may be pushed anywhere in a crowd. For any other body, a search ends a margin beyond all the
    /// poses in which its stage can begin, and all further poses get that time.
    pub fn measured(mut self, start: PoseId, budget: &Budget<'_>) -> Result<Self, Limit> {
        let graph = self.roads.graph;
        let of_fields = self.stage_count().saturating_mul(graph.len() * size_of::<u32>());
        self.lease.resize(of_fields.saturating_add(self.own_bytes()))?;
        let mut fields = vec![Times::NONE; self.stage_count()];
        // A later stage has a higher number.
        for stage in (0..=self.last_stage).rev().filter(|&stage| self.can_be_in(stage)) {
            let goal = fitting(&self.goal, self.roads).take_while(|_| stage == self.last_stage);
            let mut ends: Vec<Seed> = goal.map(Seed::at).collect();
            for (own, next) in self.next_items(stage) {
                let onward = own.poses.iter().map(|&pose| (pose, fields[next as usize].of(pose)));
                let reached = onward.filter(|&(_, ticks)| ticks != UNREACHED);
                ends.extend(reached.map(|(pose, ticks)| Seed::after(pose, own.dwell + u64::from(ticks))));
            }
            let beginnings = if self.roads.most_cells() == 1 { Vec::new() } else { self.beginnings(stage, start) };
            fields[stage as usize] = Times::new(Distances::as_far_as(&graph.backward(), &ends, &beginnings, budget)?);
        }
        self.lease.resize(fields.iter().map(Times::bytes).sum::<usize>() + self.own_bytes())?;
        Ok(Self { estimate: Estimate::Fields(fields), ..self })
    }

    /// The poses of each item that can be the last to have been taken, or else the start.
    fn beginnings(&self, stage: StageId, start: PoseId) -> Vec<PoseId> {
        let can_be_last = |place: StageId| if self.is_in_order { place + 1 == stage } else { stage >> place & 1 == 1 };
        let of_items = (0..).zip(&self.items).filter(|&(place, _)| can_be_last(place)).flat_map(|(_, own)| &own.poses);
        of_items.copied().chain((stage == 0).then_some(start)).collect()
    }

    pub fn bounded_by(self, bound: PoseBound) -> Self {
        Self { estimate: Estimate::ByTour(Box::new(Mutex::new(bound))), ..self }
    }

    pub fn stage_count(&self) -> usize {
        self.last_stage as usize + 1
    }

    /// Whether it leaves out no order of the items.
    pub fn has_every_order(&self) -> bool {
        !self.is_in_order || self.items.len() <= 1
    }

    fn can_be_in(&self, stage: StageId) -> bool {
        self.is_in_order || (0..).zip(&self.items).all(|(bit, own)| stage >> bit & 1 == 0 || own.after & !stage == 0)
    }

    pub fn stage_of(&self, held: &ItemSet) -> StageId {
        match self.is_in_order {
            true => self.items.partition_point(|own| held.contains(own.item)) as StageId,
            false => bits_of(held, self.items.iter().map(|own| own.item)),
        }
    }

    /// The exact times of a stage, if it has been measured.
    pub fn field(&self, stage: StageId) -> Option<&Times> {
        if let Estimate::Fields(fields) = &self.estimate { Some(&fields[stage as usize]) } else { None }
    }

    /// A lower bound, or `None` if the task cannot be finished from there.
    #[inline(always)]
    pub fn ticks_left(&self, stage: StageId, pose: PoseId) -> Option<u64> {
        match &self.estimate {
            Estimate::Fields(fields) => {
                Some(fields[stage as usize].of(pose)).filter(|&ticks| ticks != UNREACHED).map(u64::from)
            }
            Estimate::ByGeometry(ways) => {
                let here = centre(&self.roads.space.gait, self.roads.graph.pose(pose));
                ways[stage as usize].as_ref().map(|(way, onward)| way.ticks(here.into()) + onward)
            }
            Estimate::ByTour(bound) => {
                let held = (0..).zip(&self.items).filter(|(bit, _)| stage >> bit & 1 == 1).map(|(_, own)| own.item);
                Some(bound.lock().unwrap_or_else(PoisonError::into_inner).estimate(pose, held.collect()))
                    .filter(|&ticks| ticks < NEVER)
            }
        }
    }

    /// Whether a plan may end here, as far as its task goes.
    #[inline(always)]
    pub fn is_done(&self, stage: StageId, pose: PoseId) -> bool {
        stage == self.last_stage
            && self.ticks_left(stage, pose) == Some(0)
            && self.goal.contains(self.roads.graph.pose(pose))
    }

    /// The items that can be taken next, each with the stage after it.
    #[inline(always)]
    fn next_items(&self, stage: StageId) -> impl Iterator<Item = (&TaskItem, StageId)> {
        let places =
            if self.is_in_order { stage..self.last_stage.min(stage + 1) } else { 0..self.items.len() as StageId };
        places.filter_map(move |place| {
            let own = &self.items[place as usize];
            let next = if self.is_in_order { stage + 1 } else { stage | 1 << place };
            (next != stage && own.after & !stage == 0).then_some((own, next))
        })
    }

    /// Those of them that are in a pose.
    #[inline(always)]
    pub fn errands(&self, stage: StageId, pose: PoseId) -> impl Iterator<Item = (&TaskItem, StageId)> {
        self.next_items(stage).filter(move |(own, _)| own.poses.binary_search(&pose).is_ok())
    }

    /// The stage once the items that need no collect have been taken.
    #[inline(always)]
    pub fn after_taking(&self, mut stage: StageId, pose: PoseId) -> StageId {
        while let Some((_, next)) = self.errands(stage, pose).find(|(own, _)| own.dwell == 0) {
            stage = next;
        }
        stage
    }
}

/// A bit for each of some items that is in a set.
fn bits_of(set: &ItemSet, items: impl Iterator<Item = usize>) -> StageId {
    (0..).zip(items).fold(0, |bits, (bit, item)| bits | StageId::from(set.contains(item)) << bit)
}

/// Those of some poses in which the body fits.
pub(super) fn fitting<'a>(poses: &'a PoseSet, roads: &'a Roads<'_>) -> impl Iterator<Item = PoseId> {
    poses.poses().filter(|&pose| roads.board.fits(pose)).map(|pose| roads.graph.id(pose))
}

pub(super) fn common_cells(poses: &PoseSet, roads: &Roads<'_>) -> Vec<CellId> {
    let mut poses = fitting(poses, roads);
    let mut common: Vec<CellId> = poses.next().into_iter().flat_map(|pose| roads.covered(pose)).collect();
    while let Some(pose) = poses.next().filter(|_| !common.is_empty()) {
        common.retain(|&cell| roads.covers(pose, cell));
    }
    common
}
