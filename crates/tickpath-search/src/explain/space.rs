//! Reasons that hold at any tick: walls, the body's shape and moves, and locks.

use super::target::Target;
use crate::{Area, Budget, Space, solving};
use tickpath_model::grid::{Cell, Direction, Region};
use tickpath_model::level::Cover;
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::{Ban, Body, Goal, ItemSet, Pose, Rules, World};

/// Under these rules, the cause is a wall, a lock, the clock or the order of the items, and a field has every cell that
/// the body covers. Under any other, only a look at the states can tell.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::JOBS, Rules::CLOCK, Rules::RAMPS]);

/// A message names no more of a lock's keys than this.
const MOST_KEYS_NAMED: usize = 8;

const STEPS_IN_FOUR_FACINGS: usize = 16;
const OFFER_OF_COVER: &str = " If any part of it will do, set goal.cover = \"any\", or pass --cover any.";

/// For a world with no clock and no locks: why some target cannot be reached even alone, if one cannot.
pub(super) fn out_of_reach(world: &World, budget: &Budget<'_>) -> Result<Option<Cause>, Limit> {
    let area = Area::new(&Space::new(world), &[world.start], ItemSet::EMPTY, budget)?;
    let missed = Target::missed(world, &area, budget)?;
    let Some(first) = missed.first() else { return Ok(None) };
    let point = World {
        body: Body::point().among(&world.body.fences, &world.body.holes),
        goal: Goal::default(),
        ..world.clone()
    };
    let starts: Vec<Pose> = world.covered(world.start).map(|at| Pose { at, facing: 0 }).collect();
    let point_area = Area::new(&Space::new(&point), &starts, ItemSet::EMPTY, budget)?;

    let walled = missed.iter().find(|target| !point_area.meets(&target.loosened()));
    let (target, body) = (walled.unwrap_or(first), world.body.description());
    let closest = target.closest(&area.covered(), budget)?;
    let closest_text = closest.map_or_else(String::new, |cell| format!(" It comes closest at {cell}."));
    let is_in_wall =
        target.goal.cells.as_ref().is_some_and(|cells| cells.cells().all(|cell| world.terrain.is_wall(cell)));
    let first_cell = target.goal.cells.as_ref().and_then(|cells| cells.first());
    let inside = first_cell.and_then(|cell| world.terrain.ban_on(cell)).map_or("inside a wall", Ban::whereabouts);
    // A target that the body can touch may still be out of reach of its centre.
    let offer = match (target.item, target.goal.cover) {
        (None, Cover::Center) if area.meets(&target.loosened()) => OFFER_OF_COVER,
        _ => "",
    };
    let message = match walled {
        Some(_) if is_in_wall && target.item.is_some() => {
            format!("{target} is {inside}. Move it, or give it more `reach`.")
        }
        Some(_) if is_in_wall => format!("{target} is {inside}."),
        _ if let Some(bars) = bars_to_blame(world, target, budget)? => {
            format!("{bars} keep the {body} from {target}. Without them it can get there.{closest_text}")
        }
        _ if let Some(ban) = ban_to_blame(world, target, budget)? => {
            format!("{} the {body} from {target}. There is a way but for that.{closest_text}", ban.keeps())
        }
        Some(_) => format!("walls cut the {body} off from {target}.{closest_text}"),
        None if are_lanes_to_blame(world, target, budget)? => {
            format!("one-way lanes keep the {body} from {target}. Without them it can get there.{closest_text}")
        }
        None if area.meets(&target.loosened()) => format!("the {body} {}.", wrong_pose(world, target)),
        None if world.body.facings.iter().all(|facing| facing.shape.len() == 1) => {
            format!(
                "the body's moves cannot get it to {target}, though steps in all four directions could.{closest_text}"
            )
        }
        None if !world.body.can_turn() && world.body.moves.len() < STEPS_IN_FOUR_FACINGS && world.body.has_front => {
            format!("the {body} cannot get to {target}: it cannot turn, and cannot step every way.{closest_text}")
        }
        None => format!("the {body} cannot get to {target}, though a single cell could.{closest_text}"),
    };
    let kind = if walled.is_some() { ReasonKind::Walls } else { ReasonKind::Body };
    Ok(Some(target.blamed(Cause::new(kind, message + offer), closest)))
}

