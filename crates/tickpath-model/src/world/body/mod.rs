//! A body, compiled from its table into facings and moves.

pub(crate) mod compiled;
pub(crate) mod facing;
pub(crate) mod footprint;
pub(crate) mod gait;
pub(crate) mod motion;
pub(crate) mod moves;
pub(crate) mod ramps;
pub(crate) mod units;
pub(crate) mod vehicle;
