//! Gives a live robot that has missed its time at a gate, a guard or a door the next chance to pass.
//!
//! The legs from one calm pose to the next are put off together, so that the robot is never left standing between them.

use super::Dispatch;
use super::cuts::{is_safe, transit};
use super::floor::Floor;
use super::robot::Slot;
use crate::budget::Limit;
use crate::fleet::roads::Roads;
use crate::space::PoseId;
use crate::timed::{Schedule, Tick, Transit};
use tickpath_model::world::NEVER;

/// If the clock has ruled out so many delays, it is asked again at the next advance.
const MOST_DELAYS_TRIED: usize = 4096;

/// A leg on the clock, as its robot has been told of it.
struct Passing {
    /// Its place among the robot's legs.
    place: usize,
    from: PoseId,
    transit: Transit,
    begins: u64,
    is_from_a_calm_pose: bool,
}

impl Passing {
    /// Whether the clock has closed it since it was to begin.
    fn is_missed(&self, now: u64, schedule: &mut impl Schedule, roads: &Roads<'_>) -> bool {
        let (mut slowest, begins) = (self.transit, self.begins);
        let Some(last_start) = now.checked_sub(slowest.ticks).filter(|&tick| tick > begins) else { return false };
        slowest.ticks = now - begins;
        let beat = roads.clock.doors.as_ref().and_then(|doors| doors.every);
        beat.is_some_and(|every| last_start / every != begins / every)
            || schedule.postponed(&slowest, Tick(begins)) != Tick(begins)
            || !is_safe(schedule, roads, self.from, begins, now - 1)
    }
}

/// The least by which some legs must be put off, to begin no sooner than now.
fn delay(legs: &[Passing], now: u64, schedule: &mut impl Schedule, roads: &Roads<'_>) -> Option<u64> {
    let mut delay = now.saturating_sub(legs[0].begins);
    for _ in 0..MOST_DELAYS_TRIED {
        let mut arrives = legs[0].begins + delay;
        let more = legs.iter().find_map(|leg| {
            let (begins, ends) = (leg.begins + delay, leg.begins + delay + leg.transit.ticks);
            let is_safe = is_safe(schedule, roads, leg.from, std::mem::replace(&mut arrives, ends), ends - 1);
            let postponed = schedule.postponed(&leg.transit, Tick(begins)).0;
            let more = if postponed < NEVER { postponed - begins } else { NEVER };
            Some(more.max(u64::from(!is_safe))).filter(|&more| more > 0)
        });
        match more {
            None => return Some(delay),
            Some(NEVER) => return None,
            Some(more) => delay += more,
        }
    }
    None
}

impl Dispatch<'_> {
    pub(super) fn renew_windows(&mut self) -> Result<(), Limit> {
        let Floor { robots, orders, now, .. } = &mut *self.floor;
        for (robot, told) in robots.iter().zip(&mut orders.robots) {
            let roads = &self.kinds[robot.kind];
            let Some(finished) = told.reported.filter(|_| !roads.clock.is_empty()) else { continue };
            let schedule = self.clocks.of(roads)?;
            let passing = |(number, slot): (usize, &Slot)| {
                let place = slot.leg.filter(|&leg| leg >= finished)?.checked_sub(told.first)?;
                let (stretch, from) =
                    (told.legs.get(place).filter(|leg| leg.is_on_the_clock)?, robot.pose_after(number));
                let mut transit = transit(slot, from, roads);
                transit.ticks = stretch.ticks;
                let is_from_a_calm_pose = schedule.is_calm(transit.from);
                Some(Passing { place, from, transit, begins: stretch.begins, is_from_a_calm_pose })
            };
            let all: Vec<Passing> = robot.slots.iter().enumerate().filter_map(passing).collect();
            for legs in all.chunk_by(|_, next| !next.is_from_a_calm_pose) {
                if legs.iter().any(|leg| leg.is_missed(*now, schedule, roads))
                    && let Some(delay) = delay(legs, *now, schedule, roads)
                {
                    legs.iter().for_each(|leg| told.legs[leg.place].begins += delay);
                }
            }
        }
        Ok(())
    }
}
