//! A world without its clock, as an explicit graph. The bound reads from it the order of the items, and distances.
//!
//! It is built a node at a time: first the links that leave the node, and then the node itself.

use std::ops::Range;

use crate::space::{Links, opens};
use tickpath_model::world::FewItems;

/// The node on which every plan begins.
pub(super) const START: usize = 0;

/// The first node to be added is the start.
#[derive(Default)]
pub(super) struct Network {
    /// The items at each node.
    pub items: Vec<FewItems>,
    pub goals: Vec<u32>,
    /// Grouped by the node that they leave.
    links: Vec<NetworkLink>,
    /// For each node, where its group of links ends.
    ends: Vec<u32>,
    /// For each lock on each link, the items that open it.
    keys: Vec<FewItems>,
}

pub(super) struct NetworkLink {
    pub to: u32,
    pub ticks: u64,
    /// Its part of the network's `keys`.
    keys: Range<u32>,
}

impl Network {
    /// Adds a link from the node that will be added next. `keys` has, for each lock on it, the items that open it.
    pub fn add_link(&mut self, to: usize, ticks: u64, keys: &[FewItems]) {
        let first_key = self.keys.len() as u32;
        self.keys.extend(keys);
        self.links.push(NetworkLink { to: to as u32, ticks, keys: first_key..self.keys.len() as u32 });
    }

    pub fn add_node(&mut self, items: FewItems, is_goal: bool) {
        if is_goal {
            self.goals.push(self.items.len() as u32);
        }
        self.items.push(items);
        self.ends.push(self.links.len() as u32);
    }

    pub(super) fn node_count(&self) -> usize {
        self.items.len()
    }

    /// The same links against their direction, with all locks open.
    pub(super) fn reversed(&self) -> Reversed {
        let mut entering = vec![Vec::new(); self.node_count()];
        for node in 0..self.node_count() {
            self.leaving(node).iter().for_each(|link| entering[link.to as usize].push((node as u32, link.ticks)));
        }
        Reversed(entering)
    }

    #[inline]
    pub(super) fn leaving(&self, node: usize) -> &[NetworkLink] {
        let first = if node == START { 0 } else { self.ends[node - 1] };
        &self.links[first as usize..self.ends[node] as usize]
    }

    #[inline]
    pub(super) fn is_unlocked(&self, link: &NetworkLink, held: FewItems) -> bool {
        opens(held, &self.keys[link.keys.start as usize..link.keys.end as usize])
    }
}

/// For each node, those that have a link to it, with its ticks.
pub(super) struct Reversed(Vec<Vec<(u32, u64)>>);

impl Links for Reversed {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn each(&self, node: u32, _: impl Fn(u32) -> bool, mut visit: impl FnMut(u32, u64)) {
        self.0[node as usize].iter().for_each(|&(from, ticks)| visit(from, ticks));
    }
}
