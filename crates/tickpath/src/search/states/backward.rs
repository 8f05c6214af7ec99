//! The time from every node of a graph to the nearest of some.

use crate::plan::Limit;
use crate::search::budget::{Allowance, Budget, Lease};
use crate::search::store::Queue;

/// A time, cut down to fit, which keeps it a lower bound.
pub(super) type Distance = u32;
pub(super) const NO_WAY: Distance = Distance::MAX;

/// An arc, from one node to another, with its ticks.
pub(super) type Arc = (u32, u32, u64);

/// The arcs of a graph, by the node that they enter.
pub(super) struct Backward {
    first_arc: Vec<u32>,
    /// The node that each leaves, and its ticks.
    arcs: Vec<(u32, Distance)>,
    _lease: Lease,
}

fn cut_down(ticks: u64) -> Distance {
    ticks.min(u64::from(NO_WAY - 1)) as Distance
}

impl Backward {
    pub fn new(nodes: usize, arcs: impl Iterator<Item = Arc> + Clone, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut first_arc = vec![0_u32; nodes + 1];
        arcs.clone().for_each(|(_, to, _)| first_arc[to as usize] += 1);
        let mut count = 0;
        for end in &mut first_arc {
            count += *end;
            *end = count;
        }
        budget.check_time()?;
        let lease = budget.lease(size_of_val(&*first_arc) + count as usize * size_of::<(u32, Distance)>())?;
        let mut sorted = vec![(0, 0); count as usize];
        // Each node's stretch is filled from its end, which leaves its beginning in the list.
        arcs.for_each(|(from, to, ticks)| {
            first_arc[to as usize] -= 1;
            sorted[first_arc[to as usize] as usize] = (from, cut_down(ticks));
        });
        Ok(Self { first_arc, arcs: sorted, _lease: lease })
    }

    pub fn distances(&self, ends: impl Iterator<Item = u32>, budget: &Budget<'_>) -> Result<Vec<Distance>, Limit> {
        let mut distances = vec![NO_WAY; self.first_arc.len() - 1];
        let mut queue = Queue::default();
        for end in ends {
            distances[end as usize] = 0;
            queue.push(0, end);
        }
        let mut allowance = Allowance::new(budget);
        while let Some((ticks, node)) = queue.pop() {
            allowance.step(|| queue.bytes())?;
            if ticks > distances[node as usize].into() {
                continue;
            }
            let arcs = self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize;
            for &(from, own) in &self.arcs[arcs] {
                let total = cut_down(ticks + u64::from(own));
                if total < distances[from as usize] {
                    distances[from as usize] = total;
                    queue.push(total.into(), from);
                }
            }
        }
        Ok(distances)
    }
}
