//! Heads: the pieces of the front, each of up to 4x4 cells in every facing.
//!
//! Four rows of a window are one `u64`, a band. A head keeps a band for each facing, with its cells at the left.

use fearless_simd::{mask16x16, prelude::*, u16x16, u64x4};

use super::window::{HEAD_SIDE, MARGIN, ROUND_MOVES, SIDE, Window};
use tickpath_model::grid::Cell;
use tickpath_model::world::Pose;

/// One bit for each cell along a side of a head.
const ALONG_HEAD: u16 = (1 << HEAD_SIDE) - 1;
/// The cells of a head, in a band.
const HEAD_CELLS: u64 = 0x000f_000f_000f_000f;
/// The last row or column of a window at which a head can begin.
const LAST_START: usize = SIDE - HEAD_SIDE;
const HALF_BAND: u32 = u64::BITS / 2;

#[derive(Clone, Copy)]
pub(super) struct Head<const FACINGS: usize> {
    /// The top-left cell of its window.
    pub corner: Cell,
    bands: [u64; FACINGS],
}

impl<const FACINGS: usize> Head<FACINGS> {
    pub fn of_pose(pose: Pose) -> Self {
        Self { corner: pose.at - MARGIN, bands: std::array::from_fn(|facing| u64::from(facing == pose.facing)) }
    }

    /// Its poses in one facing, in the middle of their window.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, facing: usize) -> u16x16<S> {
        debug_assert!(self.bands[facing] & !HEAD_CELLS == 0);
        let band = self.bands[facing] << ROUND_MOVES;
        // Rows 6 to 9 are the last half of the window's second band, and the first half of its third.
        u64x4::load_array(simd, [0, band << HALF_BAND, band >> HALF_BAND, 0]).bitcast()
    }
}

/// Cuts a front into heads, and adds them to `heads`. The front has a window at `corner` for each facing.
#[inline(always)]
pub(super) fn cut<S: Simd, const FACINGS: usize>(
    simd: S,
    fronts: &[Window; FACINGS],
    corner: Cell,
    heads: &mut Vec<Head<FACINGS>>,
) {
    // The cells that have a pose in any facing, and are in no head yet.
    let mut uncut = u16x16::splat(simd, 0);
    for &front in fronts {
        uncut |= u16x16::load_array(simd, front);
    }
    while let rows @ 1.. = uncut.simd_ne(0).to_bitmask() {
        // The head begins at the first row that has such a cell, and at the first column that has one in its band.
        let top = (rows.trailing_zeros() as usize).min(LAST_START);
        let wanted = band(&uncut.into(), top);
        let left = columns_of(wanted).trailing_zeros().min(LAST_START as u32);

        let bands = std::array::from_fn(|facing| (band(&fronts[facing], top) & wanted) >> left & HEAD_CELLS);
        heads.push(Head { corner: corner + Cell::new(left as i32, top as i32) - MARGIN, bands });

        let head_rows = mask16x16::from_bitmask(simd, u64::from(ALONG_HEAD) << top);
        uncut = head_rows.select(uncut & !(ALONG_HEAD << left), uncut);
    }
}

/// Four rows of a window, from `top` down.
#[inline(always)]
fn band(window: &Window, top: usize) -> u64 {
    (0..HEAD_SIDE).fold(0, |band, row| band | u64::from(window[top + row]) << (SIDE * row))
}

/// The columns in which a band has a cell.
#[inline(always)]
fn columns_of(band: u64) -> u16 {
    (0..HEAD_SIDE).fold(0, |columns, row| columns | band >> (SIDE * row)) as u16
}
