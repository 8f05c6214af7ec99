//! The last tick at which the body can be in each pose and still get to the goal, where some cells shut for good.
//!
//! A pose that has a way to the goal that never shuts has no such tick. Any other is too late once it shuts itself, or
//! once every next pose is too late. That is Dijkstra's search, backwards from the goal and from the latest tick down.
//! All that comes and goes is ignored, so the true last tick may be earlier.

use std::collections::BinaryHeap;

use crate::budget::{Limit, bytes_of};
use crate::request::Job;
use crate::space::{PoseGraph, PoseId, SearchDirection};
use crate::timed::schedule::Schedule;
use crate::timed::tick::Tick;

const POSES_PER_CHECK: u64 = 1 << 14;

/// For each pose, its last tick: [`Tick::NEVER`] if it has none, and 0 if it is too late even then.
pub(super) fn last_chances(job: Job<'_>, schedule: &mut impl Schedule, graph: &PoseGraph) -> Result<Vec<Tick>, Limit> {
    let own_bytes = graph.len().saturating_mul(size_of::<Tick>());
    let mut lease = job.budget.lease(own_bytes)?;
    let mut search = ChanceSearch { last: vec![Tick(0); graph.len()], endless: Vec::new(), timed: BinaryHeap::new() };
    let board = job.space.open_board(job.budget)?;
    for pose in job.request.goal.poses().filter(|&pose| board.fits(pose)) {
        search.offer(graph.id(pose), schedule.last_safe(pose));
    }
    for count in 0_u64.. {
        let endless = search.endless.pop().map(|pose| (Tick::NEVER, pose));
        let Some((tick, pose)) = endless.or_else(|| search.timed.pop()) else { break };
        if count % POSES_PER_CHECK == 0 {
            let queued = bytes_of(&search.endless) + search.timed.capacity() * size_of::<(Tick, PoseId)>();
            lease.resize(own_bytes.saturating_add(queued))?;
            job.budget.check()?;
        }
        if tick < search.last[pose as usize] {
            continue;
        }
        for link in graph.links(pose, SearchDirection::Backward) {
            let before = pose.wrapping_add(link.shift);
            let Some(ticks) = graph.ticks(link, pose) else { continue };
            let leaves_by = if tick == Tick::NEVER { tick } else { Tick(tick.0.saturating_sub(ticks)) };
            if leaves_by > search.last[before as usize] {
                search.offer(before, leaves_by.min(schedule.last_safe(graph.pose(before))));
            }
        }
    }
    Ok(search.last)
}

struct ChanceSearch {
    last: Vec<Tick>,
    /// The poses to go on from. Most have no last tick, and need no heap.
    endless: Vec<PoseId>,
    timed: BinaryHeap<(Tick, PoseId)>,
}

impl ChanceSearch {
    fn offer(&mut self, pose: PoseId, tick: Tick) {
        if tick > self.last[pose as usize] {
            self.last[pose as usize] = tick;
            if tick == Tick::NEVER { self.endless.push(pose) } else { self.timed.push((tick, pose)) }
        }
    }
}
