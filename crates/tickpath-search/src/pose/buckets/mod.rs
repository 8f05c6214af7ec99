//! Dijkstra's search with a bucket for each tick, for floors of many costs. It keeps one byte for each pose, and no times.
//!
//! A move takes its own ticks, times the cost where it ends. Poses are taken in order of time, so among moves of equal
//! ticks, the first to reach a pose is the best. Moves are therefore ranked, the quickest highest, and a pose is only
//! queued by a move that outranks all that have queued it before. The first time that it leaves the queue settles it.
//!
//! ```text
//!     0            no move has reached the pose
//!     1, 2, ...    the highest rank that has
//!     SETTLED + n  its time is final, and it came by the nth of the moves into its facing
//! ```
//!
//! Whether a neighbour is new cannot be predicted, so nothing branches on it. A tick's poses are taken together, a move
//! at a time: one loop sifts out those for which the move is news, and another queues where it leads.
//!
//! `ranks` orders the moves, `states` holds the bytes, `targets` spots the targets, and `search` is the loop.

mod ranks;
mod search;
mod states;
mod targets;
mod tuning;

pub(crate) use search::Buckets;
pub(crate) use tuning::BucketTuning;
