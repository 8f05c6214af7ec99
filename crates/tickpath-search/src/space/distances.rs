//! Dijkstra's search from many poses at once, in either direction. Every table of distances comes from here.
//!
//! An item is a set of poses, thousands for a large body, so the time from it or to it needs many sources. A search may
//! stop early, and then has cost only what it touched.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::budget::{Budget, Limit, bytes_of};
use crate::store::Ring;

/// The distance of a pose that was not reached.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// Longer distances are cut to this, which keeps them lower bounds.
pub(crate) const FARTHEST: u32 = u32::MAX - 1;
/// What a search has touched is noted in blocks of this many poses.
pub(crate) const BLOCK_POSES: usize = 64;
/// A margin is this fraction of the way.
const WAYS_PER_MARGIN: u32 = 8;
const POSES_PER_CHECK: usize = 1 << 14;

/// A pose's number.
pub(crate) type PoseId = u32;

/// A graph whose links are worked out on demand. Its nodes are poses, or whatever stands for them.
pub(crate) trait Links {
    /// Every node's number is below this.
    fn len(&self) -> usize;

    /// Calls `visit` with each node that is one link on, and the ticks to it. It may pass over those that are not wanted,
    /// and may ask about a number past the end.
    fn each(&self, node: PoseId, is_wanted: impl Fn(PoseId) -> bool, visit: impl FnMut(PoseId, u64));
}

#[derive(Clone, Copy)]
pub(crate) struct Seed {
    pub pose: PoseId,
    pub ticks: u32,
}

impl Seed {
    pub fn at(pose: PoseId) -> Self {
        Self { pose, ticks: 0 }
    }

    /// One that has some ticks behind it already.
    #[inline(always)]
    pub fn after(pose: PoseId, ticks: u64) -> Self {
        Self { pose, ticks: ticks.min(FARTHEST.into()) as u32 }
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
        graph: &impl Links,
        sources: impl Iterator<Item = Seed>,
        budget: &Budget<'_>,
    ) -> Result<Vec<u32>, Limit> {
        let mut distances = Self::default();
        distances.search(graph, sources, budget, Self::go_on)?;
        Ok(distances.ticks)
    }

    /// The same, as far as some poses and a margin beyond. Any further pose gets that time. With none, it goes everywhere.
    pub fn as_far_as(
        graph: &impl Links,
        sources: &[Seed],
        poses: &[PoseId],
        budget: &Budget<'_>,
    ) -> Result<Vec<u32>, Limit> {
        if poses.is_empty() {
            return Self::everywhere(graph, sources.iter().copied(), budget);
        }
        let mut is_missing = vec![false; graph.len()];
        let mut missing =
            poses.iter().filter(|&&pose| !std::mem::replace(&mut is_missing[pose as usize], true)).count();
        let first = sources.iter().map(|source| source.ticks).min().unwrap_or(0);
        let mut enough = UNREACHED;
        let visit = |pose: PoseId, now: u32| {
            if is_missing[pose as usize] {
                missing -= 1;
                enough = if missing == 0 { now.saturating_add((now - first) / WAYS_PER_MARGIN) } else { UNREACHED };
            }
            if now > enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut distances = Self::default();
        let horizon = distances.search(graph, sources.iter().copied(), budget, visit)?;
        distances.ticks.iter_mut().for_each(|ticks| *ticks = horizon.min(*ticks));
        Ok(distances.ticks)
    }

    /// A visitor that never has enough.
    #[inline(always)]
    pub fn go_on(_: PoseId, _: u32) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Tells `visit` of each pose and its time, the nearest first, until it has had enough. Returns the horizon: no
    /// pose that it was not told of is nearer. That is [`UNREACHED`] if the poses ran out.
    pub fn search(
        &mut self,
        graph: &impl Links,
        sources: impl Iterator<Item = Seed>,
        budget: &Budget<'_>,
        mut visit: impl FnMut(PoseId, u32) -> ControlFlow<()>,
    ) -> Result<u32, Limit> {
        let own_bytes = graph.len() * size_of::<u32>();
        let mut lease = budget.lease(own_bytes)?;
        self.reset(graph.len().div_ceil(BLOCK_POSES));
        let Self { ticks, is_touched, touched, ring } = self;
        let known = Cell::from_mut(&mut ticks[..]).as_slice_of_cells();
        let mut front = Front { known, is_touched, touched, ring };
        sources.for_each(|source| front.offer(source));
        let mut poses = Vec::new();
        let mut unchecked = 0;
        while let Some(now) = front.ring.take_least(&mut poses) {
            unchecked += poses.len();
            if unchecked > POSES_PER_CHECK {
                unchecked = 0;
                lease.resize(own_bytes + front.ring.bytes() + bytes_of(&poses))?;
                budget.check()?;
            }
            // A pose is queued again for each faster way to it.
            for &pose in poses.iter().filter(|&&pose| known[pose as usize].get() == now) {
                if visit(pose, now).is_break() {
                    return Ok(now);
                }
                // Most neighbours are done with, and this test is cheaper than that of the move.
                let is_wanted = |next: PoseId| known.get(next as usize).is_some_and(|known| known.get() > now);
                graph.each(
                    pose,
                    is_wanted,
                    #[inline(always)]
                    |next, ticks| front.offer(Seed::after(next, u64::from(now) + ticks)),
                );
            }
        }
        Ok(UNREACHED)
    }

    fn reset(&mut self, blocks: usize) {
        for block in self.touched.drain(..) {
            self.ticks[block as usize * BLOCK_POSES..][..BLOCK_POSES].fill(UNREACHED);
            self.is_touched[block as usize] = false;
        }
        self.ticks.resize(blocks * BLOCK_POSES, UNREACHED);
        self.is_touched.resize(blocks, false);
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

/// The parts of [`Distances`] that its inner loop writes.
struct Front<'a> {
    known: &'a [Cell<u32>],
    is_touched: &'a mut [bool],
    touched: &'a mut Vec<u32>,
    ring: &'a mut Ring,
}

impl Front<'_> {
    #[inline(always)]
    fn offer(&mut self, Seed { pose, ticks }: Seed) {
        if ticks < self.known[pose as usize].get() {
            self.known[pose as usize].set(ticks);
            self.ring.push(ticks, pose);
            let block = pose as usize / BLOCK_POSES;
            if !std::mem::replace(&mut self.is_touched[block], true) {
                self.touched.push(block as u32);
            }
        }
    }
}
