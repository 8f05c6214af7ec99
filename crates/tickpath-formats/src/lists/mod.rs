//! The readers of files that have a record to a line.

pub mod jobs;
pub mod picks;
pub mod points;
mod records;
pub mod scenario;
