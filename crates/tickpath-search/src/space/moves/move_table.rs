//! The rule for one move from one pose: where it ends, whether walls allow it, and how long it takes.
//!
//! Searches that take a pose at a time apply it in their inner loop. So what it reads of each move is gathered in a
//! flat table of [`Hop`]s, and what it reads of the board in a [`Mover`], which a loop can keep at hand.

use crate::space::layout::Layout;
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::{Costs, Facing, Gait, Motion, Pose};

/// One move of the gait.
pub(crate) struct Hop {
    /// Its number in the gait.
    pub motion: u16,
    by: Cell,
    /// The facing that it ends in.
    to: usize,
    /// On floor that costs 1.
    ticks: u64,
    ramping: u64,
    /// Where its plane begins among the masks.
    pub(crate) mask_base: usize,
}

/// The gait's moves, in its order.
pub(crate) fn hops(gait: &Gait, layout: Layout) -> Vec<Hop> {
    let hops = gait.moves.iter().enumerate().map(|(number, motion)| Hop {
        motion: number as u16,
        by: motion.by,
        to: motion.to,
        ticks: motion.ticks,
        ramping: motion.ramping,
        mask_base: gait.clearing[number] * layout.len,
    });
    hops.collect()
}

/// The parts of a board that a move depends on.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub(crate) layout: Layout,
    pub(crate) masks: &'a [u64],
    pub(crate) facings: &'a [Facing],
    pub(crate) costs: Costs<'a>,
    /// The gait's moves, if the cost under the end of one may not tell its duration.
    pub(crate) uneven: Option<&'a [Motion]>,
}

impl Mover<'_> {
    /// The pose that a move leads to from one that fits, unless walls forbid it.
    #[inline(always)]
    pub fn after(&self, from: Pose, hop: &Hop) -> Option<Pose> {
        let to = Pose { at: from.at + hop.by, facing: hop.to };
        let (word, bit) = self.layout.locate(to.at);
        (self.masks[hop.mask_base + word] & bit != 0).then_some(to)
    }

    /// The ticks of a move that ends in `to`.
    #[inline(always)]
    pub fn duration(&self, hop: &Hop, to: Pose) -> u64 {
        debug_assert_eq!(hop.to, to.facing, "the move ends in this pose");
        let facing = &self.facings[to.facing];
        match self.uneven {
            None => hop.ticks * self.costs.under(facing.shape.runs(), to.at) + hop.ramping,
            Some(moves) => moves[usize::from(hop.motion)].duration(facing, to.at, self.costs),
        }
    }
}

/// The ticks of every move and the move for each direction, if the body has just four steps, and they are all alike.
pub(crate) fn equal_steps(gait: &Gait, facing: usize) -> Option<(u64, [u16; 4])> {
    let moves = &gait.moves[gait.leaving[facing].clone()];
    let ticks = moves.first()?.ticks;
    let step = |way: Direction| gait.leaving[facing].clone().find(|&motion| gait.moves[motion].by == way.offset());
    let [north, east, south, west] = Direction::ALL.map(step);
    let is_plain = moves.len() == Direction::ALL.len()
        && moves.iter().all(|motion| motion.can_push() && motion.ticks_on(1) == ticks && motion.swept.is_empty());
    is_plain.then_some((ticks, [north?, east?, south?, west?].map(|motion| motion as u16)))
}
