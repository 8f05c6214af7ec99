//! Tells the robots of a live fleet the next part of their routes, and hears how far they have come.
//!
//! Slots are told in the order in which they begin, and a new route begins after all of those. So a leg only ever waits
//! for legs that were told before it, and what has been told never changes.

use super::Dispatch;
use super::cuts::transit;
use super::floor::{Floor, Manner};
use super::robot::{Robot, Slot};
use crate::budget::Limit;
use crate::timed::Schedule;
use tickpath_model::plan::Stretch;
use tickpath_model::world::Pose;

impl Floor {
    /// No new route may begin before this.
    pub(super) fn first_untold_tick(&self) -> u64 {
        let robots = self.robots.iter().take_while(|_| self.is_live());
        let last_told = robots.filter_map(|robot| robot.slots[..robot.fixed_by(0)].last());
        last_told.map(|slot| slot.begins + 1).fold(self.now, u64::max)
    }

    /// Each slot is told before it begins, however far the clock is advanced at once.
    pub(super) fn next_telling(&self) -> Option<u64> {
        let robots = self.robots.iter().take_while(|_| self.is_live());
        robots.filter_map(|robot| Some(robot.slots.get(robot.fixed_by(0))?.begins)).min()
    }

    /// A robot's legs that are not known to be finished, after the number of the first.
    pub fn legs_of(&self, number: usize) -> (usize, Vec<Stretch>) {
        let told = &self.orders.robots[number];
        let first = told.reported.unwrap_or(0).max(told.first);
        // One that reports keeps the times that it was told, until it has missed them.
        let as_timed_now = |(leg, stretch): (usize, &Stretch)| {
            let slot = self.robots[number].slots.iter().find(|slot| told.reported.is_none() && slot.leg == Some(leg));
            Stretch { begins: slot.map_or(stretch.begins, |slot| slot.begins), ..stretch.clone() }
        };
        (first, (told.first..).zip(&told.legs).skip(first - told.first).map(as_timed_now).collect())
    }
}

