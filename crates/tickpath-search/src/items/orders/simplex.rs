//! The dual simplex method, for a linear program whose rows and columns keep changing.
//!
//! Every variable lies between 0 and an upper bound. So any basis can be made dual feasible by putting each of the
//! others on the right bound, and after any change the method goes on from where it was. The basis's inverse is kept
//! whole; it is sparse, and a pivot touches only the entries that change.
//!
//! It works in floating point, and nothing relies on its being right: it only suggests prices for the rows, from which
//! `relaxation.rs` works out a bound in whole numbers.

use crate::budget::{Budget, Limit};

/// Anything smaller is rounding noise.
const NOISE: f64 = 1e-11;
/// A value may stray this far past its bound, and a pivot must be larger than this.
const TOLERANCE: f64 = 1e-6;
/// Two ratios this close are a tie, which the larger pivot wins.
const TIE: f64 = 1e-9;
const PIVOTS_PER_CHECK: u64 = 32;
/// Far more than a solve takes, unless it is going round in circles.
const MOST_PIVOTS_PER_ROW: u64 = 200;

#[derive(Clone, Copy)]
pub(super) struct Coefficient {
    /// A column in a row's list, and a row in a column's.
    pub index: usize,
    pub value: f64,
}

struct Variable {
    cost: f64,
    upper: f64,
    entries: Vec<Coefficient>,
    state: ColumnState,
    /// Its cost less the prices of its rows.
    reduced: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum ColumnState {
    AtZero,
    AtUpper,
    /// At this place in the basis.
    Basic(usize),
}

/// Its entries, less its slack column, add up to `target`.
struct Equation {
    target: f64,
    entries: Vec<Coefficient>,
    slack: usize,
}

/// One place in the basis.
#[derive(Clone, Copy)]
struct BasisSlot {
    column: usize,
    value: f64,
    /// The squared length of its row of the inverse, by which steepest edge chooses.
    weight: f64,
}

pub(super) enum LpSolution {
    Optimal,
    /// The rows cannot all hold. Adding any multiple of this ray to the prices raises the bound by that much.
    Infeasible(Vec<f64>),
    Stalled,
}

#[derive(Default)]
pub(super) struct Simplex {
    columns: Vec<Variable>,
    rows: Vec<Equation>,
    basis: Vec<BasisSlot>,
    /// By row, and then by place.
    inverse: Vec<Vec<f64>>,
    /// About how many numbers it has looked at.
    pub work: u64,
}

impl Simplex {
    /// Adds a column between 0 and `upper`, and returns its number.
    pub fn add_column(&mut self, cost: f64, upper: f64, entries: Vec<Coefficient>) -> usize {
        let index = self.columns.len();
        for entry in &entries {
            self.rows[entry.index].entries.push(Coefficient { index, value: entry.value });
        }
        self.columns.push(Variable { cost, upper, entries, state: ColumnState::AtZero, reduced: cost });
        index
    }

    /// Adds an empty row, whose sum may pass its target by up to `slack`, and returns its number.
    pub fn add_row(&mut self, target: f64, slack: f64) -> usize {
        let row = self.rows.len();
        self.rows.push(Equation { target, entries: Vec::new(), slack: self.columns.len() });
        let column = self.add_column(0.0, slack, vec![Coefficient { index: row, value: -1.0 }]);
        self.columns[column].state = ColumnState::Basic(row);
        self.basis.push(BasisSlot { column, value: 0.0, weight: 1.0 });
        self.inverse.push(vec![0.0; row]);
        self.inverse.iter_mut().for_each(|of_row| of_row.push(0.0));
        self.inverse[row][row] = -1.0;
        row
    }

    /// Whether a row has no say in the present solution, so that it can be replaced.
    pub fn is_idle(&self, row: usize) -> bool {
        matches!(self.columns[self.rows[row].slack].state, ColumnState::Basic(_))
    }

    /// Gives an idle row other entries.
    pub fn replace_row(&mut self, row: usize, target: f64, mut entries: Vec<Coefficient>) {
        let slack = self.rows[row].slack;
        let ColumnState::Basic(place) = self.columns[slack].state else { unreachable!("the row is idle") };
        for old in &self.rows[row].entries {
            self.columns[old.index].entries.retain(|entry| entry.index != row);
        }
        // The slack is the row's sum less its target, so its row of the inverse is that sum of the basic columns' rows.
        let basic = |entry: &Coefficient| match self.columns[entry.index].state {
            ColumnState::Basic(index) => Some(Coefficient { index, value: entry.value }),
            _ => None,
        };
        let places: Vec<Coefficient> = entries.iter().filter_map(basic).collect();
        for of_row in &mut self.inverse {
            of_row[place] = places.iter().map(|entry| entry.value * of_row[entry.index]).sum();
        }
        self.inverse[row][place] = -1.0;
        self.basis[place].weight = self.inverse.iter().map(|of_row| of_row[place].powi(2)).sum();
        self.work += (self.rows.len() * (places.len() + 1)) as u64;

        entries.push(Coefficient { index: slack, value: -1.0 });
        for entry in &entries {
            self.columns[entry.index].entries.push(Coefficient { index: row, value: entry.value });
        }
        self.rows[row] = Equation { target, entries, slack };
    }

