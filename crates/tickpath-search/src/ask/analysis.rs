//! The analysis of a level: its answer, its fastest plans, the parts that do not matter or can be bypassed, and its dead
//! states.

use tickpath_model::grid::Region;
use tickpath_model::plan::{Analysis, Bypass, Bypasses, Census, Limit, Plan, Solutions};
use tickpath_model::world::{FacingSet, Part, World};

use super::outcome::outcome_of;
use crate::choose::reasons::CHECKS_FOR_A_QUICK_FINDING;
use crate::explain::{explain, needless};
use crate::puzzles::{Usage, census};
use crate::request::{Job, Request, Route, Want};
use crate::{Budget, Limits, Space, choose, solving};

/// A level's fastest plan, with its route.
type Fastest = (Plan, Route);

pub fn analyze(world: &World, limits: &Limits) -> Analysis {
    let limits = limits.exact();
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
        bypass: Bypasses { limit: found.as_ref().err().map(|stop| stop.limit), ..Bypasses::default() },
        solutions: None,
        census: None,
        has_clock: !world.clock.is_empty(),
    };
    let Ok(fastest) = &found else { return analysis };
    if let Some(fastest) = fastest {
        analysis.bypass = Bypasses::of(&world.usable_parts());
        // Under a limit, one slow finding must not cost all those that come after it.
        if !budget.is_open_ended() {
            find_the_rest(world, Some(fastest), &mut analysis, &budget.aside_for(CHECKS_FOR_A_QUICK_FINDING));
        }
    }
    find_the_rest(world, fastest.as_ref(), &mut analysis, budget);
    analysis
}

/// One finding may run out of memory and the next not, so each is tried. Those that go through every state come last.
fn find_the_rest(world: &World, fastest: Option<&Fastest>, analysis: &mut Analysis, budget: &Budget<'_>) {
    let answer = analysis.outcome.ticks();
    let Analysis { limit, needless_cells, .. } = analysis;
    *limit = None;
    let plans = || answer.map_or(Ok(0), |ticks| count_plans(world, ticks, &budget.aside()));
    let solutions = || fastest.map_or(Ok(Solutions::default()), |own| solutions(world, own, &budget.aside()));
    fill_both((&mut analysis.plans, plans), (&mut analysis.solutions, solutions), limit, budget);
    fastest.inspect(|own| settle(world, own, &mut analysis.bypass, budget));
    *limit = limit.or(analysis.bypass.limit);
    fill(&mut analysis.needless, limit, || {
        let parts = needless(world, answer, budget)?;
        *needless_cells = parts.iter().flat_map(|part| part.cells.runs()).copied().collect();
        Ok(parts.into_iter().map(|part| part.name).collect())
    });
    let (dead_end, census) = (|| dead_end(world, answer, budget), || count_states(world, &budget.aside()));
    fill_both((&mut analysis.dead_end, dead_end), (&mut analysis.census, census), limit, budget);
}

/// Looks for two findings at once, if there are threads. One that has too little memory beside the other is tried alone.
fn fill_both<A: Send + Sync, B: Send + Sync>(
    (one, find_one): (&mut Option<A>, impl Fn() -> Result<A, Limit> + Sync),
    (other, find_other): (&mut Option<B>, impl Fn() -> Result<B, Limit> + Sync),
    first_limit: &mut Option<Limit>,
    budget: &Budget<'_>,
) {
    if budget.threads() > 1 && one.is_none() && other.is_none() {
        (*one, *other) = budget.both(|| find_one().ok(), || find_other().ok());
    }
    fill(one, first_limit, find_one);
    fill(other, first_limit, find_other);
}

/// Looks for a finding that is still missing, and keeps the first limit that comes.
fn fill<T>(finding: &mut Option<T>, first_limit: &mut Option<Limit>, find: impl FnOnce() -> Result<T, Limit>) {
    if finding.is_none() {
        *finding = find().map_err(|limit| *first_limit.get_or_insert(limit)).ok();
    }
}

/// Those of some parts that a plan can do without.
pub fn bypassed(world: &World, parts: &[Part], limits: &Limits) -> Bypasses {
    let mut bypasses = Bypasses::of(parts);
    if parts.is_empty() {
        return bypasses;
    }
    let limits = limits.exact();
    let budget = &Budget::new(&limits);
    match solving::plan_and_route(world, &Space::new(world), budget) {
        Err(stop) => bypasses.limit = Some(stop.limit),
        Ok(None) => bypasses.unsettled.clear(),
        Ok(Some(fastest)) => {
            if !budget.is_open_ended() {
                settle(world, &fastest, &mut bypasses, &budget.aside_for(CHECKS_FOR_A_QUICK_FINDING));
            }
            settle(world, &fastest, &mut bypasses, budget);
        }
    }
    bypasses
}

/// Looks for a bypass of each part that is still unsettled.
fn settle(world: &World, fastest: &Fastest, bypasses: &mut Bypasses, budget: &Budget<'_>) {
    let answers = match plans_without(world, &bypasses.unsettled, fastest, budget) {
        Ok(answers) => answers,
        Err(limit) => return bypasses.limit = Some(limit),
    };
    bypasses.limit = None;
    for (part, answer) in std::mem::take(&mut bypasses.unsettled).into_iter().zip(answers) {
        match answer {
            Ok(plan) => bypasses.found.extend(plan.map(|plan| Bypass { part, plan })),
            Err(limit) => {
                bypasses.limit.get_or_insert(limit);
                bypasses.unsettled.push(part);
            }
        }
    }
    let in_order = world.usable_parts();
    bypasses.found.sort_by_cached_key(|bypass| in_order.iter().position(|part| part.name == bypass.part.name));
}

/// For each part, the fastest plan that does not use it, if there is one.
fn plans_without(
    world: &World,
    parts: &[Part],
    (plan, route): &Fastest,
    budget: &Budget<'_>,
) -> Result<Vec<Result<Option<Plan>, Limit>>, Limit> {
    if parts.is_empty() {
        return Ok(Vec::new());
    }
    let (space, side) = (&Space::new(world), &budget.aside());
    let request = &Request::heeding_all(world, space, side)?;
    let usage = Usage::of(Job { space, request, budget: side }, route)?;
    let avoidable = |part: &Part| part.usable().filter(|&own| !usage.is_used_at_the_start(own));
    let uses: Vec<_> = parts.iter().map(|part| avoidable(part).map(|own| (own, usage.is_used_later(own)))).collect();
    let without = |index: usize| match uses[index] {
        None => Ok(None),
        Some((_, false)) => budget.check_room(size_of_val(&*plan.rows) * (index + 1)).map(|()| Some(plan.clone())),
        Some((usable, true)) => {
            budget.check_time()?;
            let other = &world.without_using(usable);
            solving::plan(other, &Space::new(other), &budget.aside()).map_err(|stop| stop.limit)
        }
    };
    budget.map(parts.len(), choose::is_long_batch(world, parts.len()), |index| Ok(without(index)))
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
