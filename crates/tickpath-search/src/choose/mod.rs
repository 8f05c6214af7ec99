//! Every choice among engines, and every threshold that tunes one.
//!
//! An engine knows only whether it is valid. Whether it is worth running, and for how long, is decided here. None of
//! these numbers can change a proved answer, only the time that it takes.

// Each of these uses only those above it.
mod corners;

mod poses;

mod tours;

mod clock;

mod orders;

mod pushes;

mod attempts;
mod puzzles;

mod fields;

mod batches;

mod tidying;

mod fleets;

mod crowds;

mod shifts;

pub(super) mod reasons;

pub(super) use attempts::solve;
pub(super) use batches::{BATCH, is_long_batch, time_of_a_field};
pub(super) use corners::way_by_corners;
pub(super) use fields::{fill, visit};
pub(super) use fleets::FLEETS;
pub(super) use poses::is_cut_off;
pub(super) use puzzles::{count_plans, dead_end, fastest_plans};
pub(super) use shifts::SHIFTS;
pub(super) use tidying::tidy;

/// Before a plan this large is built, the search's working memory is given back.
pub(super) const HUGE_PLAN_BYTES: usize = 1 << 26;
