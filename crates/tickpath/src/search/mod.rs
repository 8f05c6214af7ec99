//! The engines, and the one function that chooses among them.

mod aligned;
mod best_first;
mod board;
mod errand;
mod exit;
mod field;
mod flood;
mod job;
mod jump;
mod layout;
mod leg;
mod limits;
mod meter;
mod paged;
mod poses;
mod queue;
mod route;
mod survey;
mod timed;

pub use field::Field;
pub(crate) use job::Prepared;
use job::{Found, Job, Want};
use leg::Attempt;
pub use limits::{Cancel, Limits, Progress};
pub(crate) use meter::Meter;
pub(crate) use survey::Area;

use crate::plan::{Limit, Plan, Stop};
use crate::world::World;

/// The parts that can stand in for one another. Tests run each of them wherever it is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Jump,
    Trickle,
    Sweep,
    Wave,
    /// Pose searches, joined by a tour if there are items.
    Legs,
    Storm,
    /// A first, short search of safe intervals that is guided by geometry alone.
    Glance,
    /// The bound on an errand from a table of all item sets, and not from spanning trees.
    Table,
    /// A search of safe intervals that is given time to finish before rougher ones are tried.
    Patience,
}

#[cfg(test)]
thread_local! {
    /// The engines that a test allows. They are then used whether or not they suit the map.
    pub(crate) static ALLOWED: std::cell::Cell<Option<&'static [Engine]>> = const { std::cell::Cell::new(None) };
}

impl Engine {
    /// Whether to use an engine that is valid. `suits` says whether it is likely to be the fastest.
    #[inline]
    fn is_chosen(self, suits: impl FnOnce() -> bool) -> bool {
        #[cfg(test)]
        if let Some(allowed) = ALLOWED.get() {
            return allowed.contains(&self);
        }
        suits()
    }
}

/// Runs the fastest engine that is valid for the job. A plan found before a limit is left in `best`.
fn choose(job: &Job<'_>, best: &mut Option<Found>) -> Result<Option<Found>, Limit> {
    job.meter.check()?;
    if !job.world.clock.has_hazards() && Engine::Legs.is_chosen(|| true) {
        if job.errands.relevant == 0 {
            return job.direct_trip();
        }
        if let Attempt::Done(found) = errand::tour(job, best)? {
            return Ok(found);
        }
    }
    timed::solve(job, best)
}

fn run(job: &Job<'_>) -> Result<Option<Found>, Stop> {
    let mut best = None;
    choose(job, &mut best).map_err(|limit| {
        let best = best.filter(|_| job.want == Want::Plan).map(|found| Box::new(found.route.to_plan(job)));
        Stop { limit, lower_bound: job.meter.bound(), best }
    })
}

/// A fastest plan, or `None` if it is proved that there is none.
pub(crate) fn plan(world: &World, prepared: &Prepared, meter: &Meter<'_>) -> Result<Option<Plan>, Stop> {
    let job = Job::new(world, prepared, meter, Want::Plan);
    let Some(Found { ticks, mut route }) = run(&job)? else { return Ok(None) };
    meter.raise_bound(ticks);
    let stop = |limit, best| Stop { limit, lower_bound: ticks, best };
    if !world.clock.is_empty() {
        // An untidied plan would differ from that of a run with no limit, so it is not reported as solved.
        route = timed::tidy(&job, &route)
            .map_err(|limit| stop(limit, Some(Box::new(route.to_plan(&job)))))?
            .unwrap_or(route);
    }
    let _lease = meter.lease(route.plan_bytes()).map_err(|limit| stop(limit, None))?;
    Ok(Some(route.to_plan(&job)))
}

/// The ticks of a fastest plan, which is not built.
pub(crate) fn ticks(world: &World, prepared: &Prepared, meter: &Meter<'_>) -> Result<Option<u64>, Stop> {
    Ok(run(&Job::new(world, prepared, meter, Want::Ticks))?.map(|found| found.ticks))
}

/// Some plan, not always a fastest.
pub(crate) fn any_plan(world: &World, meter: &Meter<'_>) -> Result<Option<Plan>, Limit> {
    let prepared = Prepared::new(world);
    let job = Job::new(world, &prepared, meter, Want::AnyPlan);
    Ok(choose(&job, &mut None)?.map(|found| found.route.to_plan(&job)))
}

/// The ticks until the body covers each cell, holding every required item.
pub(crate) fn field(world: &World, prepared: &Prepared, meter: &Meter<'_>) -> Result<Field, Limit> {
    let _lease = meter.lease(8 * world.width() * world.height())?;
    let (mut job, mut field) =
        (Job::new(world, prepared, meter, Want::Ticks), Field::new(world.width(), world.height()));
    job.goal = poses::PoseSet::none(&prepared.gait);
    if world.clock.has_hazards() || job.errands.relevant != 0 {
        timed::fill(&job, &mut field)?;
    } else {
        let leg = job.leg(job.shut_board()?);
        prepared.with_scratch(|scratch| leg.spread(scratch, Some(&mut field)))?;
    }
    Ok(field)
}
