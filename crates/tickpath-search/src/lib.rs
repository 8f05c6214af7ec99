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

mod puzzles;

mod fleet;

mod straighten;

mod choose;

mod planning;

mod solving;

mod metering;

pub mod explain;

pub mod ask;

pub use budget::{Budget, Cancel, Limits, Progress};
#[cfg(feature = "forcing")]
pub use engine::{Engine, forcing};
pub use request::field::Field;
pub use solving::plan;
pub use space::{Area, Space};
