//! Turns what the searches find into an [`Outcome`], for one body or for a fleet.

use std::sync::Arc;

use tickpath_model::plan::{Cause, Limit, Outcome, Plan, Reason, ReasonKind, Resumed, Stop, Violation};
use tickpath_model::world::{Bodies, Built, Fleet, World};

use crate::explain::{explain, jammed, nearest, stranded};
use crate::fleet::Verdict;
use crate::{Budget, Limits, Space, solving};

pub fn solve(built: &Built, budget: &Budget<'_>) -> Outcome {
    match &built.bodies {
        Bodies::One(world) => solve_body(world, false, budget),
        Bodies::Fleet(fleet) => solve_fleet(fleet, budget),
    }
}

/// The answer alone, which is exact whatever margin the limits allow.
pub fn ticks(built: &Built, limits: &Limits) -> Result<Option<u64>, Stop> {
    match &built.bodies {
        Bodies::One(world) => solving::ticks(world, &Space::new(world), &Budget::new(limits)),
        Bodies::Fleet(fleet) => match solve_fleet(fleet, &Budget::new(&limits.exact())) {
            Outcome::Stopped(stop) => Err(stop),
            proved => Ok(proved.ticks()),
        },
    }
}

/// A fastest plan or any, with no reason if there is none.
pub fn finish(world: &World, is_fastest: bool, limits: &Limits) -> Result<Option<Plan>, Limit> {
    let limits = Limits { any: !is_fastest, ..limits.exact() };
    solving::plan(world, &Space::new(world), &Budget::new(&limits)).or_else(|stop| match stop.best() {
        Some(plan) if !is_fastest => Ok(Some(plan.clone())),
        _ => Err(stop.limit),
    })
}

pub fn solve_body(world: &World, wants_nearest: bool, budget: &Budget<'_>) -> Outcome {
    let space = &Space::new(world);
    let found = solving::plan(world, space, budget);
    outcome_of(found, || explain(world, budget).into(), wants_nearest.then_some((world, space)), budget)
}

/// `nearest_in` is where to look for the nearest plan, if that is wanted.
pub(super) fn outcome_of(
    found: Result<Option<Plan>, Stop>,
    reason: impl FnOnce() -> Reason,
    nearest_in: Option<(&World, &Space)>,
    budget: &Budget<'_>,
) -> Outcome {
    match found {
        Ok(Some(plan)) => Outcome::Solved(plan),
        Ok(None) => {
            let mut reason = reason();
            // A limit takes nothing from the proof, so it only leaves the plan out.
            reason.nearest = nearest_in.and_then(|(world, space)| nearest(world, space, budget).ok()?).map(Box::new);
            Outcome::Unreachable(reason)
        }
        Err(stop) => Outcome::Stopped(stop),
    }
}

fn solve_fleet(fleet: &Fleet, budget: &Budget<'_>) -> Outcome {
    let names = fleet.agents().map(|(name, _)| name);
    let joined = |plans: Vec<Plan>| Plan::of_fleet(names.zip(plans), fleet.minimize);
    let stop =
        |limit: Limit, best: Option<Plan>| Stop { is_of_fleet: true, ..Stop::new(limit, budget.score.bound(), best) };
    match solving::plan_fleet(fleet, budget) {
        Ok(Verdict::Plans(plans, None)) => Outcome::Solved(joined(plans)),
        Ok(Verdict::Plans(plans, Some(limit))) => Outcome::Stopped(stop(limit, Some(joined(plans)))),
        Ok(Verdict::Stuck(limit, agents)) => {
            let stuck = agents.into_iter().map(|(agent, cell)| (fleet.agents[agent].name.to_string(), cell)).collect();
            Outcome::Stopped(Stop { stuck, ..stop(limit, None) })
        }
        Ok(Verdict::Stranded(agent)) => Outcome::Unreachable(stranded(fleet, agent, budget)),
        Ok(Verdict::Jammed(jam)) => Outcome::Unreachable(jammed(fleet, &jam)),
        Err(limit) => Outcome::Stopped(stop(limit, None)),
    }
}

/// Plays a beginning, and finishes it as fast as can be. The outcome's plan is the whole one.
pub fn solve_after(world: &World, beginning: &Plan, limits: &Limits) -> Result<Outcome, Violation> {
    let Resumed { beginning, rest } = Resumed::after(world, beginning)?;
    let rest = match rest {
        Ok(rest) => rest,
        Err(doom) => {
            let kind = if doom.tick().is_some() { ReasonKind::Clock } else { ReasonKind::Puzzle };
            let message = format!("the moves that are forced next cannot be made: {}", doom.message());
            return Ok(Outcome::Unreachable(Cause { cell: doom.cell(), ..Cause::new(kind, message) }.into()));
        }
    };
    Ok(match solve_body(&rest, false, &Budget::new(limits)) {
        Outcome::Solved(plan) => Outcome::Solved(beginning.followed_by(&plan)),
        Outcome::Unreachable(own) => {
            let message = format!("after this beginning, {}", own.message());
            let target = own.target().map(String::from);
            let mut reason = Reason::from(Cause { kind: own.kind(), message, target, cell: own.cell() });
            reason.rest = Some(Arc::new(rest));
            Outcome::Unreachable(reason)
        }
        Outcome::Stopped(stop) => {
            let best = stop.best().map(|plan| beginning.followed_by(plan));
            Outcome::Stopped(Stop::new(stop.limit, beginning.ticks() + stop.lower_bound, best))
        }
    })
}
