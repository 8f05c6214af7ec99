//! Improves a tour with pairs, loads or releases by ruin and recreate (after Christiaens and Vanden Berghe's SISR).
//!
//! Each round takes out a few strings of stops that lie near one another, with the other end of each pair, and puts them
//! back one by one where they cost least. The result is kept if it is not much worse, and "much" falls to nothing over a turn.

mod insertion;

use fastrand::Rng;

use super::leg_table::{DEPOT, LegTable, NO_WAY};
use crate::budget::{Budget, Limit};
use insertion::{Inserter, Parcel, Rating};
use tickpath_model::world::ItemSet;

const ROUNDS_PER_CHECK: u64 = 16;
/// A pass over the gaps is so regular that this many count as one leg that other searches look up.
const GAPS_PER_WORK: u64 = 4;
/// What a round or an insertion costs beside its pass, in gaps.
const GAPS_OF_SETTING_UP: u64 = 32;
/// An insertion overlooks one gap in this many, so that the same ruin need not be mended in the same way.
const GAPS_PER_BLINK: usize = 32;

pub(crate) struct RebuildTuning {
    /// A round takes out strings until it has up to this many groups.
    pub most_removed: usize,
    pub longest_string: usize,
    /// They begin among this many groups that are nearest to the first.
    pub neighbours: usize,
    /// As a turn begins, a round may leave the tour longer by up to this many of its usual legs.
    pub first_setback_in_legs: i64,
    /// What a tick at the tour's end counts for, beside one of its length.
    pub weight_of_the_end: i64,
}

pub(super) struct Rebuilder {
    tuning: &'static RebuildTuning,
    inserter: Inserter,
    /// For each group, the pair that it is in, with the earlier first.
    pairs: Vec<Option<(usize, usize)>>,
    /// The groups that have an order to keep with any that is not in their pair.
    tied: ItemSet,
    neighbours: Vec<Vec<usize>>,
    /// Where each group is in the tour that the next round begins from.
    position: Vec<usize>,
    is_removed: Vec<bool>,
    parcels: Vec<Parcel>,
    random: Rng,
}

impl Rebuilder {
    pub fn new(table: &LegTable, tuning: &'static RebuildTuning) -> Self {
        let inserter = Inserter::new(table, tuning.weight_of_the_end);
        let count = table.groups.len();
        let neighbours_of = |group: usize| {
            // A leg that is ruled out one way may still show that two stops are near.
            let stop = table.groups[group].stops.start;
            let both_ways = table.guesses.row(stop).iter().zip(inserter.legs_into(stop));
            let row: Vec<i64> = both_ways.map(|(there, back)| *there.min(back)).collect();
            table.nearest_groups(&row, tuning.neighbours)
        };
        let pairs = pairs(table);
        Self {
            tuning,
            neighbours: (0..count).map(neighbours_of).collect(),
            inserter,
            tied: tied(table, &pairs),
            pairs,
            position: vec![0; count],
            is_removed: vec![false; count],
            parcels: Vec::new(),
            random: Rng::with_seed(0),
        }
    }

    /// The best tour of a turn that begins with `stops`. Both run from the depot to the depot.
    pub fn improve(
        &mut self,
        table: &LegTable,
        stops: &[usize],
        work: u64,
        budget: &Budget<'_>,
    ) -> Result<Vec<usize>, Limit> {
        let mut tour = stops.to_vec();
        self.inserter.begin(table, tour.iter().copied());
        let mut rating = self.inserter.rating(table);
        let (mut best_rating, mut best) = (rating, tour.clone());
        self.note_positions(table, &tour);
        let all_gaps = work * GAPS_PER_WORK;
        let mut gaps_left = if table.groups.len() > 1 { all_gaps } else { 0 };
        for round in 0_u64.. {
            if gaps_left == 0 {
                break;
            }
            if round % ROUNDS_PER_CHECK == 0 {
                budget.check()?;
            }
            self.ruin(table, &tour);
            let passes = self.parcels.len() as u64 + 1;
            gaps_left = gaps_left.saturating_sub(passes * (tour.len() as u64 + GAPS_OF_SETTING_UP));
            let Some(new) = self.recreate(table) else { continue };
            let usual_leg = best_rating.length.min(NO_WAY) as f64 / tour.len() as f64;
            let setback = usual_leg * self.warmth(gaps_left as f64 / all_gaps as f64);
            if (new.overload, self.in_length(new) - setback) <= (rating.overload, self.in_length(rating)) {
                tour.clone_from(&self.inserter.stops);
                rating = new;
                self.note_positions(table, &tour);
            }
            if new < best_rating {
                best.clone_from(&self.inserter.stops);
                best_rating = new;
            }
        }
        Ok(best)
    }

