//! All that lasts from one decision to the next.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::orders::Orders;
use super::robot::{Robot, Slot, Ticket, Visit};
use crate::budget::bytes_of;
use crate::fleet::reservations::ReservationTable;
use crate::fleet::roads::{BodyKind, Roads};
use crate::fleet::shift::journal::{Deed, Entry, Journal};
use crate::fleet::shift::stations::Stations;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::{Ending, Record};
use tickpath_model::world::{Arrivals, Fleet, Job, Settings, Shift};

/// So many of the latest picks stand for those that are to come.
const RECENT_PICKS: usize = 32;
/// A place of more cells has room to spare for a robot that rests in it.
const MOST_CELLS_KEPT_CLEAR: u64 = 64;

#[derive(Clone, Copy)]
pub(in crate::fleet::shift) enum Manner {
    Simulated(Settings),
    /// Real robots are told what they are to begin within so many ticks.
    Live {
        settings: Settings,
        horizon: u64,
    },
}

/// A job that no robot has.
pub(super) struct Waiting {
    pub ticket: Arc<Ticket>,
    /// It has been put off until then.
    pub not_before: u64,
    /// How often that has been for a route that would have had long waits.
    pub refusals: u64,
}

/// Where the jobs have been so far.
#[derive(Default)]
pub(super) struct Demand {
    /// The latest first.
    pub picks: VecDeque<Cell>,
    pub drops: FxHashSet<Cell>,
}

impl Demand {
    pub fn note(&mut self, job: &Job) {
        self.picks.truncate(RECENT_PICKS - 1);
        job.calls[0].spot.at.first().into_iter().for_each(|cell| self.picks.push_front(cell));
        let places = job.calls[1..].iter().map(|call| &call.spot.at);
        self.drops.extend(places.filter(|at| at.len() <= MOST_CELLS_KEPT_CLEAR).flat_map(Region::cells));
    }
}

pub(in crate::fleet::shift) struct Floor {
    pub now: u64,
    pub journal: Journal,
    pub orders: Orders,
    /// The cells that the caller has closed.
    pub closed: Region,
    pub manner: Manner,
    /// Its gap is the one that the routes keep.
    pub(super) fleet: Fleet,
    pub(super) shift: Arc<Shift>,
    pub(super) robots: Vec<Robot>,
    pub(super) table: ReservationTable,
    pub(super) stations: Stations,
    pub(super) arrivals: Arrivals,
    /// The oldest first.
    pub(super) waiting: VecDeque<Waiting>,
    pub(super) demand: Demand,
    /// Whether a jam has been found, and nothing has changed since.
    pub(super) is_jammed: bool,
}

impl Floor {
    pub fn new(fleet: &Fleet, bodies: &[BodyKind], kinds: &[Roads<'_>], stations: Stations, manner: Manner) -> Self {
        let shift = fleet.shift.clone().expect("the fleet is a shift");
        let (Manner::Simulated(settings) | Manner::Live { settings, .. }) = manner;
        let is_live = matches!(manner, Manner::Live { .. });
        // Robots that can be late must have one order on every cell, so none may follow another within a move. One with
        // ramps must also be able to halt, in a move that then lasts longer, before the next has been let in.
        let has_ramps = kinds.iter().any(|roads| roads.space.gait.has_ramps);
        let least_gap = if is_live || settings.late.is_some() { 1 + u64::from(has_ramps) } else { 0 };
        let fleet = Fleet { gap: fleet.gap.max(least_gap), ..fleet.clone() };
        let robot = |(number, (_, world))| {
            let kind = bodies.iter().position(|body| body.is_that_of(world)).expect("each body has a kind");
            Robot::new(number, world, &kinds[kind])
        };
        let mut floor = Self {
            now: 0,
            journal: if is_live { Journal::of_jobs(&fleet) } else { Journal::new(&fleet) },
            orders: Orders::new(if is_live { fleet.agents.len() } else { 0 }),
            closed: Region::default(),
            manner,
            robots: fleet.agents().enumerate().map(robot).collect(),
            table: ReservationTable::new(kinds[0].cell_count(), fleet.agents.len(), fleet.gap),
            stations,
            arrivals: shift.arrivals(settings.seed),
            waiting: VecDeque::new(),
            demand: Demand::default(),
            is_jammed: false,
            shift,
            fleet,
        };
        floor.reserve_all(kinds);
        floor
    }

    pub(super) fn settings(&self) -> &Settings {
        let (Manner::Simulated(settings) | Manner::Live { settings, .. }) = &self.manner;
        settings
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self.manner, Manner::Live { .. })
    }

    /// It comes at its release, or now if that is past.
    pub fn add(&mut self, job: Job) {
        self.arrivals.add(Job { release: job.release.max(self.now), ..job });
    }

    pub fn forget_stations(&mut self, stations: Stations) {
        self.stations = stations;
    }

    pub(super) fn next_release(&self) -> Option<u64> {
        self.arrivals.next_release()
    }

    pub(super) fn has_no_work_left(&self) -> bool {
        self.waiting.is_empty() && self.next_release().is_none() && self.robots.iter().all(|own| own.visits.is_empty())
    }

