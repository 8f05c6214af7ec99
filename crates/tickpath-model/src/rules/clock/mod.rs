//! Gates, guards and doors: cells that are closed at some ticks.

pub(crate) mod gate;
pub(crate) mod guard;
pub(crate) mod keys;
pub(crate) mod sight;
pub(crate) mod timetable;
pub(crate) mod verify;