    pub fn set_target(&mut self, row: usize, target: f64) {
        self.rows[row].target = target;
    }

    pub fn set_upper(&mut self, column: usize, upper: f64) {
        self.columns[column].upper = upper;
    }

    pub fn value(&self, column: usize) -> f64 {
        match self.columns[column].state {
            ColumnState::AtZero => 0.0,
            ColumnState::AtUpper => self.columns[column].upper,
            ColumnState::Basic(place) => self.basis[place].value,
        }
    }

    /// What it will hold once it has so many more rows.
    pub fn bytes_with(&self, more_rows: usize) -> usize {
        // Each entry is in two lists, and a vector may have as much again to spare.
        let entries: usize = self.rows.iter().map(|row| 2 * row.entries.len()).sum();
        let rows = self.rows.len() + more_rows;
        let used = entries * size_of::<Coefficient>()
            + self.columns.len() * size_of::<Variable>()
            + rows * rows * size_of::<f64>();
        used.saturating_mul(2)
    }

    pub fn solve(&mut self, budget: &Budget<'_>) -> Result<LpSolution, Limit> {
        self.restart();
        let mut in_pivot_row = vec![0.0; self.columns.len()];
        for pivots in 0..MOST_PIVOTS_PER_ROW * self.rows.len() as u64 {
            if pivots % PIVOTS_PER_CHECK == 0 {
                budget.check()?;
            }
            let Some((place, excess)) = self.most_infeasible() else {
                return Ok(LpSolution::Optimal);
            };
            let inverse_row: Vec<Coefficient> = (self.inverse.iter().enumerate())
                .map(|(index, of_row)| Coefficient { index, value: of_row[place] })
                .filter(|entry| entry.value.abs() > NOISE)
                .collect();
            let pivot_row = self.pivot_row(&inverse_row, &mut in_pivot_row);
            let Some(entering) = self.ratio_test(&pivot_row, excess.signum()) else {
                let ray = self.inverse.iter().map(|of_row| of_row[place] / excess).collect();
                return Ok(LpSolution::Infeasible(ray));
            };
            let step = self.columns[entering.index].reduced / entering.value;
            for entry in &pivot_row {
                self.columns[entry.index].reduced -= step * entry.value;
            }
            self.exchange(place, excess, entering.index, &inverse_row);
        }
        Ok(LpSolution::Stalled)
    }

    /// For each row, its price in the present basis.
    pub fn prices(&self) -> Vec<f64> {
        let costs: Vec<f64> = self.basis.iter().map(|place| self.columns[place.column].cost).collect();
        self.inverse.iter().map(|of_row| dot(of_row, &costs)).collect()
    }

    /// Works out the reduced costs afresh, puts each column on the bound that suits its own, and finds the basis's values.
    fn restart(&mut self) {
        let prices = self.prices();
        let mut targets: Vec<f64> = self.rows.iter().map(|row| row.target).collect();
        for column in &mut self.columns {
            column.reduced =
                column.cost - column.entries.iter().map(|entry| entry.value * prices[entry.index]).sum::<f64>();
            self.work += column.entries.len() as u64;
            if !matches!(column.state, ColumnState::Basic(_)) && column.reduced.abs() > TOLERANCE {
                column.state = if column.reduced < 0.0 { ColumnState::AtUpper } else { ColumnState::AtZero };
            }
            if column.state == ColumnState::AtUpper {
                column.entries.iter().for_each(|entry| targets[entry.index] -= entry.value * column.upper);
            }
        }
        let values =
            self.times_inverse(targets.into_iter().enumerate().map(|(index, value)| Coefficient { index, value }));
        self.basis.iter_mut().zip(values).for_each(|(place, value)| place.value = value);
    }

    fn times_inverse(&mut self, entries: impl Iterator<Item = Coefficient>) -> Vec<f64> {
        let mut product = vec![0.0; self.basis.len()];
        for entry in entries.filter(|entry| entry.value != 0.0) {
            product.iter_mut().zip(&self.inverse[entry.index]).for_each(|(sum, own)| *sum += entry.value * own);
            self.work += product.len() as u64;
        }
        product
    }

