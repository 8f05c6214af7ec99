//! One body on one floor, prepared: where it fits, where it can move, and how far things are at least.
//!
//! [`Space`] owns every cache, through its [boards](board). It knows nothing of a start, a goal or the time.
//!
//! | files | hold |
//! |---|---|
//! | `layout`, `pose_set` | two forms for a set of poses: planes of bits, and runs of cells |
//! | `moves` | where each move may end, and what doors and locks allow |
//! | `estimate`, `floor_plan` | a lower bound on ticks, and counts that tell a maze from open floor |
//! | `jumps` | what jump-point search prepares |
//! | `pose_graph`, `distances` | the poses as numbers, and the time from many of them to all others |
//! | `reach`, `area`, `cut_off` | the poses that can be reached at all, and quick proofs that a goal is not among them |
//! | `window`, `journal` | the part of the map that is prepared afresh when some cells change, and a record of those |

mod area;
pub(super) mod board;
mod cut_off;
pub(super) mod distances;
pub(super) mod estimate;
mod floor_plan;
pub(super) mod journal;
pub(super) mod jumps;
pub(super) mod layout;
pub(super) mod moves;
pub(super) mod pose_graph;
pub(super) mod pose_set;
mod prepared;
mod reach;
mod window;

pub use area::Area;
pub use prepared::Space;
