//! Plans for many items, or for items under a clock: choose an order without the clock, then time it with the clock.
//!
//! `items/orders` suggests orders and bounds them. `itinerary` finds the best plan in one order, `openings` lets the
//! bound see the clock, and `search` takes turns among them.

mod cut_off;
pub(crate) mod itinerary;
mod last_chances;
pub(crate) mod openings;
mod relinked;
pub(crate) mod search;
mod with_jobs;
mod with_the_clock;
