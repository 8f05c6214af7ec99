//! When the doors under the body let a move begin.
//!
//! A door lets the body leave its cell only the way that it points. Turning doors all make a quarter turn together, so
//! a move that they allow at all is allowed in one quarter of their period. Here `every` is 2, and `quarter` is 1:
//!
//! ```text
//!     tick           0 1 2 3 4 5 6 7 8 9 10 11
//!     turns made     0 0 1 1 2 2 3 3 4 4  5  5
//!     may begin      . . x x . . . . . .  x  x
//! ```

use tickpath_model::grid::Cell;
use tickpath_model::world::{Doors, Motion, NEVER};

/// The quarter turns after which a door points as it did.
pub(super) const QUARTERS: u32 = 4;

/// When one move may begin from one place.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DoorExit {
    /// At any tick.
    Free,
    /// Never.
    Barred,
    /// During one quarter of the doors' period.
    Turning {
        /// The ticks from one turn to the next.
        every: u32,
        /// The turns after which the doors first point the move's way.
        quarter: u32,
    },
}

impl DoorExit {
    #[inline]
    pub fn new(doors: Option<&Doors>, at: Cell, motion: &Motion) -> Self {
        let Some(doors) = doors else { return Self::Free };
        // Only the doors on the cells that the move leaves have a say.
        let mut pointing = motion.left.cells_at(at).filter_map(|cell| doors.at(cell));
        let Some(first) = pointing.next() else { return Self::Free };
        let Some(heading) = motion.heading else { return Self::Barred };
        // Doors turn together, so two that differ will never agree.
        if !pointing.all(|way| way == first) {
            return Self::Barred;
        }
        let turns_clockwise = (QUARTERS + heading as u32 - first as u32) % QUARTERS;
        match doors.every {
            Some(every) => {
                let quarter = if doors.clockwise { turns_clockwise } else { (QUARTERS - turns_clockwise) % QUARTERS };
                Self::Turning { every: every as u32, quarter }
            }
            None if turns_clockwise == 0 => Self::Free,
            None => Self::Barred,
        }
    }

    /// The first tick from `tick` on at which the move may begin, unless it is barred.
    #[inline]
    pub fn next(self, tick: u64) -> u64 {
        let Self::Turning { every, quarter } = self else { return tick };
        let turns_made = tick / u64::from(every);
        let turns_to_wait = u64::from(quarter).wrapping_sub(turns_made) % u64::from(QUARTERS);
        let quarter_begins = (turns_made + turns_to_wait) * u64::from(every);
        tick.max(quarter_begins)
    }

    /// The last tick until which the move may still begin, given one at which it may.
    pub fn last(self, tick: u64) -> u64 {
        let Self::Turning { every, .. } = self else { return NEVER };
        (tick + 1).next_multiple_of(every.into()) - 1
    }
}
