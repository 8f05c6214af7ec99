//! At which stations a robot makes its visits, and which other jobs it takes along.

use std::sync::Arc;

use super::Dispatch;
use super::cuts::Cut;
use super::guide::Stop;
use super::robot::{Ticket, Visit};
use crate::budget::Limit;
use crate::fleet::shift::stations::{Choice, ticks_to};
use crate::space::PoseId;
use tickpath_model::world::NEVER;

pub(super) struct Tour {
    pub stops: Vec<Stop>,
    /// The longest that it would wait for one of them, beyond the time of one stop there. There is none if a robot is to
    /// rest on one.
    pub queueing: Option<u64>,
    /// When the last would be over, if nothing but the stations held the robot up.
    pub ends: u64,
}

/// A visit, with its stations.
#[derive(Clone)]
struct Halt {
    visit: Visit,
    choice: Choice,
}

impl Dispatch<'_> {
    fn halts(&mut self, robot: usize, visits: &[Visit]) -> Result<Vec<Halt>, Limit> {
        let roads = &self.open_kinds[self.floor.robots[robot].kind];
        let halt = |visit: &Visit| {
            let choice = self.floor.stations.at(&visit.call().spot, roads, self.budget)?;
            Ok(Halt { visit: visit.clone(), choice })
        };
        visits.iter().map(halt).collect()
    }

    /// Takes for each visit the station at which it could be done first, and leads on soonest. The robot must be lifted.
    pub(super) fn tour(&mut self, cut: &Cut, visits: &[Visit]) -> Result<Option<Tour>, Limit> {
        let halts = self.halts(cut.robot, visits)?;
        let mut tour = Tour { stops: Vec::new(), queueing: Some(0), ends: cut.tick };
        for (place, Halt { visit, choice }) in halts.iter().enumerate() {
            let from = tour.stops.last().map_or(std::slice::from_ref(&cut.pose), |stop| &stop.station.sample);
            let timed = choice.iter().filter_map(|station| {
                let onward = halts.get(place + 1).map_or(Some(0), |next| ticks_to(&next.choice, &station.sample))?;
                let arrives = tour.ends + station.ticks_from_any(from)?;
                let stop = Stop { station: station.clone(), ticks: visit.call().ticks };
                let begins = stop.windows(&self.floor.table, arrives).next().map_or(NEVER, |(opens, _)| opens);
                Some((begins + onward, arrives, begins, stop))
            });
            let Some((_, arrives, begins, stop)) = timed.min_by_key(|&(onward, arrives, ..)| (onward, arrives)) else {
                return Ok(None);
            };
            let queueing = (begins < NEVER).then(|| (begins - arrives).saturating_sub(stop.ticks));
            tour.queueing = tour.queueing.zip(queueing).map(|(longest, own)| longest.max(own));
            tour.ends = if begins < NEVER { begins } else { arrives } + stop.ticks;
            tour.stops.push(stop);
        }
        Ok(Some(tour))
    }

    /// The visits of a job, and of those others that add less to the way than to fetch and carry them alone would.
    pub(super) fn with_others(
        &mut self,
        cut: &Cut,
        ticket: &Arc<Ticket>,
        others: &[Arc<Ticket>],
    ) -> Result<Vec<Visit>, Limit> {
        let capacity = self.floor.robots[cut.robot].capacity;
        let mut halts = self.halts(cut.robot, &Visit::all_of(ticket))?;
        let mut extras = Vec::new();
        for other in others.iter().filter(|other| capacity > 1 && other.job.load <= capacity) {
            extras.push(self.halts(cut.robot, &Visit::all_of(other))?);
        }
        while halts.len() < self.tuning.most_calls {
            self.budget.check_time()?;
            let Some(ticks) = ticks_of(cut.pose, &halts) else { break };
            let with = |(place, extra): (usize, &Vec<Halt>)| {
                let (longer, halts) = cheapest_insertion(cut.pose, &halts, extra, capacity)?;
                let saving = ticks_of(cut.pose, extra)?.checked_sub(longer.saturating_sub(ticks))?;
                Some((saving, place, halts)).filter(|_| saving > 0)
            };
            let Some((_, place, longer)) =
                extras.iter().enumerate().filter_map(with).max_by_key(|&(saving, ..)| saving)
            else {
                break;
            };
            extras.remove(place);
            halts = longer;
        }
        Ok(halts.into_iter().map(|halt| halt.visit).collect())
    }
}

/// The driving, by way of the nearest station each time.
fn ticks_of<'a>(start: PoseId, halts: impl IntoIterator<Item = &'a Halt>) -> Option<u64> {
    let (mut pose, mut sum) = (start, 0);
    for Halt { choice, .. } in halts {
        let timed = choice.iter().filter_map(|station| Some((station.ticks_from(pose)?, station.sample[0])));
        let (ticks, there) = timed.min()?;
        (pose, sum) = (there, sum + ticks);
    }
    Some(sum)
}

/// The quickest tour that has one more job on board for a part of its way, with its ticks.
fn cheapest_insertion(start: PoseId, halts: &[Halt], extra: &[Halt], capacity: u64) -> Option<(u64, Vec<Halt>)> {
    let (pick, rest) = extra.split_at(1);
    let with = |(first, second): (usize, usize)| {
        [&halts[..first], pick, &halts[first..second], rest, &halts[second..]].into_iter().flatten()
    };
    let fits = |&places: &(usize, usize)| {
        let mut load = 0;
        with(places).all(|halt| {
            load += halt.visit.load();
            load <= capacity as i64
        })
    };
    // Before the first halt or after the last, it would be a trip of its own.
    let places = (0..halts.len()).flat_map(|first| (first.max(1)..=halts.len()).map(move |second| (first, second)));
    let (ticks, places) =
        places.filter(fits).filter_map(|places| Some((ticks_of(start, with(places))?, places))).min()?;
    Some((ticks, with(places).cloned().collect()))
}
