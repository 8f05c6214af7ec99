//! A lower bound on the leg between each two stops: a travelling salesman's problem with a choice of stops.
//!
//! The stops of one item are a group. Group 0 is the depot, whose one stop is the start to legs that leave it and the
//! goal to legs that enter it. A tour leaves the depot, visits one stop of each group, and comes back.

use std::ops::Range;

use tickpath_model::grid::gcd;
use tickpath_model::world::ItemSet;

/// The number of the depot's group, and of its stop.
pub(crate) const DEPOT: usize = 0;
/// Longer than any tour, and short enough that a tour of such legs does not overflow.
pub(crate) const NO_WAY: i64 = 1 << 44;

/// A length for each ordered pair of stops.
#[derive(Clone)]
pub(crate) struct Lengths {
    stops: usize,
    lengths: Vec<i64>,
}

impl Lengths {
    pub fn from_fn(stops: usize, mut length: impl FnMut(usize, usize) -> i64) -> Self {
        let mut lengths = Vec::with_capacity(stops * stops);
        for from in 0..stops {
            lengths.extend((0..stops).map(|to| length(from, to)));
        }
        Self { stops, lengths }
    }

    #[inline(always)]
    pub fn of(&self, from: usize, to: usize) -> i64 {
        self.lengths[from * self.stops + to]
    }

    #[inline]
    pub fn row(&self, from: usize) -> &[i64] {
        &self.lengths[from * self.stops..][..self.stops]
    }
}

#[derive(Clone, Default)]
pub(crate) struct StopGroup {
    /// The level's number for its item. The depot has none.
    pub item: Option<usize>,
    pub stops: Range<usize>,
    /// All the groups that must come before it.
    pub needs: ItemSet,
    /// The fewest of those that the rules need checked, since the others follow from them.
    pub follows: Vec<usize>,
    pub dwell: u64,
    /// What the bound of each leg from it has been raised by, so that none is below 0. `slopes.rs` says why.
    pub rebate: u64,
    /// What it adds to the load. That of a drop is below 0.
    pub load: i64,
    /// For a drop, the group of its pick, unless the load is on board from the start.
    pub pick: Option<usize>,
    /// The ticks from the start until it may be taken.
    pub release: u64,
}

pub(crate) struct LegTable {
    pub groups: Vec<StopGroup>,
    pub group_of: Vec<usize>,
    /// Less their rebates, those of a tour are never more than its real legs. Dwells are not included.
    /// It is [`NO_WAY`] for a leg that no plan has.
    pub bounds: Lengths,
    /// The same less the rebates, but higher where a leg was not measured. It is for choosing tours, and proves nothing.
    pub guesses: Lengths,
    /// How much more the body can carry, as it starts.
    pub room: i64,
}

/// The lengths that a tour can have: `offset`, and whole steps from there. On a grid, all round trips are even.
#[derive(Clone, Copy)]
pub(super) struct TourLengths {
    offset: i64,
    step: i64,
}

impl TourLengths {
    pub fn round_up(self, length: i64) -> i64 {
        length + (self.offset - length).rem_euclid(self.step)
    }
}

impl LegTable {
    /// Takes legs that may break the order of the groups, carry too much or stay within one group, and rules those out.
    pub fn new(groups: Vec<StopGroup>, room: i64, mut bounds: Lengths, mut guesses: Lengths) -> Self {
        let capacity = capacity(&groups, room);
        let group_of = group_of_each_stop(&groups);
        for (from, leaving) in groups.iter().enumerate() {
            let later: ItemSet = (0..groups.len()).filter(|&group| groups[group].needs.contains(from)).collect();
            let is_bound = !later.is_empty() || !leaving.needs.is_empty() || leaving.load != 0 || from == DEPOT;
            for (to, entering) in groups.iter().enumerate().filter(|&(to, _)| is_bound || to == from) {
                let is_ruled_out = match () {
                    () if from == to => true,
                    () if from == DEPOT => !entering.needs.is_empty(),
                    () if to == DEPOT => !later.is_empty(),
                    () if entering.pick != Some(from) && load_of_both(leaving, entering) > capacity => true,
                    () => leaving.needs.contains(to) || entering.needs.meets(later),
                };
                for stop in leaving.stops.clone().filter(|_| is_ruled_out) {
                    for lengths in [&mut bounds, &mut guesses] {
                        lengths.lengths[stop * lengths.stops..][entering.stops.clone()].fill(NO_WAY);
                    }
                }
            }
        }
        Self { groups, group_of, bounds, guesses, room }
    }

