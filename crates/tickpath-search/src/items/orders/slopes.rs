//! Lets a table of legs see the way that a long body drives across an item.
//!
//! A bound lets the body arrive in any pose of a stop and leave from any other, so it would cross the stop for nothing.
//! Instead, each pose has a **height**: about the ticks to the stop's front edge. A leg pays that of the pose in which
//! it ends, and gets back that of the pose from which it begins. In a real plan the two are one pose, so the bound holds
//! whatever the heights are.
//!
//! ```text
//!     height             4 3 2 1 0
//!     driving east  ---> a . . . b --->      to arrive at a and leave from b costs 4, as it should
//! ```

use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::{Gait, Pose};

/// The way along which a facing steps fastest, if it has one such way.
pub(super) fn way_of_driving(gait: &Gait, facing: usize) -> Option<Direction> {
    let ticks_to_go = |way: Direction| {
        let moves = gait.moves[gait.leaving[facing].clone()].iter();
        let ticks = moves.filter(|own| own.to == facing && own.by == way.offset()).map(|own| own.ticks).min();
        ticks.unwrap_or(u64::MAX)
    };
    let mut ways = Direction::ALL;
    ways.sort_by_key(|&way| ticks_to_go(way));
    (ticks_to_go(ways[0]) < ticks_to_go(ways[1])).then_some(ways[0])
}

/// The heights of one stop's poses. By default it is flat.
#[derive(Clone, Copy, Default)]
pub(super) struct Slope {
    way: Cell,
    ticks_for_a_cell: u32,
    /// How far along that way its front edge is.
    front: i32,
    /// The greatest height.
    pub top: u32,
}

impl Slope {
    /// Heights are kept far below any length that could overflow.
    const HIGHEST: u64 = 1 << 20;

    pub fn of(gait: &Gait, poses: &[Pose]) -> Self {
        let facing = poses.first().map(|first| first.facing).filter(|&own| poses.iter().all(|pose| pose.facing == own));
        let Some(way) = facing.and_then(|facing| way_of_driving(gait, facing)).map(Direction::offset) else {
            return Self::default();
        };
        // With ramps, that is a move in the middle of a run.
        let ticks = gait.moves.iter().filter(|own| own.by == way).map(|own| own.ticks).min().unwrap_or(0);
        let progress = || poses.iter().map(|pose| along(way, pose.at));
        let (back, front) = (progress().min().unwrap_or(0), progress().max().unwrap_or(0));
        let cells = front.abs_diff(back);
        let ticks_for_a_cell = ticks.min(Self::HIGHEST / u64::from(cells.max(1))) as u32;
        Self { way, ticks_for_a_cell, front, top: cells * ticks_for_a_cell }
    }

    #[inline]
    pub fn height(&self, pose: Pose) -> u32 {
        self.front.abs_diff(along(self.way, pose.at)) * self.ticks_for_a_cell
    }
}

fn along(way: Cell, at: Cell) -> i32 {
    way.x * at.x + way.y * at.y
}
