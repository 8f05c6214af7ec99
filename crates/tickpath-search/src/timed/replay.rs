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
    let gait = &job.space.gait;
    // The acts since the body last stood, and the way of the run that it had then just ended.
    let (mut run, mut halted) = (Vec::new(), None);
    for (count, &act) in route.acts.iter().enumerate() {
        if count % ACTS_PER_CHECK == 0 {
            job.budget.check_time()?;
        }
        let Some(step) = now.due.is_none().then(|| actions.step(now, act)).flatten() else { return Ok(None) };
        run.push(step.transit);
        now = step.to;
        if gait.is_rolling(now.pose.facing) {
            continue;
        }
        let until = schedule.safe_until(run[0].from, tick);
        let needs_a_pause = halted.is_some() && run[0].act.gait_move().is_some_and(|own| gait.moves[own].way == halted);
        let chance = first_chance(schedule, &run, tick + u64::from(needs_a_pause), until);
        let Some(chance) = chance.filter(|&chance| chance == tick || !actions.is_restless()) else { return Ok(None) };
        tick = chance;
        for transit in run.drain(..) {
            begins.push(tick.0);
            tick = tick + transit.ticks;
        }
        halted = act.gait_move().and_then(|motion| gait.halted_by(motion));
    }
    let can_stay = !job.request.stays || schedule.safe_until(now.pose, tick) >= Tick::NEVER;
    let may_end = can_stay && now.due.is_none() && actions.stages.is_done(now.stage) && tick <= Tick::LAST;
    Ok(may_end.then(|| Found { ticks: tick - start, route: Route { acts: route.acts.clone(), begins } }))
}

/// The first tick from `tick` on at which some acts can begin, from a pose that is safe until `until`.
fn first_chance(schedule: &mut impl Schedule, run: &[Transit], mut tick: Tick, until: Tick) -> Option<Tick> {
    for _ in 0..MOST_TRIES {
        if !run[0].leaves_in_time(tick, until) || tick > Tick::LAST {
            return None;
        }
        let later = schedule.postponed_run(run.iter(), tick);
        if later == tick {
            return Some(tick);
        }
        tick = later;
    }
    None
}
