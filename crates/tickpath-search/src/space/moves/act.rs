//! One thing that a body does, or that the floor does to it.

use tickpath_model::grid::Direction;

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
}

impl Act {
    /// The move of the gait that needs the same cells, if there is one. No other act sweeps any.
    #[inline(always)]
    pub fn gait_move(self) -> Option<usize> {
        if let Self::Move(motion) | Self::Slide(motion) = self { Some(motion.into()) } else { None }
    }
}
