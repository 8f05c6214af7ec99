//! Plays a route that was found without the schedule and the parts against them, waiting wherever it must.
//!
//! Most gates, guards and parts are not in the way, and then this is the whole search.

use super::actions::Actions;
use super::schedule::{Schedule, Transit};
use super::tick::Tick;
use crate::request::{Found, Job, Route};
use tickpath_model::plan::Limit;

/// A move that is put off this many times is given up.
const MOST_TRIES: usize = 64;
const ACTS_PER_CHECK: usize = 4096;

/// Returns `None` if the body is caught where it waits, blocked, or carried off.
pub(crate) fn with_waits(job: Job<'_>, schedule: &mut impl Schedule, route: &Route) -> Result<Option<Found>, Limit> {
    let mut actions = Actions::for_one_route(job)?;
    let start = Tick(job.request.tick);
    let mut now = actions.start(job.request.start);
    let mut tick = start;
    let mut begins = Vec::with_capacity(route.acts.len());
    for (count, &act) in route.acts.iter().enumerate() {
        if count % ACTS_PER_CHECK == 0 {
            job.budget.check_time()?;
        }
        let until = schedule.safe_until(now.pose, tick);
        let Some(step) = now.due.is_none().then(|| actions.step(now, act)).flatten() else { return Ok(None) };
        let chance = first_chance(schedule, &step.transit, tick, until);
        let Some(chance) = chance.filter(|&chance| chance == tick || !actions.is_restless()) else { return Ok(None) };
        begins.push(chance.0);
        tick = chance + step.transit.ticks;
        now = step.to;
    }
    let can_stay = !job.request.stays || schedule.safe_until(now.pose, tick) >= Tick::NEVER;
    let may_end = can_stay && now.due.is_none() && actions.stages.is_done(now.stage) && tick <= Tick::LAST;
    Ok(may_end.then(|| Found { ticks: tick - start, route: Route { acts: route.acts.clone(), begins } }))
}

/// The first tick from `tick` on at which an act can begin, from a pose that is safe until `until`.
fn first_chance(schedule: &mut impl Schedule, transit: &Transit, mut tick: Tick, until: Tick) -> Option<Tick> {
    for _ in 0..MOST_TRIES {
        if !transit.leaves_in_time(tick, until) || tick > Tick::LAST {
            return None;
        }
        let later = schedule.postponed(transit, tick);
        if later == tick {
            return Some(tick);
        }
        tick = later;
    }
    None
}
