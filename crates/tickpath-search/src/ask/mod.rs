//! What a caller can ask: an outcome for any level, an analysis, the rest after a beginning, and a planner's queries.

mod analysis;
mod batch;
mod late_reason;
mod many;
mod outcome;
mod path;
mod planner;
mod shifts;
mod spaces;

pub use crate::fleet::shift::Live;
pub use analysis::{analyze, bypassed};
pub use many::Matrix;
pub use outcome::{finish, solve, solve_after, solve_body, ticks};
pub use path::Path;
pub use planner::Planner;
pub use shifts::{dispatch, simulate};
