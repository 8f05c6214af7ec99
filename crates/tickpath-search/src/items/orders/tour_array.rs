//! A tour as an array of stops, with the two changes that local search makes and what each would gain.
//!
//! A cut is the leg that leaves a position. Legs may differ by direction, so a reversed stretch is priced from running
//! sums of the legs each way.
//!
//! ```text
//!     swap      ... p | a a a q | b b r | ...   ->   ... p | b b r | a a a q | ...
//!     reverse   ... p | a b c q | ...           ->   ... p | q c b a | ...
//! ```

use super::leg_table::{DEPOT, LegTable};

#[derive(Clone, Copy)]
pub(super) enum TourChange {
    /// Exchanges the two stretches between three cuts, which are in order.
    Swap([usize; 3]),
    /// Reverses the stretch between two cuts, which are in order.
    Reverse([usize; 2]),
}

impl TourChange {
    pub fn cuts(&self) -> &[usize] {
        match self {
            Self::Swap(cuts) => cuts,
            Self::Reverse(cuts) => cuts,
        }
    }
}

#[derive(Default)]
pub(super) struct TourArray {
    /// It begins and ends with the depot.
    pub stops: Vec<usize>,
    /// Where each group is. The depot counts as last, so that it can follow any other.
    pub position: Vec<usize>,
    /// For each position, the length up to it, and the length of the same legs each taken the other way.
    forward: Vec<i64>,
    backward: Vec<i64>,
}

impl TourArray {
    /// `stops` leaves out the depot.
    pub fn new(table: &LegTable, stops: &[usize]) -> Self {
        let stops = [&[DEPOT], stops, &[DEPOT]].concat();
        let sums = vec![0; stops.len()];
        let mut tour = Self { position: vec![0; table.groups.len()], forward: sums.clone(), backward: sums, stops };
        tour.refresh(table, 1, tour.last());
        tour
    }

    /// Becomes a copy of another, without allocating.
    pub fn copy(&mut self, other: &Self) {
        self.stops.clone_from(&other.stops);
        self.position.clone_from(&other.position);
        self.forward.clone_from(&other.forward);
        self.backward.clone_from(&other.backward);
    }

    /// The position of the depot at the end. Every cut is below it.
    #[inline(always)]
    pub fn last(&self) -> usize {
        self.stops.len() - 1
    }

    pub fn length(&self) -> i64 {
        self.forward[self.last()]
    }

    #[inline(always)]
    pub fn leg(&self, cut: usize) -> i64 {
        self.forward[cut + 1] - self.forward[cut]
    }

    /// The length of a leg between the stops at two positions.
    #[inline(always)]
    pub fn link(&self, table: &LegTable, from: usize, to: usize) -> i64 {
        table.guesses.of(self.stops[from], self.stops[to])
    }

    /// How much shorter a change would make it.
    #[inline(always)]
    pub fn gain(&self, table: &LegTable, change: TourChange) -> i64 {
        match change {
            TourChange::Swap([p, q, r]) => {
                let added = self.link(table, p, q + 1) + self.link(table, r, p + 1) + self.link(table, q, r + 1);
                self.leg(p) + self.leg(q) + self.leg(r) - added
            }
            TourChange::Reverse([p, q]) => {
                let within = self.backward[q] - self.backward[p + 1];
                let added = self.link(table, p, q) + within + self.link(table, p + 1, q + 1);
                self.forward[q + 1] - self.forward[p] - added
            }
        }
    }

    /// Whether a change would keep each group after those that it needs.
    pub fn keeps_order(&self, table: &LegTable, change: TourChange) -> bool {
        let (overtaken, overtaking) = match change {
            TourChange::Swap([p, q, r]) => (p + 1..=q, q + 1..=r),
            TourChange::Reverse([p, q]) => (p + 1..=q, p + 1..=q),
        };
        let mut followed = self.stops[overtaking].iter().flat_map(|&stop| &table.groups[table.group_of[stop]].follows);
        followed.all(|&earlier| !overtaken.contains(&self.position[earlier]))
    }

    pub fn apply(&mut self, table: &LegTable, change: TourChange) {
        let (first_cut, last_cut) = match change {
            TourChange::Swap([p, q, r]) => {
                self.stops[p + 1..=r].rotate_left(q - p);
                (p, r)
            }
            TourChange::Reverse([p, q]) => {
                self.stops[p + 1..=q].reverse();
                (p, q)
            }
        };
        self.refresh(table, first_cut + 1, last_cut + 1);
    }

    /// Brings the sums up to date after a change to the legs into the positions from `first` to `last`.
    pub fn refresh(&mut self, table: &LegTable, first: usize, last: usize) {
        let old_forward = self.forward[last];
        let old_backward = self.backward[last];
        for at in first..=last {
            self.position[table.group_of[self.stops[at]]] = at;
            self.forward[at] = self.forward[at - 1] + self.link(table, at - 1, at);
            self.backward[at] = self.backward[at - 1] + self.link(table, at, at - 1);
        }
        for (sums, old) in [(&mut self.forward, old_forward), (&mut self.backward, old_backward)] {
            let shift = sums[last] - old;
            sums[last + 1..].iter_mut().for_each(|sum| *sum += shift);
        }
    }
}
