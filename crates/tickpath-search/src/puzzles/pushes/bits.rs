//! A set of a small board's cells, which are numbered in reading order.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use crate::store::WORD_BITS;
use tickpath_model::grid::ones;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        let mut words = [0; WORDS];
        words[cell / WORD_BITS % WORDS] = 1 << (cell % WORD_BITS);
        Self(words)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn contains(self, cell: usize) -> bool {
        self.0[cell / WORD_BITS % WORDS] >> (cell % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| word * WORD_BITS + bit))
    }

    /// Adds from 1 to 63 to each cell's number.
    #[inline(always)]
    pub fn later(self, by: usize) -> Self {
        let carried = |word: usize| word.checked_sub(1).map_or(0, |lower| self.0[lower] >> (WORD_BITS - by));
        Self(std::array::from_fn(|word| self.0[word] << by | carried(word)))
    }

    /// Takes as much from it.
    #[inline(always)]
    pub fn earlier(self, by: usize) -> Self {
        let carried = |word: usize| self.0.get(word + 1).map_or(0, |higher| higher << (WORD_BITS - by));
        Self(std::array::from_fn(|word| self.0[word] >> by | carried(word)))
    }

    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> Hash for Bits<WORDS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |bits, cell| bits | Self::only(cell))
    }
}
