//! A grid of bits for searches that scan along its rows.

use super::aligned::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell};

/// A grid's rows end to end, with zeros all around, so that no scan tests for an edge.
pub(crate) struct Rows {
    words: Vec<u64>,
    /// The bits from one row to the next.
    pitch: usize,
}

impl Rows {
    pub fn of(grid: &BitGrid) -> Self {
        let mut words = Vec::with_capacity((grid.height() + 2) * (grid.stride() + 2));
        words.resize(grid.stride() + 2, 0);
        (0..grid.height()).for_each(|y| words.extend(grid.row(y).iter().chain(&[0])));
        words.resize(words.len() + grid.stride() + 2, 0);
        Self { words, pitch: (grid.stride() + 1) * WORD_BITS }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The number of a cell's bit.
    #[inline(always)]
    pub fn bit(&self, x: usize, y: usize) -> usize {
        WORD_BITS + (y + 1) * self.pitch + x
    }

    /// What an offset adds to that number. It wraps around where it takes away.
    #[inline(always)]
    pub fn shift(&self, by: Cell) -> usize {
        (by.y as isize * self.pitch as isize + by.x as isize) as usize
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1 == 1
    }

    /// A word's worth of bits from this one up.
    #[inline(always)]
    fn window(&self, bit: usize) -> u64 {
        let pair = &self.words[bit / WORD_BITS..][..2];
        ((u128::from(pair[1]) << WORD_BITS | u128::from(pair[0])) >> (bit % WORD_BITS)) as u64
    }

    /// How many bits in a row are set after this one, or before it.
    #[inline(always)]
    pub fn run(&self, bit: usize, is_rising: bool) -> usize {
        let mut length = 0;
        loop {
            let ones = match is_rising {
                true => self.window(bit + 1 + length).trailing_ones(),
                false => self.window(bit - length - WORD_BITS).leading_ones(),
            };
            length += ones as usize;
            if ones < u64::BITS {
                return length;
            }
        }
    }
}
