//! Finds a short tour by iterated local search: descend to a tour that no small change improves, kick it, and repeat.
//!
//! The descent tries only changes that join a stop to one of its nearest groups (2-opt, and the 3-opt that reverses
//! nothing), and only around legs that have just changed. Then the best stop of each group is chosen for the order as
//! it stands. Work is counted, not timed, so every run finds the same tours.
//!
//! Those changes know no loads or releases, and an order among the items bars most of them. `rebuilding` then takes a
//! share of the work, or all of it.

use fastrand::Rng;

use super::leg_table::{DEPOT, LegTable, NO_WAY};
use super::rebuilding::{RebuildTuning, Rebuilder};
use super::tour_array::{TourArray, TourChange};
use crate::budget::{Budget, Limit};
use tickpath_model::world::ItemSet;

const KICKS_PER_CHECK: u64 = 32;
/// Trying the changes around one stop counts as looking up about this many legs.
const WORK_OF_A_TRY: u64 = 100;

pub(crate) struct LocalTuning {
    /// The groups that a stop may be joined to.
    pub neighbours: usize,
    /// A kick's cuts lie within this many positions.
    pub kick_span: usize,
    /// A kick may leave a tour longer by up to one leg in this many. Longer tours than `kick_span` get less.
    pub legs_per_setback: i64,
    pub rebuilding: RebuildTuning,
}

pub(crate) struct LocalSearch {
    tuning: &'static LocalTuning,
    /// For each stop, the groups that are nearest from it.
    neighbours: Vec<Vec<usize>>,
    has_order: bool,
    /// It is made when it is first needed.
    rebuilder: Option<Rebuilder>,
    tour: TourArray,
    /// The tour that the next kick begins from.
    accepted: TourArray,
    best: TourArray,
    /// The groups around which a change may gain something.
    pending: Vec<usize>,
    is_pending: Vec<bool>,
    random: Rng,
    work: u64,
}

impl LocalSearch {
    /// Begins with these groups in this order, or else by always going to the nearest.
    pub fn new(table: &LegTable, tuning: &'static LocalTuning, order: Option<&[usize]>) -> Self {
        let stops = match order {
            Some(order) => order.iter().map(|&group| table.groups[group].stops.start).collect(),
            None => nearest_first(table),
        };
        let mut search = Self {
            tuning,
            neighbours: (0..table.stop_count())
                .map(|stop| table.nearest_groups(table.guesses.row(stop), tuning.neighbours))
                .collect(),
            has_order: table.groups.iter().any(|group| !group.follows.is_empty()),
            rebuilder: None,
            tour: TourArray::new(table, &stops),
            accepted: TourArray::default(),
            best: TourArray::default(),
            pending: (0..table.groups.len()).collect(),
            is_pending: vec![true; table.groups.len()],
            random: Rng::with_seed(0),
            work: 0,
        };
        search.choose_stops(table);
        if is_length_all(table) {
            search.descend(table);
        }
        search.accepted.copy(&search.tour);
        search.best.copy(&search.tour);
        search
    }

    /// The groups of the best tour so far, without the depot.
    pub fn order(&self, table: &LegTable) -> Vec<usize> {
        self.best.stops[1..self.best.last()].iter().map(|&stop| table.group_of[stop]).collect()
    }

    /// The stops of the best tour so far, from the depot to the depot.
    pub fn stops(&self) -> &[usize] {
        &self.best.stops
    }

    /// Goes on until it has looked up about `work` more legs.
    pub fn improve(&mut self, table: &LegTable, work: u64, budget: &Budget<'_>) -> Result<(), Limit> {
        if !is_length_all(table) {
            return self.rebuild(table, work, budget);
        }
        // Where all items come in pairs, half of them follow another.
        let followers = table.groups.iter().filter(|group| !group.follows.is_empty()).count() as u64;
        let for_rebuilding = work.min(2 * work * followers / table.groups.len() as u64);
        if for_rebuilding > 0 {
            self.rebuild(table, for_rebuilding, budget)?;
        }
        self.kick_about(table, work - for_rebuilding, budget)
    }

    fn rebuild(&mut self, table: &LegTable, work: u64, budget: &Budget<'_>) -> Result<(), Limit> {
        let tuning = &self.tuning.rebuilding;
        let rebuilder = self.rebuilder.get_or_insert_with(|| Rebuilder::new(table, tuning));
        let stops = rebuilder.improve(table, &self.best.stops, work, budget)?;
        self.tour = TourArray::new(table, &stops[1..stops.len() - 1]);
        if !table.has_releases() {
            self.choose_stops(table);
        }
        self.accepted.copy(&self.tour);
        self.best.copy(&self.tour);
        Ok(())
    }

    fn kick_about(&mut self, table: &LegTable, work: u64, budget: &Budget<'_>) -> Result<(), Limit> {
        let legs = self.tour.last();
        let done = self.work + work;
        for kicks in 0_u64.. {
            // With one item, there is nothing to change.
            if self.work >= done || legs <= 2 {
                break;
            }
            if kicks % KICKS_PER_CHECK == 0 {
                budget.check()?;
            }
            self.kick(table);
            self.descend(table);
            self.work += legs as u64;
            if self.tour.length() < self.best.length() {
                self.best.copy(&self.tour);
            }
            // Going uphill now and then gets it out of a dead end.
            let usual_leg = self.best.length().min(NO_WAY) / legs as i64;
            let setback =
                usual_leg * self.tuning.kick_span.min(legs) as i64 / legs as i64 / self.tuning.legs_per_setback;
            if self.tour.length() <= self.accepted.length() + self.random.i64(0..=setback) {
                self.accepted.copy(&self.tour);
            } else {
                self.tour.copy(&self.accepted);
            }
        }
        Ok(())
    }

