//! The level's gates and guards, as a schedule.

pub(crate) mod closings;
mod hazards;
pub(crate) mod parts;
pub(crate) mod schedule;
mod timetable;
pub(crate) mod zones;
