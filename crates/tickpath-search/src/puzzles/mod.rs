//! What only a level that reacts needs, and the questions that a designer asks of any level.
//!
//! | files | hold |
//! |---|---|
//! | `bound` | lower bounds that see the switches and the crates |
//! | `pushes`, `glides` | searches for Sokoban and for a rink, where nothing else is going on |
//! | `effects` | what each step of a plan does to the level |
//! | `survey`, `counting`, `dead_ends` | the questions |

mod bound;
pub(super) mod counting;
pub(super) mod dead_ends;
pub(super) mod effects;
pub(super) mod glides;
pub(super) mod pushes;
pub(super) mod survey;

pub(super) use bound::{FlagBound, PartsBound, known_flags};
pub(super) use effects::effects;
pub(super) use survey::within_reach;
