//! The estimate for a route by way of some stations. It knows when each is free, so a queue costs the search nothing.

use std::sync::Arc;

use crate::fleet::reservations::{Outlook, ReservationTable};
use crate::fleet::roads::Roads;
use crate::fleet::shift::stations::Station;
use crate::timed::{Guide, Stage, Stages, hastened};
use tickpath_model::world::{NEVER, Pose};

/// A stay at a station. That at a berth lasts for good.
#[derive(Clone)]
pub(super) struct Stop {
    pub station: Arc<Station>,
    pub ticks: u64,
}

impl Stop {
    /// The stretches of ticks, from one on, in which it can begin.
    pub fn windows<'a>(&'a self, table: &'a ReservationTable, mut tick: u64) -> impl Iterator<Item = (u64, u64)> + 'a {
        std::iter::from_fn(move || {
            while tick < NEVER {
                match table.outlook(self.station.core.iter().copied(), tick, tick + self.ticks) {
                    Outlook::Closed(last) => tick = last + 1,
                    Outlook::Open(until) => {
                        let last = if until >= NEVER { NEVER } else { until - self.ticks };
                        return Some((std::mem::replace(&mut tick, until + 1), last));
                    }
                }
            }
            None
        })
    }
}

struct Leg<'a> {
    stop: &'a Stop,
    windows: Vec<(u64, u64)>,
    /// The least ticks from the beginning of its stop to that of the next, and to that of the last.
    to_next: u64,
    to_last: u64,
}

pub(super) struct ByStations<'a> {
    roads: &'a Roads<'a>,
    legs: Vec<Leg<'a>>,
    first_tick: u64,
    /// By what percentage the way that is left counts for more than it should.
    pub haste: u64,
    ticks_for_a_tick_of_dawdling: u64,
}

impl<'a> ByStations<'a> {
    /// There is none if a stop cannot be reached from the one before.
    pub fn new(
        stops: &'a [Stop],
        first_tick: u64,
        ticks_for_a_tick_of_dawdling: u64,
        roads: &'a Roads<'a>,
        table: &ReservationTable,
    ) -> Option<Self> {
        let mut legs: Vec<Leg<'a>> = Vec::new();
        for stop in stops.iter().rev() {
            let (to_next, onward) = match legs.last() {
                Some(next) => (stop.ticks + next.stop.station.ticks_from_any(&stop.station.sample)?, next.to_last),
                None => (if stop.ticks < NEVER { stop.ticks } else { 0 }, 0),
            };
            legs.push(Leg {
                stop,
                windows: stop.windows(table, first_tick).collect(),
                to_next,
                to_last: to_next + onward,
            });
        }
        legs.reverse();
        Some(Self { roads, legs, first_tick, haste: 0, ticks_for_a_tick_of_dawdling })
    }

    /// The ticks that are left with no traffic, and those with the waits for the stations.
    #[inline(always)]
    pub fn ticks_left(&self, pose: Pose, stops_made: usize, tick: u64) -> Option<(u64, u64)> {
        let Some(first) = self.legs.get(stops_made) else { return Some((0, 0)) };
        let to_first = first.stop.station.ticks_from(self.roads.graph.id(pose))?;
        let mut end = tick + to_first;
        for Leg { windows, to_next, .. } in &self.legs[stops_made..] {
            let &(opens, _) = windows.get(windows.partition_point(|&(_, closes)| closes < end))?;
            end = end.max(opens) + to_next;
        }
        Some((to_first + first.to_last, end - tick))
    }
}

impl Guide for ByStations<'_> {
    /// It is no lower bound, but ranks the states: by when they could end, and much less by the ticks that they have lost.
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, ticks: u64) -> u64 {
        let left = self.ticks_left(pose, stages.held_in(stage).len(), self.first_tick + ticks);
        let Some((alone, with_waits)) = left else { return NEVER };
        let weight = self.ticks_for_a_tick_of_dawdling;
        weight * (ticks + with_waits - alone) + hastened(weight * alone, self.haste) + alone
    }
}
