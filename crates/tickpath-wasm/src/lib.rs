//! Bindings only. The package's public face, with its types and documentation, is the TypeScript in `web/package`.
//!
//! Options come in as JSON, and results go back as JSON or as flat arrays.
#![allow(missing_docs, reason = "only the TypeScript calls these")]

mod failure;
mod game;
mod level;
mod options;
mod picture;
mod planner;