    /// The place whose value is furthest out of its bounds for its weight, and by how much: below 0 if it is too low.
    fn most_infeasible(&self) -> Option<(usize, f64)> {
        let mut worst = None;
        let mut highest = 0.0;
        for (index, place) in self.basis.iter().enumerate() {
            let excess = place.value - place.value.clamp(0.0, self.columns[place.column].upper);
            if excess.abs() > TOLERANCE && excess * excess > highest * place.weight {
                highest = excess * excess / place.weight;
                worst = Some((index, excess));
            }
        }
        worst
    }

    /// A row of the inverse times every column. `sums` is all zeros before and after.
    fn pivot_row(&mut self, inverse_row: &[Coefficient], sums: &mut [f64]) -> Vec<Coefficient> {
        let mut touched = Vec::new();
        for factor in inverse_row {
            for entry in &self.rows[factor.index].entries {
                if sums[entry.index] == 0.0 {
                    touched.push(entry.index);
                }
                sums[entry.index] += factor.value * entry.value;
            }
            self.work += self.rows[factor.index].entries.len() as u64;
        }
        let sum_of = |index: usize| Coefficient { index, value: std::mem::take(&mut sums[index]) };
        touched.into_iter().map(sum_of).filter(|entry| entry.value.abs() > NOISE).collect()
    }

    /// Of the columns that can move the leaving value back towards its bound, the one whose reduced cost runs out first.
    fn ratio_test(&self, pivot_row: &[Coefficient], sign: f64) -> Option<Coefficient> {
        let mut best: Option<Coefficient> = None;
        let mut least = f64::INFINITY;
        for &entry in pivot_row {
            let column = &self.columns[entry.index];
            let direction = match column.state {
                ColumnState::AtZero => 1.0,
                ColumnState::AtUpper => -1.0,
                ColumnState::Basic(_) => continue,
            };
            if column.upper == 0.0 || sign * direction * entry.value <= TOLERANCE {
                continue;
            }
            let ratio = (direction * column.reduced).max(0.0) / entry.value.abs();
            let wins_tie = best.is_some_and(|best| ratio < least + TIE && entry.value.abs() > best.value.abs());
            if ratio < least - TIE || wins_tie {
                least = least.min(ratio);
                best = Some(entry);
            }
        }
        best
    }

    /// Puts a column in the basis, in place of the one whose value is out of its bounds by `excess`.
    fn exchange(&mut self, place: usize, excess: f64, entering: usize, inverse_row: &[Coefficient]) {
        let effect = self.times_inverse(self.columns[entering].entries.clone().into_iter());
        let pivot = effect[place];
        let others: Vec<Coefficient> = (effect.into_iter().enumerate())
            .filter(|&(index, value)| index != place && value.abs() > NOISE)
            .map(|(index, value)| Coefficient { index, value: value / pivot })
            .collect();

        // From each other row of the inverse, take the multiple of the leaving one that clears the entering column.
        let mut weight_changes = vec![0.0; others.len()];
        for own in inverse_row {
            let of_row = &mut self.inverse[own.index];
            for (other, change) in others.iter().zip(&mut weight_changes) {
                let old = of_row[other.index];
                let new = old - other.value * own.value;
                of_row[other.index] = if new.abs() > NOISE { new } else { 0.0 };
                *change += new * new - old * old;
            }
            of_row[place] = own.value / pivot;
        }
        self.work += (inverse_row.len() * others.len() + self.rows.len()) as u64;

        for (other, change) in others.iter().zip(weight_changes) {
            let other_place = &mut self.basis[other.index];
            other_place.value -= excess * other.value;
            other_place.weight = (other_place.weight + change).max(TOLERANCE);
        }
        let value = self.value(entering) + excess / pivot;
        let weight = inverse_row.iter().map(|own| (own.value / pivot).powi(2)).sum();
        let leaving = std::mem::replace(&mut self.basis[place], BasisSlot { column: entering, value, weight }).column;
        self.columns[leaving].state = if excess > 0.0 { ColumnState::AtUpper } else { ColumnState::AtZero };
        self.columns[entering].state = ColumnState::Basic(place);
    }
}

/// In several sums side by side, since one running sum of floats cannot be vectorized.
fn dot(one: &[f64], other: &[f64]) -> f64 {
    const LANES: usize = 8;
    let mut sums = [0.0; LANES];
    for (one, other) in one.chunks(LANES).zip(other.chunks(LANES)) {
        for ((sum, a), b) in sums.iter_mut().zip(one).zip(other) {
            *sum += a * b;
        }
    }
    sums.iter().sum()
}
