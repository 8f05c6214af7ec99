//! What each move wastes, on the way in one diagonal direction.

use crate::space::travel;
use tickpath_model::grid::{Cell, gcd};
use tickpath_model::world::Gait;

pub(super) struct GoalSlope {
    /// The direction: 1 or -1 along each axis.
    pub sign: Cell,
    /// The rate of the free moves, which no move beats.
    best: Rate,
    /// One step of detour, in scaled ticks.
    step: i64,
    /// For each move, its steps of detour.
    pub detours: Vec<usize>,
    /// The facings, each after all that lead to it by a free move within a row.
    pub order: Vec<usize>,
}

/// A move takes the body's centre `gain` half cells along the diagonal, in `ticks`.
#[derive(Clone, Copy)]
struct Rate {
    gain: i64,
    ticks: i64,
}

/// Ticks on floor of cost 1, times the gain of the best move. That makes the time to any place a whole number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScaledTicks(i64);

impl GoalSlope {
    /// `None` if one pass cannot follow the free moves to their end, or if a move wastes over `most_detour` steps.
    pub fn new(gait: &Gait, sign: Cell, most_detour: usize) -> Option<Self> {
        let rate =
            |motion: usize| Rate { gain: travel(gait, motion).dot(sign), ticks: gait.moves[motion].ticks as i64 };
        let rates = || (0..gait.moves.len()).map(rate);
        let best = rates().max_by(|a, b| (a.gain * b.ticks).cmp(&(b.gain * a.ticks)))?;
        if best.gain <= 0 {
            return None;
        }

        // A move's waste is its time, less what the best move takes for the same gain.
        let wastes = || rates().map(|own| (own.ticks * best.gain - own.gain * best.ticks) as u64);
        let step = wastes().fold(0, gcd).max(1);
        if wastes().any(|waste| waste / step > most_detour as u64) {
            return None;
        }
        let detours: Vec<usize> = wastes().map(|waste| (waste / step) as usize).collect();
        if !free_moves_lead_on(gait, &detours, sign) {
            return None;
        }
        let order = order_of_facings(gait, &detours)?;
        Some(Self { sign, best, step: step as i64, detours, order })
    }

    /// The time of a way with this much detour that takes the centre `way` half cells.
    pub fn time(&self, detour: i64, way: Cell) -> ScaledTicks {
        ScaledTicks(detour * self.step + self.best.ticks * way.dot(self.sign))
    }

    /// A time in whole ticks, on floor of cost 1. A bound for a place behind the start can be negative: that gives 0.
    pub fn ticks(&self, time: ScaledTicks) -> u64 {
        (time.0.max(0) / self.best.gain) as u64
    }
}

/// A pass visits each word once. So free moves must lead on to later words, or along the row by one kind of step.
fn free_moves_lead_on(gait: &Gait, detours: &[usize], sign: Cell) -> bool {
    let free = || gait.moves.iter().zip(detours).filter(|&(_, &detour)| detour == 0).map(|(motion, _)| motion);
    let never_back = free().all(|motion| motion.by.x * sign.x >= 0 && motion.by.y * sign.y >= 0);
    let has_one_step_at_most = |facing: usize| {
        let along_row = free().filter(|motion| motion.from == facing && motion.to == facing && motion.by.y == 0);
        along_row.map(|motion| motion.by.x.abs()).sum::<i32>() <= 1
    };
    never_back && (0..gait.facings.len()).all(has_one_step_at_most)
}

/// The order in which to visit the facings of a word. `None` if free turns within a row go round in a circle.
fn order_of_facings(gait: &Gait, detours: &[usize]) -> Option<Vec<usize>> {
    let facings = gait.facings.len();
    let mut order = Vec::with_capacity(facings);
    while order.len() < facings {
        let must_wait = |facing: usize| {
            gait.entering[facing].iter().any(|&i| {
                let motion = &gait.moves[i];
                let is_free_turn_in_row = detours[i] == 0 && motion.from != facing && motion.by.y == 0;
                is_free_turn_in_row && !order.contains(&motion.from)
            })
        };
        let next = (0..facings).find(|&facing| !order.contains(&facing) && !must_wait(facing))?;
        order.push(next);
    }
    Some(order)
}
