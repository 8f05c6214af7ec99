//! Why a world is unsolvable, and which of its parts matter, from searches of easier worlds.

mod clock;
mod culprits;
mod fleet;
mod nearest;
mod needless;
mod puzzle;
mod space;

use std::sync::Arc;

pub use fleet::{jammed, stranded};
pub use nearest::nearest;
pub use needless::needless;

use crate::choose::reasons::CHECKS_FOR_A_SURVEY;
use crate::{self as search, Area, Budget};
use tickpath_model::grid::{BitGrid, Cell, Region, Run};
use tickpath_model::plan::{Cause, Limit, ReasonKind};
use tickpath_model::world::{Goal, Item, Items, Rules, World};

/// Under these rules, the cause is a wall, a lock, the clock or the order of the items, and a field has every cell that
/// the body covers. Under any other, only a look at the states can tell.
const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK]);

/// The reason for a world that is proved unreachable.
pub fn explain(world: &World, budget: &Budget<'_>) -> Cause {
    settle(world, budget).unwrap_or_else(|limit| {
        Cause::new(ReasonKind::Unknown, format!("there is no plan, but the search for the cause was stopped ({limit})"))
    })
}

fn settle(world: &World, budget: &Budget<'_>) -> Result<Cause, Limit> {
    let still = world.without_clock();
    if !TAKES.contains(world.rules()) {
        let plan = if world.clock.is_empty() { None } else { search::any_plan(&still, &budget.aside())? };
        return plan.map_or_else(|| puzzle::blame(&still, budget), |plan| Ok(clock::blame(world, &plan, budget)));
    }
    let unlocked = without_locks(&still);
    // This comes first because it is cheap, and rules out the other kinds.
    if let Some(reason) = space::out_of_reach(&unlocked, budget)? {
        return Ok(reason);
    }
    if !world.clock.is_empty()
        && let Some(plan) = search::any_plan(&still, &budget.aside())?
    {
        return Ok(clock::blame(world, &plan, budget));
    }
    if !world.items.locks.is_empty() && search::any_plan(&unlocked, &budget.aside())?.is_some() {
        return space::locked_out(&still, budget);
    }
    let message =
        "each target can be reached alone, but no one plan reaches them all: the body cannot come back from some";
    Ok(Cause::new(ReasonKind::Order, message.into()))
}

fn without_locks(world: &World) -> World {
    let all = world.items.all.iter().map(|item| Item { opens: Region::default(), ..item.clone() }).collect();
    World { items: Arc::new(Items { all, locks: Region::default() }), ..world.clone() }
}

/// The cells that the body can cover, or as near to that as a short search can tell.
pub fn reachable(world: &World, budget: &Budget<'_>) -> Result<BitGrid, Limit> {
    budget.check()?;
    if !TAKES.contains(world.rules()) {
        return Ok(puzzle::survey(world, budget)?.covered);
    }
    let timed = (!world.clock.is_empty()).then(|| clock::covered(world, budget, CHECKS_FOR_A_SURVEY)).flatten();
    timed.map_or_else(|| Ok(space::area_with_keys(world, budget)?.0.covered()), Ok)
}

/// The goal, or an item that every plan must take.
struct Target<'a> {
    item: Option<(usize, &'a Item)>,
    goal: Goal,
}

impl<'a> Target<'a> {
    fn all(world: &'a World) -> impl Iterator<Item = Self> {
        let items = world.items.needed().iter().map(|i| (i, &world.items.all[i]));
        items
            .map(|(i, item)| Self { item: Some((i, item)), goal: item.goal() })
            .chain([Self { item: None, goal: world.goal.clone() }])
    }

    /// A cause that names it.
    fn blamed(&self, cause: Cause, cell: Option<Cell>) -> Cause {
        Cause { target: Some(self.item.map_or("goal", |(_, item)| &item.name).into()), cell, ..cause }
    }

    /// The same cells, in any facing and with any cover.
    fn loosened(&self) -> Goal {
        Goal { cells: self.goal.cells.clone(), ..Goal::default() }
    }

    /// Those that the body cannot get to within an area.
    fn missed(world: &'a World, area: &Area, budget: &Budget<'_>) -> Result<Vec<Self>, Limit> {
        let mut missed = Vec::new();
        for target in Self::all(world) {
            budget.check()?;
            if !area.meets_within(&target.goal, budget)? {
                missed.push(target);
            }
        }
        Ok(missed)
    }

    /// The cell of `covered` that is nearest to it, and of those the first in reading order.
    fn closest(&self, covered: &BitGrid, budget: &Budget<'_>) -> Result<Option<Cell>, Limit> {
        /// Against a target of many parts, a sample keeps this quick.
        const MOST_PARTS: usize = 16;
        let Some(cells) = &self.goal.cells else { return Ok(None) };
        let mut nearest = Vec::new();
        for part in cells.runs().iter().step_by(cells.runs().len().div_ceil(MOST_PARTS).max(1)) {
            budget.check()?;
            let nearest_of = |run: Run| {
                let x = part.from.clamp(run.from, run.to - 1);
                let distance = (run.y - part.y).abs() + (x - x.clamp(part.from, part.to - 1)).abs();
                (distance, run.y, x)
            };
            nearest.extend(covered.runs().map(nearest_of).min());
        }
        Ok(nearest.into_iter().min().map(|(_, y, x)| Cell::new(x, y)))
    }
}

impl std::fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.item {
            Some((_, item)) => write!(f, "{:?}", item.name),
            None => write!(f, "the goal"),
        }
    }
}
