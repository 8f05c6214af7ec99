//! One thing that a body does, or that the floor does to it.

use tickpath_model::grid::{Cell, Direction};

/// The floor's moves keep the facing, so they need not name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Act {
    /// A move of the gait.
    Move(u16),
    /// The taking of an item that has a dwell.
    Collect(u16),
    /// A slide that repeats a move of the gait.
    Slide(u16),
    Ride(Direction),
    /// A slide that repeats a ride.
    Skid(Direction),
    /// Through the portal with this number, whether it is forced or chosen.
    Jump(u16),
    /// A piece goes so many cells. The first number is its slot and then its way: see [`Act::shift`].
    Shift(u8, u16),
    /// A tick's wait, where it gives chasers a turn. Any other wait is no act, but the time between two.
    Wait,
}

const WAYS: usize = Direction::ALL.len();

impl Act {
    #[inline(always)]
    pub fn shift(slot: usize, way: Direction, cells: u16) -> Self {
        Self::Shift((slot * WAYS + way as usize) as u8, cells)
    }

    /// The slot of the piece that it moves, and how far.
    #[inline(always)]
    pub fn as_shift(self) -> Option<(usize, Cell)> {
        let Self::Shift(slot_and_way, cells) = self else { return None };
        let number = usize::from(slot_and_way);
        Some((number / WAYS, Direction::ALL[number % WAYS].offset().times(cells.into())))
    }

    #[inline(always)]
    pub fn stands_still(self) -> bool {
        matches!(self, Self::Collect(_) | Self::Shift(..) | Self::Wait)
    }

    /// The move of the gait that needs the same cells, if there is one. No other act sweeps any.
    #[inline(always)]
    pub fn gait_move(self) -> Option<usize> {
        if let Self::Move(motion) | Self::Slide(motion) = self { Some(motion.into()) } else { None }
    }
}
