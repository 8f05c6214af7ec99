//! One bit a cell.

use serde::{Deserialize, Serialize};

use super::{Cell, Rect, Region, Run};
use crate::meter;

/// A word whose lowest `count` bits are set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Rows of whole words, with x rising from the lowest bit. Bits past the width are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BitGrid {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(width: usize, height: usize) -> Self {
        meter::note(width * height / u8::BITS as usize);
        Self { width, height, words: vec![0; width.div_ceil(64) * height] }
    }

    pub fn full(width: usize, height: usize) -> Self {
        let row: Vec<u64> = (0..width).step_by(64).map(|x| low_bits(width - x)).collect();
        Self { width, height, words: row.repeat(height) }
    }

    /// Takes rows that are already packed. The width must not be 0.
    pub fn from_words(width: usize, words: Vec<u64>) -> Self {
        Self { width, height: words.len() / width.div_ceil(64), words }
    }

    pub fn from_fn(width: usize, height: usize, mut is_set: impl FnMut(usize, usize) -> bool) -> Self {
        let mut words = Vec::with_capacity(width.div_ceil(64) * height);
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let columns = left..width.min(left + 64);
                words.push(columns.fold(0, |word, x| word | u64::from(is_set(x, y)) << (x - left)));
            }
        }
        Self { width, height, words }
    }

    /// Whether a grid that was deserialized is what the constructors would have made.
    pub fn is_sound(&self) -> bool {
        let spare = !low_bits((self.width + 63) % 64 + 1);
        self.width > 0
            && Some(self.words.len()) == self.stride().checked_mul(self.height)
            && self.words.chunks(self.stride()).all(|row| row[row.len() - 1] & spare == 0)
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn size(&self) -> Cell {
        Cell::new(self.width as i32, self.height as i32)
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size())
    }

    /// The number of words in a row.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[y * stride..][..stride]
    }

    /// False for a cell off the grid.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x as usize, cell.y as usize);
        x < self.width && y < self.height && self.words[y * self.stride() + x / 64] >> (x % 64) & 1 == 1
    }

    /// Whether a run lies on the grid, and all its cells are set.
    #[inline]
    pub fn has_all(&self, run: Run) -> bool {
        let (from, to) = (run.from as usize, run.to as usize);
        if run.from < 0 || to > self.width || run.y as usize >= self.height {
            return false;
        }
        let row = self.row(run.y as usize);
        (from / 64..to.div_ceil(64))
            .all(|i| low_bits(to - 64 * i) & !low_bits(from.saturating_sub(64 * i)) & !row[i] == 0)
    }

    /// Whether any cell of a shape, moved by `at`, is set.
    #[inline(always)]
    pub fn meets(&self, shape: &Region, at: Cell) -> bool {
        for run in shape.runs().iter().map(|run| run.shifted(at)) {
            if if run.len() == 1 { self.get(Cell::new(run.from, run.y)) } else { self.has_any(run) } {
                return true;
            }
        }
        false
    }

    pub fn has_any(&self, run: Run) -> bool {
        run.to > 0 && self.words_in(Run { from: run.from.max(0), ..run }).any(|(_, word)| word != 0)
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        self.set_run(cell.into(), value);
    }

    #[inline]
    pub fn set_run(&mut self, run: Run, value: bool) {
        let (from, to) = (run.from as usize, (run.to as usize).min(self.stride() * 64));
        let words = &mut self.row_mut(run.y as usize)[..to.div_ceil(64)];
        for (word, i) in words.get_mut(from / 64..).unwrap_or_default().iter_mut().zip(from / 64..) {
            let mask = low_bits(to - 64 * i) & !low_bits(from.saturating_sub(64 * i));
            *word = if value { *word | mask } else { *word & !mask };
        }
    }

    pub fn fill(&mut self, region: &Region, value: bool) {
        meter::note(region.bytes() + (region.len() / u64::from(u8::BITS)) as usize);
        region.runs().iter().for_each(|&run| self.set_run(run, value));
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The set cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let stride = self.stride();
        let in_word = move |(i, &word): (usize, &u64)| {
            ones(word).map(move |bit| Cell::new((i % stride * 64 + bit) as i32, (i / stride) as i32))
        };
        self.words.iter().enumerate().flat_map(in_word)
    }

    /// The set cells of a run that begins on or to the right of the grid's left edge.
    #[inline]
    pub fn cells_in(&self, run: Run) -> impl Iterator<Item = Cell> + '_ {
        self.words_in(run).flat_map(move |(left, word)| ones(word).map(move |bit| Cell::new(left + bit as i32, run.y)))
    }

    /// The same as runs, in pieces like those of [`BitGrid::runs`].
    pub fn runs_in(&self, run: Run) -> impl Iterator<Item = Run> + '_ {
        self.words_in(run).flat_map(move |(left, word)| runs_of(word, Cell::new(left, run.y)))
    }

    /// Each word that such a run meets, with the x of its first bit, and without the bits outside the run.
    #[inline(always)]
    fn words_in(&self, run: Run) -> impl Iterator<Item = (i32, u64)> + '_ {
        let (from, to) = (run.from as usize, run.to as usize);
        let row = if (run.y as usize) < self.height { self.row(run.y as usize) } else { &[] };
        let words = row.iter().enumerate().take(to.div_ceil(64)).skip(from / 64);
        words.map(move |(i, word)| {
            let within = low_bits(to - 64 * i) & !low_bits(from.saturating_sub(64 * i));
            (64 * i as i32, word & within)
        })
    }

    /// The set cells as runs in reading order. A run that crosses from one word to the next comes in pieces.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let stride = self.stride();
        let first_cell = move |i: usize| Cell::new((i % stride * 64) as i32, (i / stride) as i32);
        self.words.iter().enumerate().flat_map(move |(i, &word)| runs_of(word, first_cell(i)))
    }

    /// The part within a box, whose left edge is that of a word.
    pub fn cropped(&self, window: Rect) -> Self {
        debug_assert!(window.min.x % 64 == 0, "no word needs shifting");
        let width = window.size().x as usize;
        let row = |y: i32| {
            let words = &self.row(y as usize)[window.min.x as usize / 64..];
            words.iter().zip((0..width).step_by(64)).map(move |(word, x)| word & low_bits(width - x))
        };
        Self::from_words(width, (window.min.y..=window.max.y).flat_map(row).collect())
    }

    /// The grid with x and y exchanged.
    pub fn transposed(&self) -> Self {
        let mut result = Self::new(self.height, self.width);
        for top in (0..self.height).step_by(64) {
            for column in 0..self.stride() {
                let word = |i: usize| if top + i < self.height { self.row(top + i)[column] } else { 0 };
                let square = transpose_square(std::array::from_fn(word));
                for (x, word) in (column * 64..self.width).zip(square) {
                    result.row_mut(x)[top / 64] = word;
                }
            }
        }
        result
    }
}

/// The runs of set bits in a word whose lowest bit stands for `cell`.
#[inline(always)]
pub fn runs_of(word: u64, cell: Cell) -> impl Iterator<Item = Run> {
    let firsts = ones(word & !(word << 1));
    let lasts = ones(word & !(word >> 1));
    let run = move |(first, last)| Run { y: cell.y, from: cell.x + first as i32, to: cell.x + last as i32 + 1 };
    firsts.zip(lasts).map(run)
}

/// Exchanges the two off-diagonal quarters of the square, then those of each quarter, and so on.
fn transpose_square(mut rows: [u64; 64]) -> [u64; 64] {
    let (mut half, mut low) = (32, low_bits(32));
    while half > 0 {
        for upper in (0..64).filter(|row| row & half == 0) {
            let differ = (rows[upper] >> half ^ rows[upper + half]) & low;
            rows[upper] ^= differ << half;
            rows[upper + half] ^= differ;
        }
        half /= 2;
        low ^= low << half;
    }
    rows
}
