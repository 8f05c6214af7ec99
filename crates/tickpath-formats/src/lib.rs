//! The readers: bytes in, a level out. There is one file or folder for each format, and only
//! [`files`] touches the disk.
//!
//! It is a part of [tickpath](https://docs.rs/tickpath), which has the names that are kept stable.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

pub mod attachments;
pub mod extends;
pub mod files;
mod foreign;
mod format;
mod given;
mod held;
pub mod lattice;
pub mod level_file;
mod lists;
mod load;
mod map_file;
mod maps;
mod problems;
pub mod text;

pub use attachments::read_in;
pub use given::Given;
pub use lists::points::Point;
pub use lists::scenario;
pub use load::{from_text, level_paths, load};
pub use maps::array;
pub use problems::{Problem, ProblemReader};
