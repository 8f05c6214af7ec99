//! What a level means: its keys, its checks, the world that they give, and the verifier of plans.
//!
//! This crate touches no file, thread or clock. It is a part of [tickpath](https://docs.rs/tickpath), which has the names
//! that are kept stable.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

#[macro_use]
mod macros;

pub mod drawing;
mod limit;

pub mod error;
pub mod grid;
pub mod level;
pub mod meter;
pub mod plan;
mod rules;
pub mod text;
pub mod world;
