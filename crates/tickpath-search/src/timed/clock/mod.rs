//! The level's gates and guards, as a schedule.

mod hazards;
pub(crate) mod parts;
pub(crate) mod schedule;
mod timetable;
pub(crate) mod zones;
