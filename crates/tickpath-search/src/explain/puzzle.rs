//! What to say of a level that reacts, and has no plan even without its clock.

use super::target::Target;
use crate::choose::reasons::{CHECKS_FOR_A_NAME, CHECKS_FOR_A_PUZZLE};
use crate::puzzles::survey::{self, Survey};
use crate::request::{Job, Request, Want};
use crate::{Budget, Space, solving};
use tickpath_model::grid::Region;
use tickpath_model::level::caps::counted;
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::{Mechanisms, Rules, World};

pub(super) fn survey(world: &World, budget: &Budget<'_>) -> Result<Survey, Limit> {
    let still = &world.without_clock();
    let space = &Space::new(still);
    let request = &Request::new(still, space, Want::Ticks, budget)?;
    survey::survey(Job { space, request, budget }, CHECKS_FOR_A_PUZZLE)
}

pub(super) fn blame(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
    let mut cause = what_is_missed(world, budget)?;
    cause.message.extend(remedy(world, budget)?.map(|remedy| format!(" It could be finished {remedy}.")));
    Ok(cause)
}

/// The first change to a kind of part that is quickly seen to give a plan.
fn remedy(world: &World, budget: &Budget<'_>) -> Result<Option<&'static str>, Limit> {
    type Change = fn(&mut Mechanisms);
    const REMEDIES: [(Rules, Change, &str); 4] = [
        (Rules::CHASERS, |own| own.chasers.all.clear(), "without its chasers"),
        (Rules::TOKENS, |own| own.tokens.iter_mut().for_each(|own| own.held = own.tolls.len()), "with more tokens"),
        (Rules::CHANGING_HOLES, |own| own.holes.crumbling = Region::default(), "if no cell crumbled, or had to"),
        (Rules::CHANGING_HOLES, |own| own.holes.open = Region::default(), "with its holes filled"),
    ];
    for (_, change, remedy) in REMEDIES.into_iter().filter(|&(rule, ..)| world.rules().contains(rule)) {
        match solving::any_plan(&world.with_mechanisms(change), &budget.aside_for(CHECKS_FOR_A_NAME)) {
            Ok(Some(_)) => return Ok(Some(remedy)),
            _ => budget.check()?,
        }
    }
    Ok(None)
}

fn what_is_missed(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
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
    if let Some(piece) = survey.stray_piece.filter(|_| survey.is_exact).map(|number| &mechanisms.pieces[number]) {
        return Ok(Cause {
            cell: Some(piece.at),
            ..cause(format!("no play gets the piece {:?} onto its goal.", piece.name))
        });
    }
    let mut must_crumble = mechanisms.holes.crumbling.cells().filter(|_| mechanisms.holes.must_crumble);
    if let Some(cell) = must_crumble.find(|&cell| !survey.covered.get(cell)) {
        return Ok(Cause {
            cell: Some(cell),
            ..cause(format!("no play gets the body onto {cell}, which must crumble."))
        });
    }
    Ok(cause(
        match (survey.is_exact, targets) {
            (_, 0) if mechanisms.holes.must_crumble => {
                "no one plan makes every cell crumble and does all else that the level asks."
            }
            (true, 0) => "each target can be reached alone, but no one plan reaches them all.",
            (true, _) => "each target can be given a crate alone, but no one plan does all that the level asks.",
            (false, 0) => "no play finishes the level, though walls alone would allow it.",
            (false, _) => "no play ends with a crate on every target.",
        }
        .into(),
    ))
}
