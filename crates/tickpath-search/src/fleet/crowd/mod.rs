//! A first plan for a fleet of single cells, however dense: all agents move at once, a beat at a time.
//!
//! The ideas are Okumura's: priority inheritance (PIBT) makes each next placing, and a depth-first search over placings
//! (LaCAM) makes it try another when it goes round in a circle. The search sees only a `CrowdGraph` of the fleet, and
//! `timing` turns its beats into ticks.

mod graph;
mod search;
mod shuffle;
mod timing;

pub(super) use graph::CrowdGraph;
pub(super) use search::{Crowd, Finding};
