//! The searches: a world and a question in, a plan or a reason out.
//!
//! This crate reads no file of the user's. Its clock, its threads and the size of its memory come from `host`.
//! It is a part of [tickpath](https://docs.rs/tickpath), which has the names that are kept stable.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

// Each of these uses only those above it.
mod host;

mod engine;

mod budget;

mod store;

mod space;

mod request;

mod pose;

mod items;

mod timed;

mod states;

mod fleet;

mod straighten;

mod choose;

mod planning;

mod solving;

mod metering;

pub mod explain;

pub mod ask;

pub use budget::Budget;
pub use budget::{Cancel, Limits, Progress};
pub use choose::{BATCH, count_plans, dead_end, is_long_batch, time_of_a_field};
#[cfg(feature = "forcing")]
pub use engine::{Engine, forcing};
pub use fleet::{Jam, Verdict};
pub use planning::{field, field_of_many, is_cut_off, ticks_again, ticks_to_each};
pub use request::field::Field;
pub use solving::{any_plan, plan, plan_again, plan_fleet, ticks};
pub use space::{Area, Space};
pub use states::{Survey, survey};
