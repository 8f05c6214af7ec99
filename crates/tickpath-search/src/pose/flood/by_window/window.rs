//! The sizes of a window and of what goes in it.

use tickpath_model::grid::Cell;

/// The cells along a side of a window.
pub(super) const SIDE: usize = u16::BITS as usize;
/// The cells along a side of a head.
pub(super) const HEAD_SIDE: usize = 4;
/// The moves in a round, which is also the margin around a head.
pub(super) const ROUND_MOVES: usize = (SIDE - HEAD_SIDE) / 2;
/// From the top-left of a window to that of its head.
pub(super) const MARGIN: Cell = Cell::new(ROUND_MOVES as i32, ROUND_MOVES as i32);
/// The kernel's arrays have fixed lengths, which limit the bodies that it takes on.
pub(super) const MOST_FACINGS: usize = 4;
pub(super) const MOST_CLEARINGS: usize = 32;

/// A word for each row, with the leftmost cell in its lowest bit.
pub(super) type Window = [u16; SIDE];

pub(super) const EMPTY: Window = [0; SIDE];
pub(super) const FULL: Window = [u16::MAX; SIDE];
