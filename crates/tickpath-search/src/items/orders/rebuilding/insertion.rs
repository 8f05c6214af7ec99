//! A tour with some groups taken out, and the cheapest way to put them back. A pick and its drop go in together.
//!
//! A **gap** is the leg that leaves a position. One pass over the gaps places both ends: it keeps the cheapest gap for the
//! pick so far, and forgets it wherever the body is too full to carry the load on.
//!
//! ```text
//!     load       0   1   2   3   2   1   0       capacity 3
//!     gaps     | . | . | . | x | . | . | . |     both ends go on one side of x
//! ```

use std::ops::Range;

use crate::items::orders::leg_table::{DEPOT, LegTable, Lengths, NO_WAY};

/// Dearer than any insertion, with room to add to it.
const NOWHERE: i64 = i64::MAX / 4;

/// One stop to put in, or two of which the second must follow.
#[derive(Clone, Copy)]
pub(super) struct Parcel {
    pub first: usize,
    pub second: Option<usize>,
    /// Whether it has an order to keep with any other group.
    pub is_tied: bool,
}

/// How a tour stands in one gap.
#[derive(Clone, Copy, Default)]
struct Gap {
    length: i64,
    load: i64,
}

/// The same for time, which matters only if there are releases.
#[derive(Clone, Copy, Default)]
struct GapTicks {
    /// When the body sets off on it.
    leaves: i64,
    /// From its end to the end of the tour, with no waits.
    rest: i64,
    /// The releases that follow let the tour end no sooner.
    earliest_end: i64,
}

/// The earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating {
    pub overload: i64,
    pub end: i64,
    pub length: i64,
}

pub(super) struct Inserter {
    /// The guesses by where a leg ends, so that those into one stop lie together.
    arriving: Lengths,
    has_releases: bool,
    /// What a tick at the tour's end counts for, beside one of its length.
    weight_of_the_end: i64,
    /// From the depot to the depot.
    pub stops: Vec<usize>,
    gaps: Vec<Gap>,
    ticks: Vec<GapTicks>,
}

impl Inserter {
    pub fn new(table: &LegTable, weight_of_the_end: i64) -> Self {
        let arriving = Lengths::from_fn(table.stop_count(), |to, from| table.guesses.of(from, to));
        let (stops, gaps, ticks) = Default::default();
        Self { arriving, has_releases: table.has_releases(), weight_of_the_end, stops, gaps, ticks }
    }

    /// The guess at the leg from each stop to this one.
    pub fn legs_into(&self, stop: usize) -> &[i64] {
        self.arriving.row(stop)
    }

    pub fn begin(&mut self, table: &LegTable, stops: impl Iterator<Item = usize>) {
        self.stops.clear();
        self.stops.extend(stops);
        let mut load = 0;
        self.gaps.clear();
        self.gaps.extend(self.stops.windows(2).map(|leg| {
            load += table.group_at(leg[0]).load;
            Gap { length: table.guesses.of(leg[0], leg[1]), load }
        }));
    }

    pub fn rating(&self, table: &LegTable) -> Rating {
        let mut rating = Rating { overload: 0, end: 0, length: 0 };
        for (gap, &stop) in self.gaps.iter().zip(&self.stops[1..]) {
            let group = table.group_at(stop);
            rating.overload += (gap.load - table.room).max(0);
            rating.end = (rating.end + gap.length).max(group.release as i64) + group.dwell as i64;
            rating.length += gap.length;
        }
        rating
    }

    /// Puts a parcel where it costs least, unless there is room nowhere. It overlooks the gaps that `blinks` at.
    pub fn insert(&mut self, table: &LegTable, parcel: Parcel, blinks: impl Fn(usize) -> bool) -> bool {
        if self.has_releases {
            self.time_the_gaps(table);
        }
        let Some((early, late)) = self.cheapest_gaps(table, parcel, blinks) else { return false };
        parcel.second.into_iter().for_each(|second| self.put(table, second, late));
        self.put(table, parcel.first, early);
        true
    }

    fn put(&mut self, table: &LegTable, stop: usize, gap: usize) {
        let onward = Gap { length: table.guesses.of(stop, self.stops[gap + 1]), ..self.gaps[gap] };
        self.gaps[gap].length = table.guesses.of(self.stops[gap], stop);
        self.gaps.insert(gap + 1, onward);
        self.stops.insert(gap + 1, stop);
        let load = table.group_at(stop).load;
        self.gaps[gap + 1..].iter_mut().for_each(|later| later.load += load);
    }

