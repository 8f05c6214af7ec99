//! The next best thing to an unreachable goal: the fastest plan to a pose that is as close to it as any.
//!
//! Closeness is the Manhattan distance from a covered cell to a goal cell. So the plan is an ordinary one, to the goal
//! grown by the least distance at which it can be reached.

use crate::{Budget, Space, planning, solving};
use tickpath_model::grid::{BitGrid, Region};
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::{Goal, World};

/// It takes the required items if any plan can. There is none if the goal names no cells.
pub fn nearest(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    let Some(goal) = world.goal.cells.as_deref() else { return Ok(None) };
    if let Some(plan) = approach(world, goal, space, budget)? {
        return Ok(Some(plan));
    }
    let roaming = world.with_nothing_to_do();
    approach(&roaming, goal, &Space::new(&roaming), budget)
}

fn approach(world: &World, goal: &Region, space: &Space, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    let map = world.terrain.floor().bounds();
    let grown = |distance: i32| goal.within(distance).clipped(map);
    let within = |distance: i32| World { goal: Goal::on(grown(distance)), ..world.clone() };
    let plan =
        |distance: i32| solving::plan_again(&within(distance), space, &budget.exact()).map_err(|stop| stop.limit);
    let farthest = map.size().manhattan();

    // Walls alone give a distance that cannot be beaten. As a rule it can be met.
    let by_walls = least(farthest, |distance| Ok(!planning::is_cut_off(&within(distance), space, budget)?))?;
    if let Some(plan) = plan(by_walls)? {
        return Ok(Some(plan));
    }
    let covered = planning::field(world, space, &budget.aside())?.covered();
    if covered.count() == 0 {
        return Ok(None);
    }
    plan(least(farthest, |distance| budget.check().map(|()| meets(&covered, &grown(distance))))?)
}

fn meets(covered: &BitGrid, cells: &Region) -> bool {
    cells.runs().iter().any(|&run| covered.cells_in(run).next().is_some())
}

/// The least distance that will do, or else `most`. Every distance below the result is proved not to.
fn least(most: i32, will_do: impl Fn(i32) -> Result<bool, Limit>) -> Result<i32, Limit> {
    let mut low = 0;
    let mut high = 0;
    while high < most && !will_do(high)? {
        low = high + 1;
        high = most.min(2 * low);
    }
    while low < high {
        let middle = low.midpoint(high);
        if will_do(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(high)
}
