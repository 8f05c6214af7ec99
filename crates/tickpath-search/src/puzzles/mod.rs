//! What only a level that reacts needs, and the questions that a designer asks of any level.
//!
//! | files | hold |
//! |---|---|
//! | `bound` | lower bounds that see the switches, the crates, the pieces, the tolls and the crumbling floor |
//! | `pushes`, `glides`, `blocks` | searches for Sokoban, for a rink and for a board of pieces, where nothing else is going on |
//! | `effects` | what each step of a plan does to the level, and what it uses |
//! | `survey`, `census`, `dead_ends` | the questions about every state |
//! | `fastest`, `counting`, `solutions` | those about every fastest plan |

pub(super) mod blocks;
mod bound;
mod census;
pub(super) mod counting;
pub(super) mod dead_ends;
pub(super) mod effects;
mod fastest;
pub(super) mod glides;
pub(super) mod pushes;
mod solutions;
pub(super) mod survey;

pub(super) use bound::{FlagBound, PartsBound, known_flags};
pub(super) use census::census;
pub(super) use effects::{Usage, effects};
pub(super) use solutions::FastestPlans;
pub(super) use survey::within_reach;
