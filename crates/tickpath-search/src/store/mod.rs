//! Containers that the engines share: three queues, paged and aligned arrays, small sets of cells, numbered values, and
//! memory kept for the next search.

mod aligned;
mod bits;
mod interned;
pub(super) mod matching;
mod paged;
mod queue;
mod reuse;
mod ring;
mod rows;
mod wheel;

pub(super) use aligned::{Aligned, WORD_BITS};
pub(super) use bits::Bits;
pub(super) use interned::Interned;
pub(super) use paged::Paged;
pub(super) use queue::Queue;
pub(super) use reuse::{Spares, once};
pub(super) use ring::Ring;
pub(super) use rows::Rows;
pub(super) use wheel::Wheel;
