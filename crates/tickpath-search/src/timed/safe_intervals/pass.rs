//! How much of a search of safe intervals to do, and what came of it.

use crate::request::Found;
use tickpath_model::world::{NEVER, Pose};

#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// It gives up after this many states.
    pub states: u64,
    /// It follows only this many sets of items of each size.
    pub sets: Option<usize>,
    /// It drops the states that hold more than this many items fewer than the foremost.
    pub lag: Option<usize>,
    /// Without this, it drops the states in which a crate or a piece has moved.
    pub may_push: bool,
    /// Only plans faster than this are of interest.
    pub ceiling: u64,
    /// No plan takes fewer ticks. Among the states that could end by then, the nearest to the end goes first.
    pub earliest_end: u64,
    /// By what percentage the estimate counts for more than it should. That finds some plan sooner, and proves nothing.
    pub haste: u64,
    /// With a seed, chance breaks the ties, so that the same question gets other answers.
    pub seed: Option<u64>,
    /// Whether this is the caller's own question, so that what it rules out raises the bound on the answer.
    pub is_whole: bool,
}

impl Pass {
    pub const FULL: Self = Self {
        states: u64::MAX,
        sets: None,
        lag: None,
        may_push: true,
        ceiling: NEVER,
        earliest_end: 0,
        haste: 0,
        seed: None,
        is_whole: true,
    };
    /// For an easier or a narrower question.
    pub const ASIDE: Self = Self { is_whole: false, ..Self::FULL };
}

pub(crate) struct PassResult {
    /// A plan below the ceiling.
    pub found: Option<Found>,
    /// The pose in which that plan begins.
    pub from: Pose,
    /// No plan below the ceiling is faster. It is [`NEVER`] if there is none.
    pub bound: u64,
    /// The states that it took.
    pub states: u64,
}

/// An estimate as it counts in a search with some haste.
#[inline(always)]
pub(crate) fn hastened(estimate: u64, haste: u64) -> u64 {
    const PERCENT: u64 = 100;
    estimate + estimate.saturating_mul(haste) / PERCENT
}
