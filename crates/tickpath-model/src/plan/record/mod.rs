//! The record of a shift, its figures and its files.

mod errands;
mod json;
mod league;
mod run;
mod summary;

pub(super) use errands::errand_ticks;
pub use league::write_league_result;
pub use run::{Ceiling, Ending, JobRecord, Record, Usage};
pub use summary::{Shares, Summary};