    /// Makes two random changes that overlap, so that no one change undoes them.
    fn kick(&mut self, table: &LegTable) {
        let span = self.tuning.kick_span.min(self.tour.last());
        let first = self.random.usize(..=self.tour.last() - span);
        for may_reverse in [false, true] {
            let mut cuts = [(); 3].map(|()| first + self.random.usize(..span));
            cuts.sort_unstable();
            let [p, q, r] = cuts;
            let change =
                if may_reverse && self.random.bool() { TourChange::Reverse([p, r]) } else { TourChange::Swap(cuts) };
            if p < q && q < r && self.is_allowed(table, change) {
                self.apply(table, change);
            }
        }
        self.choose_stops(table);
    }

    fn is_allowed(&self, table: &LegTable, change: TourChange) -> bool {
        !self.has_order || self.tour.keeps_order(table, change)
    }

    fn apply(&mut self, table: &LegTable, change: TourChange) {
        for &cut in change.cuts() {
            self.wake(table, cut);
            self.wake(table, cut + 1);
        }
        self.tour.apply(table, change);
    }

    fn wake(&mut self, table: &LegTable, position: usize) {
        let group = table.group_of[self.tour.stops[position]];
        if !std::mem::replace(&mut self.is_pending[group], true) {
            self.pending.push(group);
        }
    }

    fn descend(&mut self, table: &LegTable) {
        while !self.pending.is_empty() {
            while let Some(group) = self.pending.pop() {
                self.is_pending[group] = false;
                self.work += WORK_OF_A_TRY;
                let at = if group == DEPOT { 0 } else { self.tour.position[group] };
                if let Some(change) = self.find_change(table, at) {
                    self.apply(table, change);
                }
            }
            self.choose_stops(table);
        }
    }

    /// The first change found that gains by joining the stop at a position to one of its neighbours.
    fn find_change(&self, table: &LegTable, at: usize) -> Option<TourChange> {
        let tour = &self.tour;
        let gains = |change: &TourChange| tour.gain(table, *change) > 0 && self.is_allowed(table, *change);
        let neighbours_of =
            |position: usize| self.neighbours[tour.stops[position]].iter().map(|&group| tour.position[group]);
        for near in neighbours_of(at) {
            // The two become adjacent if the legs that leave them are cut, or those that enter them.
            let leaving = (near < tour.last()).then_some([at.min(near), at.max(near)]);
            let entering = (at > 0).then(|| [at.min(near) - 1, at.max(near) - 1]);
            if let Some(change) = leaving.into_iter().chain(entering).map(TourChange::Reverse).find(gains) {
                return Some(change);
            }

            // The stop before the neighbour loses its successor, and takes one of its own neighbours.
            let before = near - 1;
            if before == at || tour.link(table, at, near) >= tour.leg(at) + tour.leg(before) {
                continue;
            }
            let swaps = neighbours_of(before).map(|next| next - 1).filter(|&third| third != at && third != before);
            let swap = |third: usize| {
                let mut cuts = [at, before, third];
                cuts.sort_unstable();
                TourChange::Swap(cuts)
            };
            if let Some(change) = swaps.map(swap).find(gains) {
                return Some(change);
            }
        }
        None
    }

    /// Gives each group its best stop for the present order: a shortest path, a group at a time.
    fn choose_stops(&mut self, table: &LegTable) {
        if table.stop_count() == table.groups.len() {
            return;
        }
        let stops_at = |tour: &TourArray, at: usize| table.groups[table.group_of[tour.stops[at]]].stops.clone();
        // For each stop, the length from it to the end and the stop that comes next.
        let mut tails = vec![(0, DEPOT); table.stop_count()];
        for at in (0..self.tour.last()).rev() {
            let next = stops_at(&self.tour, at + 1);
            for stop in stops_at(&self.tour, at) {
                let row = table.guesses.row(stop);
                tails[stop] = next.clone().map(|next| (row[next] + tails[next].0, next)).min().unwrap_or_default();
                self.work += next.len() as u64;
            }
        }
        if tails[DEPOT].0 >= self.tour.length() {
            return;
        }
        for at in 1..self.tour.last() {
            let stop = tails[self.tour.stops[at - 1]].1;
            if std::mem::replace(&mut self.tour.stops[at], stop) != stop {
                self.wake(table, at);
            }
        }
        self.tour.refresh(table, 1, self.tour.last());
    }
}

/// Whether any order that the items' needs allow is a tour, and the shortest is the best.
fn is_length_all(table: &LegTable) -> bool {
    !table.has_loads() && !table.has_releases()
}

/// From the depot, always to the stop that can be taken soonest, of those whose group is ready and has room if any has.
fn nearest_first(table: &LegTable) -> Vec<usize> {
    let mut visited = ItemSet::only(DEPOT);
    let mut stops = Vec::new();
    let (mut ticks, mut load) = (0, 0);
    loop {
        let row = table.guesses.row(stops.last().copied().unwrap_or(DEPOT));
        let groups = table.groups.iter().enumerate().filter(|&(group, _)| !visited.contains(group));
        let ready = groups.filter(|(_, own)| own.needs.is_subset(visited)).flat_map(|(_, own)| own.stops.clone());
        let begins = |stop: usize| (ticks + row[stop]).max(table.group_at(stop).release as i64);
        let is_too_heavy = |stop: usize| load + table.group_at(stop).load > table.room;
        let Some(next) = ready.min_by_key(|&stop| (is_too_heavy(stop), begins(stop))) else { return stops };
        ticks = begins(next) + table.group_at(next).dwell as i64;
        load += table.group_at(next).load;
        visited = visited.with(table.group_of[next]);
        stops.push(next);
    }
}
