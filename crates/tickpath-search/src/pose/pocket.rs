//! Proves that a goal is walled in, by a short search backwards from it.
//!
//! A search from the start learns that only when it has been everywhere else. This one lists the poses from which the
//! goal can be reached, within a window around it. It follows the pose that is nearest to the start, so where there is
//! a way out it soon finds one, and gives up. Doors and costs are ignored: they open no way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use tickpath_model::grid::Cell;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Pose, Rules};

/// The cells along a side of the window. A row is one word.
const SIDE: usize = u64::BITS as usize;
/// From the top-left of the window to its middle.
const TO_MIDDLE: Cell = Cell::new(SIDE as i32 / 2, SIDE as i32 / 2);

/// The search, with its tuning.
pub(crate) struct Pocket {
    /// It gives up when it has come so many cells nearer to the start, or has tried so many moves.
    pub most_progress: i32,
    pub most_moves: usize,
    /// It takes on no goal of more poses.
    pub most_goal_poses: u64,
}

/// The poses that are known to lead to the goal.
struct Inside {
    start: Pose,
    /// The top-left cell of the window.
    corner: Cell,
    /// For each facing, the rows of the window.
    seen: Vec<[u64; SIDE]>,
    /// Those that are still to be followed back: the distance from the start, the cell and the facing.
    open: BinaryHeap<(Reverse<i32>, [i32; 2], usize)>,
}

/// The search has met the start or left its window, or has gone on too long.
struct MayBeOpen;

impl PoseSearch for Pocket {
    fn takes(&self) -> Rules {
        Rules::SLOW_FLOOR | Rules::DOORS | Rules::RAMPS
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let takes_on = field.is_none() && leg.sites.is_empty() && leg.goal.len() <= self.most_goal_poses;
        let is_walled_in = takes_on && self.exhaust(leg).is_ok();
        Ok(if is_walled_in { Attempt::Done(Arrivals::stranded(leg)) } else { Attempt::NotForMe })
    }
}

impl Pocket {
    /// Visits every pose that leads to the goal.
    fn exhaust(&self, leg: &Leg<'_>) -> Result<(), MayBeOpen> {
        let board = leg.board;
        let ends = || leg.goal.poses().filter(|&pose| board.fits(pose));
        let Some(first_end) = ends().next() else { return Ok(()) };
        let mut inside = Inside {
            start: leg.from,
            corner: first_end.at - TO_MIDDLE,
            seen: vec![[0; SIDE]; board.gait.facings.len()],
            open: BinaryHeap::with_capacity(SIDE),
        };
        ends().try_for_each(|end| inside.add(end))?;

        let escape = (first_end.at - leg.from.at).manhattan() - self.most_progress;
        let mut moves_left = self.most_moves;
        while let Some((Reverse(distance), [x, y], facing)) = inside.open.pop() {
            if distance <= escape {
                return Err(MayBeOpen);
            }
            let pose = Pose { at: Cell::new(x, y), facing };
            let (word, bit) = board.layout.locate(pose.at);
            let entering = &board.gait.entering[facing];
            moves_left = moves_left.checked_sub(entering.len()).ok_or(MayBeOpen)?;
            for &motion in entering {
                let before = board.before(pose, motion);
                let may_end_here = board.masks[board.mask_base(motion) + word] & bit != 0;
                if may_end_here && (before == leg.from || board.layout.get(board.fit(before.facing), before.at)) {
                    inside.add(before)?;
                }
            }
        }
        Ok(())
    }
}

impl Inside {
    #[inline(always)]
    fn add(&mut self, pose: Pose) -> Result<(), MayBeOpen> {
        let Cell { x, y } = pose.at - self.corner;
        let within = 0..SIDE as i32;
        if pose == self.start || !within.contains(&x) || !within.contains(&y) {
            return Err(MayBeOpen);
        }
        let row = &mut self.seen[pose.facing][y as usize];
        if *row >> x & 1 == 0 {
            *row |= 1 << x;
            self.open.push((Reverse((pose.at - self.start.at).manhattan()), pose.at.into(), pose.facing));
        }
        Ok(())
    }
}
