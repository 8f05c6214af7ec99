//! Moves that can be mixed freely, since every way made of them between two poses takes the same time.
//!
//! Two moves in different directions fix a price for going along x and one for going along y. Their cone is all moves
//! whose ticks are just the price of how far they take the body's centre. So a way in the cone costs the price of its
//! whole offset. With east and southeast, northeast is in the cone if a diagonal is as quick as a step. With east and
//! south, so is a turn of a 2x1 body that takes its centre half a cell each way.

use tickpath_model::grid::Cell;
use tickpath_model::world::Gait;

/// What a move gives and takes.
#[derive(Clone, Copy)]
pub(super) struct MoveGain {
    /// How far the body's centre goes, in half cells.
    by: Cell,
    ticks: i64,
    /// Whether `at` moves by at most one cell along each axis. The flood takes no other moves.
    is_short: bool,
}

/// One for each move of the gait.
pub(super) fn travels(gait: &Gait) -> Vec<MoveGain> {
    let travels = gait.moves.iter().map(|motion| MoveGain {
        by: motion.travel(&gait.facings),
        ticks: motion.ticks as i64,
        is_short: motion.by.chebyshev() <= 1,
    });
    travels.collect()
}

/// The area between two offsets, with a sign. It is 0 if they are parallel.
pub(super) fn cross(a: Cell, b: Cell) -> i64 {
    a.turned().dot(b)
}

/// The prices of half a cell along each axis, as fractions with one denominator.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    along_x: i64,
    along_y: i64,
    denominator: i64,
}

impl Cone {
    /// Returns `None` if the moves are parallel.
    pub fn of(a: MoveGain, b: MoveGain) -> Option<Self> {
        let denominator = cross(a.by, b.by);
        (denominator != 0).then(|| Self {
            along_x: a.ticks * i64::from(b.by.y) - b.ticks * i64::from(a.by.y),
            along_y: b.ticks * i64::from(a.by.x) - a.ticks * i64::from(b.by.x),
            denominator,
        })
    }

    pub fn holds(self, travel: MoveGain) -> bool {
        let price = self.along_x * i64::from(travel.by.x) + self.along_y * i64::from(travel.by.y);
        travel.is_short && price == travel.ticks * self.denominator
    }
}
