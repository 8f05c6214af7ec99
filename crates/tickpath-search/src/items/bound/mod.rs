//! A lower bound on the ticks that are left, from a node with some items held.
//!
//! Only the items that every plan must take count, and the nodes at which each can be taken are grouped into stops.
//!
//! ```text
//! node ------> next stop ---> stop ---> stop ---> goal
//!        `near`             \_______ `Rest` ________/
//! ```
//!
//! The caller stores the way from each node to each stop. The circuit from there on depends only on the items that are
//! left: it is exact, from a table, while sets of items are few, and is bounded by spanning trees beyond that.

pub(super) mod circuit;
mod held_karp;
mod one_tree;
mod penalties;
mod spanning_tree;

use crate::budget::{Budget, Lease, Limit};
use crate::engine::Engine;
use circuit::{ItemCircuit, is_far};
use held_karp::Table;
pub(crate) use penalties::PenaltyTuning;
use spanning_tree::TreeBound;
use tickpath_model::world::{FewItems, NEVER};

pub(crate) struct BoundTuning {
    /// Given the number of items, and whether any has several nodes.
    pub wants_table: fn(usize, bool) -> bool,
    /// The most additions for a table.
    pub table_work: usize,
    /// The most stops for a table.
    pub most_stops: usize,
    /// The most distances from nodes to stops, beyond one stop an item.
    pub most_distances: usize,
    /// More distances than this are found on several threads.
    pub distances_worth_threads: usize,
    pub penalties: PenaltyTuning,
}

impl BoundTuning {
    /// The most stops that a table may have, or `None` if trees are to be used.
    pub fn stops_of_table(&self, item_count: usize, has_several_nodes: bool, node_count: usize) -> Option<usize> {
        // A table takes an addition for each set of items and each pair of stops.
        let affordable = self.table_work.checked_shr(item_count as u32).unwrap_or(0).isqrt();
        let has_table = item_count <= affordable && (self.wants_table)(item_count, has_several_nodes);
        has_table.then(|| affordable.min(self.most_distances / node_count).min(self.most_stops))
    }
}

enum Rest {
    Table(Table),
    Tree(Box<TreeBound>),
}

/// The part of the bound that depends only on the items that are left.
pub(super) struct Remaining {
    necessary: FewItems,
    rest: Rest,
    /// The set that was last asked about. A search asks about one many times running.
    held: FewItems,
    /// What is left when `held` is, in the circuit's numbers.
    left: FewItems,
    lease: Lease,
}

impl Remaining {
    /// `from_start` is the start's row of distances. Without a table, each item must have one stop.
    pub fn new(
        circuit: ItemCircuit,
        necessary: FewItems,
        from_start: &[i64],
        has_table: bool,
        tuning: &BoundTuning,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        if has_table { Engine::Table } else { Engine::Tree }.note_run();
        let lease = budget.lease(if has_table { Table::bytes_for(&circuit) } else { 0 })?;
        let rest = if has_table {
            Rest::Table(Table::new(&circuit))
        } else {
            Rest::Tree(Box::new(TreeBound::new(circuit, from_start, &tuning.penalties)))
        };
        Ok(Self { necessary, rest, held: FewItems::EMPTY, left: FewItems::first(necessary.len()), lease })
    }

    /// A lower bound on the ticks to the end of a plan, or [`NEVER`], given the distances to each stop and the goal.
    #[inline]
    pub fn estimate(&mut self, near: &[i64], held: FewItems) -> u64 {
        if self.held != held {
            self.held = held;
            self.left = renumber(self.necessary - held, self.necessary);
        }
        let length = match &mut self.rest {
            Rest::Table(table) => table.estimate(near, self.left),
            Rest::Tree(tree) => tree.estimate(near, self.left),
        };
        debug_assert!(length >= 0, "penalties never take a bound below zero");
        if is_far(length) { NEVER } else { length as u64 }
    }

    /// Counts the trees that have been remembered against the memory limit.
    pub fn check_memory(&mut self) -> Result<(), Limit> {
        match &self.rest {
            Rest::Table(_) => Ok(()),
            Rest::Tree(tree) => self.lease.resize(tree.bytes()),
        }
    }
}

/// The necessary items of a set, in the circuit's numbers.
pub(super) fn renumber(set: FewItems, necessary: FewItems) -> FewItems {
    necessary.iter().enumerate().filter(|&(_, item)| set.contains(item)).map(|(number, _)| number).collect()
}
