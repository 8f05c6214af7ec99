//! The items that cannot be fetched without passing some poses, on the way there or on the way back.
//!
//! Among one-way aisles an item may be easy to reach, and yet have no way out but through a gate.

use crate::items::Whereabouts;
use crate::request::Job;
use crate::space::{PoseGraph, PoseId, SearchDirection};
use tickpath_model::plan::Limit;
use tickpath_model::world::{ItemSet, Pose};

const POSES_PER_CHECK: u64 = 1 << 14;

/// The necessary items that are on no way from the start to the goal that keeps off the blocked poses.
pub(super) fn cut_off(
    job: Job<'_>,
    places: &Whereabouts<'_>,
    mut is_blocked: impl FnMut(Pose) -> bool,
) -> Result<ItemSet, Limit> {
    let graph = places.graph;
    let _lease = job.budget.lease(graph.len().saturating_mul(2 + size_of::<PoseId>()))?;
    let start = vec![graph.id(job.request.start)];
    let ends = job.request.goal.poses().map(|pose| graph.id(pose)).filter(|&pose| places.is_on_a_way(pose)).collect();
    let from_start = flood(job, graph, SearchDirection::Forward, start, &mut is_blocked)?;
    let to_goal = flood(job, graph, SearchDirection::Backward, ends, &mut is_blocked)?;
    let is_free = |&pose: &PoseId| from_start[pose as usize] && to_goal[pose as usize];
    Ok(places.necessary.iter().filter(|&item| !places.poses[item].iter().any(is_free)).collect())
}

/// The poses that it begins on count as reached even if they are blocked.
fn flood(
    job: Job<'_>,
    graph: &PoseGraph,
    direction: SearchDirection,
    mut pending: Vec<PoseId>,
    is_blocked: &mut impl FnMut(Pose) -> bool,
) -> Result<Vec<bool>, Limit> {
    let mut is_reached = vec![false; graph.len()];
    pending.iter().for_each(|&pose| is_reached[pose as usize] = true);
    for count in 0_u64.. {
        let Some(pose) = pending.pop() else { break };
        if count % POSES_PER_CHECK == 0 {
            job.budget.check()?;
        }
        for link in graph.links(pose, direction) {
            let next = pose.wrapping_add(link.shift);
            let end = if direction == SearchDirection::Forward { next } else { pose };
            let is_new = is_reached.get(next as usize) == Some(&false);
            if is_new && graph.ticks(link, end).is_some() && !is_blocked(graph.pose(next)) {
                is_reached[next as usize] = true;
                pending.push(next);
            }
        }
    }
    Ok(is_reached)
}
