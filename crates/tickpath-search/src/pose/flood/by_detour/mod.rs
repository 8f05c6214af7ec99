//! The sweep: the flood in order of detour, for maps where the way is nearly straight.
//!
//! Measure progress along the diagonal that points at the goal. The moves that make the most of it for their ticks are
//! free; any other wastes a whole number of steps, its detour. A pose's time follows from its place and its least
//! detour, so no times are stored.
//!
//! Free moves never lead back, so one pass over the rows finds all that can be reached with no detour. Each later pass
//! is seeded with what the wasteful moves reach from earlier ones, and again follows the free moves to their end.
//!
//! ```text
//!     @ 0 0 # . . .      One cell that steps four ways. Right and down are free.
//!     0 # 0 # 1 1 1      Left and up are one step of detour, which loses 2 ticks.
//!     0 # 0 0 0 # 1      A digit is the pass that reaches the cell.
//!     0 0 0 # 0 # !      Pass 1 steps up, then runs on to the goal: 6 + 3 + 2 = 11 ticks.
//! ```
//!
//! That is A*, a word at a time. It ends when no later pass could reach a pose of the goal sooner. It gives up when it
//! sees that the detour will be long, and so it never proves that a goal is cut off.
//!
//! `slope` prices the moves, `passes` is the kernel, and `search` decides when to stop.

mod passes;
mod search;
mod slope;

pub(crate) use search::Sweep;
