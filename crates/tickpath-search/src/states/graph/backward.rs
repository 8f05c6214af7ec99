//! The time from every node of a graph to the nearest of some.

use crate::budget::{Allowance, Budget, Lease};
use crate::store::Queue;
use tickpath_model::plan::Limit;

/// A time, cut down to fit, which keeps it a lower bound.
pub(crate) type Distance = u32;
pub(crate) const NO_WAY: Distance = Distance::MAX;

/// A flood takes a few nanoseconds for each node.
const NODES_BETWEEN_CHECKS: usize = 1 << 16;

/// An arc, from one node to another, with its ticks.
pub(crate) type Arc = (u32, u32, u64);

/// The arcs of a graph, by the node that they enter.
pub(crate) struct Backward {
    first_arc: Vec<u32>,
    /// The node that each leaves, and its ticks.
    arcs: Vec<(u32, Distance)>,
    /// The ticks of every arc, if they are all the same.
    even_ticks: Option<Distance>,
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
        let even_ticks =
            sorted.first().map(|&(_, ticks)| ticks).filter(|&first| sorted.iter().all(|&(_, ticks)| ticks == first));
        Ok(Self { first_arc, arcs: sorted, even_ticks, _lease: lease })
    }

    #[inline]
    fn arcs_into(&self, node: u32) -> &[(u32, Distance)] {
        &self.arcs[self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize]
    }

    pub fn distances(&self, ends: impl Iterator<Item = u32>, budget: &Budget<'_>) -> Result<Vec<Distance>, Limit> {
        let Some(ticks) = self.even_ticks else { return self.distances_onward(ends.map(|end| (end, 0)), budget) };
        let mut distances = vec![NO_WAY; self.first_arc.len() - 1];
        let mut in_order: Vec<u32> = Vec::with_capacity(distances.len());
        in_order.extend(ends.inspect(|&end| distances[end as usize] = 0));
        let mut next = 0;
        while let Some(&node) = in_order.get(next) {
            if next % NODES_BETWEEN_CHECKS == 0 {
                budget.check_time()?;
            }
            let further = distances[node as usize].saturating_add(ticks).min(NO_WAY - 1);
            for &(from, _) in self.arcs_into(node) {
                if distances[from as usize] == NO_WAY {
                    distances[from as usize] = further;
                    in_order.push(from);
                }
            }
            next += 1;
        }
        Ok(distances)
    }

    /// The same, where each end has some ticks still to go.
    pub fn distances_onward(
        &self,
        ends: impl Iterator<Item = (u32, u64)>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Distance>, Limit> {
        let mut distances = vec![NO_WAY; self.first_arc.len() - 1];
        let mut queue = Queue::default();
        for (end, ticks) in ends {
            distances[end as usize] = cut_down(ticks).min(distances[end as usize]);
            queue.push(cut_down(ticks).into(), end);
        }
        let mut allowance = Allowance::new(budget);
        while let Some((ticks, node)) = queue.pop() {
            allowance.step(|| queue.bytes())?;
            if ticks > distances[node as usize].into() {
                continue;
            }
            for &(from, own) in self.arcs_into(node) {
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
