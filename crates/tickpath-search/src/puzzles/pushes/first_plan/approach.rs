//! The ways in which one greedy search differs from another. A room that defeats one often yields to the next at once.

use crate::puzzles::pushes::course::Sense;

/// Searches of one sort, of which one runs at a time.
pub(crate) struct Lane {
    pub sense: Sense,
    /// Whether they fill the goals in an order that is worked out first.
    pub is_ordered: bool,
    /// Its part of the work.
    pub share: u64,
    /// Its searches have these in turn. With just one, the first search goes on for good.
    pub habits: &'static [Habits],
}

#[derive(Clone, Copy)]
pub(crate) struct Habits {
    /// Where a crate goes, when the main measures see no difference.
    pub lean: Lean,
    /// Whether the order parks a crate as far off as it can, and not as near.
    pub parks_far: bool,
    /// Whether a crate also counts as stranded on a goal whose turn has not come, and where it is yet to be cut off.
    pub is_tidy: bool,
    /// Whether it goes by the score alone, and counts no trip as against advice.
    pub is_bold: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Lean {
    ToGoals,
    FromGoals,
    AtRandom,
}
