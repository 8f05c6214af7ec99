//! A lower bound on the steps that are left, and the layouts that a proof must go through.
//!
//! Each goal needs a crate of its own, so the cheapest matching of crates to goals counts pushes that must be made.

use super::course::{Course, Courses, Sense};
use super::waves::Sieve;
use crate::store::Bits;
use crate::store::matching::{self, UNMATCHABLE};

/// A matching looks at so many pairs of a crate and a goal in the time of a ripple's step.
const PAIRS_PER_WORK: usize = 8;

pub(super) struct PushBound {
    goals: usize,
    /// For each cell, and then each goal, the fewest pushes between them.
    pushes: Vec<u32>,
    /// Those of the crates in hand.
    cells: Vec<usize>,
}

impl PushBound {
    pub fn new<const WORDS: usize>(course: &Course<'_, WORDS>) -> Self {
        let goals = course.goals.len();
        let mut pushes = vec![UNMATCHABLE; course.room.area * goals];
        for (index, goal) in course.goals.cells().enumerate() {
            for (distance, front) in course.fronts_to(Bits::only(goal)).enumerate() {
                front.cells().for_each(|cell| pushes[cell * goals + index] = distance as u32);
            }
        }
        Self { goals, pushes, cells: Vec::new() }
    }

    /// It gives `None` if no matching is possible.
    pub fn pushes_left<const WORDS: usize>(&mut self, crates: Bits<WORDS>) -> Option<u32> {
        self.cells.clear();
        self.cells.extend(crates.cells());
        let pushes = |goal: usize, own: usize| self.pushes[self.cells[own] * self.goals + goal];
        matching::cheapest(self.goals, self.cells.len(), pushes).map(|pushes| pushes as u32)
    }
}

/// Admits every layout that is not seen to be lost. Its note is the bound.
#[derive(Default)]
pub(super) struct Hopeful {
    /// By sense. There are none at first, as a matching costs more than all else that is done with a layout.
    bounds: Vec<PushBound>,
}

impl Hopeful {
    pub fn use_bounds<const WORDS: usize>(&mut self, courses: &Courses<'_, WORDS>) {
        if !self.bounds.is_empty() {
            return;
        }
        // With spare crates the search only goes forwards.
        let senses = if courses[0].room.has_spares { 1 } else { courses.len() };
        self.bounds = courses[..senses].iter().map(PushBound::new).collect();
    }
}

impl<const WORDS: usize> Sieve<WORDS> for Hopeful {
    fn first_note(&self, _: Sense) -> u32 {
        0
    }

    #[inline(always)]
    fn admit(&mut self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, _: u32) -> Option<u32> {
        if course.is_jammed(crates) {
            return None;
        }
        self.bounds.get_mut(course.sense as usize).map_or(Some(0), |bound| bound.pushes_left(crates))
    }

    fn steps_left(&self, _: Sense, note: u32) -> u32 {
        note
    }

    fn work_of_a_layout(&self, crates: usize) -> u64 {
        if self.bounds.is_empty() { 0 } else { (crates * crates / PAIRS_PER_WORK) as u64 }
    }
}
