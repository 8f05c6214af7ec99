//! Dijkstra's search on a [`PoseGraph`], from many poses at once and in either direction.
//!
//! An item is a set of poses, thousands for a large body, so the time from it or to it needs many sources. A search may
//! stop early, and then has cost only what it touched.

use std::ops::ControlFlow;

use super::pose_graph::{PoseGraph, PoseId, SearchDirection};
use crate::budget::{Budget, bytes_of};
use crate::store::Ring;
use tickpath_model::plan::Limit;

/// The distance of a pose that was not reached.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// Longer distances are cut to this, which keeps them lower bounds.
pub(crate) const FARTHEST: u32 = u32::MAX - 1;
/// What a search has touched is noted in blocks of this many poses.
pub(crate) const BLOCK_POSES: usize = 64;
const POSES_PER_CHECK: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) struct Seed {
    pub pose: PoseId,
    pub ticks: u32,
}

impl Seed {
    pub fn at(pose: PoseId) -> Self {
        Self { pose, ticks: 0 }
    }
}

/// Working memory, and the result of the last search.
#[derive(Default)]
pub(crate) struct Distances {
    ticks: Vec<u32>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    ring: Ring,
}

impl Distances {
    /// The time from the sources to every pose, or from every pose to them.
    pub fn everywhere(
        graph: &PoseGraph,
        direction: SearchDirection,
        sources: impl Iterator<Item = Seed>,
        budget: &Budget<'_>,
    ) -> Result<Vec<u32>, Limit> {
        let mut distances = Self::default();
        distances.search(graph, direction, sources, budget, Self::go_on)?;
        Ok(distances.ticks)
    }

    /// A visitor that never has enough.
    pub fn go_on(_: PoseId, _: u32) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Tells `visit` of each pose and its time, the nearest first, until it has had enough. Returns the horizon: no
    /// pose that it was not told of is nearer. That is [`UNREACHED`] if the poses ran out.
    pub fn search(
        &mut self,
        graph: &PoseGraph,
        direction: SearchDirection,
        sources: impl Iterator<Item = Seed>,
        budget: &Budget<'_>,
        visit: impl FnMut(PoseId, u32) -> ControlFlow<()>,
    ) -> Result<u32, Limit> {
        let _lease = budget.lease(graph.len() * size_of::<u32>())?;
        self.reset(graph);
        for source in sources {
            self.offer(source.pose, source.ticks);
        }
        match direction {
            SearchDirection::Forward => self.spread::<true>(graph, budget, visit),
            SearchDirection::Backward => self.spread::<false>(graph, budget, visit),
        }
    }

    fn spread<const IS_FORWARD: bool>(
        &mut self,
        graph: &PoseGraph,
        budget: &Budget<'_>,
        mut visit: impl FnMut(PoseId, u32) -> ControlFlow<()>,
    ) -> Result<u32, Limit> {
        let direction = if IS_FORWARD { SearchDirection::Forward } else { SearchDirection::Backward };
        let mut lease = budget.lease(0)?;
        let mut poses = Vec::new();
        let mut unchecked = 0;
        while let Some(now) = self.ring.take_least(&mut poses) {
            unchecked += poses.len();
            if unchecked > POSES_PER_CHECK {
                unchecked = 0;
                lease.resize(self.ring.bytes() + bytes_of(&poses))?;
                budget.check()?;
            }
            for &pose in &poses {
                let is_stale = self.ticks[pose as usize] < now;
                if is_stale {
                    continue;
                }
                if visit(pose, now).is_break() {
                    return Ok(now);
                }
                for link in graph.links(pose, direction) {
                    let next = pose.wrapping_add(link.shift);
                    // Most neighbours are done with, and this test is the cheaper one.
                    if self.ticks.get(next as usize).is_none_or(|&known| known <= now) {
                        continue;
                    }
                    if let Some(ticks) = graph.ticks(link, if IS_FORWARD { next } else { pose }) {
                        self.offer(next, (u64::from(now) + ticks).min(FARTHEST.into()) as u32);
                    }
                }
            }
        }
        Ok(UNREACHED)
    }

    #[inline(always)]
    fn offer(&mut self, pose: PoseId, ticks: u32) {
        let known = &mut self.ticks[pose as usize];
        if ticks < *known {
            *known = ticks;
            self.ring.push(ticks, pose);
            let block = pose as usize / BLOCK_POSES;
            if !std::mem::replace(&mut self.is_touched[block], true) {
                self.touched.push(block as u32);
            }
        }
    }

    fn reset(&mut self, graph: &PoseGraph) {
        debug_assert!(graph.len().is_multiple_of(BLOCK_POSES), "rows are whole words");
        self.ticks.resize(graph.len(), UNREACHED);
        self.is_touched.resize(graph.len() / BLOCK_POSES, false);
        for block in self.touched.drain(..) {
            self.ticks[block as usize * BLOCK_POSES..][..BLOCK_POSES].fill(UNREACHED);
            self.is_touched[block as usize] = false;
        }
        self.ring.clear();
    }

    /// The time that the last search found for a pose. It is final only up to that search's horizon.
    #[inline(always)]
    pub fn of(&self, pose: PoseId) -> u32 {
        self.ticks[pose as usize]
    }

    /// The number and the times of each block that the last search touched.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = (u32, &[u32])> {
        self.touched.iter().map(|&block| (block, &self.ticks[block as usize * BLOCK_POSES..][..BLOCK_POSES]))
    }
}
