//! Records the move by which each pose was first reached, so that the way to it can be read backwards.
//!
//! A move's code is its place among the moves that enter its facing. Each binary digit of the code has a plane, so
//! poses are recorded a word at a time. With four moves into a facing, that is two planes:
//!
//! ```text
//!     code of the move to each pose    0 1 2 3 2
//!     plane of digit 0                 0 1 0 1 0
//!     plane of digit 1                 0 0 1 1 1
//! ```
//!
//! Digits are only ever set, so a pose must be marked for one move alone.

use fearless_simd::{prelude::*, u64x8};

use crate::pose::leg::Leg;
use crate::space::{load, store};
use tickpath_model::grid::ones;
use tickpath_model::world::Pose;

/// Where the trail lies in an array of planes.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    /// The word at which its planes begin.
    pub base: usize,
    plane_len: usize,
    /// Planes for each facing: none if the moves are not wanted, or if there is no choice of move.
    pub digits: usize,
}

impl Trail {
    /// The most moves into one facing that a flood takes on.
    pub const MOST_MOVES: usize = 256;

    /// The trail that lies after so many other planes.
    pub fn after(planes: usize, leg: &Leg<'_>) -> Self {
        let plane_len = leg.board.layout.len;
        let codes = leg.board.gait.entering.iter().map(Vec::len).max().unwrap_or(0);
        debug_assert!(codes <= Self::MOST_MOVES);
        let digits = if leg.records { codes.next_power_of_two().ilog2() as usize } else { 0 };
        Self { base: planes * plane_len, plane_len, digits }
    }

    /// The same trail, for an array in which it begins at another word.
    #[inline(always)]
    pub fn at(self, base: usize) -> Self {
        Self { base, ..self }
    }

    /// The number of planes up to and including its own.
    pub fn planes(self, facings: usize) -> usize {
        self.base / self.plane_len + facings * self.digits
    }

    #[inline(always)]
    pub fn records(self) -> bool {
        self.digits > 0
    }

    #[inline(always)]
    fn word(self, facing: usize, digit: usize, word: usize) -> usize {
        debug_assert!(digit < self.digits, "the code has a plane for each digit");
        self.base + (facing * self.digits + digit) * self.plane_len + word
    }

    /// Sets the digits of `code` for some poses of one word.
    #[inline(always)]
    pub fn mark_word(self, planes: &mut [u64], facing: usize, code: usize, word: usize, poses: u64) {
        for digit in ones(code as u64) {
            planes[self.word(facing, digit, word)] |= poses;
        }
    }

    /// Sets the digits of `code` for some poses of the block that begins at `word`.
    #[inline(always)]
    pub fn mark_block<S: Simd>(self, planes: &mut [u64], facing: usize, code: usize, word: usize, poses: u64x8<S>) {
        for digit in ones(code as u64) {
            let word = self.word(facing, digit, word);
            store(load(poses.token(), planes, word) | poses, planes, word);
        }
    }

    /// The moves from the leg's start to a pose that was reached, if they are wanted.
    pub fn moves_to(self, end: Pose, planes: &[u64], leg: &Leg<'_>) -> Vec<u16> {
        leg.trace(end, |pose| {
            let (word, bit) = leg.board.layout.locate(pose.at);
            let is_set = |digit: usize| planes[self.word(pose.facing, digit, word)] & bit != 0;
            let code: usize = (0..self.digits).map(|digit| usize::from(is_set(digit)) << digit).sum();
            leg.board.gait.entering[pose.facing][code]
        })
    }
}
