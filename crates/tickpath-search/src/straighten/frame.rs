//! The box around a window, mirrored so that the way through it leads right and down, and rows of bits across it.

use std::array::from_fn;

use crate::space::{Layout, STRIP};
use tickpath_model::grid::{Cell, Rect, low_bits};

#[derive(Clone, Copy)]
pub(super) struct WindowFrame {
    /// The cell of the map that is `[0, 0]` here.
    corner: Cell,
    /// For each axis, -1 if it is mirrored and 1 if not.
    signs: Cell,
    pub size: Cell,
}

impl WindowFrame {
    pub fn new(bounds: Rect, heading: Cell) -> Self {
        let sign = |along: i32| if along < 0 { -1 } else { 1 };
        let x = if heading.x < 0 { bounds.max.x } else { bounds.min.x };
        let y = if heading.y < 0 { bounds.max.y } else { bounds.min.y };
        Self { corner: Cell::new(x, y), signs: Cell::new(sign(heading.x), sign(heading.y)), size: bounds.size() }
    }

    /// An offset of the map as it is here, or the other way round.
    pub fn mirrored(self, by: Cell) -> Cell {
        Cell::new(by.x * self.signs.x, by.y * self.signs.y)
    }

    pub fn inward(self, on_map: Cell) -> Cell {
        self.mirrored(on_map - self.corner)
    }

    pub fn outward(self, here: Cell) -> Cell {
        self.corner + self.mirrored(here)
    }

    /// Copies its part of a plane of the map into rows that are all zeros.
    pub fn copy<const WORDS: usize>(self, layout: Layout, plane: &[u64], rows: &mut [BitRow<WORDS>]) {
        let width = self.size.x as usize;
        let is_mirrored = self.signs.x < 0;
        let top = if self.signs.y < 0 { self.corner.y + 1 - self.size.y } else { self.corner.y };
        for (index, first) in (0..width).step_by(STRIP).enumerate() {
            let leftmost = if is_mirrored { first + STRIP - 1 } else { first };
            let tap = layout.tap(Cell::new(self.outward(Cell::new(leftmost as i32, 0)).x, top));
            let within = low_bits(width - first);
            for (y, row) in rows.iter_mut().enumerate() {
                let word = tap.word(plane, layout.word(0, y));
                row[index] = within & if is_mirrored { word.reverse_bits() } else { word };
            }
        }
        if self.signs.y < 0 {
            rows.reverse();
        }
    }
}

/// One bit for each cell across a frame, with x rising from the lowest bit of the first word.
pub(super) type BitRow<const WORDS: usize> = [u64; WORDS];

/// Whether a cell, which may be outside the frame, is set.
#[inline(always)]
pub(super) fn has<const WORDS: usize>(rows: &[BitRow<WORDS>], cell: Cell) -> bool {
    let x = cell.x as usize;
    let word = rows.get(cell.y as usize).and_then(|row| row.get(x / STRIP));
    word.is_some_and(|word| word >> (x % STRIP) & 1 == 1)
}

pub(super) fn flip<const WORDS: usize>(rows: &mut [BitRow<WORDS>], cell: Cell) {
    rows[cell.y as usize][cell.x as usize / STRIP] ^= 1 << (cell.x as usize % STRIP);
}

#[inline(always)]
pub(super) fn is_empty<const WORDS: usize>(row: BitRow<WORDS>) -> bool {
    row.into_iter().fold(0, |all, word| all | word) == 0
}

#[inline(always)]
pub(super) fn either<const WORDS: usize>(a: BitRow<WORDS>, b: BitRow<WORDS>) -> BitRow<WORDS> {
    from_fn(|i| a[i] | b[i])
}

#[inline(always)]
pub(super) fn without<const WORDS: usize>(a: BitRow<WORDS>, b: BitRow<WORDS>) -> BitRow<WORDS> {
    from_fn(|i| a[i] & !b[i])
}

/// The cells of `open` that are `dx` to the right of a seed. `dx` is -1, 0 or 1.
#[inline(always)]
pub(super) fn step<const WORDS: usize>(seeds: BitRow<WORDS>, open: BitRow<WORDS>, dx: i32) -> BitRow<WORDS> {
    let word = |i: usize| seeds.get(i).copied().unwrap_or(0);
    match dx {
        0 => from_fn(|i| open[i] & seeds[i]),
        1 => from_fn(|i| open[i] & (seeds[i] << 1 | word(i.wrapping_sub(1)) >> (STRIP - 1))),
        _ => from_fn(|i| open[i] & (seeds[i] >> 1 | word(i + 1) << (STRIP - 1))),
    }
}

/// The cells of `open` that steps to the right lead to. The carry of an addition runs to the end of each open stretch.
#[inline(always)]
pub(super) fn run_right<const WORDS: usize>(seeds: BitRow<WORDS>, open: BitRow<WORDS>) -> BitRow<WORDS> {
    let first_steps = step(seeds, open, 1);
    let mut carry = false;
    from_fn(|i| {
        let (sum, overflows) = open[i].overflowing_add(first_steps[i]);
        let (sum, overflows_by_carry) = sum.overflowing_add(carry.into());
        carry = overflows | overflows_by_carry;
        (sum ^ open[i] | first_steps[i]) & open[i]
    })
}
