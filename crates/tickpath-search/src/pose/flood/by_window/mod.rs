//! The trickle: the flood for mazes, where the front is a few small heads and a whole block would be wasted on each.
//!
//! Every move must take the same time and go one cell at most. A head of up to 4x4 cells is put in the middle of a
//! window of 16x16, which is one vector. It cannot leave the window within six moves, so a round of that many is made
//! without touching the map. Then what the last move reached is cut into new heads.
//!
//! ```text
//!     row 3    # # # # # # # # # # # # # # # #      Five rows of a window, for one cell that steps four ways.
//!     row 4    . . 6 5 4 3 2 3 4 5 6 . . . . .      0       the head
//!     row 5    # # # # # # 1 # # # # # # # # #      1 to 6  what each move adds
//!     row 6    # # # # # # 0 # # # # # # # # #      x       reached in an earlier round
//!     row 7    # # # # # # x # # # # # # # # #      Each 6 becomes a head of the next round.
//! ```
//!
//! All the heads of a round are the same number of moves from the start, and each is played on the map as it was when
//! the round began. So the first round that meets the goal gives its time, and a round that leaves no head proves that
//! it is cut off. No moves are recorded: the heads are kept, and those on the way are played again.
//!
//! `window` has the sizes, `narrow_planes` the map, `round` is the kernel, `head` cuts its result, `search` is the loop,
//! and `retrace` finds the moves.

mod head;
mod narrow_planes;
mod retrace;
mod round;
mod search;
mod window;

pub(crate) use search::Trickle;