    fn time_the_gaps(&mut self, table: &LegTable) {
        self.ticks.resize(self.gaps.len(), GapTicks::default());
        let mut leaves = 0;
        for ((ticks, gap), &next) in self.ticks.iter_mut().zip(&self.gaps).zip(&self.stops[1..]) {
            let group = table.group_at(next);
            ticks.leaves = leaves;
            leaves = (leaves + gap.length).max(group.release as i64) + group.dwell as i64;
        }
        let (mut rest, mut earliest_end) = (0, 0);
        for ((ticks, gap), &next) in self.ticks.iter_mut().zip(&self.gaps).zip(&self.stops[1..]).rev() {
            let group = table.group_at(next);
            rest += group.dwell as i64;
            earliest_end = earliest_end.max(group.release as i64 + rest);
            (ticks.rest, ticks.earliest_end) = (rest, earliest_end);
            rest += gap.length;
        }
    }

    /// The gaps after all that a stop needs, and before all that need it.
    fn gaps_in_order(&self, table: &LegTable, stop: usize) -> Range<usize> {
        let (own, needs) = (table.group_of[stop], &table.group_at(stop).needs);
        let first = self.stops.iter().rposition(|&other| other != DEPOT && needs.contains(table.group_of[other]));
        let end = self.stops.iter().position(|&other| table.group_at(other).needs.contains(own));
        first.unwrap_or(0)..end.unwrap_or(self.gaps.len())
    }

    /// With releases, the two ends are priced as if each were put in alone.
    fn cheapest_gaps(
        &self,
        table: &LegTable,
        parcel: Parcel,
        blinks: impl Fn(usize) -> bool,
    ) -> Option<(usize, usize)> {
        let Parcel { first, second, is_tied } = parcel;
        let allowed = |stop: usize| if is_tied { self.gaps_in_order(table, stop) } else { 0..self.gaps.len() };
        let of_first = Detour::to(self, table, first);
        let Some(second) = second else {
            let gaps = allowed(first).filter(|&gap| !blinks(gap));
            return gaps.min_by_key(|&gap| self.cost(&of_first, gap)).map(|gap| (gap, gap));
        };
        let (early_gaps, late_gaps) = (allowed(first), allowed(second));
        let of_second = Detour::to(self, table, second);
        let of_both = of_first.and_then(&of_second, table.guesses.of(first, second));
        let fullest = table.room - table.group_at(first).load;
        let (mut least, mut best) = (NOWHERE, None);
        let (mut least_early, mut early) = (NOWHERE, 0);
        for gap in early_gaps.start..late_gaps.end {
            if self.gaps[gap].load > fullest {
                least_early = NOWHERE;
                continue;
            }
            if blinks(gap) {
                continue;
            }
            let (suits_first, suits_second) = (gap < early_gaps.end, gap >= late_gaps.start);
            let apart = least_early + self.cost(&of_second, gap);
            if suits_second && apart < least && least_early < NOWHERE {
                (least, best) = (apart, Some((early, gap)));
            }
            let together = self.cost(&of_both, gap);
            if suits_first && suits_second && together < least {
                (least, best) = (together, Some((gap, gap)));
            }
            // Of two that cost the same, the later has the load on board for less of the way.
            let alone = self.cost(&of_first, gap);
            if suits_first && alone <= least_early {
                (least_early, early) = (alone, gap);
            }
        }
        best
    }

    #[inline(always)]
    fn cost(&self, detour: &Detour<'_>, gap: usize) -> i64 {
        let (there, back) = (detour.arriving[self.stops[gap]], detour.leaving[self.stops[gap + 1]]);
        let longer = there + detour.length + back - self.gaps[gap].length;
        if !self.has_releases {
            return longer;
        }
        let GapTicks { leaves, rest, earliest_end } = self.ticks[gap];
        let old_end = earliest_end.max(leaves + self.gaps[gap].length + rest);
        let done = (leaves + there).max(detour.release) + detour.length + detour.dwell;
        longer + self.weight_of_the_end * (earliest_end.max(done + back + rest) - old_end).min(NO_WAY)
    }
}

/// One stop, or two in a row, between any two others.
struct Detour<'a> {
    arriving: &'a [i64],
    leaving: &'a [i64],
    length: i64,
    dwell: i64,
    /// To begin it any sooner does not end it sooner.
    release: i64,
}

impl<'a> Detour<'a> {
    fn to(inserter: &'a Inserter, table: &'a LegTable, stop: usize) -> Self {
        let group = table.group_at(stop);
        let (dwell, release) = (group.dwell as i64, group.release as i64);
        Self { arriving: inserter.legs_into(stop), leaving: table.guesses.row(stop), length: 0, dwell, release }
    }

    fn and_then(&self, next: &Self, length: i64) -> Self {
        let release = self.release.max(next.release - length - self.dwell);
        Self { arriving: self.arriving, leaving: next.leaving, length, dwell: self.dwell + next.dwell, release }
    }
}
