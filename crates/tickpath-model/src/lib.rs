//! What a level means: its keys, its checks, the world that they give, and the verifier of plans.
//!
//! This crate touches no file, thread or clock. It is a part of [tickpath](https://docs.rs/tickpath), which has the names
//! that are kept stable.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

// Data flows down this list, and each module uses only those above it.
pub mod error;

pub mod text;

pub mod meter;

pub mod grid;

pub mod level;

pub mod drawing;

pub mod world;

pub mod plan;
