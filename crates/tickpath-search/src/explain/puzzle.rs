//! What to say of a level that reacts, and has no plan even without its clock.

use super::target::Target;
use crate::choose::reasons::CHECKS_FOR_A_SURVEY;
use crate::puzzles::survey::{self, Survey};
use crate::request::{Job, Request, Want};
use crate::{Budget, Space};
use tickpath_model::level::caps::counted;
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::World;

pub(super) fn survey(world: &World, budget: &Budget<'_>) -> Result<Survey, Limit> {
    let still = &world.without_clock();
    let space = &Space::new(still);
    let request = &Request::new(still, space, Want::Ticks, budget)?;
    survey::survey(Job { space, request, budget }, CHECKS_FOR_A_SURVEY)
}

pub(super) fn blame(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
    let cause = |message: String| Cause::new(ReasonKind::Puzzle, message);
    let mechanisms = world.mechanisms_or_none();
    let (crates, targets) = (mechanisms.crates.len() as u64, mechanisms.targets.len());
    if crates < targets {
        return Ok(cause(format!("the level has {} for {}.", counted(crates, "crate"), counted(targets, "target"))));
    }
    let survey = survey(world, budget)?;
    if !survey.is_ever_free {
        let message = "the floor carries the body from the start, and never lets it go.";
        return Ok(Cause { cell: Some(world.start.at), ..cause(message.into()) });
    }
    let is_missed =
        |target: &Target<'_>| target.item.map_or(!survey.stops_at_goal, |(item, _)| !survey.items.contains(item));
    if let Some(target) = Target::all(world).find(is_missed) {
        let closest = target.closest(&survey.covered, budget)?;
        let closest_text = closest.map_or_else(String::new, |cell| format!(" It comes closest at {cell}."));
        let message = match target.item {
            None if survey.passes_goal => {
                "the body passes over the goal, but the floor never lets it stop there.".into()
            }
            None => format!("no play gets the body to the goal.{closest_text}"),
            Some(_) => format!("no play lets the body take {target}.{closest_text}"),
        };
        return Ok(target.blamed(cause(message), closest));
    }
    if let Some(cell) = mechanisms.targets.cells().find(|cell| survey.is_exact && !survey.crate_cells.contains(cell)) {
        return Ok(Cause { cell: Some(cell), ..cause(format!("no play gets a crate onto {cell}.")) });
    }
    Ok(cause(
        match (survey.is_exact, targets) {
            (true, 0) => "each target can be reached alone, but no one plan reaches them all.",
            (true, _) => "each target can be given a crate alone, but no one plan does all that the level asks.",
            (false, 0) => "no play finishes the level, though walls alone would allow it.",
            (false, _) => "no play ends with a crate on every target.",
        }
        .into(),
    ))
}
