//! Which moves are plain: legal at any tick and with any items, so that one can stand in for another.

use super::run::MoveRun;
use crate::space::{Board, DoorExit};
use crate::timed::Transit;
use tickpath_model::grid::Region;
use tickpath_model::world::Pose;

/// Whether no gate or guard ever touches a move, its first pose included.
pub(crate) type IsCalm<'a> = &'a dyn Fn(&Transit) -> bool;

#[derive(Clone, Copy)]
pub(super) struct Footing<'a> {
    /// With its locks open.
    pub board: &'a Board,
    pub locks: &'a Region,
    /// With none, there are no gates or guards.
    pub is_calm: Option<IsCalm<'a>>,
}

impl Footing<'_> {
    /// Whether every move that the walls allow is plain, and on floor of the same cost.
    pub fn is_uniform(&self) -> bool {
        self.board.rules().is_empty() && self.is_calm.is_none() && self.locks.is_empty()
    }

    /// The floor's cost for a move from a pose that fits, if the move is plain.
    pub fn cost(&self, from: Pose, motion: usize) -> Option<u64> {
        let board = self.board;
        let to = board.after(from, motion)?;
        let own = &board.gait.moves[motion];
        let meets_a_lock = || self.locks.meets(&own.entered, from.at) || self.locks.meets(&own.swept, from.at);
        if board.exit(from.at, motion) != DoorExit::Free || !self.locks.is_empty() && meets_a_lock() {
            return None;
        }
        if let Some(is_calm) = self.is_calm
            && !is_calm(&Transit::new(board, from, motion)?)
        {
            return None;
        }
        let facing = &board.gait.facings[to.facing];
        let cost = board.terrain.cost_under(own.timed_cells(facing), to.at);
        // A move that a speed limit holds back is not plain.
        (own.least_ticks(facing, to.at) <= own.ticks * cost).then_some(cost)
    }

    /// Whether each move of a way is plain, and on floor of this cost.
    pub fn allows(&self, mut pose: Pose, runs: &[MoveRun], cost: u64) -> bool {
        let is_uniform = self.is_uniform();
        for run in runs {
            for _ in 0..run.count {
                let Some(next) = self.board.after(pose, run.motion) else { return false };
                if !is_uniform && self.cost(pose, run.motion) != Some(cost) {
                    return false;
                }
                pose = next;
            }
        }
        true
    }
}
