//! How the engines lay out a plane: one bit for each cell of the map.
//!
//! A plane is cut into strips 64 cells wide, and each strip's rows are consecutive words. So one vector holds a block
//! of 64x8 cells, a shift in y is an offset, and a shift in x joins words of two strips. Zeros surround the map as far
//! as any move reaches, so no loop tests for an edge. For a map of two strips:
//!
//! ```text
//!              gap  spare strip  gap  x = 0..64  gap  x = 64..128  gap  spare strip  gap
//!     words:   0 0  0 0 0 0 0 0  0 0  y0 y1 ...  0 0  y0 y1 .....  0 0  0 0 0 0 0 0  0 0
//!                                     ^ origin
//!                                     |<--- pitch --->|
//! ```
//!
//! A gap is both below one strip and above the next. Within a word, x rises from the lowest bit.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{BitGrid, Cell, Region, Run, low_bits};

/// The rows of a block.
pub(crate) const BLOCK: usize = 8;
/// The cells across a strip, which are the bits of a word.
pub(crate) const STRIP: usize = u64::BITS as usize;

/// No slice has more words than this. Masking an index with it tells the compiler that adding a block cannot overflow,
/// so that one of two bounds checks goes.
const MOST_WORDS: usize = usize::MAX / size_of::<u64>();

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// The map's width and height.
    pub size: Cell,
    /// The strips that hold some of the map.
    pub strips: usize,
    /// The height, rounded up to whole blocks.
    pub rows: usize,
    /// The words from a cell to the one 64 to its right.
    pub pitch: usize,
    /// The word of `[0, 0]`.
    origin: usize,
    /// The words in a plane.
    pub len: usize,
}

/// Reads a plane as if each cell held the bit of the cell at some offset from it.
#[derive(Clone, Copy)]
pub(crate) struct Tap {
    /// From the word asked for to the first word read. It wraps around when that is an earlier one.
    words: usize,
    /// From the first word read to the second, in the next strip.
    pitch: usize,
    /// How far into the first word the cells begin.
    bits: u32,
}

impl Layout {
    /// The layout of a map, with room to read as far as `reach` beyond each edge.
    pub fn new(size: Cell, reach: Cell) -> Self {
        debug_assert!(size.x > 0 && size.y > 0 && reach.x >= 0 && reach.y >= 0);
        let strips = (size.x as usize).div_ceil(STRIP);
        let rows = (size.y as usize).next_multiple_of(BLOCK);
        // A tap reads two strips, even when its offset is 0.
        let spare_strips = reach.x as usize / STRIP + 1;
        // The cells above and below may be read even for a body that only moves along its row.
        let gap = (reach.y as usize).max(1).next_multiple_of(BLOCK);
        let pitch = rows + gap;
        let origin = gap + spare_strips * pitch;
        let len = origin + (strips + spare_strips) * pitch;
        Self { size, strips, rows, pitch, origin, len }
    }

    /// The bytes of so many planes. A count too large for the machine saturates, so that no lease is given for it.
    pub fn bytes(&self, planes: usize) -> usize {
        (self.len * size_of::<u64>()).saturating_mul(planes)
    }

    /// The word of a row of a strip.
    #[inline(always)]
    pub fn word(&self, strip: usize, row: usize) -> usize {
        self.origin + strip * self.pitch + row
    }

    /// The word and bit of a cell, which may lie in the padding.
    #[inline(always)]
    pub fn locate(&self, cell: Cell) -> (usize, u64) {
        let strip = cell.x >> STRIP.ilog2();
        let from_origin = strip as isize * self.pitch as isize + cell.y as isize;
        (self.origin.wrapping_add_signed(from_origin), 1 << place_in_word(cell.x))
    }

    /// The cell of a bit within the map.
    #[inline(always)]
    pub fn cell(&self, word: usize, bit: usize) -> Cell {
        debug_assert!(self.interior().contains(&word) && bit < STRIP);
        // A plane has far fewer than 2^32 words, and the narrow division is quicker.
        let from_origin = (word - self.origin) as u32;
        let strip = from_origin / self.pitch as u32;
        let row = from_origin % self.pitch as u32;
        Cell::new((strip * STRIP as u32 + bit as u32) as i32, row as i32)
    }

    #[inline(always)]
    pub fn get(&self, plane: &[u64], cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        plane[word] & bit != 0
    }

    #[inline(always)]
    pub fn clear(&self, plane: &mut [u64], cell: Cell) {
        let (word, bit) = self.locate(cell);
        plane[word] &= !bit;
    }

