//! Where each item can be taken on some way from the start to the goal, when there is no clock and locks are open.

use super::pose_index::PoseIndex;
use super::precedence::precedence;
use super::slopes::way_of_driving;
use crate::budget::{Lease, Limit, bytes_of};
use crate::items::order::ItemOrder;
use crate::request::Job;
use crate::space::{Distances, PoseGraph, PoseId, Seed, UNREACHED};
use tickpath_model::world::{Gait, ItemSet, Pose};

pub(crate) struct Whereabouts<'a> {
    pub graph: &'a PoseGraph,
    /// What every plan must take.
    pub necessary: ItemSet,
    /// For each item, all that every plan must have taken before it.
    pub needs: Vec<ItemSet>,
    /// For each item, its poses. One that is not relevant has none.
    pub poses: Vec<Vec<PoseId>>,
    pub index: PoseIndex,
    /// The time to each pose. It is empty if no item is relevant.
    pub from_start: Vec<u32>,
    /// The time from each pose.
    pub to_goal: Vec<u32>,
    _lease: Lease,
}

/// Some of the poses of one item. A bound lets the body arrive in any of them and leave from any other for nothing.
pub(crate) struct ItemStop {
    pub item: usize,
    pub poses: Vec<PoseId>,
}

impl<'a> Whereabouts<'a> {
    /// Returns `None` if there is no plan even so. At most `most_keys` keys are tested for whether a plan needs them.
    pub fn new(job: Job<'a>, most_keys: usize) -> Result<Option<Self>, Limit> {
        let Job { request, budget, .. } = job;
        let Some(ItemOrder { necessary, needs }) = precedence(job, most_keys)? else { return Ok(None) };
        let board = job.space.open_board(budget)?;
        let graph = board.graph(budget)?;
        let start = graph.id(request.start);
        let ends = request.goal.poses().filter(|&pose| board.fits(pose)).map(|pose| Seed::at(graph.id(pose)));
        let to_goal = Distances::everywhere(&graph.backward(), ends, budget)?;
        if to_goal[start as usize] == UNREACHED {
            return Ok(None);
        }
        let mut bytes = bytes_of(&to_goal);
        let mut lease = budget.lease(bytes)?;

        let mut from_start = Vec::new();
        if !request.errands.relevant.is_empty() {
            from_start = Distances::everywhere(&graph.forward(), [Seed::at(start)].into_iter(), budget)?;
            bytes += bytes_of(&from_start);
        }
        let is_on_a_way = |&pose: &PoseId| from_start[pose as usize].max(to_goal[pose as usize]) < UNREACHED;
        let mut poses = vec![Vec::new(); request.errands.items.len()];
        for item in request.errands.relevant.iter() {
            let own = &request.errands.items[item].poses;
            bytes = bytes.saturating_add(own.len() as usize * size_of::<PoseId>());
            lease.resize(bytes)?;
            budget.check_time()?;
            poses[item] = own.poses().map(|pose| graph.id(pose)).filter(is_on_a_way).collect();
        }
        if necessary.iter().any(|item| poses[item].is_empty()) {
            return Ok(None);
        }
        let index = PoseIndex::new(graph, &poses, budget)?;
        Ok(Some(Self { graph, necessary, needs, poses, index, from_start, to_goal, _lease: lease }))
    }

    /// Whether the body can get to a pose, and from there to the goal.
    pub fn is_on_a_way(&self, pose: PoseId) -> bool {
        self.from_start[pose as usize].max(self.to_goal[pose as usize]) < UNREACHED
    }

    /// The most poses that a necessary item has.
    pub fn most_poses(&self) -> usize {
        self.necessary.iter().map(|item| self.poses[item].len()).max().unwrap_or(1)
    }

    /// The number of stops if each necessary item has up to `each`.
    pub fn stop_count(&self, each: usize) -> usize {
        self.necessary.iter().map(|item| self.poses[item].len().min(each)).sum()
    }

    /// Splits each necessary item into up to `each` stops.
    pub fn stops(&self, each: usize) -> Vec<ItemStop> {
        self.split_items(each, None)
    }

    /// The same for a table with slopes, which make up for a stop's length. So it is split into lanes first.
    pub(super) fn stops_in_lanes(&self, each: usize, gait: &Gait) -> Vec<ItemStop> {
        self.split_items(each, Some(gait))
    }

    fn split_items(&self, each: usize, lanes_of: Option<&Gait>) -> Vec<ItemStop> {
        let mut stops = Vec::new();
        for item in self.necessary.iter() {
            let mut poses: Vec<Pose> = self.poses[item].iter().map(|&id| self.graph.pose(id)).collect();
            split(&mut poses, each, lanes_of, &mut |part| {
                stops.push(ItemStop { item, poses: part.iter().map(|&pose| self.graph.id(pose)).collect() });
            });
        }
        stops
    }
}

/// Halves the poses again and again: by facing first, since a turn tends to cost the most, and then across their box.
fn split(poses: &mut [Pose], parts: usize, lanes_of: Option<&Gait>, found: &mut impl FnMut(&[Pose])) {
    if parts >= poses.len() {
        return poses.chunks(1).for_each(found);
    }
    if parts <= 1 {
        return found(poses);
    }
    let [facing, column, row]: [Axis; 3] = [|pose| pose.facing as i32, |pose| pose.at.x, |pose| pose.at.y];
    let extent = |axis: &Axis| poses.iter().map(axis).max().unwrap_or(0) - poses.iter().map(axis).min().unwrap_or(0);
    let way = lanes_of.and_then(|gait| way_of_driving(gait, poses[0].facing));
    let across = way.map(|way| if way.offset().x == 0 { column } else { row });
    let first_choice = [facing].into_iter().chain(across).find(|axis| extent(axis) > 0);
    let axis = first_choice.unwrap_or_else(|| std::cmp::max_by_key(row, column, extent));
    poses.sort_by_key(axis);
    let middle = axis(&poses[0]).midpoint(axis(&poses[poses.len() - 1]));
    let (lower, upper) = poses.split_at_mut(poses.partition_point(|pose| axis(pose) <= middle));
    split(lower, parts / 2, lanes_of, found);
    split(upper, parts - parts / 2, lanes_of, found);
}

/// One of a pose's three coordinates.
type Axis = fn(&Pose) -> i32;
