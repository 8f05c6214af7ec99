//! Where a body can get to when time is no object: the searches that explain an unreachable level.

use std::convert::Infallible;

use super::board::Board;
use super::pose_set::PoseSet;
use super::prepared::Space;
use super::reach::Reach;
use crate::budget::{Budget, Limit};
use tickpath_model::grid::BitGrid;
use tickpath_model::world::{Goal, ItemSet, Pose};

/// The poses that can be reached if there is no clock and some items are held.
pub struct Area {
    board: Board,
    reach: Reach,
}

impl Area {
    /// The starts are in the body's own facings.
    pub fn new(space: &Space, starts: &[Pose], held: ItemSet, budget: &Budget<'_>) -> Result<Self, Limit> {
        Self::from_merged(space, starts.iter().map(|&start| space.merged(start)), held, budget)
    }

    fn from_merged(
        space: &Space,
        starts: impl Iterator<Item = Pose>,
        held: ItemSet,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let board = space.board_holding(held, budget)?;
        let reach = Reach::new(&board, starts, budget)?;
        Ok(Self { board, reach })
    }

    /// The area once every key that can be reached has opened its locks, and the items that can be taken. A body that
    /// cannot go back may not be able to take them all in one plan. The start is in a merged facing, and
    /// the `banned` items are never taken.
    pub fn with_keys(
        space: &Space,
        start: Pose,
        banned: ItemSet,
        budget: &Budget<'_>,
    ) -> Result<(Self, ItemSet), Limit> {
        let items = &space.items;
        let keys = items.select(|item| !item.opens.is_empty());
        let mut held = ItemSet::EMPTY;
        loop {
            let area = Self::from_merged(space, [start].into_iter(), held, budget)?;
            let mut within = ItemSet::EMPTY;
            for (number, item) in items.all.iter().enumerate().filter(|&(number, _)| !banned.contains(number)) {
                if area.meets_within(&item.goal(), budget)? {
                    within = within.with(number);
                }
            }
            let mut taken = held;
            loop {
                let ready = (within - taken) & items.select(|item| item.after.is_subset(taken));
                if ready.is_empty() {
                    break;
                }
                taken |= ready;
            }
            if !(taken - held).meets(keys) {
                return Ok((area, taken));
            }
            held = taken;
        }
    }

    pub fn meets(&self, goal: &Goal) -> bool {
        let Ok(meets) = self.try_meets::<Infallible>(goal, |_| Ok(()));
        meets
    }

    /// The same, within limits.
    pub fn meets_within(&self, goal: &Goal, budget: &Budget<'_>) -> Result<bool, Limit> {
        budget.check_time()?;
        self.try_meets(goal, |bytes| budget.check_room(bytes))
    }

    fn try_meets<E>(&self, goal: &Goal, check: impl Fn(usize) -> Result<(), E>) -> Result<bool, E> {
        let map = self.board.terrain.floor().bounds();
        Ok(self.has_any_of(&PoseSet::meeting(goal, &self.board.gait, map, check)?))
    }

    pub(crate) fn has_any_of(&self, poses: &PoseSet) -> bool {
        self.reach.meets(poses, &self.board)
    }

    /// The cells that the body covers in any of the poses.
    pub fn covered(&self) -> BitGrid {
        self.reach.covered(&self.board)
    }
}
