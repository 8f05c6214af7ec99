//! Counts that tell a maze from open floor, in one pass over a plane, or over a sample of a large one.
//!
//! Take the cells as a graph, with a link between two that share a side. By Euler's formula, links less cells is its
//! number of faces, less its number of separate parts. A face is either a 2x2 square of cells or a loop around a wall:
//!
//! ```text
//!     . . . .      11 cells and 13 links: 13 - 11 = 3 faces - 1 part
//!     . # . .      two of the faces are squares, and one is a loop
//!     . . . .
//! ```
//!
//! Only the ratios of the counts mean anything, since a sample leaves cells out.

use fearless_simd::prelude::*;

use super::layout::{BLOCK, Layout, load};
use tickpath_model::grid::Cell;
use tickpath_model::grid::vector::vectorized;

const SIDES_OF_A_CELL: i64 = 4;
/// A link takes up one side of each of its cells.
const SIDES_OF_A_LINK: i64 = 2;
/// No more blocks than this are counted, so the time does not grow with the map.
const MOST_BLOCKS: usize = 1024;
/// The golden ratio's fraction, in 32 bits. Its multiples spread evenly, and fall in step with no pattern of walls.
const GOLDEN_FRACTION: u32 = 0x9e37_79b9;

#[derive(Clone, Copy)]
pub(crate) struct FloorPlan {
    pub cells: i64,
    /// Their sides that face a wall.
    pub border: i64,
    /// The number of loops, less the number of separate parts.
    pub loops: i64,
    /// The cells that have no link.
    pub specks: i64,
}

impl FloorPlan {
    pub(super) fn of(plane: &[u64], layout: Layout) -> Self {
        vectorized!(simd => count(simd, plane, layout))
    }
}

/// Counts each link and square at its top-left cell.
#[inline(always)]
fn count<S: Simd>(simd: S, plane: &[u64], layout: Layout) -> FloorPlan {
    let right = layout.tap(Cell::new(1, 0));
    let left = layout.tap(Cell::new(-1, 0));
    let blocks = layout.interior().len() / BLOCK;
    let (mut cells, mut links, mut squares, mut specks) = (0, 0, 0, 0);
    for sample in 0..blocks.min(MOST_BLOCKS) {
        let block = if blocks <= MOST_BLOCKS { sample } else { spread_over(blocks, sample) };
        let word = layout.interior().start + block * BLOCK;
        let here = load(simd, plane, word);
        let below = load(simd, plane, word + 1);
        let links_down = here & below;
        let links_right = here & right.block(simd, plane, word);
        let links_right_below = below & right.block(simd, plane, word + 1);
        let linked = links_right | below | load(simd, plane, word - 1) | left.block(simd, plane, word);
        specks += (here & !linked).count_ones().reduce_sum() as i64;
        cells += here.count_ones().reduce_sum() as i64;
        links += (links_right.count_ones() + links_down.count_ones()).reduce_sum() as i64;
        squares += (links_right & links_right_below).count_ones().reduce_sum() as i64;
    }
    let border = SIDES_OF_A_CELL * cells - SIDES_OF_A_LINK * links;
    FloorPlan { cells, border, loops: links - cells - squares, specks }
}

/// Which of so many blocks a sample falls on.
#[inline(always)]
fn spread_over(blocks: usize, sample: usize) -> usize {
    let fraction = GOLDEN_FRACTION.wrapping_mul(sample as u32);
    ((u64::from(fraction) * blocks as u64) >> u32::BITS) as usize
}
