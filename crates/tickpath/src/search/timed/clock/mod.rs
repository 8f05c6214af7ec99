//! The level's gates and guards, as a schedule.

pub(in crate::search) mod closings;
mod hazards;
pub(in crate::search) mod parts;
pub(in crate::search) mod schedule;
mod timetable;
pub(in crate::search) mod zones;
