//! Shortens a plan, by an exact search of only the layouts that are near one of its own.
//!
//! A **stray** is a crate that is not where the plan has it. With one, the search finds a better route for each crate,
//! and a better time for each trip. With more, crates can also swap their parts.
//!
//! ```text
//!     the plan    a1 a2 . . . . b1 . . . . a3      the pushes of crates a and b, and the walks between
//!     near it     a1 a2 a3 . . . . b1              a is a stray until b has been pushed
//! ```

use super::course::{Course, Sense};
use super::waves::Sieve;
use crate::store::Bits;

/// How far a search may be from the plan.
#[derive(Clone, Copy)]
pub(crate) struct Leeway {
    pub strays: usize,
    /// So many of them may be anywhere. The others are within `radius` steps of a cell that lacks its crate.
    pub roamers: usize,
    pub radius: usize,
    /// The steps by which it may fall behind.
    pub lag: u32,
}

/// Its note is the number of the plan's layout that is nearest.
pub(super) struct Vicinity<const WORDS: usize> {
    /// The plan's, each with the steps until then.
    pub layouts: Vec<(Bits<WORDS>, u32)>,
    pub leeway: Leeway,
}

impl<const WORDS: usize> Vicinity<WORDS> {
    fn has_strays_close(&self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, planned: Bits<WORDS>) -> bool {
        let near = (0..self.leeway.radius).fold(planned - crates, |near, _| near | course.room.around(near));
        (crates - planned - near).cells().nth(self.leeway.roamers).is_none()
    }
}

impl<const WORDS: usize> Sieve<WORDS> for Vicinity<WORDS> {
    fn first_note(&self, sense: Sense) -> u32 {
        if sense == Sense::Pushing { 0 } else { self.layouts.len() as u32 - 1 }
    }

    fn admit(&mut self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, before: u32) -> Option<u32> {
        let before = before as usize;
        let strays_from = |index: usize| {
            let strays = (crates - self.layouts[index].0).cells().count();
            // It looks past layouts that are one crate too far, as a nearer one often lies beyond.
            (strays <= self.leeway.strays + 1).then_some((strays, index))
        };
        let later = (before + 1..self.layouts.len()).map_while(strays_from);
        let earlier = (0..before).rev().map_while(strays_from);
        // Of equals, the one that is furthest on leads to the plan's next push.
        let is_pushing = course.sense == Sense::Pushing;
        let rank =
            |&(strays, index): &(usize, usize)| (strays, if is_pushing { self.layouts.len() - index } else { index });
        let (strays, nearest) = later.chain(earlier).chain(strays_from(before)).min_by_key(rank)?;
        if strays > self.leeway.strays {
            return None;
        }
        let is_close = strays <= self.leeway.roamers || self.has_strays_close(course, crates, self.layouts[nearest].0);
        (is_close && !course.is_jammed(crates)).then_some(nearest as u32)
    }

    fn steps_left(&self, sense: Sense, note: u32) -> u32 {
        let steps_until = |note: u32| self.layouts[note as usize].1;
        let planned = match sense {
            // The walk to the next push is still to come, and the ripple makes it.
            Sense::Pushing => {
                let last = self.first_note(Sense::Pulling);
                steps_until(last) - steps_until(last.min(note + 1))
            }
            Sense::Pulling => steps_until(note),
        };
        planned.saturating_sub(self.leeway.lag)
    }

    /// For each that is admitted, a move of about every other crate is turned down.
    fn work_of_a_layout(&self, crates: usize) -> u64 {
        crates as u64 / 2
    }
}
