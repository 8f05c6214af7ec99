//! Searches from one pose, where waiting is always safe and nothing is collected. Each is a [`leg::PoseSearch`].

mod best_first;
mod buckets;
mod by_corners;
mod corner_paths;
mod flood;
mod jump;
mod leg;
pub(super) mod many_starts;
mod pocket;
mod round_slow_cells;
mod tiles;

pub(super) use best_first::{BestFirst, HeadStart, Patience, cells_to_goal};
pub(super) use buckets::{BucketTuning, Buckets};
pub(super) use by_corners::ByCorners;
pub(super) use corner_paths::Way;
pub(super) use flood::by_detour::Sweep;
pub(super) use flood::by_tick::Wave;
pub(super) use flood::by_window::Trickle;
pub(super) use jump::{Course, Jump};
pub(super) use leg::{Arrivals, Leg, PoseSearch, SearchPoses};
pub(super) use pocket::Pocket;
pub(super) use round_slow_cells::RoundSlowCells;
pub(super) use tiles::Tiles;

use tickpath_model::world::Rules;

/// The questions that one pose search answers whole. Locks with no key are walls to it.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::LOCKS, Rules::DOORS]);
