//! What a reason says that the body cannot get to.

use crate::{Area, Budget};
use tickpath_model::grid::{BitGrid, Cell, Run};
use tickpath_model::plan::{Cause, Limit};
use tickpath_model::world::{Goal, Item, World};

/// The goal, or an item that every plan must take.
pub(super) struct Target<'a> {
    pub item: Option<(usize, &'a Item)>,
    pub goal: Goal,
}

impl<'a> Target<'a> {
    pub fn all(world: &'a World) -> impl Iterator<Item = Self> {
        let items = world.items.needed().iter().map(|i| (i, &world.items.all[i]));
        items
            .map(|(i, item)| Self { item: Some((i, item)), goal: item.goal() })
            .chain([Self { item: None, goal: world.goal.clone() }])
    }

    /// A cause that names it.
    pub fn blamed(&self, cause: Cause, cell: Option<Cell>) -> Cause {
        Cause { target: Some(self.item.map_or("goal", |(_, item)| &item.name).into()), cell, ..cause }
    }

    /// The same cells, in any facing and with any cover.
    pub fn loosened(&self) -> Goal {
        Goal { cells: self.goal.cells.clone(), ..Goal::default() }
    }

    /// Those that the body cannot get to within an area.
    pub fn missed(world: &'a World, area: &Area, budget: &Budget<'_>) -> Result<Vec<Self>, Limit> {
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
    pub fn closest(&self, covered: &BitGrid, budget: &Budget<'_>) -> Result<Option<Cell>, Limit> {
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
