//! The calls that answer one world whole: with a plan, or with its ticks alone.

use crate::budget::{Budget, Limits};
use crate::choose;
use crate::fleet::{self, Verdict};
use crate::planning::is_cut_off;
use crate::puzzles::effects;
use crate::request::{Found, Job, Request, Route, Want, plan_bytes, to_plan};
use crate::space::Space;
use tickpath_model::plan::{Limit, Plan, Stop};
use tickpath_model::world::{Fleet, World};

/// A fastest plan, or `None` if it is proved that there is none.
pub fn plan(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Option<Plan>, Stop> {
    Ok(plan_and_route(world, space, budget)?.map(|(plan, _)| plan))
}

pub(crate) fn plan_and_route(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Option<(Plan, Route)>, Stop> {
    let request = &Request::new(world, space, Want::Plan, budget)?;
    let job = Job { space, request, budget };

    let mut best = None;
    let (Found { ticks, mut route }, mut limit) = match budget.settling(|| choose::solve(job, &world.clock, &mut best))
    {
        Ok(None) => return Ok(None),
        Ok(Some(found)) => {
            budget.score.raise_bound(found.ticks);
            (found, None)
        }
        Err(limit) => (best.ok_or_else(|| stop(limit, None, budget))?, Some(limit)),
    };
    budget.score.note_best(ticks);

    let will_do = matches!(limit, None | Some(Limit::Within));
    if will_do && let Err(cut_short) = choose::tidy(job, &world.clock, &mut route) {
        // An untidied plan would differ from that of a run with no limit, so it is not reported as solved.
        limit = Some(cut_short);
    }
    if plan_bytes(&route) > choose::HUGE_PLAN_BYTES {
        space.drop_spares();
    }
    // A stopped search hands over its plan even when it is the memory that has run out.
    let _lease = limit
        .is_none()
        .then(|| budget.lease(plan_bytes(&route)))
        .transpose()
        .map_err(|limit| stop(limit, None, budget))?;
    let plan = plan_of(&route, world, job)?;
    match limit {
        None => Ok(Some((plan, route))),
        Some(limit) => Err(stop(limit, Some(plan), budget)),
    }
}

/// The same on a space that is kept. It learns from a search that fails, so that the next need not.
pub fn plan_again(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Option<Plan>, Stop> {
    if budget.check_time().and_then(|()| is_cut_off(world, space, budget))? {
        return Ok(None);
    }
    let plan = plan(world, space, budget)?;
    if plan.is_none() {
        space.note_failure(space.merged(world.start), budget);
    }
    Ok(plan)
}

pub(crate) fn plan_of(route: &Route, world: &World, job: Job<'_>) -> Result<Plan, Limit> {
    let mut plan = to_plan(route, world, job);
    if let Some(parts) = job.parts() {
        // A plan that was found is handed over, whichever limit has come.
        let budget = &Budget::owning(Limits::new().memory(u64::MAX));
        plan.effects = effects(Job { budget, ..job }, parts, route)?;
    }
    Ok(plan)
}

/// What is known at a limit. Whichever limit came, a plan that is near enough to the fastest is a success.
fn stop(limit: Limit, best: Option<Plan>, budget: &Budget<'_>) -> Stop {
    let will_do = best.as_ref().is_some_and(|plan| budget.is_near_enough(plan.ticks()));
    debug_assert!(will_do || limit != Limit::Within, "an engine stores a plan before it notes it");
    Stop::new(if will_do { Limit::Within } else { limit }, budget.score.bound(), best)
}

/// The ticks of a fastest plan, or `None` if it is proved that there is none. The plan itself is not built.
pub fn ticks(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Option<u64>, Stop> {
    let request = &Request::new(world, space, Want::Ticks, budget)?;
    let job = Job { space, request, budget };
    // With no plan to hand over, a search that is stopped has only its lower bound to show.
    let mut best_so_far = None;
    let fastest = choose::solve(job, &world.clock, &mut best_so_far).map_err(|limit| stop(limit, None, budget))?;
    Ok(fastest.map(|found| found.ticks))
}

/// Some plan, not always a fastest.
pub fn any_plan(world: &World, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    let space = &Space::new(world);
    let request = &Request::new(world, space, Want::AnyPlan, budget)?;
    let job = Job { space, request, budget };
    let found = choose::solve(job, &world.clock, &mut None)?;
    found.map(|found| plan_of(&found.route, world, job)).transpose()
}

/// The budget's score has the lower bound afterwards.
pub(crate) fn plan_fleet(fleet: &Fleet, budget: &Budget<'_>) -> Result<Verdict, Limit> {
    let [only] = &fleet.agents[..] else { return fleet::solve(fleet, &choose::FLEETS, budget) };
    match plan(&only.world, &Space::new(&only.world), budget) {
        Ok(plan) => Ok(plan.map_or(Verdict::Stranded(0), |plan| Verdict::Plans(vec![plan], None))),
        Err(Stop { limit, best, .. }) => best.map(|plan| Verdict::Plans(vec![*plan], Some(limit))).ok_or(limit),
    }
}
