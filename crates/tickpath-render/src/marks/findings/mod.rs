//! What a search, the verifier or a simulation has found, as against the level itself.

pub mod analysis;
pub mod collision;
pub mod failure;
pub mod shift;
