//! Gives the waiting jobs to the robots that are free, or soon will be: the nearest pair first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Dispatch;
use super::cuts::Cut;
use super::floor::Waiting;
use super::robot::{Robot, Ticket, Visit};
use crate::budget::Limit;
use crate::fleet::shift::stations::{Choice, ticks_to};
use crate::space::PoseId;
use tickpath_model::world::Job;

/// A robot that can be given a job, and about where and when it could set out.
#[derive(Clone, Copy)]
pub(super) struct Free {
    pub robot: usize,
    pose: PoseId,
    tick: u64,
}

/// A job's rank, its number, how many robots have failed at it, and the nearest robot.
type Pair = Reverse<(u64, usize, usize, usize)>;

enum Answer {
    Taken,
    /// Its station is too busy for so many ticks.
    TooSoon(u64),
    NoWay,
}

impl Dispatch<'_> {
    pub(super) fn decide(&mut self) -> Result<(), Limit> {
        let mut free = self.free_robots();
        while !free.is_empty() && self.give_out(&mut free)? {}
        for number in 0..self.floor.robots.len() {
            if self.floor.robots[number].retry.is_some_and(|tick| tick <= self.floor.now) {
                self.send_again(number)?;
            }
        }
        Ok(())
    }

    pub(super) fn free_robots(&self) -> Vec<Free> {
        let (now, earliest) = (self.floor.now, self.floor.first_untold_tick());
        let robots = self.floor.robots.iter().filter(|_| !self.floor.waiting.is_empty());
        let free = robots.filter(|robot| {
            let foresight = self.tuning.lengths_of_foresight * robot.length;
            robot.free_from().is_none_or(|tick| tick <= now + foresight && robot.has_a_route_for_all())
        });
        free.map(|robot| {
            let kept = robot.fixed_by(earliest).max(robot.slots_of_work());
            Free { robot: robot.number, pose: robot.pose_after(kept), tick: robot.tick_after(kept).max(earliest) }
        })
        .collect()
    }

    /// The oldest jobs, but only a few for each station. Each comes with the tick until which it has been put off.
    pub(super) fn candidates(&self) -> Vec<(Arc<Ticket>, u64)> {
        let mut counts = FxHashMap::default();
        let oldest = self.floor.waiting.iter().take(self.tuning.most_jobs_scanned).filter(|job| {
            let place = &job.ticket.job.calls[job.ticket.job.calls.len() - 1].spot.at;
            let count = counts.entry(place.first()).or_insert(0);
            *count += 1;
            *count <= self.tuning.candidates_for_a_station.saturating_mul(place.len() as usize)
        });
        oldest.take(self.tuning.most_candidates).map(|job| (job.ticket.clone(), job.not_before)).collect()
    }

    /// One round of matching. It says whether any job was taken.
    fn give_out(&mut self, free: &mut Vec<Free>) -> Result<bool, Limit> {
        let now = self.floor.now;
        let due = self.candidates().into_iter().filter(|&(_, not_before)| not_before <= now);
        let mut tickets: Vec<Arc<Ticket>> = due.map(|(ticket, _)| ticket).collect();
        let mut pairs = BinaryHeap::new();
        for ticket in &tickets {
            pairs.extend(self.pair(ticket, free, 0)?);
        }
        let count_before = self.floor.waiting.len();
        while let Some(Reverse((_, number, failures, robot))) = pairs.pop() {
            let Some(place) = tickets.iter().position(|ticket| ticket.number == number) else { continue };
            let Some(turn) = free.iter().position(|own| own.robot == robot) else {
                pairs.extend(self.pair(&tickets[place], free, failures)?);
                continue;
            };
            let ticket = tickets.remove(place);
            match self.offer(robot, &ticket, &mut tickets)? {
                Answer::Taken => drop(free.remove(turn)),
                Answer::TooSoon(ticks) => self.put_off(&ticket, ticks),
                Answer::NoWay => {
                    free.remove(turn);
                    // The longer it has waited, the less likely it is that a way will soon open.
                    let pause = self.tuning.lengths_of_a_pause * self.floor.robots[robot].length;
                    self.put_off(&ticket, pause.max((now - ticket.job.release) / self.tuning.ticks_of_age_for_a_tick));
                    if failures + 1 < self.tuning.robots_for_a_job {
                        pairs.extend(self.pair(&ticket, free, failures + 1)?);
                        tickets.push(ticket);
                    }
                }
            }
        }
        Ok(self.floor.waiting.len() < count_before)
    }

    fn pair(&mut self, ticket: &Ticket, free: &[Free], failures: usize) -> Result<Option<Pair>, Limit> {
        let youth = ticket.job.release / self.tuning.ticks_of_age_for_a_tick;
        let nearest = self.arrivals_at(&ticket.job, free)?.into_iter().min();
        Ok(nearest.map(|(tick, robot)| Reverse((tick + youth, ticket.number, failures, robot))))
    }

    /// Whether any robot could do a job once it is at the end of its route, with no other in its way.
    pub fn can_do(&mut self, job: &Job) -> Result<bool, Limit> {
        let at_its_end =
            |robot: &Robot| Free { robot: robot.number, pose: robot.pose_after(robot.slots.len()), tick: 0 };
        let all: Vec<Free> = self.floor.robots.iter().map(at_its_end).collect();
        Ok(!self.arrivals_at(job, &all)?.is_empty())
    }

    /// Each robot that could do a job with no other in its way, after the tick at which it could be at the pick.
    pub(super) fn arrivals_at(&mut self, job: &Job, free: &[Free]) -> Result<Vec<(u64, usize)>, Limit> {
        let mut picks: Vec<Option<Choice>> = vec![None; self.kinds.len()];
        let mut arrivals = Vec::with_capacity(free.len());
        for &Free { robot, pose, tick } in free {
            let (kind, capacity) = (self.floor.robots[robot].kind, self.floor.robots[robot].capacity);
            let pick = match &mut picks[kind] {
                _ if capacity < job.load => continue,
                Some(pick) => pick,
                unknown => unknown.insert(self.picks_that_lead_on(job, kind)?),
            };
            arrivals.extend(ticks_to(pick, &[pose]).map(|ticks| (tick + ticks, robot)));
        }
        Ok(arrivals)
    }

    fn picks_that_lead_on(&mut self, job: &Job, kind: usize) -> Result<Choice, Limit> {
        let (calls, roads) = (&job.calls, &self.open_kinds[kind]);
        let picks = self.floor.stations.at(&calls[0].spot, roads, self.budget)?;
        let drops = self.floor.stations.at(&calls[calls.len() - 1].spot, roads, self.budget)?;
        Ok(picks.iter().filter(|pick| ticks_to(&drops, &pick.sample).is_some()).cloned().collect())
    }

    fn put_off(&mut self, ticket: &Ticket, ticks: u64) {
        let not_before = self.floor.now + ticks;
        self.floor.waiting_for(ticket).into_iter().for_each(|job| job.not_before = not_before);
    }

    /// The robot may take some of the `others` along, which are then left out of those.
    fn offer(&mut self, robot: usize, ticket: &Arc<Ticket>, others: &mut Vec<Arc<Ticket>>) -> Result<Answer, Limit> {
        let old_path = self.floor.table.lift(robot);
        let answer = self.offer_to_the_lifted(robot, ticket, others)?;
        if !matches!(answer, Answer::Taken) {
            self.floor.table.place(old_path.expect("each robot is in the table"));
        }
        Ok(answer)
    }

    fn offer_to_the_lifted(
        &mut self,
        number: usize,
        ticket: &Arc<Ticket>,
        others: &mut Vec<Arc<Ticket>>,
    ) -> Result<Answer, Limit> {
        let work = self.floor.robots[number].slots_of_work();
        let Some(cut) = self.cut(number, work, usize::MAX)? else { return Ok(Answer::NoWay) };
        let mut visits = self.with_others(&cut, ticket, others)?;
        let mut answer = self.try_visits(&cut, &visits, ticket)?;
        if !matches!(answer, Answer::Taken) && visits.len() > ticket.job.calls.len() {
            visits = Visit::all_of(ticket);
            answer = self.try_visits(&cut, &visits, ticket)?;
        }
        if matches!(answer, Answer::Taken) {
            others.retain(|other| visits.iter().all(|visit| visit.ticket.number != other.number));
            self.floor.entrust(number, visits);
        }
        Ok(answer)
    }

    /// A robot that waits on its way is in the way of others. So it sets out only once it would not wait long.
    fn try_visits(&mut self, cut: &Cut, visits: &[Visit], ticket: &Ticket) -> Result<Answer, Limit> {
        let Some(tour) = self.tour(cut, visits)? else { return Ok(Answer::NoWay) };
        let patience = self.tuning.lengths_of_queueing * self.floor.robots[cut.robot].length;
        if let Some(ticks) = tour.queueing.filter(|&ticks| ticks > patience) {
            return Ok(Answer::TooSoon(ticks - patience));
        }
        let Some((slots, is_settled)) = self.route_to_rest(cut, &tour.stops)? else {
            return Ok(if self.make_way(cut, &tour.stops)? { Answer::Taken } else { Answer::NoWay });
        };
        let ends = slots.iter().rfind(|slot| slot.is_a_call()).map_or(0, |slot| slot.ends);
        let (lost, driving) = (ends.saturating_sub(tour.ends), tour.ends - cut.tick);
        // Behind a gate that closes for good, a later start may find no way at all.
        let can_wait = self.kinds[0].clock.settles() <= self.floor.now && !self.floor.is_still();
        let tolerated =
            |job: &Waiting| patience * (job.refusals + 1) + driving / self.tuning.ticks_of_driving_for_a_tick_lost;
        if let Some(job) = self.floor.waiting_for(ticket).filter(|job| can_wait && lost > tolerated(job)) {
            job.refusals += 1;
            return Ok(Answer::TooSoon(patience));
        }
        self.commit(cut.robot, slots, is_settled);
        Ok(Answer::Taken)
    }
}
