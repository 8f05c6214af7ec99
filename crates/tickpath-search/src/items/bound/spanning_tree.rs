//! A bound on the circuit through the items that are left, when there are too many sets of them for a table.
//!
//! It is the highest of three:
//! - the shortest 1-tree, with penalties that are tuned once, for the whole circuit;
//! - the same with no penalties, which may be the higher late in a plan;
//! - the way to the goal by the one item that is most out of the way.
//!
//! Only a tree's entry depends on where the body is. The rest, its span, is worked out once for each set of items.

use rustc_hash::FxHashMap;

use super::circuit::{FAR, ItemCircuit, is_far};
use super::one_tree::{OneTrees, PARTS_OF_A_TICK, Penalty, in_parts};
use super::penalties::{PenaltyTuning, tune};
use crate::budget::bytes_of_map;
use crate::items::order::inherit_needs;
use tickpath_model::world::FewItems;

/// With tuned penalties, and with none.
const VARIANTS: usize = 2;

pub(super) struct TreeBound {
    /// In parts of a tick, and with no link that the order of the items rules out.
    circuit: ItemCircuit,
    /// The ticks from each item to the goal, even if it cannot be the last.
    to_goal: Vec<i64>,
    variants: [OneTrees; VARIANTS],
    spans: FxHashMap<FewItems, [i64; VARIANTS]>,
    /// A search asks about one set many times running.
    latest: Remainder,
}

/// What is known of a set of items that are left, wherever the body is.
#[derive(Default)]
struct Remainder {
    left: FewItems,
    /// Those that can come next.
    ready: FewItems,
    spans: [i64; VARIANTS],
}

impl TreeBound {
    /// `start` holds the ticks from the start to each item.
    pub fn new(mut circuit: ItemCircuit, start: &[i64], tuning: &PenaltyTuning) -> Self {
        debug_assert_eq!(circuit.goal(), circuit.item_count(), "each item has one stop");
        let to_goal = circuit.between.iter().map(|links| links[circuit.goal()]).collect();
        complete_order(&mut circuit);
        rule_out_links(&mut circuit);
        for length in circuit.between.iter_mut().flatten().chain(&mut circuit.dwell) {
            *length = in_parts(*length);
        }
        let plain = OneTrees::new(&circuit, vec![Penalty::default(); circuit.item_count()]);
        let tuned = tune(&circuit, start, &plain, tuning);
        Self { circuit, to_goal, variants: [tuned, plain], spans: FxHashMap::default(), latest: Remainder::default() }
    }

    /// At most the ticks of a circuit through `left`, from a node whose ticks to the items and the goal are `near`.
    pub fn estimate(&mut self, near: &[i64], left: FewItems) -> i64 {
        if left.is_empty() {
            return near[self.circuit.goal()];
        }
        if self.latest.left != left {
            self.latest = self.remainder(left);
        }
        let Remainder { ready, spans, .. } = self.latest;
        let lengths = self.variants.iter().zip(spans).map(|(trees, span)| trees.entry(near, ready).length + span);
        let parts = lengths.fold(0, i64::max);
        if is_far(parts) {
            return FAR;
        }
        // A circuit takes whole ticks, so its bound can be rounded up.
        let by_tree = (parts + PARTS_OF_A_TICK - 1) / PARTS_OF_A_TICK;
        left.iter().map(|item| near[item] + self.to_goal[item]).fold(by_tree, i64::max)
    }

    fn remainder(&mut self, left: FewItems) -> Remainder {
        let circuit = &self.circuit;
        let spans = *self.spans.entry(left).or_insert_with(|| {
            let waits_for_itself = |item: usize| circuit.needs[item].contains(item);
            if left.iter().any(waits_for_itself) {
                return [FAR; VARIANTS];
            }
            self.variants.each_ref().map(|trees| trees.span(circuit, left, |_, _| ()))
        });
        Remainder { left, ready: circuit.ready(left), spans }
    }

    pub fn bytes(&self) -> usize {
        bytes_of_map(&self.spans)
    }
}

/// Adds to each item's needs all that follows from them, and from the map.
fn complete_order(circuit: &mut ItemCircuit) {
    let count = circuit.item_count();
    // What cannot be reached from an item must come before it.
    for (needs, links) in circuit.needs.iter_mut().zip(&circuit.between) {
        *needs |= (0..count).filter(|&other| links[other] >= FAR).collect();
    }
    inherit_needs(&mut circuit.needs);
}

/// Removes the links that no circuit in a valid order can have.
fn rule_out_links(circuit: &mut ItemCircuit) {
    let goal = circuit.goal();
    let needs = &circuit.needs;
    for (from, links) in circuit.between.iter_mut().enumerate() {
        let later: FewItems = (0..needs.len()).filter(|&item| needs[item].contains(from)).collect();
        for to in 0..needs.len() {
            let goes_back = needs[from].contains(to);
            let skips_an_item = needs[to].meets(later);
            if goes_back || skips_an_item {
                links[to] = FAR;
            }
        }
        if !later.is_empty() {
            links[goal] = FAR;
        }
    }
}
