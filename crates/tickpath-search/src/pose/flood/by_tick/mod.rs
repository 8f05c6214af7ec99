//! The wave: the flood in order of time.
//!
//! Time is counted in beats, so that every move takes a whole number of them. The poses reached by a beat are those
//! reached by the one before, and for each move, the poses reached when it would have to begin, shifted and masked.
//! A pose stays in the set, which is waiting; and doors only change which mask a move has at a beat.
//!
//! ```text
//!     mask      1 1 1 1 0 1      One row, and one move: a step right that takes two beats.
//!     beat 0    1 0 0 0 0 0
//!     beat 1    1 0 0 0 0 0
//!     beat 2    1 1 0 0 0 0      beat 1 | (beat 0, shifted) & mask
//!     beat 3    1 1 0 0 0 0
//!     beat 4    1 1 1 0 0 0      beat 3 | (beat 2, shifted) & mask
//! ```
//!
//! Only blocks near the front are touched, so the cost follows the area searched. The list of them is renewed after
//! each round of a few beats, from where the round changed something. When it is empty, all that can be reached has
//! been.
//!
//! ```text
//!     # # # # # + . . . .      #  finished blocks
//!     # # # + + + . . . .      +  awake in this round
//!     # + + + . . . . . .      .  never touched
//! ```
//!
//! `rhythm` sets the beat and the round, `advance` is the kernel, `watches` spots the targets, and `search` is the loop.

mod advance;
mod rhythm;
mod search;
mod tuning;
mod watches;

pub(crate) use tuning::Wave;
