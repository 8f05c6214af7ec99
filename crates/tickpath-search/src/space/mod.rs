//! One body on one floor, prepared: where it fits, where it can move, and how far things are at least.
//!
//! [`Space`] owns every cache, through its [boards](board). It knows nothing of a start, a goal or the time.
//!
//! | files | hold |
//! |---|---|
//! | `layout`, `pose_set` | two forms for a set of poses: planes of bits, and runs of cells |
//! | `move_masks`, `move_table` | where each move may end, and the rule for one move from one pose |
//! | `door_masks`, `door_timing`, `locks` | what doors and locks allow |
//! | `estimate`, `floor_plan` | a lower bound on ticks, and counts that tell a maze from open floor |
//! | `octile`, `bordered`, `jump_lanes` | what jump-point search prepares |
//! | `atlas`, `corners`, `corner_graph`, `landmarks` | what a long run of its queries adds |
//! | `pose_graph`, `distances` | the poses as numbers, and the time from many of them to all others |
//! | `reach`, `area`, `cut_off` | the poses that can be reached at all, and quick proofs that a goal is not among them |
//! | `window`, `journal` | the part of the map that is prepared afresh when some cells change, and a record of those |

mod area;
pub(super) mod atlas;
pub(super) mod board;
mod bordered;
pub(super) mod corner_graph;
pub(super) mod corners;
mod cut_off;
pub(super) mod distances;
mod door_masks;
pub(super) mod door_timing;
pub(super) mod estimate;
mod floor_plan;
pub(super) mod journal;
pub(super) mod jump_lanes;
pub(super) mod landmarks;
pub(super) mod layout;
pub(super) mod locks;
mod move_masks;
pub(super) mod move_table;
pub(super) mod octile;
pub(super) mod pose_graph;
pub(super) mod pose_set;
mod prepared;
mod reach;
mod window;

pub use area::Area;
pub use prepared::Space;