impl Dispatch<'_> {
    /// Tells all that begins within the horizon.
    pub(super) fn tell(&mut self) -> Result<(), Limit> {
        let Manner::Live { horizon, .. } = self.floor.manner else { return Ok(()) };
        let until = self.first_calm_tick(self.floor.now + horizon)?;
        let mut due = Vec::new();
        for robot in &self.floor.robots {
            let untold = robot.slots.iter().enumerate().skip(robot.fixed_by(0));
            due.extend(
                untold
                    .take_while(|(_, slot)| slot.begins < until)
                    .map(|(place, slot)| (slot.begins, robot.number, place)),
            );
        }
        due.sort_unstable();
        // A leg may grow only until its robot can have read it, or another waits for it.
        let mut is_growing = vec![false; self.floor.robots.len()];
        due.into_iter().try_for_each(|(_, robot, place)| self.tell_slot(robot, place, &mut is_growing))?;
        self.renew_windows()
    }

    /// The first from a tick on, before which no robot has begun a way past a gate or a guard without its end.
    fn first_calm_tick(&mut self, mut tick: u64) -> Result<u64, Limit> {
        loop {
            let tried = tick;
            for robot in self.floor.robots.iter().filter(|_| self.kinds[0].clock.has_hazards()) {
                let (roads, count) = (&self.kinds[robot.kind], robot.fixed_by(tick));
                if let Some(next) = robot.slots.get(count)
                    && !self.clocks.of(roads)?.is_calm(roads.graph.pose(robot.pose_after(count)))
                {
                    tick = next.begins + 1;
                }
            }
            if tick == tried {
                return Ok(tick);
            }
        }
    }

    fn tell_slot(&mut self, number: usize, place: usize, is_growing: &mut [bool]) -> Result<(), Limit> {
        let after = self.awaited_by(number, place);
        let Floor { robots, orders, .. } = &mut *self.floor;
        for &(other, leg) in &after {
            is_growing[other] &= leg + 1 < orders.robots[other].count();
        }
        let robot = &mut robots[number];
        let (roads, slot, from) = (&self.kinds[robot.kind], robot.slots[place], robot.pose_after(place));
        let (schedule, transit) = (self.clocks.of(roads)?, transit(&slot, from, roads));
        let is_calm = schedule.is_calm(transit.from) && (slot.is_a_call() || schedule.is_calm_move(&transit));
        let is_on_the_clock = !is_calm || roads.clock.doors.is_some();
        let way_of = |slot: &Slot| roads.stride(slot.motion()?).motion.way;
        let rolls_on = robot.slots[..place]
            .last()
            .is_some_and(|last| last.ends == slot.begins && way_of(last).is_some() && way_of(last) == way_of(&slot));

        let told = &mut orders.robots[number];
        if !(is_growing[number] && rolls_on && after.is_empty() && !is_on_the_clock) {
            let visit = robot.visits.get(robot.visits_within(place)).filter(|_| slot.is_a_call());
            let item = visit.map(|visit| visit.ticket.job.item_name(visit.call));
            let from = Pose { facing: roads.space.gait.at_rest(transit.from.facing), ..transit.from };
            told.legs.push_back(Stretch {
                from,
                moves: Vec::new(),
                item,
                begins: slot.begins,
                ticks: 0,
                after,
                is_on_the_clock,
            });
        }
        is_growing[number] = !is_on_the_clock;
        let (leg, stretch) = (told.count() - 1, told.legs.back_mut().expect("it has just been given one"));
        stretch.ticks += slot.ends - slot.begins;
        robot.slots[place].leg = Some(leg);
        if let Some(motion) = slot.motion() {
            stretch.moves.push(roads.own_move(motion));
            let stride = roads.stride(motion);
            let left = roads.cells(from, &stride.left).chain(roads.cells(from, &stride.swept));
            orders.left_by.extend(left.map(|cell| (cell, (number, leg))));
        }
        Ok(())
    }

    /// The legs of others that a slot must wait for, and that no earlier slot of its robot does.
    fn awaited_by(&mut self, number: usize, place: usize) -> Vec<(usize, usize)> {
        let Floor { robots, orders, .. } = &mut *self.floor;
        let (robot, roads) = (&robots[number], &self.kinds[robots[number].kind]);
        let Some(stride) = robot.slots[place].motion().map(|motion| roads.stride(motion)) else { return Vec::new() };
        let from = robot.pose_after(place);
        let taken = roads.cells(from, &stride.entered).chain(roads.cells(from, &stride.swept));
        let mut after: Vec<(usize, usize)> = taken.filter_map(|cell| orders.left_by.get(&cell)).copied().collect();
        after.sort_unstable_by_key(|&(other, leg)| (other, std::cmp::Reverse(leg)));
        after.dedup_by_key(|&mut (other, _)| other);
        after.retain(|&(other, leg)| {
            let is_awaited = orders.robots[number].awaited.get(&other).is_some_and(|&known| leg <= known);
            other != number && !is_awaited
        });
        orders.robots[number].awaited.extend(after.iter().copied());
        after
    }

    /// Holds up each leg that its robot has not said is finished, so that it ends after a tick.
    pub(super) fn heed_reports(&mut self, until: u64) -> Result<(), Limit> {
        let reported: Vec<Option<usize>> = self.floor.orders.robots.iter().map(|told| told.reported).collect();
        let lateness = |robot: &Robot, place: usize, slot: &Slot| {
            let is_unfinished = slot.leg.zip(reported[robot.number]).is_some_and(|(leg, finished)| leg >= finished);
            let ends_its_leg = robot.slots.get(place + 1).is_none_or(|next| next.leg != slot.leg);
            if is_unfinished && ends_its_leg && place >= robot.written {
                (until + 1).saturating_sub(slot.ends)
            } else {
                0
            }
        };
        let Some((timed, caught)) = self.retimed(&lateness, until)? else { return Ok(()) };
        self.adopt(timed);
        self.turn_back(caught)
    }
}