    /// The words and bits of a region within the map.
    pub fn words_of<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = (usize, u64)> + 'a {
        region.runs().iter().flat_map(move |&Run { y, from, to }| {
            debug_assert!(from >= 0 && to <= self.size.x && (0..self.size.y).contains(&y), "the run is on the map");
            let xs = from as usize..to as usize;
            (xs.start / STRIP..xs.end.div_ceil(STRIP)).map(move |strip| {
                let before_end = low_bits(xs.end - STRIP * strip);
                let before_start = low_bits(xs.start.saturating_sub(STRIP * strip));
                (self.word(strip, y as usize), before_end & !before_start)
            })
        })
    }

    /// The words from the map's first to its last, in whole blocks.
    pub fn interior(&self) -> Range<usize> {
        self.origin..self.word(self.strips - 1, self.rows)
    }

    /// The tap through which each cell reads the one at `offset` from it.
    #[inline(always)]
    pub fn tap(&self, offset: Cell) -> Tap {
        let (word, _) = self.locate(offset);
        Tap { words: word.wrapping_sub(self.origin), pitch: self.pitch, bits: place_in_word(offset.x) }
    }

    /// The plane of a grid that has the map's size.
    pub fn import(&self, grid: &BitGrid) -> Vec<u64> {
        debug_assert_eq!(grid.words().len(), self.strips * self.size.y as usize);
        let mut plane = vec![0; self.len];
        for (strip, column) in plane[self.origin..].chunks_mut(self.pitch).take(self.strips).enumerate() {
            let rows = grid.words().chunks_exact(self.strips);
            column.iter_mut().zip(rows).for_each(|(word, row)| *word = row[strip]);
        }
        plane
    }

    /// The grid of a plane's cells that are on the map.
    pub fn export(&self, plane: &[u64]) -> BitGrid {
        let width = self.size.x as usize;
        let row = |y| (0..self.strips).map(move |strip| plane[self.word(strip, y)] & low_bits(width - STRIP * strip));
        BitGrid::from_words(width, (0..self.size.y as usize).flat_map(row).collect())
    }

    /// Replaces each word of `target` by `combine` of it and of what a tap reads from `source`.
    #[inline(always)]
    pub fn combine(&self, target: &mut [u64], source: &[u64], offset: Cell, combine: impl Fn(u64, u64) -> u64) {
        let tap = self.tap(offset);
        let words = self.interior();
        // Three slices of one length make a loop with no bounds checks, which the compiler vectorizes.
        let first = words.start.wrapping_add(tap.words);
        let low = &source[first..][..words.len()];
        let high = &source[first + tap.pitch..][..words.len()];
        let target = &mut target[words];
        vectorized!(_ => for ((word, &low), &high) in target.iter_mut().zip(low).zip(high) {
            *word = combine(*word, tap.join(low, high));
        });
    }

    /// Keeps the cells of `target` from which every one of `offsets` is set in `source`.
    pub fn erode(&self, target: &mut [u64], source: &[u64], offsets: impl Iterator<Item = Cell>) {
        offsets.for_each(|offset| self.combine(target, source, offset, |word, read| word & read));
    }
}

impl Tap {
    /// The same tap on a plane that begins at `base` in a longer array.
    #[inline(always)]
    pub fn on(self, base: usize) -> Self {
        Self { words: self.words.wrapping_add(base), ..self }
    }

    /// The two words that it joins to read one, and the bits by which it shifts the first.
    #[inline(always)]
    pub fn parts(self, word: usize) -> (usize, usize, u32) {
        let low = word.wrapping_add(self.words);
        (low, low + self.pitch, self.bits)
    }

    /// A word's worth of cells that begin `bits` into `low`, and run on into `high`.
    #[inline(always)]
    fn join(self, low: u64, high: u64) -> u64 {
        // Two shifts, since one by a whole word is not defined.
        low >> self.bits | high << 1 << (u64::BITS - 1 - self.bits)
    }

    /// Reads one word.
    #[inline(always)]
    pub fn word(self, planes: &[u64], word: usize) -> u64 {
        let first = word.wrapping_add(self.words);
        self.join(planes[first], planes[first + self.pitch])
    }

    /// Reads the block that begins at a word.
    #[inline(always)]
    pub fn block<S: Simd>(self, simd: S, planes: &[u64], word: usize) -> u64x8<S> {
        let first = word.wrapping_add(self.words);
        let low = load(simd, planes, first);
        if self.bits == 0 {
            return low;
        }
        let high = load(simd, planes, first + self.pitch);
        low >> self.bits | high << (u64::BITS - self.bits)
    }
}

/// The bit that stands for a column, which may be left of the map.
#[inline(always)]
pub(super) fn place_in_word(x: i32) -> u32 {
    x as u32 % u64::BITS
}

/// The block that begins at a word.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, planes: &[u64], word: usize) -> u64x8<S> {
    debug_assert!(word < planes.len(), "so the mask changes nothing");
    let word = word & MOST_WORDS;
    u64x8::from_slice(simd, &planes[word..word + BLOCK])
}

/// Overwrites the block that begins at a word.
#[inline(always)]
pub(crate) fn store<S: Simd>(block: u64x8<S>, planes: &mut [u64], word: usize) {
    debug_assert!(word < planes.len(), "so the mask changes nothing");
    let word = word & MOST_WORDS;
    block.store_slice(&mut planes[word..word + BLOCK]);
}

/// The cells reached from `seeds` by steps of `dx`, which is 1 or -1, onto cells of `open`. One addition does it: the
/// carry runs to the end of each open stretch.
///
/// ```text
///     x rises this way ->
///     seeds    1 0 0 0 0 0 0
///     open     0 1 1 1 0 1 1
///     result   0 1 1 1 0 0 0
/// ```
#[inline(always)]
pub(crate) fn run_along(seeds: u64, open: u64, dx: i32) -> u64 {
    debug_assert!(dx.abs() == 1);
    let rising = |seeds: u64, open: u64| {
        let first_steps = seeds << 1 & open;
        // Adding a first step flips its stretch from there on, and the closed cell after it.
        let flipped = open.wrapping_add(first_steps) ^ open;
        // A second seed in one stretch flips its own first step back.
        (flipped | first_steps) & open
    };
    if dx > 0 { rising(seeds, open) } else { rising(seeds.reverse_bits(), open.reverse_bits()).reverse_bits() }
}
