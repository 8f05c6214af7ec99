//! The trickle's copy of the map, laid out so that a window is read with two loads.
//!
//! A plane is cut into strips 16 cells wide, and each strip's rows are consecutive words. A window lies across two
//! strips. Zeros surround the map as far as any window reaches.
//!
//! ```text
//!     | a mask for each clearing; the first are where each facing fits | for each facing, the poses not yet seen |
//! ```

use fearless_simd::{prelude::*, u16x16};

use super::window::{MARGIN, SIDE};
use crate::space::Board;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect};

/// The narrow strips in one of the board's own.
const STRIPS_IN_A_WORD: usize = u64::BITS as usize / SIDE;
const SPARE_STRIPS_LEFT: usize = 1;
const SPARE_STRIPS_RIGHT: usize = 2;
const LAST_BIT: u32 = u16::BITS - 1;

/// Where things lie in the narrow planes.
#[derive(Clone, Copy)]
pub(super) struct NarrowLayout {
    /// The words from a cell to the one a strip to its right.
    pitch: usize,
    /// The words in a plane.
    len: usize,
    /// The number of the first plane of unseen poses.
    pub first_unseen: usize,
}

impl NarrowLayout {
    pub fn new(board: &Board) -> Self {
        let pitch = board.layout.size.y as usize + SIDE;
        let strips = SPARE_STRIPS_LEFT + STRIPS_IN_A_WORD * board.layout.strips + SPARE_STRIPS_RIGHT;
        Self { pitch, len: strips * pitch, first_unseen: board.gait.clearings.len() }
    }

    /// The words in all the planes.
    pub fn words(self, facings: usize) -> usize {
        self.len * (self.first_unseen + facings)
    }

    /// Makes the planes, with every pose that fits unseen.
    pub fn import(self, board: &Board) -> Vec<u16> {
        let layout = board.layout;
        let facings = board.gait.facings.len();
        let mut planes = vec![0; self.words(facings)];
        vectorized!(_ => for (plane, mask) in board.masks.chunks(layout.len).enumerate() {
            for strip in 0..STRIPS_IN_A_WORD * layout.strips {
                let wide_rows = &mask[layout.word(strip / STRIPS_IN_A_WORD, 0)..][..layout.size.y as usize];
                let shift = strip % STRIPS_IN_A_WORD * SIDE;
                let (top, _) = self.locate(plane, Cell::new((strip * SIDE) as i32, 0));
                for (narrow, wide) in planes[top..].iter_mut().zip(wide_rows) {
                    *narrow = (wide >> shift) as u16;
                }
            }
        });
        planes.copy_within(..facings * self.len, self.first_unseen * self.len);
        planes
    }

    /// Copies some places of the board again. No pose may be marked as seen.
    pub fn renew(self, planes: &mut [u16], board: &Board, places: Rect) {
        let facings = board.gait.facings.len();
        let sources = (0..self.first_unseen).chain(0..facings);
        for (plane, source) in sources.enumerate() {
            let mask = &board.masks[source * board.layout.len..];
            for strip in places.min.x as usize / SIDE..=places.max.x as usize / SIDE {
                let shift = strip % STRIPS_IN_A_WORD * SIDE;
                for y in places.min.y..=places.max.y {
                    let wide = mask[board.layout.word(strip / STRIPS_IN_A_WORD, y as usize)];
                    let (word, _) = self.locate(plane, Cell::new((strip * SIDE) as i32, y));
                    planes[word] = (wide >> shift) as u16;
                }
            }
        }
    }

    /// The word at which a window begins, and how many bits into it.
    #[inline(always)]
    fn locate(self, plane: usize, corner: Cell) -> (usize, u32) {
        debug_assert!(corner.x >= -MARGIN.x && corner.y >= -MARGIN.y, "a head begins on the map");
        // A shift rounds down, so a corner left of the map is in the spare strip.
        let strip = ((corner.x >> SIDE.ilog2()) + SPARE_STRIPS_LEFT as i32) as usize;
        let row = (corner.y + MARGIN.y) as usize;
        (plane * self.len + strip * self.pitch + row, corner.x as u32 % u16::BITS)
    }

    /// The window of a plane whose top-left is `corner`.
    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, planes: &[u16], plane: usize, corner: Cell) -> u16x16<S> {
        debug_assert!((corner.y + MARGIN.y) as usize + SIDE <= self.pitch, "a window ends within its strip");
        let (word, bit) = self.locate(plane, corner);
        let left = u16x16::from_slice(simd, &planes[word..word + SIDE]);
        let right = u16x16::from_slice(simd, &planes[word + self.pitch..word + self.pitch + SIDE]);
        // Two shifts, because one by a whole word is not allowed.
        left >> bit | right << 1 << (LAST_BIT - bit)
    }

    /// Takes some poses of a window out of those unseen.
    #[inline(always)]
    pub fn mark_seen<S: Simd>(self, planes: &mut [u16], facing: usize, corner: Cell, poses: u16x16<S>) {
        let (word, bit) = self.locate(self.first_unseen + facing, corner);
        clear(&mut planes[word..word + SIDE], poses << bit);
        clear(&mut planes[word + self.pitch..word + self.pitch + SIDE], poses >> 1 >> (LAST_BIT - bit));
    }

    /// Makes every pose that fits unseen again, in a window's rows of the two strips that it lies across.
    #[inline(always)]
    pub fn forget(self, planes: &mut [u16], facing: usize, corner: Cell) {
        let (left, _) = self.locate(facing, corner);
        for fits in [left, left + self.pitch] {
            planes.copy_within(fits..fits + SIDE, fits + self.first_unseen * self.len);
        }
    }
}

#[inline(always)]
fn clear<S: Simd>(rows: &mut [u16], cells: u16x16<S>) {
    (u16x16::from_slice(cells.token(), rows) & !cells).store_slice(rows);
}
