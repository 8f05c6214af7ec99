//! Searches for worlds where waiting is not always safe. The search of safe intervals takes all that any of them does.

mod actions;
pub(super) mod by_order;
pub(super) mod clock;
pub(super) mod guides;
mod nodes;
mod repeats;
pub(super) mod replay;
pub(super) mod rim;
mod rivals;
pub(super) mod safe_intervals;
pub(super) mod schedule;
mod tick;
pub(super) mod tick_planes;
pub(super) mod tidy;

use tickpath_model::world::Rules;

/// A world with any other rule goes to the search over whole states.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK]);