    /// The most that the body can carry.
    pub fn capacity(&self) -> i64 {
        capacity(&self.groups, self.room)
    }

    /// Whether some order would carry too much.
    pub fn has_loads(&self) -> bool {
        self.groups.iter().map(|group| group.load.max(0)).sum::<i64>() > self.room
    }

    pub fn has_releases(&self) -> bool {
        self.groups.iter().any(|group| group.release > 0)
    }

    pub fn group_at(&self, stop: usize) -> &StopGroup {
        &self.groups[self.group_of[stop]]
    }

    pub fn stop_count(&self) -> usize {
        self.group_of.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bounds.lengths[..]) + size_of_val(&self.guesses.lengths[..])
    }

    /// Up to so many groups, the nearest first. `row` has a length for each stop.
    pub(super) fn nearest_groups(&self, row: &[i64], count: usize) -> Vec<usize> {
        let distance = |group: usize| row[self.groups[group].stops.clone()].iter().copied().fold(NO_WAY, i64::min);
        let mut groups: Vec<(i64, usize)> = (0..self.groups.len()).map(|group| (distance(group), group)).collect();
        groups.retain(|&(distance, _)| distance < NO_WAY);
        if groups.len() > count {
            groups.select_nth_unstable(count);
            groups.truncate(count);
        }
        groups.sort_unstable();
        groups.into_iter().map(|(_, group)| group).collect()
    }

    /// What every tour spends in taking its items.
    pub fn dwell(&self) -> u64 {
        self.groups.iter().map(|group| group.dwell).sum()
    }

    /// What the bounds of every tour's legs have been raised by.
    pub(super) fn rebate(&self) -> u64 {
        self.groups.iter().map(|group| group.rebate).sum()
    }

    /// A bound on the ticks of a tour, from one on its length.
    pub(super) fn ticks_of(&self, length: u64) -> u64 {
        (self.dwell() + length).saturating_sub(self.rebate())
    }

    /// A first bound on a tour with its dwells, which needs no search. Each leg is shared by the two groups that it joins,
    /// and a group is entered from one other and left for another.
    pub fn first_bound(&self) -> u64 {
        let count = self.groups.len();
        let mut links = vec![NO_WAY; count * count];
        for (from, &group) in self.group_of.iter().enumerate() {
            for (&length, &other) in self.bounds.row(from).iter().zip(&self.group_of) {
                links[group * count + other] = links[group * count + other].min(length);
            }
        }
        let items = DEPOT + 1..count;
        let both_legs = |group: usize| {
            let entering = two_least(items.clone().map(|other| links[other * count + group]));
            let leaving = two_least(items.clone().map(|other| links[group * count + other]));
            let pairs = entering.into_iter().flat_map(|entering| leaving.map(|leaving| (entering, leaving)));
            let allowed = pairs.filter(|(entering, leaving)| entering.1 != leaving.1);
            allowed.map(|(entering, leaving)| entering.0 + leaving.0).fold(NO_WAY, i64::min)
        };
        let mut shares: Vec<i64> = items.clone().map(both_legs).collect();
        shares.sort_unstable();
        // The first and the last item are joined to the depot instead, and they may be the two dearest.
        shares.truncate(shares.len().saturating_sub(2));
        self.ticks_of(shares.iter().sum::<i64>() as u64 / 2)
    }

    /// The level's numbers for the items of some groups.
    pub fn items(&self, groups: &[usize]) -> Vec<usize> {
        groups.iter().filter_map(|&group| self.groups[group].item).collect()
    }

    /// The same for some stops.
    pub fn items_at(&self, stops: &[usize]) -> Vec<usize> {
        stops.iter().filter_map(|&stop| self.groups[self.group_of[stop]].item).collect()
    }

    /// The same problem with each item in a phase, of which the lower must come first. An item that another needs is
    /// brought forward to that one's phase. No tour can break the phases without a leg that is ruled out.
    pub fn in_phases(&self, phase_of: impl Fn(usize) -> usize) -> Self {
        let own: Vec<usize> = self.groups.iter().map(|group| group.item.map_or(usize::MAX, &phase_of)).collect();
        let mut phases = own.clone();
        for (group, &phase) in self.groups.iter().zip(&own) {
            group.needs.iter().for_each(|earlier| phases[earlier] = phases[earlier].min(phase));
        }
        let mut groups = self.groups.clone();
        for (group, &phase) in groups.iter_mut().zip(&phases).filter(|(group, _)| group.item.is_some()) {
            group.needs |= (0..phases.len()).filter(|&other| phases[other] < phase).collect();
        }
        Self::new(groups, self.room, self.bounds.clone(), self.guesses.clone())
    }

    /// The same problem with only some items. `first` and `last` are given an item and the length of the leg to it
    /// from the start, or from it to the goal, and say what that leg is to count for.
    pub fn only(&self, items: ItemSet, first: impl Fn(usize, u64) -> u64, last: impl Fn(usize, u64) -> u64) -> Self {
        let is_kept = |&group: &usize| self.groups[group].item.is_none_or(|item| items.contains(item));
        let mut groups = Vec::new();
        let mut stops = Vec::new();
        for old in (0..self.groups.len()).filter(is_kept).map(|group| &self.groups[group]) {
            let begins = stops.len();
            stops.extend(old.stops.clone());
            groups.push(StopGroup {
                stops: begins..stops.len(),
                item: old.item,
                dwell: old.dwell,
                rebate: old.rebate,
                ..StopGroup::default()
            });
        }
        let bounds = Lengths::from_fn(stops.len(), |from, to| {
            // A leg that the order ruled out may be needed once the items between are gone.
            let length = Some(self.bounds.of(stops[from], stops[to])).filter(|&length| length < NO_WAY).unwrap_or(0);
            let item_at = |stop: usize| self.groups[self.group_of[stops[stop]]].item;
            let counted = match (item_at(from), item_at(to)) {
                (None, Some(item)) => first(item, length as u64),
                (Some(item), None) => last(item, length as u64),
                _ => length as u64,
            };
            counted.min(u32::MAX.into()) as i64
        });
        Self::new(groups, 0, bounds.clone(), bounds)
    }

    /// Gives each stop a height, so that a tour's length is the sum of what its legs have beyond the climb.
    pub(super) fn lattice(&self) -> TourLengths {
        let height = |stop: usize| if stop == DEPOT { 0 } else { self.bounds.of(DEPOT, stop) };
        let mut offset = None;
        let mut step = 0;
        for from in 0..self.stop_count() {
            for (to, &length) in self.bounds.row(from).iter().enumerate().filter(|&(_, &length)| length < NO_WAY) {
                let mut beyond = length + height(from) - height(to);
                if to == DEPOT {
                    beyond -= *offset.get_or_insert(beyond);
                }
                step = gcd(step, beyond.unsigned_abs());
            }
            if step == 1 {
                break;
            }
        }
        TourLengths { offset: offset.unwrap_or(0), step: step.max(1) as i64 }
    }
}

/// The room at the start, and what is on board then.
fn capacity(groups: &[StopGroup], room: i64) -> i64 {
    room - groups.iter().map(|group| group.load).sum::<i64>()
}

/// The loads that are on board together, if ends of two jobs follow one another. A drop makes room for a pick after it.
fn load_of_both(first: &StopGroup, second: &StopGroup) -> i64 {
    if first.load < 0 && second.load > 0 { 0 } else { first.load.abs() + second.load.abs() }
}

/// The two least of some lengths, each with its place among them.
fn two_least(lengths: impl Iterator<Item = i64>) -> [(i64, usize); 2] {
    let mut least = [(NO_WAY, usize::MAX); 2];
    for new in lengths.zip(0..) {
        least = [least[0].min(new), least[1].min(least[0].max(new))];
    }
    least
}

pub(super) fn group_of_each_stop(groups: &[StopGroup]) -> Vec<usize> {
    let repeated = |(number, group): (usize, &StopGroup)| std::iter::repeat_n(number, group.stops.len());
    groups.iter().enumerate().flat_map(repeated).collect()
}
