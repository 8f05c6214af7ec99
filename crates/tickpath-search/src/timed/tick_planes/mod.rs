//! The search for a very busy clock. `flood.rs` has the idea.

pub(crate) mod flood;
mod frames;
mod legal_acts;
mod retrace;
