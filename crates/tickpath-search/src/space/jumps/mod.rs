//! What jump-point search prepares (`octile`, `bordered`, `lanes`), and the `atlas` that a long run of queries uses.

pub(crate) mod atlas;
mod bordered;
pub(crate) mod corner_graph;
pub(crate) mod corners;
pub(crate) mod landmarks;
pub(crate) mod lanes;
pub(super) mod octile;
pub(crate) mod sectors;
