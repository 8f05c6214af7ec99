//! Searches for worlds where waiting is not always safe. The search of safe intervals covers every rule.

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