    /// Takes in the jobs that have been released, and writes down what the robots have done.
    pub(super) fn catch_up(&mut self, kinds: &[Roads<'_>]) {
        while let Some(job) = self.arrivals.next_by(self.now) {
            self.demand.note(&job);
            let ticket = Arc::new(Ticket { number: self.journal.release(&job), job });
            self.waiting.push_back(Waiting { ticket, not_before: 0, refusals: 0 });
            self.is_jammed = false;
        }
        for number in 0..self.robots.len() {
            let (roads, now) = (&kinds[self.robots[number].kind], self.now);
            // A robot that rolls on may yet have to halt, and its last move would then be a longer one.
            self.write_while(number, roads, |slot| slot.ends + u64::from(roads.is_rolling(slot.pose)) <= now);
            self.robots[number].forget_before(now.saturating_sub(self.fleet.gap));
        }
    }

    /// Writes so many of a robot's slots, whenever they end.
    pub(super) fn write_first(&mut self, number: usize, count: usize, roads: &Roads<'_>) {
        let last_tick = self.robots[number].tick_after(count);
        self.write_while(number, roads, |slot| slot.ends <= last_tick);
    }

    fn write_while(&mut self, number: usize, roads: &Roads<'_>, is_over: impl Fn(&Slot) -> bool) {
        let robot = &mut self.robots[number];
        while let Some(slot) = robot.slots.get(robot.written).copied().filter(&is_over) {
            let busy_since = (!robot.visits.is_empty()).then_some(robot.busy_since);
            let visit = robot.visits.pop_front_if(|_| slot.is_a_call());
            let deed = match (&visit, slot.motion()) {
                (Some(Visit { ticket, call }), _) => {
                    Deed::Call { job: &ticket.job, number: ticket.number, call: *call }
                }
                (None, motion) => {
                    Deed::Move { motion: roads.own_move(motion.expect("it is no call")), late: slot.late }
                }
            };
            self.journal.write(number, Entry { deed, begins: slot.begins, ends: slot.ends, busy_since });
            robot.written += 1;
            if slot.leg.is_some() && robot.slots.get(robot.written).is_none_or(|next| next.leg != slot.leg) {
                self.orders.finish_a_leg(number);
            }
        }
    }

    /// Puts a robot's route into the table.
    pub(super) fn reserve(&mut self, number: usize, kinds: &[Roads<'_>]) {
        let robot = &self.robots[number];
        self.table.place(robot.path_with(&robot.slots, &kinds[robot.kind]));
    }

    pub fn reserve_all(&mut self, kinds: &[Roads<'_>]) {
        self.reserve_each(&Vec::from_iter(0..self.robots.len()), kinds);
    }

    /// All are lifted first, since one's new route may cross another's old one.
    pub(super) fn reserve_each(&mut self, robots: &[usize], kinds: &[Roads<'_>]) {
        robots.iter().for_each(|&robot| drop(self.table.lift(robot)));
        robots.iter().for_each(|&robot| self.reserve(robot, kinds));
    }

    /// Gives a robot more to do, for which it already has the slots.
    pub(super) fn entrust(&mut self, number: usize, visits: Vec<Visit>) {
        let robot = &mut self.robots[number];
        if robot.visits.is_empty() {
            robot.busy_since = self.now;
        }
        for Visit { ticket, .. } in visits.iter().filter(|visit| visit.call == 0) {
            let place = self.waiting.binary_search_by_key(&ticket.number, |job| job.ticket.number);
            place.into_iter().for_each(|place| drop(self.waiting.remove(place)));
        }
        robot.visits.extend(visits);
    }

    pub(super) fn waiting_for(&mut self, ticket: &Ticket) -> Option<&mut Waiting> {
        let place = self.waiting.binary_search_by_key(&ticket.number, |job| job.ticket.number).ok()?;
        Some(&mut self.waiting[place])
    }

    /// Whether every robot has come to the end of its route.
    pub(super) fn is_still(&self) -> bool {
        self.robots.iter().all(|robot| robot.last_tick() <= self.now)
    }

    /// Takes back the jobs that a robot has no route for, and has not picked.
    pub(super) fn relieve(&mut self, number: usize) {
        let robot = &mut self.robots[number];
        let mut unrouted = robot.visits.split_off(robot.visits_within(robot.slots.len()));
        let unpicked: Vec<_> = unrouted.iter().filter(|own| own.call == 0).map(|own| own.ticket.clone()).collect();
        unrouted.retain(|visit| unpicked.iter().all(|ticket| ticket.number != visit.ticket.number));
        robot.visits.extend(unrouted);
        for ticket in unpicked {
            let place = self.waiting.partition_point(|job| job.ticket.number < ticket.number);
            self.waiting.insert(place, Waiting { ticket, not_before: 0, refusals: 0 });
        }
    }

    /// The numbers of the jobs that a robot has been given, and has not dropped.
    pub fn jobs_of(&self, number: usize) -> impl Iterator<Item = usize> + '_ {
        self.robots[number].visits.iter().map(|visit| visit.ticket.number)
    }

    pub(super) fn bytes(&self) -> usize {
        let of_jobs = self.waiting.len() * (size_of::<Waiting>() + size_of::<Ticket>());
        self.journal.bytes() + self.table.bytes() + self.stations.bytes + bytes_of(&self.robots) + of_jobs
    }

    pub fn into_record(mut self, kinds: &[Roads<'_>], ending: Ending) -> Record {
        let (now, seed) = (self.now, self.settings().seed);
        for number in 0..self.robots.len() {
            self.write_while(number, &kinds[self.robots[number].kind], |slot| slot.ends <= now);
            let robot = &self.robots[number];
            let under_way = robot.slots.get(robot.written).filter(|slot| slot.begins < now);
            let busy_since = (!robot.visits.is_empty()).then_some(robot.busy_since);
            self.journal.stand_until(number, under_way.map_or(now, |slot| slot.begins), busy_since);
            under_way.iter().for_each(|slot| self.journal.note_unfinished(!slot.is_a_call(), now - slot.begins));
        }
        self.journal.into_record(seed, now, ending)
    }
}
