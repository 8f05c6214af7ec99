//! A lower bound on the ticks between two poses, from geometry alone.
//!
//! Each move takes the body's centre some distance in some ticks. No way is faster than the move with the best rate, so
//! a distance at that rate is a lower bound. That holds for any norm; three are tried, and the highest bound is taken.
//! Centres are counted in half cells, since a body of even width has its centre between two cells.

use tickpath_model::grid::Cell;
use tickpath_model::world::{Gait, Pose};

/// The middle of the body's bounding box, in half cells.
#[inline(always)]
pub(crate) fn centre(gait: &Gait, pose: Pose) -> Cell {
    pose.at.times(2) + gait.facings[pose.facing].centre()
}

/// How far a move takes the body's centre, in half cells.
pub(crate) fn travel(gait: &Gait, motion: usize) -> Cell {
    gait.moves[motion].travel(&gait.facings)
}

/// A way to measure distance: what the longer and the shorter side of an offset count for.
#[derive(Clone, Copy)]
struct Norm {
    longer: u64,
    shorter: u64,
}

const MANHATTAN: Norm = Norm { longer: 1, shorter: 1 };
const CHEBYSHEV: Norm = Norm { longer: 1, shorter: 0 };
/// A diagonal is 99/70 of a step, which is close to the root of 2.
const OCTILE: Norm = Norm { longer: 70, shorter: 29 };
const NORMS: [Norm; 3] = [MANHATTAN, CHEBYSHEV, OCTILE];

/// Rates are fixed-point numbers. The slowest move on the dearest floor, shifted this far, still fits in 64 bits.
const FRACTION_BITS: u32 = 22;
/// No offset on the largest map has a side of 2^18 half cells, so with this cap a length times a rate fits in 64 bits.
const MOST_RATE_OF_A_DIAGONAL: u64 = 1 << 46;

impl Norm {
    #[inline(always)]
    fn length(self, offset: Cell) -> u64 {
        let x = offset.x.unsigned_abs();
        let y = offset.y.unsigned_abs();
        self.longer * u64::from(x.max(y)) + self.shorter * u64::from(x.min(y))
    }

    /// The fewest ticks that any move takes for a unit of length, rounded down.
    fn best_rate(self, gait: &Gait, least_cost: u64) -> u64 {
        // A move that leaves the centre where it is has no rate.
        let rate_of = |motion: usize| {
            let ticks = gait.moves[motion].ticks * least_cost;
            (ticks << FRACTION_BITS).checked_div(self.length(travel(gait, motion)))
        };
        let best = (0..gait.moves.len()).filter_map(rate_of).min().unwrap_or(0);
        best.min(MOST_RATE_OF_A_DIAGONAL / (self.longer + self.shorter))
    }
}

/// The body's best rate in each norm. The rates must come from the moves: a turning 3x2 gains two cells a tick.
#[derive(Clone, Copy)]
pub(crate) struct BestRates {
    rates: [u64; NORMS.len()],
}

impl BestRates {
    pub fn new(gait: &Gait, least_cost: u64) -> Self {
        Self { rates: NORMS.map(|norm| norm.best_rate(gait, least_cost)) }
    }

    /// A lower bound on the ticks to take the centre this many half cells.
    #[inline(always)]
    pub fn ticks(&self, offset: Cell) -> u64 {
        let bounds = (0..NORMS.len()).map(|norm| NORMS[norm].length(offset) * self.rates[norm]);
        bounds.fold(0, u64::max) >> FRACTION_BITS
    }
}
