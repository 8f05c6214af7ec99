//! A lower bound on the ticks that are left, from a node with some items held.
//!
//! Only the items that every plan must take count, and the nodes at which each can be taken are grouped into stops.
//!
//! ```text
//! node ------> next stop ---> stop ---> stop ---> goal
//!      `NodeRows`           \_______ `Rest` ________/
//! ```
//!
//! The way from each node to each stop is stored. The circuit from there on depends only on the items that are left: it
//! is exact, from a table, while sets of items are few, and is bounded by spanning trees beyond that.

pub(super) mod circuit;
mod held_karp;
mod one_tree;
mod penalties;
mod spanning_tree;
mod stops;

use super::network::{Network, START};
use super::order::ItemOrder;
use crate::budget::{Budget, Lease, Limit};
use crate::engine::Engine;
use crate::request::FewErrands;
use crate::space::{Distances, Seed, UNREACHED};
use circuit::{FAR, ItemCircuit, is_far, length_of};
use held_karp::Table;
pub(crate) use penalties::PenaltyTuning;
use spanning_tree::TreeBound;
use stops::NodeStop;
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

/// At most the ticks from every node to the nearest of some targets.
pub(super) type NodeDistances<'a> = &'a (dyn Fn(&[u32]) -> Result<Vec<u64>, Limit> + Sync);

/// All that the bound needs to know of a graph.
pub(super) struct BoundGraph<'a> {
    /// The items at each node.
    pub items: &'a [FewItems],
    pub goals: &'a [u32],
    pub distances: NodeDistances<'a>,
}

impl BoundGraph<'_> {
    fn with_item(&self, item: usize) -> Vec<u32> {
        (0..self.items.len() as u32).filter(|&node| self.items[node as usize].contains(item)).collect()
    }
}

/// A row for each node, of its distances to each stop and then to the goal.
struct NodeRows {
    lengths: Vec<i64>,
    columns: usize,
}

impl NodeRows {
    fn measure(
        nodes: &BoundGraph<'_>,
        stops: &[NodeStop<'_>],
        tuning: &BoundTuning,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let columns = stops.len() + 1;
        let count = columns.saturating_mul(nodes.items.len());
        // The distances are found by column and kept by row, so for a while there are two copies.
        let _lease = budget.lease(count.saturating_mul(2 * size_of::<i64>()))?;
        let targets = |column: usize| stops.get(column).map_or(nodes.goals, |stop| stop.nodes);
        let is_long = count > tuning.distances_worth_threads;
        let by_column = budget.map(columns, is_long, |column| (nodes.distances)(targets(column)))?;
        let mut lengths = Vec::with_capacity(count);
        for node in 0..nodes.items.len() {
            lengths.extend(by_column.iter().map(|ticks| length_of(ticks[node])));
        }
        Ok(Self { lengths, columns })
    }

    #[inline]
    fn row(&self, node: usize) -> &[i64] {
        &self.lengths[node * self.columns..][..self.columns]
    }

    /// The least in each column, over the rows of a stop's nodes.
    fn row_of_stop(&self, stop: &NodeStop<'_>) -> Vec<i64> {
        let mut least = vec![FAR; self.columns];
        for &node in stop.nodes {
            for (least, &length) in least.iter_mut().zip(self.row(node as usize)) {
                *least = length.min(*least);
            }
        }
        least
    }

    fn bytes(&self) -> usize {
        size_of_val(self.lengths.as_slice())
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

pub(super) struct Bound {
    near: NodeRows,
    remaining: Remaining,
    _lease: Lease,
}

/// The necessary items of a set, in the circuit's numbers.
pub(super) fn renumber(set: FewItems, necessary: FewItems) -> FewItems {
    necessary.iter().enumerate().filter(|&(_, item)| set.contains(item)).map(|(number, _)| number).collect()
}

impl Bound {
    /// Returns `None` if the network shows that there is no plan.
    pub fn over(
        network: &Network,
        errands: &FewErrands,
        tuning: &BoundTuning,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let Some(order) = ItemOrder::forced_by(network, errands, budget)? else { return Ok(None) };
        let reversed = network.reversed();
        let distances = |targets: &[u32]| {
            budget.check()?;
            let ticks = Distances::everywhere(&reversed, targets.iter().copied().map(Seed::at), budget)?;
            Ok(ticks.into_iter().map(|ticks| if ticks == UNREACHED { NEVER } else { ticks.into() }).collect())
        };
        let nodes = BoundGraph { items: &network.items, goals: &network.goals, distances: &distances };
        Self::new(&nodes, &order, errands, tuning, budget).map(Some)
    }

    pub(super) fn new(
        nodes: &BoundGraph<'_>,
        order: &ItemOrder,
        errands: &FewErrands,
        tuning: &BoundTuning,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        debug_assert!(!nodes.items.is_empty(), "the start is a node");
        let necessary = order.necessary;
        let nodes_of_items: Vec<Vec<u32>> = necessary.iter().map(|item| nodes.with_item(item)).collect();
        let has_several_nodes = nodes_of_items.iter().any(|nodes| nodes.len() > 1);
        let stops_of_table = tuning.stops_of_table(necessary.len(), has_several_nodes, nodes.items.len());

        // Trees need just one stop an item.
        let stops = stops::group(&nodes_of_items, stops_of_table.unwrap_or(0));
        let near = NodeRows::measure(nodes, &stops, tuning, budget)?;
        let circuit = ItemCircuit {
            item_of: stops.iter().map(|stop| stop.item).collect(),
            needs: necessary.iter().map(|item| renumber(order.needs[item], necessary)).collect(),
            dwell: necessary.iter().map(|item| errands.items[item].dwell as i64).collect(),
            between: stops.iter().map(|stop| near.row_of_stop(stop)).collect(),
        };

        let lease = budget.lease(near.bytes())?;
        let remaining = Remaining::new(circuit, necessary, near.row(START), stops_of_table.is_some(), tuning, budget)?;
        Ok(Self { near, remaining, _lease: lease })
    }

    pub fn has_table(&self) -> bool {
        matches!(self.remaining.rest, Rest::Table(_))
    }

    /// A lower bound on the ticks from a node to the end of a plan, or [`NEVER`].
    #[inline]
    pub fn estimate(&mut self, node: usize, held: FewItems) -> u64 {
        self.remaining.estimate(self.near.row(node), held)
    }

    pub fn check_memory(&mut self) -> Result<(), Limit> {
        self.remaining.check_memory()
    }
}
