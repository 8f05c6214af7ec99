//! Items: the tour that orders them, and a lower bound on what is left to do.
//!
//! The `bound` rests on the distances in the world without its clock, and on the `order` that its locks force.
//! The `tour` is only for levels where waiting is always safe. The bound serves the timed searches too, and so
//! does `orders`, which takes over when there are too many items or poses for either.

mod bound;
mod order;
mod orders;
mod pose_bound;
pub(super) mod tour;

pub(super) use bound::{BoundTuning, PenaltyTuning};
pub(super) use orders::branching::{Branching, Event};
pub(super) use orders::freight::{freight_bound, last_wait, released_from};
pub(super) use orders::leg_table::LegTable;
pub(super) use orders::local_search::{LocalSearch, LocalTuning};
pub(super) use orders::measure::{Detail, measure};
pub(super) use orders::rebuilding::RebuildTuning;
pub(super) use orders::relaxation::BranchTuning;
pub(super) use orders::subsets::{QuickestTour, quickest_tour};
pub(super) use orders::whereabouts::Whereabouts;
pub(super) use orders::windows::{TimeWindow, reorder};
pub(super) use pose_bound::PoseBound;
pub(super) use tour::tuning::TourTuning;
