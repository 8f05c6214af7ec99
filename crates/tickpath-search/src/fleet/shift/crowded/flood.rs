//! Dijkstra's search backwards from some poses, with a bucket for each cost.

use super::floor::{Floor, MOST_COST, Pose};

/// The cost from a pose that has no way there.
pub(super) const FAR: u32 = 1 << 29;
const BUCKETS: usize = MOST_COST as usize + 1;

pub(super) struct Flood {
    pub costs: Vec<u32>,
    /// The poses that it has settled, the nearest first.
    pub order: Vec<Pose>,
    buckets: Vec<Vec<Pose>>,
}

impl Flood {
    pub fn new(floor: &Floor<'_>) -> Self {
        Self { costs: vec![FAR; floor.len()], order: Vec::new(), buckets: vec![Vec::new(); BUCKETS] }
    }

    /// `is_enough` is shown the poses of each cost in turn.
    pub fn run(
        &mut self,
        floor: &Floor<'_>,
        ends: impl Iterator<Item = Pose>,
        mut is_enough: impl FnMut(&[Pose]) -> bool,
    ) {
        self.order.drain(..).for_each(|pose| self.costs[pose as usize] = FAR);
        self.buckets[0].extend(ends.inspect(|&pose| self.costs[pose as usize] = 0));
        let (mut queued, mut cost) = (self.buckets[0].len(), 0);
        while queued > 0 {
            let (mut bucket, settled) = (std::mem::take(&mut self.buckets[cost as usize % BUCKETS]), self.order.len());
            queued -= bucket.len();
            for pose in bucket.drain(..) {
                if self.costs[pose as usize] == cost {
                    queued += self.settle(floor, pose, cost);
                }
            }
            self.buckets[cost as usize % BUCKETS] = bucket;
            if is_enough(&self.order[settled..]) {
                return self.forget_beyond(cost);
            }
            cost += 1;
        }
    }

    /// Returns how many poses it has queued.
    #[inline(always)]
    fn settle(&mut self, floor: &Floor<'_>, pose: Pose, cost: u32) -> usize {
        self.order.push(pose);
        let mut queued = 0;
        for link in floor.arrivals.of(pose) {
            let (known, new) = (&mut self.costs[link.pose() as usize], cost + link.cost());
            if new < *known {
                *known = new;
                self.buckets[new as usize % BUCKETS].push(link.pose());
                queued += 1;
            }
        }
        queued
    }

    fn forget_beyond(&mut self, cost: u32) {
        for pose in self.buckets.iter_mut().flat_map(|bucket| bucket.drain(..)) {
            if self.costs[pose as usize] > cost {
                self.costs[pose as usize] = FAR;
            }
        }
    }
}
