//! Items: the tour that orders them, and a lower bound on what is left to do.
//!
//! `network` is a world without its clock as a graph, from which the `order` and the distances are read for the `bound`.
//! The `tour` is only for levels where waiting is always safe. The bound serves the timed searches too, and so
//! does `orders`, which takes over when there are too many items or poses for either.

mod bound;
mod network;
mod order;
mod orders;
mod pose_bound;
pub(super) mod tour;

pub(super) use bound::{BoundTuning, PenaltyTuning};
pub(super) use orders::branching::{BranchTuning, Branching, Event};
pub(super) use orders::leg_table::LegTable;
pub(super) use orders::local_search::{LocalSearch, LocalTuning};
pub(super) use orders::measure::{Detail, measure};
pub(super) use orders::whereabouts::Whereabouts;
pub(super) use orders::windows::{TimeWindow, reorder};
pub(super) use pose_bound::PoseBound;
pub(super) use tour::tuning::TourTuning;
