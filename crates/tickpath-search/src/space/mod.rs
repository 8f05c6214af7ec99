//! One body on one floor, prepared: where it fits, where it can move, and how far things are at least.
//!
//! [`Space`] owns every cache, through its [boards](board). It knows nothing of a start, a goal or the time.
//!
//! | files | hold |
//! |---|---|
//! | `layout`, `pose_set` | two forms for a set of poses: planes of bits, and runs of cells |
//! | `moves` | where each move may end, and what doors and locks allow |
//! | `parts` | ice, belts, portals, switches, tolls and holes, where they lie; and the pieces |
//! | `estimate`, `floor_plan` | a lower bound on ticks, and counts that tell a maze from open floor |
//! | `jumps` | what jump-point search prepares |
//! | `pose_graph`, `distances` | the poses as numbers, and the time from many of them to all others |
//! | `reach`, `area`, `cut_off` | the poses that can be reached at all, and quick proofs that a goal is not among them |
//! | `window`, `journal` | the part of the map that is prepared afresh when some cells change, and a record of those |

mod area;
mod board;
mod cut_off;
mod distances;
mod estimate;
mod floor_plan;
mod journal;
mod jumps;
mod layout;
pub(super) mod moves;
mod parts;
pub(super) mod pose_graph;
mod pose_set;
mod prepared;
mod reach;
mod window;

pub use area::Area;
pub(super) use board::Board;
pub(super) use distances::{BLOCK_POSES, Distances, FARTHEST, Links, Seed, UNREACHED};
pub(super) use estimate::{Bearing, BestRates, centre, least_ramps, travel};
pub(super) use journal::Revision;
pub(super) use jumps::atlas::Atlas;
pub(super) use jumps::corner_graph::CornerGraph;
pub(super) use jumps::corners::{Corner, CornerLink};
pub(super) use jumps::landmarks::GoalRange;
pub(super) use jumps::lanes::Lanes;
pub(super) use jumps::octile::Octile;
pub(super) use jumps::sectors::Sectors;
pub(super) use layout::{BLOCK, Layout, STRIP, Tap, load, run_along, store};
pub(super) use moves::door_timing::DoorExit;
pub(super) use moves::locks::{keys_for, opens};
pub(super) use moves::move_masks::move_masks;
pub(super) use moves::move_table::{Mover, equal_steps};
pub(super) use parts::Parts;
pub(super) use parts::floor::Floor;
pub(super) use parts::marks::{Bit, Hole, Mark, Marks, Purse, Underfoot};
pub(super) use parts::pieces::{PieceStep, Slot};
pub(super) use pose_graph::{PoseGraph, PoseId};
pub(super) use pose_set::PoseSet;
pub use prepared::Space;
