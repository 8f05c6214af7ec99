//! Lets a bound that was worked out without the clock see it, by searches that have the clock but no items.
//!
//! Such a search has one set of items, so it is cheap. One from the start says how early each item and the goal can be
//! reached at all. One from the items says when a body that has finished its tour can get to the goal.

use rustc_hash::FxHashSet;

use super::itinerary::Itinerary;
use super::last_chances::last_chances;
use crate::items::{TimeWindow, Whereabouts};
use crate::request::{Job, Request};
use crate::timed::guides::Unguided;
use crate::timed::repeats::Repeats;
use crate::timed::safe_intervals::{IntervalSearch, Pass};
use crate::timed::schedule::{SafeStart, Schedule, Transit};
use crate::timed::tick::Tick;
use tickpath_model::plan::Limit;
use tickpath_model::world::{ItemSet, NEVER, Pose};

/// The same trip with nothing to take, every lock open, and no parts.
fn without_items(request: &Request) -> Request {
    let mut easier = Request { held: ItemSet::ALL, ..request.without_parts() };
    easier.errands.relevant = ItemSet::EMPTY;
    easier.errands.required = ItemSet::EMPTY;
    easier
}

/// The first number of ticks from `ticks` on after which the body might be safe at the goal. It needs no search.
pub(crate) fn at_the_goal<S: Schedule>(job: Job<'_>, schedule: &mut S, ticks: u64) -> Result<u64, Limit> {
    let board = job.space.open_board(job.budget)?;
    let start = Tick(job.request.tick);
    let mut first = Tick::NEVER;
    for pose in job.request.goal.poses().filter(|&pose| board.fits(pose)) {
        let next = if job.request.stays { next_safe_for_good } else { S::next_safe };
        first = first.min(next(schedule, pose, start + ticks));
        if first == start + ticks {
            break;
        }
        job.budget.check_time()?;
    }
    Ok(if first >= Tick::NEVER { NEVER } else { first - start })
}

/// A tick from `tick` on before which the body cannot begin to stay in a pose for good.
fn next_safe_for_good<S: Schedule>(schedule: &mut S, pose: Pose, mut tick: Tick) -> Tick {
    /// Each closing is one-off, but there may be very many.
    const MOST_CLOSINGS: usize = 1024;
    if schedule.period(pose).is_some() {
        return Tick::NEVER;
    }
    for _ in 0..MOST_CLOSINGS {
        let later = schedule.next_safe(pose, tick);
        if later >= Tick::NEVER {
            return Tick::NEVER;
        }
        if later == tick {
            let until = schedule.safe_until(pose, tick);
            if until >= Tick::NEVER {
                break;
            }
            tick = until + 1;
        } else {
            tick = later;
        }
    }
    tick
}

/// A window for each item, and a lower bound on the ticks to the goal. The search may take so many states.
pub(super) fn windows(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    places: &Whereabouts<'_>,
    states: u64,
) -> Result<(Vec<TimeWindow>, u64), Limit> {
    let request = &without_items(job.request);
    let mut first_arrivals = vec![None; places.poses.len()];
    let mut missing = places.necessary;
    let mut at_goal = None;
    let mut has_all = |pose: Pose, ticks: u64| {
        for item in places.index.lists_with(places.graph.id(pose)) {
            first_arrivals[item].get_or_insert(ticks);
            missing = missing.without(item);
        }
        if request.goal.contains(pose) {
            at_goal.get_or_insert(ticks);
        }
        at_goal.is_some() && missing.is_empty()
    };
    let pass = Pass { states, ..Pass::ASIDE };
    let ending = IntervalSearch::new(Job { request, ..job }, schedule, &mut Unguided, pass)?.run_until(&mut has_all)?;

    let closings =
        if schedule.shuts_for_good() { last_chances(job, schedule, places)? } else { vec![NEVER; places.poses.len()] };
    let opens = |item: usize| first_arrivals[item].unwrap_or(ending.bound).max(job.ticks_to_release(item));
    let windows = (0..).zip(closings).map(|(item, closes)| TimeWindow { opens: opens(item), closes }).collect();
    Ok((windows, at_goal.unwrap_or(ending.bound)))
}

/// A lower bound on the plans whose tour is at least `tour` long: that is, the ticks until they hold every necessary
/// item, plus the distance from there to the goal. It never falls as `tour` grows.
pub(super) fn after_a_tour(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    places: &Whereabouts<'_>,
    tour: u64,
    states: u64,
) -> Result<u64, Limit> {
    let request = &without_items(job.request);
    let start_at = |&id: &u32| SafeStart {
        pose: places.graph.pose(id),
        tick: Tick(request.tick) + tour.saturating_sub(places.to_goal[id as usize].into()),
    };
    let starts: Vec<SafeStart> = places.necessary.iter().flat_map(|item| &places.poses[item]).map(start_at).collect();
    let shelters = starts.iter().map(|start| start.pose).filter(|&pose| !schedule.is_calm(pose)).collect();
    let schedule = &mut Sheltered { schedule, shelters };
    let guide = &mut Itinerary::to_the_goal(job, places)?;
    let pass = Pass { states, ..Pass::ASIDE };
    Ok(IntervalSearch::from_starts(Job { request, ..job }, schedule, guide, pass, &starts)?.run()?.bound.max(tour))
}

/// A schedule in which some more poses are always safe. A body may come to its last item at any later tick, and being
/// free to wait there stands for all of those.
struct Sheltered<'a, S> {
    schedule: &'a mut S,
    shelters: FxHashSet<Pose>,
}

impl<S: Schedule> Schedule for Sheltered<'_, S> {
    fn is_calm(&self, pose: Pose) -> bool {
        self.schedule.is_calm(pose) || self.shelters.contains(&pose)
    }

    fn is_calm_move(&self, transit: &Transit) -> bool {
        self.schedule.is_calm_move(transit)
    }

    fn safe_until(&mut self, pose: Pose, tick: Tick) -> Tick {
        if self.is_calm(pose) { Tick::NEVER } else { self.schedule.safe_until(pose, tick) }
    }

    fn next_safe(&mut self, pose: Pose, tick: Tick) -> Tick {
        if self.is_calm(pose) { tick } else { self.schedule.next_safe(pose, tick) }
    }

    fn postponed(&mut self, transit: &Transit, tick: Tick) -> Tick {
        self.schedule.postponed(transit, tick)
    }

    fn sweep_safe_until(&mut self, transit: &Transit, tick: Tick) -> Tick {
        self.schedule.sweep_safe_until(transit, tick)
    }

    fn whole_period(&self) -> u64 {
        self.schedule.whole_period()
    }

    fn period(&mut self, pose: Pose) -> Option<u64> {
        if self.is_calm(pose) { None } else { self.schedule.period(pose) }
    }

    fn period_of_move(&mut self, transit: &Transit) -> u64 {
        self.schedule.period_of_move(transit)
    }

    fn repeats(&self) -> &Repeats {
        self.schedule.repeats()
    }

    fn bytes(&self) -> usize {
        self.schedule.bytes() + self.shelters.capacity() * size_of::<Pose>()
    }
}
