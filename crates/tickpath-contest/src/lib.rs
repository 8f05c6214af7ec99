//! Inputs for the two judge problems, and the hunt for one that breaks a solution.
//!
//! It is a part of [tickpath](https://docs.rs/tickpath), behind the commands `gen` and `stress`.
#![allow(missing_docs, reason = "what is public is so only for the command")]

mod board;
mod case;
mod collisions;
mod error;
mod hunt;
mod languages;
mod maze;
mod process;
mod solution;
mod source;

pub use board::Board;
pub use case::{Case, LARGEST_SIZE, check_size, file, generate};
pub use error::Error;
pub use hunt::{Counterexample, Hunt, Tally};
pub use maze::Maze;
pub use solution::Solution;
