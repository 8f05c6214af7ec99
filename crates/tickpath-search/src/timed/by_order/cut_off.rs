//! The items that cannot be fetched without passing some poses, on the way there or on the way back.
//!
//! Among one-way aisles an item may be easy to reach, and yet have no way out but through a gate.

use super::relinked::Relinked;
use crate::budget::{Limit, bytes_of};
use crate::items::Whereabouts;
use crate::request::Job;
use crate::space::{Distances, PoseId, Seed, UNREACHED};
use tickpath_model::world::{ItemSet, Pose};

/// The necessary items that are on no way from the start to the goal that keeps off the blocked poses. The start and
/// the goal count as reached even if they are blocked.
pub(super) fn cut_off(
    job: Job<'_>,
    places: &Whereabouts<'_>,
    mut is_blocked: impl FnMut(Pose) -> bool,
) -> Result<ItemSet, Limit> {
    let graph = places.graph;
    let start = [Seed::at(graph.id(job.request.start))].into_iter();
    let ends = job.request.goal.poses().map(|pose| graph.id(pose)).filter(|&pose| places.is_on_a_way(pose));
    // Only whether a pose is reached matters, so the links have no length.
    let mut unless_blocked = |pose: PoseId, _| (!is_blocked(graph.pose(pose))).then_some(0);
    let from_start = Distances::everywhere(&Relinked::new(graph.forward(), &mut unless_blocked), start, job.budget)?;
    let _lease = job.budget.lease(bytes_of(&from_start))?;
    let backward = Relinked::new(graph.backward(), unless_blocked);
    let to_goal = Distances::everywhere(&backward, ends.map(Seed::at), job.budget)?;
    let is_free = |&pose: &PoseId| from_start[pose as usize].max(to_goal[pose as usize]) < UNREACHED;
    Ok(places.necessary.iter().filter(|&item| !places.poses[item].iter().any(is_free)).collect())
}
