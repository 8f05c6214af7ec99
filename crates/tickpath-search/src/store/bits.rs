//! A set of a small board's cells, which are numbered in reading order.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use super::aligned::WORD_BITS;
use tickpath_model::grid::Direction::{self, East, North, South, West};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / WORD_BITS % WORDS) << (cell % WORD_BITS)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn contains(self, cell: usize) -> bool {
        self.0[cell / WORD_BITS % WORDS] >> (cell % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn with(self, cell: usize) -> Self {
        self | Self::only(cell)
    }

    #[inline(always)]
    pub fn without(self, cell: usize) -> Self {
        self - Self::only(cell)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.cells().next()
    }

    #[inline(always)]
    pub fn cells(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let bit = self.0[index].trailing_zeros() as usize;
            self.0[index] &= self.0[index] - 1;
            Some(index * WORD_BITS + bit)
        })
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

    /// Each cell one step on, on a board so wide. One at the end of a row wraps round, so the caller masks one side.
    #[inline(always)]
    pub fn shifted(self, way: Direction, width: usize) -> Self {
        match way {
            North => self.earlier(width),
            East => self.later(1),
            South => self.later(width),
            West => self.earlier(1),
        }
    }

    /// The cells that are one step from these. `can_step` has, for each way, the cells from which a step can be made.
    #[inline(always)]
    pub fn around(self, can_step: &[Self; 4], width: usize) -> Self {
        let stepped = |way: Direction| (self & can_step[way as usize]).shifted(way, width);
        stepped(North) | stepped(East) | stepped(South) | stepped(West)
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
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}
