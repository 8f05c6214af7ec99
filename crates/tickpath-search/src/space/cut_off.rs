//! Proves at once that a goal is out of reach, where a search would first have to try the whole map.
//!
//! Locks are taken to be open, and doors and the clock are ignored, so what is out of reach here is so under every rule.

use std::sync::{PoisonError, RwLock};

use super::board::Board;
use super::pose_set::PoseSet;
use super::reach::Reach;
use crate::budget::{Budget, Limit};
use tickpath_model::grid::Rect;
use tickpath_model::world::Pose;

/// So many parts of the map are remembered. Each is a plane for each facing.
const MOST_PARTS: usize = 8;

/// Sets of poses that no move leads out of, each learnt from a search that failed.
#[derive(Default)]
pub(super) struct Enclosures(RwLock<Vec<Enclosure>>);

struct Enclosure {
    reach: Reach,
    /// A new wall may have split it since. It is then still closed, but proves less than it could.
    is_stale: bool,
}

impl Enclosures {
    pub fn is_empty(&self) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// Whether some part holds the start, and no pose of the goal.
    pub fn separate(&self, board: &Board, start: Pose, goal: &PoseSet) -> bool {
        let parts = self.0.read().unwrap_or_else(PoisonError::into_inner);
        parts.iter().any(|part| part.reach.has(start, board) && !part.reach.meets(goal, board))
    }

    /// Remembers all that can be reached from a pose.
    pub fn learn(&self, board: &Board, start: Pose, budget: &Budget<'_>) -> Result<(), Limit> {
        let holds_start = |part: &Enclosure| part.reach.has(start, board);
        if self.0.read().unwrap_or_else(PoisonError::into_inner).iter().any(|part| !part.is_stale && holds_start(part))
        {
            return Ok(());
        }
        let reach = Reach::new(board, std::iter::once(start), budget)?;
        let mut parts = self.0.write().unwrap_or_else(PoisonError::into_inner);
        parts.retain(|part| !holds_start(part));
        parts.insert(0, Enclosure { reach, is_stale: false });
        parts.truncate(MOST_PARTS);
        Ok(())
    }

    /// Keeps each part closed after the board's masks have changed at some places, or else forgets it.
    pub fn patch(&mut self, board: &Board, places: Rect) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain_mut(|part| {
            part.is_stale = true;
            part.reach.mend(board, places)
        });
    }
}
