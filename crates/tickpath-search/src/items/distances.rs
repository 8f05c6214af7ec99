//! The ticks from every node of a network to some targets, with all locks open: Dijkstra's search, run backwards.

use super::network::Network;
use crate::store::Queue;
use tickpath_model::world::NEVER;

/// A network's links, grouped by the node that they enter.
pub(super) struct Reversed {
    /// Where each node's group begins, and then where the last one ends.
    firsts: Vec<u32>,
    links: Vec<Incoming>,
}

#[derive(Clone, Copy, Default)]
struct Incoming {
    from: u32,
    ticks: u64,
}

impl Reversed {
    pub fn new(network: &Network) -> Self {
        // A counting sort. The running total of the groups' sizes says where each ends.
        let mut firsts = vec![0_u32; network.node_count() + 1];
        for link in network.links() {
            debug_assert!((link.to as usize) < network.node_count(), "every link's end has been added");
            firsts[link.to as usize] += 1;
        }
        for node in 1..firsts.len() {
            firsts[node] += firsts[node - 1];
        }
        // Each group is filled from its end, which leaves its mark at its beginning.
        let mut links = vec![Incoming::default(); network.links().len()];
        for node in 0..network.node_count() {
            for link in network.leaving(node) {
                let first = &mut firsts[link.to as usize];
                *first -= 1;
                links[*first as usize] = Incoming { from: node as u32, ticks: link.ticks };
            }
        }
        Self { firsts, links }
    }

    #[inline]
    fn entering(&self, node: usize) -> &[Incoming] {
        &self.links[self.firsts[node] as usize..self.firsts[node + 1] as usize]
    }

    /// For each node, the ticks to the nearest target, or [`NEVER`].
    pub fn distances_to(&self, targets: &[u32]) -> Vec<u64> {
        let mut distances = vec![NEVER; self.firsts.len() - 1];
        let mut queue = Queue::default();
        for &target in targets {
            distances[target as usize] = 0;
            queue.push(0, target);
        }
        while let Some((distance, node)) = queue.pop() {
            let is_stale = distance > distances[node as usize];
            if is_stale {
                continue;
            }
            for &Incoming { from, ticks } in self.entering(node as usize) {
                let by_node = distance + ticks;
                if by_node < distances[from as usize] {
                    distances[from as usize] = by_node;
                    queue.push(by_node, from);
                }
            }
        }
        distances
    }
}
