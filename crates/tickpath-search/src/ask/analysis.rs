//! The analysis of a level: its answer, its number of fastest plans, its needless parts and its quickest dead end.

use tickpath_model::grid::Region;
use tickpath_model::plan::{Analysis, Limit, Plan};
use tickpath_model::world::{FacingSet, World};

use super::outcome::solve_body;
use crate::explain::needless;
use crate::request::{Job, Request, Route, Want};
use crate::{Budget, Limits, Space, choose, solving};

pub fn analyze(world: &World, limits: &Limits) -> Analysis {
    let limits = Limits { within: None, any: false, ..limits.clone() };
    let budget = Budget::new(&limits);
    let outcome = solve_body(world, false, &budget);
    let mut analysis = Analysis {
        limit: outcome.limit(),
        outcome,
        plans: None,
        needless: None,
        needless_cells: Region::default(),
        dead_end: None,
        has_clock: !world.clock.is_empty(),
    };
    if analysis.limit.is_some() {
        return analysis;
    }
    let answer = analysis.outcome.ticks();
    // One part may run out of memory and the next not, so each is tried.
    let plans = answer.map_or(Ok(0), |ticks| count_plans(world, ticks, &budget.aside()));
    let parts = needless(world, answer, &budget);
    let dead_end = dead_end(world, answer, &budget);
    analysis.limit =
        [plans.as_ref().err(), parts.as_ref().err(), dead_end.as_ref().err()].into_iter().flatten().next().copied();
    analysis.plans = plans.ok();
    analysis.needless_cells = parts.iter().flatten().flat_map(|part| part.cells.runs()).copied().collect();
    analysis.needless = parts.ok().map(|parts| parts.into_iter().map(|part| part.name).collect());
    analysis.dead_end = dead_end.ok();
    analysis
}

fn count_plans(world: &World, ticks: u64, budget: &Budget<'_>) -> Result<u64, Limit> {
    // Plans that differ only in like facings are different plans.
    let told_apart = if world.body.can_turn() { FacingSet::ALL } else { world.told_apart };
    let world = &World { told_apart, ..world.clone() };
    let space = &Space::new(world);
    let request = &Request::new(world, space, Want::Ticks, budget)?;
    choose::count_plans(Job { space, request, budget }, &world.clock, ticks)
}

fn dead_end(world: &World, answer: Option<u64>, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    let (still, budget) = (&world.without_clock(), &budget.aside());
    let (space, still_space) = (&Space::new(world), &Space::new(still));
    let job = Job { space, request: &Request::new(world, space, Want::Plan, budget)?, budget };
    let still_job = Job { space: still_space, request: &Request::new(still, still_space, Want::Plan, budget)?, budget };
    let ticks_with_no_clock = || solving::ticks(still, still_space, &budget.aside()).map_err(|stop| stop.limit);
    let is_solvable = answer.is_some() || (!world.clock.is_empty() && ticks_with_no_clock()?.is_some());
    let route = if is_solvable { choose::dead_end(job, &world.clock, still_job)? } else { Some(Route::default()) };
    route.map(|route| solving::plan_of(&route, world, job)).transpose()
}
