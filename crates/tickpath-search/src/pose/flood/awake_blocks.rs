//! The blocks that the flood by tick has to visit in a round.
//!
//! During a round, blocks are marked for the next. A mark is one bit, and a word of marks stands for a column of
//! blocks in one strip. So a rectangle is marked in a few instructions, and marking a block twice lists it once.

use std::ops::Range;

use crate::space::{BLOCK, Layout, STRIP};
use tickpath_model::grid::{Cell, Rect, low_bits, ones};

/// The blocks that share a word of marks.
const COLUMN_BLOCKS: usize = u64::BITS as usize;
const COLUMN_ROWS: usize = COLUMN_BLOCKS * BLOCK;

#[derive(Default)]
pub(super) struct AwakeBlocks {
    pub blocks: Vec<Block>,
    /// Strip by strip, from the top down.
    columns: Vec<BlockColumn>,
    columns_to_a_strip: usize,
    /// For each column that has marks, its strip and how many columns lie above it.
    marked: Vec<(usize, usize)>,
    /// Counts searches, so that a new one need not clear `columns`.
    search: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Its first word in a plane.
    pub word: usize,
    /// The cell at its top-left.
    pub corner: Cell,
}

#[derive(Clone, Copy, Default)]
struct BlockColumn {
    marks: u64,
    /// The last search that woke any of its blocks.
    search: u64,
}

impl AwakeBlocks {
    /// Begins a search. The layout must be the same each time.
    pub fn reset(&mut self, layout: &Layout) {
        debug_assert!(self.marked.is_empty(), "the last search woke all that it marked");
        self.columns_to_a_strip = layout.rows.div_ceil(COLUMN_ROWS);
        self.columns.resize(layout.strips * self.columns_to_a_strip, BlockColumn::default());
        self.search += 1;
    }

    /// Marks the blocks under some cells, as far as they are on the map.
    #[inline(always)]
    pub fn mark(&mut self, cells: Rect, layout: &Layout) {
        let Some(Rect { min, max }) = cells.overlap(Rect::of_size(layout.size)) else { return };
        let first_block = min.y as usize / BLOCK;
        let last_block = max.y as usize / BLOCK;
        for strip in min.x as usize / STRIP..max.x as usize / STRIP + 1 {
            for place in first_block / COLUMN_BLOCKS..last_block / COLUMN_BLOCKS + 1 {
                let marks = &mut self.columns[strip * self.columns_to_a_strip + place].marks;
                if *marks == 0 {
                    self.marked.push((strip, place));
                }
                let blocks_above = place * COLUMN_BLOCKS;
                let from_first = u64::MAX << first_block.saturating_sub(blocks_above);
                let up_to_last = low_bits(last_block + 1 - blocks_above);
                *marks |= from_first & up_to_last;
            }
        }
    }

    /// Makes the marked blocks the awake ones, and adds the words that are new to this search to `written`.
    #[inline(always)]
    pub fn wake(&mut self, layout: &Layout, written: &mut Vec<Range<usize>>) {
        self.blocks.clear();
        for (strip, place) in self.marked.drain(..) {
            let column = &mut self.columns[strip * self.columns_to_a_strip + place];
            let top = place * COLUMN_ROWS;
            if column.search != self.search {
                column.search = self.search;
                let bottom = layout.rows.min(top + COLUMN_ROWS);
                written.push(layout.word(strip, top)..layout.word(strip, bottom));
            }
            for block in ones(std::mem::take(&mut column.marks)) {
                let row = top + block * BLOCK;
                let corner = Cell::new((strip * STRIP) as i32, row as i32);
                self.blocks.push(Block { word: layout.word(strip, row), corner });
            }
        }
    }
}