/// What to say of a body that gets to a target, but never in a pose that counts.
fn wrong_pose(world: &World, target: &Target<'_>) -> String {
    let Target { item, goal } = target;
    let arrives = if goal.cells.is_some() { format!("can get to {target}, but ") } else { String::new() };
    let verb = if item.is_some() { "take it" } else { "end" };
    let cover = match (goal.cover, &goal.cells) {
        (Cover::All, Some(_)) if item.is_some() => " on its cells only",
        (Cover::All, Some(_)) => " on goal cells only",
        (Cover::Center, Some(_)) => " with its centre there",
        _ => "",
    };
    let facing = goal.facing.map_or_else(String::new, |facing| format!(" facing {}", world.body.facings[facing].name));
    format!("{arrives}cannot {verb}{cover}{facing}")
}

fn ban_to_blame(world: &World, target: &Target<'_>, budget: &Budget<'_>) -> Result<Option<Ban>, Limit> {
    for ban in Ban::ALL {
        let Some(terrain) = world.terrain.lifting(ban) else { continue };
        if can_reach(&World { terrain, ..world.clone() }, target, budget)? {
            return Ok(Some(ban));
        }
    }
    Ok(None)
}

fn bars_to_blame(world: &World, target: &Target<'_>, budget: &Budget<'_>) -> Result<Option<&'static str>, Limit> {
    let (Body { fences, holes, .. }, (no_fences, no_holes)) = (&*world.body, &Default::default());
    let easier = [
        ("fences", Rules::FENCES, no_fences, holes),
        ("holes", Rules::HOLES, fences, no_holes),
        ("fences and holes", Rules::FENCES | Rules::HOLES, no_fences, no_holes),
    ];
    for (name, _, fences, holes) in easier.into_iter().filter(|&(_, rules, ..)| world.rules().contains(rules)) {
        if can_reach(&World { body: world.body.clone().among(fences, holes), ..world.clone() }, target, budget)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn can_reach(world: &World, target: &Target<'_>, budget: &Budget<'_>) -> Result<bool, Limit> {
    Ok(Area::new(&Space::new(world), &[world.start], ItemSet::EMPTY, budget)?.meets(&target.goal))
}

fn are_lanes_to_blame(world: &World, target: &Target<'_>, budget: &Budget<'_>) -> Result<bool, Limit> {
    if world.body.lanes.iter().all(Region::is_empty) {
        return Ok(false);
    }
    can_reach(&World { body: world.body.without_lanes(), ..world.clone() }, target, budget)
}

/// For a world with no clock that is solvable without its locks: which lock is in the way.
pub(super) fn locked_out(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
    let (area, taken) = area_with_keys(world, budget)?;
    let Some(target) = Target::missed(world, &area, budget)?.into_iter().next() else {
        let message = "every key can be reached, but no one plan takes them in an order that opens the way: the body cannot come back from some";
        return Ok(Cause::new(ReasonKind::Locks, message.into()));
    };
    // The lock to blame is the first that a way through open locks would meet.
    let (shut, covered) = (world.items.shut_locks(taken), area.covered());
    let mut alone = World { goal: target.goal.clone(), items: Default::default(), ..world.clone() };
    let plan = solving::any_plan(&alone, &budget.aside())?;
    alone.items = std::sync::Arc::new(tickpath_model::world::Items {
        all: Vec::new(),
        locks: shut.clone(),
        room: world.items.room,
    });
    let met = plan.and_then(|plan| tickpath_model::plan::replay(&alone, &plan, |_| ()).err()?.cell());
    let borders = |cell: &Cell| Direction::ALL.iter().any(|way| covered.get(*cell + way.offset()));
    let lock = met.or_else(|| shut.cells().find(borders)).or(shut.first()).unwrap_or_default();

    let keys: Vec<String> = world
        .items
        .keys_to(lock)
        .unwrap_or_default()
        .iter()
        .map(|key| format!("{:?}", world.items.all[key].name))
        .collect();
    let cause = if keys.is_empty() {
        "which has no key".into()
    } else if keys.len() > MOST_KEYS_NAMED {
        format!("and none of its {} keys can be taken first", keys.len())
    } else {
        format!("and its key {} cannot be taken first", keys.join(" or "))
    };
    Ok(target
        .blamed(Cause::new(ReasonKind::Locks, format!("{target} is behind the lock at {lock}, {cause}.")), Some(lock)))
}

/// Where the body can get to without a clock, and the items that it can take.
pub(super) fn area_with_keys(world: &World, budget: &Budget<'_>) -> Result<(Area, ItemSet), Limit> {
    let space = Space::new(world);
    Area::with_keys(&space, space.merged(world.start), ItemSet::EMPTY, budget)
}
