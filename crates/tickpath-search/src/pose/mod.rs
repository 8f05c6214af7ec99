//! Searches from one pose, where waiting is always safe and nothing is collected. Each is a [`leg::PoseSearch`].

pub(super) mod best_first;
pub(super) mod buckets;
pub(super) mod by_corners;
pub(super) mod flood;
pub(super) mod jump;
pub(super) mod leg;
pub(super) mod many_starts;
pub(super) mod pocket;
pub(super) mod round_slow_cells;

use tickpath_model::world::Rules;

/// The questions that one pose search answers whole. Locks with no key are walls to it.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::LOCKS, Rules::DOORS]);
