//! The analysis of a level: its answer, its fastest plans, the parts that do not matter or can be bypassed, and its dead
//! states.

use tickpath_model::grid::Region;
use tickpath_model::plan::{Analysis, Bypass, Census, Limit, Plan, Solutions};
use tickpath_model::world::{FacingSet, Part, World};

use super::outcome::outcome_of;
use crate::explain::{explain, needless};
use crate::puzzles::{Usage, census};
use crate::request::{Job, Request, Route, Want};
use crate::{Budget, Limits, Space, choose, solving};

/// A level's fastest plan, with its route.
type Fastest = (Plan, Route);

fn exact(limits: &Limits) -> Limits {
    Limits { within: None, any: false, par: None, ..limits.clone() }
}

pub fn analyze(world: &World, limits: &Limits) -> Analysis {
    let limits = exact(limits);
    let budget = &Budget::new(&limits);
    let found = solving::plan_and_route(world, &Space::new(world), budget);
    let plan = found.as_ref().map(|found| found.as_ref().map(|(plan, _)| plan.clone())).map_err(Clone::clone);
    let outcome = outcome_of(plan, || explain(world, budget).into(), None, budget);
    let mut analysis = Analysis {
        limit: outcome.limit(),
        outcome,
        plans: None,
        needless: None,
        needless_cells: Region::default(),
        dead_end: None,
        bypass: None,
        solutions: None,
        census: None,
        has_clock: !world.clock.is_empty(),
    };
    let Ok(fastest) = &found else { return analysis };
    let (fastest, answer) = (fastest.as_ref(), analysis.outcome.ticks());
    // One finding may run out of memory and the next not, so each is tried. Those that go through every state come last.
    let limit = &mut analysis.limit;
    analysis.plans = noted(answer.map_or(Ok(0), |ticks| count_plans(world, ticks, &budget.aside())), limit);
    analysis.solutions =
        noted(fastest.map_or(Ok(Solutions::default()), |own| solutions(world, own, &budget.aside())), limit);
    analysis.bypass =
        noted(fastest.map_or(Ok(Vec::new()), |own| bypass(world, &world.usable_parts(), own, budget)), limit);
    if let Some(parts) = noted(needless(world, answer, budget), limit) {
        analysis.needless_cells = parts.iter().flat_map(|part| part.cells.runs()).copied().collect();
        analysis.needless = Some(parts.into_iter().map(|part| part.name).collect());
    }
    analysis.dead_end = noted(dead_end(world, answer, budget), limit);
    analysis.census = noted(count_states(world, &budget.aside()), limit);
    analysis
}

/// Keeps the first limit that comes.
fn noted<T>(finding: Result<T, Limit>, first_limit: &mut Option<Limit>) -> Option<T> {
    finding.map_err(|limit| *first_limit.get_or_insert(limit)).ok()
}

/// Those of some parts that a plan can do without.
pub fn bypassed(world: &World, parts: &[Part], limits: &Limits) -> Result<Vec<Bypass>, Limit> {
    if parts.is_empty() {
        return Ok(Vec::new());
    }
    let limits = exact(limits);
    let budget = &Budget::new(&limits);
    let fastest = solving::plan_and_route(world, &Space::new(world), budget).map_err(|stop| stop.limit)?;
    fastest.map_or(Ok(Vec::new()), |own| bypass(world, parts, &own, budget))
}

fn bypass(world: &World, parts: &[Part], (plan, route): &Fastest, budget: &Budget<'_>) -> Result<Vec<Bypass>, Limit> {
    let space = &Space::new(world);
    let request = &Request::heeding_all(world, space, budget)?;
    let usage = Usage::of(Job { space, request, budget }, route)?;
    let avoidable =
        parts.iter().filter_map(|part| Some((part, part.usable().filter(|&own| !usage.is_used_at_the_start(own))?)));
    let avoidable: Vec<_> = avoidable.map(|(part, usable)| (part, usable, usage.is_used_later(usable))).collect();
    let without = |index: usize| {
        let (_, usable, is_used) = avoidable[index];
        if !is_used {
            return budget.check_room(size_of_val(&*plan.rows) * (index + 1)).map(|()| Some(plan.clone()));
        }
        let other = &world.without_using(usable);
        solving::plan(other, &Space::new(other), &budget.aside()).map_err(|stop| stop.limit)
    };
    let plans = budget.map(avoidable.len(), choose::is_long_batch(world, avoidable.len()), without)?;
    Ok(avoidable
        .iter()
        .zip(plans)
        .filter_map(|(&(part, ..), plan)| Some(Bypass { part: part.clone(), plan: plan? }))
        .collect())
}

fn solutions(world: &World, (plan, route): &Fastest, budget: &Budget<'_>) -> Result<Solutions, Limit> {
    if world.usable_parts().is_empty() {
        return Ok(Solutions { count: 1, another: None });
    }
    let space = &Space::new(world);
    let job = Job { space, request: &Request::heeding_all(world, space, budget)?, budget };
    let Some(all) = choose::fastest_plans(job, &world.clock, plan.ticks())? else { return Ok(Solutions::default()) };
    let another = all.other_than(&Usage::of(job, route)?.later, budget)?;
    let another = another.map(|route| solving::plan_of(&route, world, job)).transpose()?;
    Ok(Solutions { count: all.count_solutions(budget)?, another })
}

/// Plans and states that differ only in like facings are different.
fn with_facings_apart(world: &World) -> World {
    World { told_apart: if world.body.can_turn() { FacingSet::ALL } else { world.told_apart }, ..world.clone() }
}

fn count_plans(world: &World, ticks: u64, budget: &Budget<'_>) -> Result<u64, Limit> {
    let world = &with_facings_apart(world);
    let space = &Space::new(world);
    let request = &Request::new(world, space, Want::Ticks, budget)?;
    choose::count_plans(Job { space, request, budget }, &world.clock, ticks)
}

fn count_states(world: &World, budget: &Budget<'_>) -> Result<Option<Census>, Limit> {
    let world = &with_facings_apart(world).without_clock();
    let space = &Space::new(world);
    census(Job { space, request: &Request::heeding_all(world, space, budget)?, budget })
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
