//! Finds penalties that make the shortest 1-tree through all the items as long as it can be (subgradient ascent).
//!
//! Any penalties give a valid bound, and the best make the tree look most like a circuit. So each round builds the
//! tree, raises the penalty where it enters or leaves an item twice, and lowers it where it never does.

use super::circuit::{ItemCircuit, is_far};
use super::one_tree::{OneTrees, Penalty};
use tickpath_model::world::FewItems;

/// A tree of fewer items cannot fork.
const LEAST_ITEMS: usize = 3;
/// Keeps any sum of penalties well short of looking like "no way".
const LARGEST_PENALTY: f64 = 1e15;

pub(crate) struct PenaltyTuning {
    pub rounds: usize,
    /// As a share of the tree's length for each item.
    pub first_step: f64,
    /// Each step is this share of the one before.
    pub step_decay: f64,
    /// The share of its last direction that a penalty keeps.
    pub momentum: f64,
}

/// How often a tree enters and leaves an item.
#[derive(Clone, Copy, Default)]
struct Degree {
    entering: u32,
    leaving: u32,
}

/// One penalty while it is being tuned.
#[derive(Clone, Copy, Default)]
struct Climber {
    value: f64,
    direction: f64,
}

impl Climber {
    /// Takes a step towards being paid just once, and returns the new penalty.
    fn climb(&mut self, times_paid: u32, step: f64, momentum: f64) -> i64 {
        let excess = f64::from(times_paid) - 1.0;
        self.direction = momentum * self.direction + (1.0 - momentum) * excess;
        self.value += step * self.direction;
        self.value.clamp(-LARGEST_PENALTY, LARGEST_PENALTY) as i64
    }
}

/// The best trees found by the ascent, beginning with `plain`. `start` has the ticks from the start to each item.
pub(super) fn tune(circuit: &ItemCircuit, start: &[i64], plain: &OneTrees, tuning: &PenaltyTuning) -> OneTrees {
    let count = circuit.item_count();
    let mut best = plain.clone();
    if count < LEAST_ITEMS {
        return best;
    }
    let mut best_length = 0;
    let mut trees = plain.clone();
    let mut entering = vec![Climber::default(); count];
    let mut leaving = vec![Climber::default(); count];
    let mut step = None;
    for _ in 0..tuning.rounds {
        let (length, visits) = whole_tree(circuit, start, &trees);
        if is_far(length) {
            break;
        }
        if length > best_length {
            best_length = length;
            best = trees;
        }
        let step = step.get_or_insert(length as f64 / count as f64 * tuning.first_step);
        let climb = |item: usize| Penalty {
            entering: entering[item].climb(visits[item].entering, *step, tuning.momentum),
            leaving: leaving[item].climb(visits[item].leaving, *step, tuning.momentum),
        };
        trees = OneTrees::new(circuit, (0..count).map(climb).collect());
        *step *= tuning.step_decay;
    }
    best
}

/// The length of the shortest 1-tree through all the items, and its visits to each of them and the goal.
fn whole_tree(circuit: &ItemCircuit, start: &[i64], trees: &OneTrees) -> (i64, Vec<Degree>) {
    let all = FewItems::first(circuit.item_count());
    let mut visits = vec![Degree::default(); circuit.goal() + 1];
    let entry = trees.entry(start, circuit.ready(all));
    visits[entry.item].entering += 1;
    let span = trees.span(circuit, all, |a, b| {
        // A link counts in its shorter direction.
        let is_forward = b == circuit.goal() || trees.link(circuit, a, b) <= trees.link(circuit, b, a);
        let (from, to) = if is_forward { (a, b) } else { (b, a) };
        visits[from].leaving += 1;
        visits[to].entering += 1;
    });
    (entry.length + span, visits)
}
