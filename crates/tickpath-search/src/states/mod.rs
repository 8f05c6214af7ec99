//! Searches over whole states, for levels that react, and for the questions that a designer asks of any level.
//!
//! | files | hold |
//! |---|---|
//! | `graph` | what never changes, compiled into a graph of poses |
//! | `game`, `timing` | the rules for what does change, and for the clock |
//! | `estimate` | a lower bound on what is left |
//! | `walks`, `best_first`, `to_plan` | the search |
//! | `finish`, `roam`, `counting`, `dead_ends` | the questions |
//! | `pushes` | a search of its own for Sokoban |

mod best_first;
mod counting;
mod dead_ends;
mod estimate;
mod finish;
mod game;
pub(super) mod graph;
mod pushes;
mod roam;
mod timing;
mod to_plan;
mod walks;

pub use counting::count_plans;
pub use dead_ends::dead_end;
pub(super) use roam::first_times;
pub use roam::{Survey, survey};

use super::budget::Budget;
use super::request::answer::Attempt;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::World;

/// A fastest plan, or `None` if it is proved that there is none.
pub(super) fn plan(world: &World, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    match pushes::solve(world, true, budget)? {
        Attempt::Done(found) => found.map(|found| finish::plan_of_steps(world, &found.steps, budget)).transpose(),
        Attempt::NotForMe => finish::fastest(world, budget),
    }
}

/// Its ticks alone.
pub(super) fn ticks(world: &World, budget: &Budget<'_>) -> Result<Option<u64>, Limit> {
    match pushes::solve(world, false, budget)? {
        Attempt::Done(found) => Ok(found.map(|found| found.ticks)),
        Attempt::NotForMe => Ok(finish::fastest(world, budget)?.as_ref().map(Plan::ticks)),
    }
}
