//! What one call may spend: time, memory and threads. Nothing here knows of grids.

mod allowance;
mod deadline;
mod ledger;
mod limits;
mod memory;
mod scoreboard;

pub use allowance::Allowance;
pub use ledger::Budget;
pub use limits::{Cancel, Limits};
pub use memory::{Lease, bytes_of, bytes_of_map, bytes_of_table};
pub use scoreboard::Progress;
pub use tickpath_model::plan::Limit;
