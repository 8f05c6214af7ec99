//! The earliest time for every set of items and every last stop, in one flat table (Held and Karp, run forwards).
//!
//! Where doors turn, a leg depends on when it begins, and a bound must take each leg at its best. That can be so far
//! below the truth that A* visits nearly every state. This visits them all, at a few nanoseconds each.

use super::legs::Legs;
use super::sites::{Site, Sites};
use crate::items::bound::renumber;
use crate::request::{Act, Attempt, Found, Job, Route, Want};
use tickpath_model::plan::Limit;
use tickpath_model::world::FewItems;

/// Stands for "no way". A time and a leg that are each at most this can be added without overflow.
const FAR: u32 = u32::MAX / 2;
const SETS_PER_CHECK: usize = 1 << 12;

/// The taking of one item at one site.
#[derive(Clone, Copy)]
struct Pickup {
    site: Site,
    item: usize,
    /// The item's bit in a set, and the bits of those that it must wait for.
    bit: usize,
    needs: usize,
    dwell: u32,
}

struct EverySet<'a, 'b> {
    job: Job<'a>,
    legs: &'b mut Legs<'a>,
    goal: Site,
    period: u32,
    stops: Vec<Pickup>,
    /// For each stop and then the start, and each phase, the ticks to each stop and then the goal; or else nothing yet.
    rows: Vec<Vec<u32>>,
    /// For each set that is held and each stop, the ticks until the body can be there next.
    arrivals: Vec<u32>,
}

/// Declines if the table would have more than `most_entries`, or the rows more than `most_rows`.
pub(crate) fn run<'a>(
    job: Job<'a>,
    sites: &Sites,
    legs: &mut Legs<'a>,
    most_entries: u64,
    most_rows: u64,
) -> Result<Attempt<Option<Found>>, Limit> {
    debug_assert!(!sites.has_locks(), "a way is a single leg");
    let required = sites.errands.required;
    if required.len() >= most_entries.max(1).ilog2() as usize {
        return Ok(Attempt::NotForMe);
    }
    let stops = stops(sites);
    let entries = (stops.len() as u64) << required.len();
    let rows = (stops.len() as u64 + 1) * job.space.door_period();
    if entries > most_entries || rows > most_rows {
        return Ok(Attempt::NotForMe);
    }
    let Ok(_lease) = job.budget.lease((entries + rows * stops.len() as u64) as usize * size_of::<u32>()) else {
        return Ok(Attempt::NotForMe);
    };
    let mut table = EverySet {
        job,
        legs,
        goal: sites.goal(),
        period: job.space.door_period() as u32,
        stops,
        rows: vec![Vec::new(); rows as usize],
        arrivals: Vec::with_capacity(entries as usize),
    };
    let all = (1 << required.len()) - 1;
    table.fill(all)?;
    table.best_plan(all)
}

fn stops(sites: &Sites) -> Vec<Pickup> {
    let required = sites.errands.required;
    let bits = |set: FewItems| renumber(set, required).word() as usize;
    let mut stops = Vec::new();
    for (site, &here) in sites.items.iter().enumerate() {
        for item in (here & required).iter() {
            let own = &sites.errands.items[item];
            let bit = bits(FewItems::only(item));
            stops.push(Pickup { site: Site::new(site), item, bit, needs: bits(own.after), dwell: own.dwell as u32 });
        }
    }
    stops
}

impl EverySet<'_, '_> {
    /// The start has the number after the stops', as a place to leave; so has the goal, as a place to go to.
    fn depot(&self) -> usize {
        self.stops.len()
    }

    /// When the body can leave a stop, or the start, having just come to hold a set there.
    #[inline(always)]
    fn departure(&self, held: usize, from: usize) -> Option<u32> {
        let Some(stop) = self.stops.get(from) else { return (held == 0).then_some(0) };
        if held & stop.bit == 0 || stop.needs & !held != 0 {
            return None;
        }
        let ticks = self.arrivals[(held ^ stop.bit) * self.stops.len() + from] + stop.dwell;
        (ticks < FAR).then_some(ticks)
    }

    /// The legs from a stop, or the start, when it is left after so many ticks.
    #[inline(always)]
    fn row(&mut self, from: usize, ticks: u32) -> Result<&[u32], Limit> {
        let index = from * self.period as usize + (ticks % self.period) as usize;
        if self.rows[index].is_empty() {
            let legs = self.legs.exact(
                self.stops.get(from).map_or(Site::START, |stop| stop.site),
                self.job.request.tick + u64::from(ticks),
                None,
            )?;
            let targets = self.stops.iter().map(|stop| stop.site).chain([self.goal]);
            self.rows[index] = targets.map(|site| legs[site.index()].min(FAR.into()) as u32).collect();
        }
        Ok(&self.rows[index])
    }

    /// A subset is the lower number, so it is done first.
    fn fill(&mut self, all: usize) -> Result<(), Limit> {
        let mut earliest = vec![FAR; self.stops.len()];
        for held in 0..=all {
            if held % SETS_PER_CHECK == 0 {
                self.job.budget.check()?;
            }
            earliest.fill(FAR);
            for from in 0..=self.depot() {
                let Some(ticks) = self.departure(held, from) else { continue };
                for (earliest, &leg) in earliest.iter_mut().zip(self.row(from, ticks)?) {
                    *earliest = (ticks + leg).min(*earliest);
                }
            }
            self.arrivals.extend_from_slice(&earliest);
        }
        Ok(())
    }

    /// The quickest way to come to a stop, or the goal, holding a set: where from, when it leaves and when it arrives.
    fn best_leg(&mut self, held: usize, to: usize) -> Result<Option<PickupLeg>, Limit> {
        let mut best: Option<PickupLeg> = None;
        for from in 0..=self.depot() {
            let Some(leaves) = self.departure(held, from) else { continue };
            let arrives = leaves + self.row(from, leaves)?[to];
            if arrives < best.map_or(FAR, |best| best.arrives) {
                best = Some(PickupLeg { from, leaves, arrives });
            }
        }
        Ok(best)
    }

    fn best_plan(&mut self, mut held: usize) -> Result<Attempt<Option<Found>>, Limit> {
        // With no plan this short, there may still be a longer one.
        let Some(mut hop) = self.best_leg(held, self.depot())? else { return Ok(Attempt::NotForMe) };
        let ticks = u64::from(hop.arrives);
        let mut acts = Vec::new();
        let mut target = self.goal;
        while self.job.request.want != Want::Ticks {
            let stop = self.stops.get(hop.from).copied();
            let site = stop.map_or(Site::START, |stop| stop.site);
            let moves = self.legs.moves(site, self.job.request.tick + u64::from(hop.leaves), target)?;
            acts.extend(moves.into_iter().rev().map(Act::Move));
            let Some(stop) = stop else { break };
            acts.extend((stop.dwell > 0).then_some(Act::Collect(stop.item as u16)));
            held ^= stop.bit;
            target = site;
            hop = self.best_leg(held, hop.from)?.expect("a stop that was left was reached");
        }
        acts.reverse();
        Ok(Attempt::Done(Some(Found { ticks, route: Route { acts, begins: Vec::new() } })))
    }
}

#[derive(Clone, Copy)]
struct PickupLeg {
    from: usize,
    leaves: u32,
    arrives: u32,
}
