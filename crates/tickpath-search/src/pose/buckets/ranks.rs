//! The gait's moves, ranked by their ticks.

use super::states::SETTLED;
use crate::space::Board;
use tickpath_model::grid::Cell;

/// One move of the gait.
#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    pub by: Cell,
    /// What it adds to a cell's place in reading order. It wraps around when that is negative.
    pub shift: u32,
    /// The facing that it ends in.
    pub to: usize,
    /// On floor that costs 1.
    pub ticks: u64,
    pub ramping: u64,
    /// From 1 for the slowest moves.
    pub rank: u8,
    /// The state of a pose that was settled by it.
    pub settled: u8,
}

/// The gait's moves in its order, unless a state cannot tell them apart.
pub(super) fn steps(board: &Board) -> Option<Vec<RankedMove>> {
    let gait = &board.gait;
    let cost = board.terrain.least_cost;
    let mut slowest_first: Vec<u64> = gait.moves.iter().map(|motion| motion.ticks_on(cost)).collect();
    slowest_first.sort_unstable_by(|a, b| b.cmp(a));
    slowest_first.dedup();

    let steps = gait.moves.iter().enumerate().map(|(number, motion)| {
        let rank = 1 + slowest_first.iter().position(|&ticks| ticks == motion.ticks_on(cost))?;
        let place = gait.entering[motion.to].iter().position(|&other| other == number)?;
        Some(RankedMove {
            by: motion.by,
            shift: (motion.by.y * board.layout.size.x + motion.by.x) as u32,
            to: motion.to,
            ticks: motion.ticks,
            ramping: motion.ramping,
            rank: u8::try_from(rank).ok().filter(|&rank| rank < SETTLED)?,
            settled: SETTLED.checked_add(u8::try_from(place).ok()?)?,
        })
    });
    steps.collect()
}
