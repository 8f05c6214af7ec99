//! Which search takes a level that reacts, and when it makes its dearer tables.

use crate::budget::Budget;
use crate::request::answer::Attempt;
use crate::states::{self, StateTuning, pushes};
use crate::timed;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::World;

const STATES: StateTuning = StateTuning {
    // A search can go through a period of this length. Under a longer one, it may never learn that there is no plan, so
    // after so many checks of its limits, so many easier clocks are tried.
    short_period: 1 << 10,
    first_checks: 1 << 11,
    most_easier_clocks: 64,
    // Each item's table takes a flood of the graph, and 4 bytes an entry. Any further items add only their dwell.
    most_item_tables: 64,
    most_item_entries: 1 << 25,
    // The table of flags doubles with each flag, so it leaves out those that do not fit.
    most_flag_entries: 1 << 22,
    // A state costs about as much as so many of its entries, and it is made once the search has cost as much as it will.
    flag_entries_per_state: 4,
    // Each place where walks begin costs a flood, which only a search that keeps crossing the map repays.
    walk_sources_per_pass: 8,
};

/// Whether the world has a rule that only the search over whole states takes.
#[inline]
pub(crate) fn needs_states(world: &World) -> bool {
    !timed::TAKES.contains(world.rules())
}

/// A fastest plan, or `None` if it is proved that there is none.
pub(crate) fn plan_by_states(world: &World, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    match pushes::solve(world, true, budget)? {
        Attempt::Done(found) => found.map(|found| states::plan_of_steps(world, &found.steps, budget)).transpose(),
        Attempt::NotForMe => states::fastest(world, &STATES, budget),
    }
}

/// Its ticks alone.
pub(crate) fn ticks_by_states(world: &World, budget: &Budget<'_>) -> Result<Option<u64>, Limit> {
    match pushes::solve(world, false, budget)? {
        Attempt::Done(found) => Ok(found.map(|found| found.ticks)),
        Attempt::NotForMe => Ok(states::fastest(world, &STATES, budget)?.as_ref().map(Plan::ticks)),
    }
}

/// How many fastest plans there are. `ticks` is the level's answer.
pub fn count_plans(world: &World, ticks: u64, budget: &Budget<'_>) -> Result<u64, Limit> {
    states::count_plans(world, ticks, &STATES, budget)
}

/// The quickest way to get stuck. `is_solvable` is whether the level can be finished without its clock.
pub fn dead_end(world: &World, is_solvable: bool, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    states::dead_end(world, is_solvable, &STATES, budget)
}
