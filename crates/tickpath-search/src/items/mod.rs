//! Items: the tour that orders them, and a lower bound on what is left to do.
//!
//! Each file uses only those to its right or below it.
//!
//! ```text
//! the tour    tour > every_set, tour_search > ways > passages > legs > sites, tour_tuning
//! the bound   pose_bound > bound > stops, held_karp, spanning_tree > penalties > one_tree > circuit
//! its input   order, distances > network
//! ```
//!
//! The tour is only for levels where waiting is always safe. The bound serves the timed searches too, and so
//! does `orders`, which takes over when there are too many items or poses for either.

pub(super) mod bound;
mod circuit;
mod distances;
mod every_set;
mod held_karp;
mod legs;
mod network;
mod one_tree;
mod order;
pub(super) mod orders;
mod passages;
mod penalties;
pub(super) mod pose_bound;
mod sites;
mod spanning_tree;
mod stops;
pub(super) mod tour;
mod tour_search;
pub(super) mod tour_tuning;
mod ways;
