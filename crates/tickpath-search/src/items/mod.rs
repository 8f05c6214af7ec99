//! Items: the tour that orders them, and a lower bound on what is left to do.
//!
//! `network` is a world without its clock as a graph, from which `order` and `distances` are read for the `bound`.
//! The `tour` is only for levels where waiting is always safe. The bound serves the timed searches too, and so
//! does `orders`, which takes over when there are too many items or poses for either.

pub(super) mod bound;
mod distances;
mod network;
mod order;
pub(super) mod orders;
pub(super) mod pose_bound;
pub(super) mod tour;
