//! A shift: run whole, or led a step at a time.

use crate::budget::{Budget, Limit, Limits};
use crate::choose::SHIFTS;
use crate::fleet::shift::{self, Live};
use tickpath_model::plan::Record;
use tickpath_model::world::{Fleet, Settings, Shift};

pub fn simulate(fleet: &Fleet, shift: &Shift, settings: &Settings, limits: &Limits) -> Record {
    shift::simulate(fleet, shift, settings, &SHIFTS, &Budget::new(&limits.exact()))
}

/// Robots are told what they are to begin within the `horizon`.
pub fn dispatch(fleet: &Fleet, settings: Settings, horizon: u64, limits: &Limits) -> Result<Live, Limit> {
    Live::new(fleet, settings, horizon, &SHIFTS, limits)
}
