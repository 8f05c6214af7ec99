//! Whether the capacity or the releases are to blame.

use std::sync::Arc;

use crate::{Budget, solving};
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::{Item, Rules, World};

/// For a world that has no plan even without its clock.
pub(super) fn too_heavy(world: &World, budget: &Budget<'_>) -> Result<Option<Cause>, Limit> {
    let message = "every plan would have to carry more than the body's capacity. With more there is a plan.";
    let is_to_blame = has_plan_without(world, Rules::LOADS, |item| item.load = 0, budget)?;
    Ok(is_to_blame.then(|| Cause::new(ReasonKind::Order, message.into())))
}

/// For a world that has a plan without its clock.
pub(super) fn too_late(world: &World, budget: &Budget<'_>) -> Result<Option<Cause>, Limit> {
    let message = "the gates, guards or doors leave no way to do the jobs once they are released. \
        With every job released at the start there is a plan.";
    let is_to_blame = has_plan_without(world, Rules::RELEASES, |item| item.release = 0, budget)?;
    Ok(is_to_blame.then(|| Cause::new(ReasonKind::Clock, message.into())))
}

fn has_plan_without(world: &World, rule: Rules, ease: fn(&mut Item), budget: &Budget<'_>) -> Result<bool, Limit> {
    if !world.rules().contains(rule) {
        return Ok(false);
    }
    let mut easier = world.clone();
    Arc::make_mut(&mut easier.items).all.iter_mut().for_each(ease);
    Ok(solving::any_plan(&easier, &budget.aside())?.is_some())
}
