//! Removes aimless moves from a fastest route.
//!
//! An engine arrives everywhere as early as it can, even where it must then back away again. This is a breadth-first
//! search, among the route's own poses, for the fewest acts that end at the same tick. Its work is rationed by the
//! length of the route, and when that runs out the route stays as it is.

use rustc_hash::FxHashMap;

use super::actions::{Actions, Situation, Transition};
use super::schedule::{Schedule, Transit};
use super::tick::Tick;
use crate::budget::{Limit, bytes_of, bytes_of_map};
use crate::request::{Act, Job, Route};

const WORK_PER_CHECK: u64 = 4096;

pub(crate) struct TidyTuning {
    /// It gives up after this many arrivals and tries of a move, and so many more for each act.
    pub most_work: u64,
    pub work_for_each_act: u64,
    /// From each arrival, a move is tried this many times, and then only at the ticks of the route itself.
    pub tries: usize,
}

/// When the route is in a place.
struct Presence {
    /// In order.
    arrivals: Vec<Tick>,
    last_departure: Tick,
}

#[derive(Clone, Copy)]
struct TidyArrival {
    place: Situation,
    tick: Tick,
    /// The last tick until which the body can stay there.
    until: Tick,
    /// The act that led here. The start has none.
    link: Option<Shortcut>,
}

#[derive(Clone, Copy)]
struct Shortcut {
    parent: usize,
    act: Act,
    begins: Tick,
}

struct Tidier<'a, S> {
    tuning: &'a TidyTuning,
    schedule: &'a mut S,
    actions: Actions<'a>,
    visits: FxHashMap<Situation, Presence>,
    /// In the order of their number of acts.
    arrivals: Vec<TidyArrival>,
    /// By the place and the end of the safe interval.
    earliest: FxHashMap<(Situation, Tick), Tick>,
    work: u64,
}

/// Returns a route with fewer acts, if it finds one.
pub(crate) fn tidy(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    tuning: &TidyTuning,
    route: &Route,
) -> Result<Option<Route>, Limit> {
    let mut lease = job.budget.lease(route.acts.len() * size_of::<(Situation, Presence)>())?;
    let mut tidier = Tidier {
        tuning,
        schedule,
        actions: Actions::new(job)?,
        visits: FxHashMap::default(),
        arrivals: Vec::new(),
        earliest: FxHashMap::default(),
        work: 0,
    };
    let start = tidier.actions.start(job.request.start);
    let end = tidier.note_visits(job, route, start)?;
    let tick = Tick(job.request.tick);
    let until = tidier.schedule.safe_until(start.pose, tick);
    tidier.offer(TidyArrival { place: start, tick, until, link: None });

    let most_work = tuning.most_work + tuning.work_for_each_act * route.acts.len() as u64;
    let mut next_check = WORK_PER_CHECK;
    for index in 0.. {
        let Some(arrival) = tidier.arrivals.get(index).filter(|_| tidier.work < most_work) else { break };
        if arrival.place == end && (arrival.until >= Tick::NEVER || !job.request.stays) {
            return Ok(Some(tidier.route_to(index)).filter(|tidied| tidied.acts.len() < route.acts.len()));
        }
        if tidier.work >= next_check {
            next_check = tidier.work + WORK_PER_CHECK;
            lease.resize(tidier.bytes())?;
            job.budget.check()?;
        }
        tidier.expand(index);
    }
    Ok(None)
}

impl<S: Schedule> Tidier<'_, S> {
    /// Plays the route, and returns where it ends.
    fn note_visits(&mut self, job: Job<'_>, route: &Route, mut place: Situation) -> Result<Situation, Limit> {
        let mut arrived = Tick(job.request.tick);
        for (count, step) in (1..).zip(route.timed(job)) {
            if count % WORK_PER_CHECK == 0 {
                job.budget.check()?;
            }
            self.note_visit(place, arrived, Tick(step.begins));
            place = self.actions.step(place, step.act).expect("the route is legal").to;
            arrived = Tick(step.ends);
        }
        self.note_visit(place, arrived, arrived);
        Ok(place)
    }

    fn note_visit(&mut self, place: Situation, arrives: Tick, departs: Tick) {
        let visits = self.visits.entry(place).or_insert(Presence { arrivals: Vec::new(), last_departure: departs });
        visits.arrivals.push(arrives);
        visits.last_departure = departs;
    }

    /// Queues an arrival, if it is on the route, in time for it, and the earliest in its safe interval.
    fn offer(&mut self, arrival: TidyArrival) {
        let is_in_time = self.visits.get(&arrival.place).is_some_and(|visits| arrival.tick <= visits.last_departure);
        if !is_in_time {
            return;
        }
        let earliest = self.earliest.entry((arrival.place, arrival.until)).or_insert(Tick::NEVER);
        if arrival.tick < *earliest {
            *earliest = arrival.tick;
            self.arrivals.push(arrival);
        }
    }

    /// Offers all that one more act leads to from an arrival.
    fn expand(&mut self, parent: usize) {
        self.work += 1;
        let from = self.arrivals[parent];
        for act in self.actions.acts(from.place) {
            if let Some(step) = self.actions.step(from.place, act) {
                self.try_chances(parent, &step);
            }
        }
    }

    /// Tries an act at its first few chances, and then whenever it would end as one of the route's acts does.
    fn try_chances(&mut self, parent: usize, &Transition { ref transit, to: place }: &Transition) {
        let from = self.arrivals[parent];
        let Some(last_departure) = self.visits.get(&place).map(|visits| visits.last_departure) else { return };
        let mut begins = from.tick;
        let mut tries = 0;
        while begins <= last_departure && transit.leaves_in_time(begins, from.until) {
            begins = self.try_at(parent, transit, place, begins);
            tries += 1;
            if tries >= self.tuning.tries {
                let arrivals = &self.visits[&place].arrivals;
                let next = arrivals.partition_point(|&arrival| arrival < begins + transit.ticks);
                begins = arrivals.get(next).map_or(Tick::NEVER, |&arrival| arrival - transit.ticks);
            }
        }
    }

    /// Makes a move if it can begin at this tick. Returns the next tick that is worth a try.
    fn try_at(&mut self, parent: usize, transit: &Transit, place: Situation, begins: Tick) -> Tick {
        self.work += 1;
        let later = self.schedule.postponed(transit, begins);
        if later > begins {
            return later;
        }
        let tick = begins + transit.ticks;
        let until = self.schedule.safe_until(transit.to, tick);
        let link = Shortcut { parent, act: transit.act, begins };
        self.offer(TidyArrival { place, tick, until, link: Some(link) });
        Transit::next_chance(until)
    }

    fn route_to(&self, end: usize) -> Route {
        let links = std::iter::successors(self.arrivals[end].link, |link| self.arrivals[link.parent].link);
        let backwards: Vec<(Act, u64)> = links.map(|link| (link.act, link.begins.0)).collect();
        backwards.into_iter().rev().collect()
    }

    fn bytes(&self) -> usize {
        let own = bytes_of(&self.arrivals) + bytes_of_map(&self.earliest) + bytes_of_map(&self.visits);
        own + self.actions.bytes() + self.schedule.bytes()
    }
}
