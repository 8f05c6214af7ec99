//! Finds which kind of rule is to blame, by taking each kind away in turn.

use std::sync::Arc;

use super::{clock, jobs, puzzle, space};
use crate::choose::reasons::CHECKS_FOR_A_SURVEY;
use crate::{Budget, solving};
use tickpath_model::grid::{BitGrid, Region};
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::{Item, Items, World};

/// The reason for a world that is proved unreachable.
pub fn explain(world: &World, budget: &Budget<'_>) -> Cause {
    settle(world, budget).unwrap_or_else(|limit| {
        Cause::new(ReasonKind::Unknown, format!("there is no plan, but the search for the cause was stopped ({limit})"))
    })
}

fn settle(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
    let still = world.without_clock();
    if !space::TAKES.contains(world.rules()) {
        let plan = if world.clock.is_empty() { None } else { solving::any_plan(&still, &budget.aside())? };
        return plan.map_or_else(|| puzzle::blame(&still, budget), |plan| Ok(clock::blame(world, &plan, budget)));
    }
    let unlocked = without_locks(&still);
    // This comes first because it is cheap, and rules out the other kinds.
    if let Some(reason) = space::out_of_reach(&unlocked, budget)? {
        return Ok(reason);
    }
    if !world.clock.is_empty()
        && let Some(plan) = solving::any_plan(&still, &budget.aside())?
    {
        return Ok(jobs::too_late(world, budget)?.unwrap_or_else(|| clock::blame(world, &plan, budget)));
    }
    if let Some(reason) = jobs::too_heavy(&still, budget)? {
        return Ok(reason);
    }
    if !world.items.locks.is_empty() && solving::any_plan(&unlocked, &budget.aside())?.is_some() {
        return space::locked_out(&still, budget);
    }
    let message =
        "each target can be reached alone, but no one plan reaches them all: the body cannot come back from some";
    Ok(Cause::new(ReasonKind::Order, message.into()))
}

fn without_locks(world: &World) -> World {
    let all = world.items.all.iter().map(|item| Item { opens: Region::default(), ..item.clone() }).collect();
    World { items: Arc::new(Items { all, locks: Region::default(), room: world.items.room }), ..world.clone() }
}

/// The cells that the body can cover, or as near to that as a short search can tell.
pub fn reachable(world: &World, budget: &Budget<'_>) -> Result<BitGrid, Limit> {
    budget.check()?;
    if !space::TAKES.contains(world.rules()) {
        return Ok(puzzle::survey(world, budget)?.covered);
    }
    let timed = (!world.clock.is_empty()).then(|| clock::covered(world, budget, CHECKS_FOR_A_SURVEY)).flatten();
    timed.map_or_else(|| Ok(space::area_with_keys(world, budget)?.0.covered()), Ok)
}