    /// How many usual legs this round may lose, with some share of the turn left.
    fn warmth(&mut self, share_left: f64) -> f64 {
        let chance = self.random.f64();
        self.tuning.first_setback_in_legs as f64 * share_left * chance * chance
    }

    /// A rating as one number, which grows by one with each tick of a tour that never waits.
    fn in_length(&self, rating: Rating) -> f64 {
        let weight = self.tuning.weight_of_the_end as f64;
        (rating.length as f64 + weight * rating.end as f64) / (1.0 + weight)
    }

    fn note_positions(&mut self, table: &LegTable, tour: &[usize]) {
        tour.iter().enumerate().for_each(|(at, &stop)| self.position[table.group_of[stop]] = at);
    }

    /// Leaves what stays in the inserter, and the rest as parcels.
    fn ruin(&mut self, table: &LegTable, tour: &[usize]) {
        self.parcels.clear();
        self.is_removed.fill(false);
        let wanted = self.random.usize(1..=self.tuning.most_removed);
        let first = self.random.usize(DEPOT + 1..table.groups.len());
        let mut removed = self.remove_string(table, tour, first, wanted);
        for place in 0..self.neighbours[first].len() {
            let near = self.neighbours[first][place];
            if removed < wanted && near != DEPOT && !self.is_removed[near] {
                removed += self.remove_string(table, tour, near, wanted - removed);
            }
        }
        self.inserter.begin(table, tour.iter().copied().filter(|&stop| !self.is_removed[table.group_of[stop]]));
    }

    /// Takes out some stops in a row, one of them a group's, and says how many.
    fn remove_string(&mut self, table: &LegTable, tour: &[usize], through: usize, most: usize) -> usize {
        let length = self.random.usize(1..=most.min(self.tuning.longest_string));
        let first = self.position[through].saturating_sub(self.random.usize(..length)).max(1);
        let string = &tour[first..(first + length).min(tour.len() - 1)];
        for group in string.iter().map(|&stop| table.group_of[stop]) {
            let (first, second) = self.pairs[group].map_or((group, None), |(first, second)| (first, Some(second)));
            if self.is_removed[first] {
                continue;
            }
            let is_tied = self.tied.contains(first) || second.is_some_and(|second| self.tied.contains(second));
            let mut take_out = |group: usize| {
                self.is_removed[group] = true;
                // Now and then it tries another of the group's stops.
                let other = self.random.usize(table.groups[group].stops.clone());
                if self.random.usize(..self.tuning.most_removed) == 0 { other } else { tour[self.position[group]] }
            };
            let parcel = Parcel { first: take_out(first), second: second.map(take_out), is_tied };
            self.parcels.push(parcel);
        }
        string.len()
    }

    /// There is no rating if some parcel finds no room.
    fn recreate(&mut self, table: &LegTable) -> Option<Rating> {
        self.random.shuffle(&mut self.parcels);
        for &parcel in &self.parcels {
            let overlooked = self.random.usize(..GAPS_PER_BLINK);
            self.inserter.insert(table, parcel, |gap| gap % GAPS_PER_BLINK == overlooked).then_some(())?;
        }
        Some(self.inserter.rating(table))
    }
}

/// Pairs each drop with its pick, and then any other group that has no load with one that it follows.
fn pairs(table: &LegTable) -> Vec<Option<(usize, usize)>> {
    let mut pairs = vec![None; table.groups.len()];
    let groups = || table.groups.iter().enumerate();
    let of_jobs = groups().filter_map(|(drop, own)| Some((own.pick?, drop)));
    let weightless = groups().filter(|(_, own)| own.load == 0);
    let others = weightless.flat_map(|(second, own)| own.follows.iter().map(move |&first| (first, second)));
    for (first, second) in of_jobs.chain(others) {
        if pairs[first].is_none() && pairs[second].is_none() {
            pairs[first] = Some((first, second));
            pairs[second] = Some((first, second));
        }
    }
    pairs
}

fn tied(table: &LegTable, pairs: &[Option<(usize, usize)>]) -> ItemSet {
    let mut tied = ItemSet::EMPTY;
    for (group, own) in table.groups.iter().enumerate() {
        let others = pairs[group].map_or(own.needs, |(first, _)| own.needs.without(first));
        if !others.is_empty() {
            tied |= others.with(group);
        }
    }
    tied
}
