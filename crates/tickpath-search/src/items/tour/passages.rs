//! With locks, the way between two items depends on the keys held.
//!
//! The map is not searched again for each set of keys. Legs are timed with every lock shut, and Dijkstra's search on
//! the small graph of sites chains them with the passages that the keys open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::legs::Legs;
use super::sites::{Site, Sites};
use crate::space::opens;
use tickpath_model::plan::Limit;
use tickpath_model::world::{FewItems, NEVER};

pub(super) struct Passages<'a> {
    pub sites: &'a Sites,
    /// For each site, the legs that are worth trying.
    neighbours: Vec<Vec<Neighbour>>,
    /// What the last search found, for each site and the goal.
    arrivals: Vec<SiteArrival>,
    /// Sites to go on from, by their ticks of arrival.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

#[derive(Clone, Copy)]
struct Neighbour {
    site: Site,
    /// In any phase of the doors.
    least_ticks: u64,
}

/// When a site is reached, and the last hop of the way there.
#[derive(Clone, Copy)]
pub(super) struct SiteArrival {
    pub tick: u64,
    pub from: Site,
    /// The move over a lock, or none for a leg.
    pub motion: Option<u16>,
}

impl SiteArrival {
    const NONE: Self = Self { tick: NEVER, from: Site::START, motion: None };
}

/// The targets of a site's legs. A fixed leg is left out if two shorter ones make it up.
fn neighbours_of(site: Site, sites: &Sites, legs: &Legs<'_>) -> Vec<Neighbour> {
    let in_reach: Vec<Neighbour> = sites
        .targets()
        .zip(legs.least_from(site))
        .filter(|&(target, &ticks)| target != site && ticks < NEVER)
        .map(|(target, &least_ticks)| Neighbour { site: target, least_ticks })
        .collect();
    if !legs.are_fixed() {
        return in_reach;
    }
    let is_on_the_way = |via: &Neighbour, target: &Neighbour| {
        via.site != target.site
            && via.site != sites.goal()
            && via.least_ticks + legs.least_from(via.site)[target.site.index()] == target.least_ticks
    };
    in_reach.iter().filter(|target| !in_reach.iter().any(|via| is_on_the_way(via, target))).copied().collect()
}

impl<'a> Passages<'a> {
    pub fn new(sites: &'a Sites, legs: &Legs<'_>) -> Self {
        let neighbours = (0..sites.poses.len()).map(|site| neighbours_of(Site::new(site), sites, legs)).collect();
        Self { sites, neighbours, arrivals: Vec::new(), queue: BinaryHeap::new() }
    }

    /// Each leg and passage from a site: where it leads, its least ticks, and for each lock on it the items that open it.
    pub fn leaving(&self, site: Site) -> impl Iterator<Item = (Site, u64, &[FewItems])> {
        let legs = self.neighbours[site.index()].iter().map(|leg| (leg.site, leg.least_ticks, &[][..]));
        let passages = self.sites.passages[site.index()].iter();
        legs.chain(passages.map(|passage| (passage.to, passage.ticks, &passage.keys[..])))
    }

    /// The earliest arrival at each site and the goal, while no more than `held` is held.
    pub fn search(
        &mut self,
        legs: &mut Legs<'_>,
        origin: Site,
        tick: u64,
        held: FewItems,
    ) -> Result<&[SiteArrival], Limit> {
        let Self { sites, neighbours, arrivals, queue } = self;
        let errands = &sites.errands;
        debug_assert!(queue.is_empty(), "the last search ran to its end");
        let goal = sites.goal();
        arrivals.clear();
        arrivals.resize(goal.index() + 1, SiteArrival::NONE);
        arrivals[origin.index()].tick = tick;
        queue.push(Reverse((tick, origin.index())));

        // A site where an item is taken unasked ends the way: what lies beyond belongs to the tour's next state.
        let ends_the_way = |site: Site| {
            site == goal || !errands.available(held, sites.items[site.index()] & errands.instant).is_empty()
        };
        while let Some(Reverse((now, index))) = queue.pop() {
            let is_stale = now > arrivals[index].tick;
            if is_stale {
                continue;
            }
            let from = Site::new(index);
            let mut offer = |to: Site, tick: u64, motion: Option<u16>| {
                if tick < arrivals[to.index()].tick {
                    arrivals[to.index()] = SiteArrival { tick, from, motion };
                    if !ends_the_way(to) {
                        queue.push(Reverse((tick, to.index())));
                    }
                }
            };
            let in_this_phase = if legs.are_fixed() { None } else { Some(legs.exact(from, now, None)?) };
            for &Neighbour { site, least_ticks } in &neighbours[index] {
                let ticks = in_this_phase.map_or(least_ticks, |row| row[site.index()]);
                offer(site, now + ticks, None);
            }
            for passage in sites.passages[index].iter().filter(|passage| opens(held, &passage.keys)) {
                offer(passage.to, passage.exit.next(now) + passage.ticks, Some(passage.motion));
            }
        }
        Ok(arrivals)
    }
}
