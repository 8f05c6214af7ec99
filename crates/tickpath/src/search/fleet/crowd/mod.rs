//! A first plan for a classic fleet, however dense: all agents move at once, a tick at a time.
//!
//! The ideas are Okumura's: priority inheritance (PIBT) makes each next placing, and a depth-first search over placings
//! (LaCAM) makes it try another when it goes round in a circle.

mod search;
mod shuffle;

pub(super) use search::{Crowd, Finding};
