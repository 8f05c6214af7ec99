//! What to say when the clock is in the way. Each search here is short: it only improves the message.

use super::culprits::{self, Culprit};
use super::space::TAKES;
use super::target::Target;
use crate::choose::reasons::{CHECKS_FOR_A_NAME, LEAST_PATIENCE};
use crate::{Budget, Space, planning, solving};
use tickpath_model::grid::BitGrid;
use tickpath_model::plan::{Cause, Plan, ReasonKind};
use tickpath_model::world::{Clock, Hazard, World};

/// `still_plan` solves the world without its clock.
pub(super) fn blame(world: &World, still_plan: &Plan, budget: &Budget<'_>) -> Cause {
    let culprits = culprits::find(world, still_plan, budget).unwrap_or_default();
    let cell = culprits.first().map(|culprit| culprit.cell);
    let (cause, remedy) = match &culprits[..] {
        [] => (format!("the {} leave no way through", kinds_in_the_way(world, budget)), "them"),
        [only] => match only.hazard {
            Some(Hazard::Gate(_)) => (format!("{only} is shut whenever the body could pass"), "it"),
            Some(Hazard::Guard(_)) => (format!("the body cannot get past {only}"), "that guard"),
            None => (format!("{only} does not let the body leave the way it has to"), "that door"),
        },
        [others @ .., last] => {
            let others: Vec<String> = others.iter().map(Culprit::to_string).collect();
            (format!("the body cannot get past {} and {last}", others.join(", ")), "them")
        }
    };
    let target = missed_target(world, budget);
    let subject = if culprits.is_empty() { "the body" } else { "it" };
    let missed = target.as_ref().map_or_else(String::new, |target| format!(", so {subject} never gets to {target}"));
    let stay = if world.goal.stays && target.is_none() { ", given that it must stay at the goal for good" } else { "" };
    let message = format!("{cause}{missed}{stay}. Without {remedy} there is a plan.");
    let reason = Cause { cell, ..Cause::new(ReasonKind::Clock, message) };
    target.iter().fold(reason, |reason, target| target.blamed(reason, cell))
}

/// The one kind of thing whose removal gives a plan, or else every kind that the clock has.
fn kinds_in_the_way(world: &World, budget: &Budget<'_>) -> String {
    let clock = &world.clock;
    let mut eased = Vec::new();
    if clock.doors.is_some() {
        eased.push(("doors", Clock { doors: None, ..clock.clone() }));
    }
    if clock.own_gates().next().is_some() {
        eased.push(("gates", clock.keeping(|hazard| matches!(hazard, Hazard::Guard(_)))));
    }
    if !clock.guards.is_empty() {
        eased.push(("guards", clock.keeping(|hazard| matches!(hazard, Hazard::Gate(_)))));
    }
    let has_plan = |clock: &Clock| {
        let world = World { clock: clock.clone(), ..world.clone() };
        matches!(solving::any_plan(&world, &budget.aside_within(LEAST_PATIENCE)), Ok(Some(_)))
    };
    match eased.iter().find(|(_, clock)| eased.len() == 1 || has_plan(clock)) {
        Some(&(kind, _)) => kind.into(),
        None => eased.iter().map(|&(kind, _)| kind).collect::<Vec<_>>().join(" and "),
    }
}

/// A target that the body never covers.
fn missed_target<'a>(world: &'a World, budget: &Budget<'_>) -> Option<Target<'a>> {
    // A field leaves out the cells that the body only slides over.
    if !TAKES.contains(world.rules()) {
        return None;
    }
    let covered = covered(world, budget, CHECKS_FOR_A_NAME)?;
    let is_missed = |target: &Target<'_>| {
        target.goal.cells.as_ref().is_some_and(|cells| !cells.cells().any(|cell| covered.get(cell)))
    };
    Target::all(world).find(is_missed)
}

/// The cells that the body can cover under every rule, if a short search can tell within so many checks of its limits.
pub(super) fn covered(world: &World, budget: &Budget<'_>, checks: u64) -> Option<BitGrid> {
    let roaming = world.with_nothing_to_do();
    planning::field(&roaming, &Space::new(&roaming), &budget.aside_for(checks)).ok().map(|field| field.covered())
}
