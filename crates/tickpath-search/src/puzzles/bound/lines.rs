//! The fewest moves to some cells for a lone thing that goes in straight lines: a crate or a piece.

use std::collections::VecDeque;

use crate::budget::{Allowance, Budget, Lease, Limit};
use tickpath_model::grid::{Cell, Direction, Rect};

const NO_WAY: u32 = u32::MAX;

pub(super) struct FewestMoves {
    width: usize,
    moves: Vec<u32>,
    _lease: Lease,
}

/// What a cell is to a move that passes over it or begins on it.
pub(super) enum OnTheLine {
    Beginning,
    /// A move can only pass.
    Passed,
    /// No move begins here or further back.
    Blocked,
}

impl FewestMoves {
    /// It goes backwards from the `ends`. `look` is asked about a cell that is so many before the end of a move that way.
    pub fn to(
        ends: impl Iterator<Item = Cell>,
        map: Rect,
        look: impl Fn(Cell, Direction, u32) -> OnTheLine,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let _lease = budget.lease((map.area() as usize).saturating_mul(size_of::<u32>()))?;
        let mut table = Self { width: map.size().x as usize, moves: vec![NO_WAY; map.area() as usize], _lease };
        let mut open: VecDeque<Cell> = ends.collect();
        open.iter().for_each(|&end| *table.entry(end) = 0);
        let mut allowance = Allowance::new(budget);
        while let Some(end) = open.pop_front() {
            let moves = *table.entry(end);
            for way in Direction::ALL {
                for (cells, cell) in (1..).map(|cells| (cells as u32, end - way.offset().times(cells))) {
                    allowance.step(|| 0)?;
                    // From a cell that is no further off, the rest of the line is seen as well.
                    if !map.contains(cell) || *table.entry(cell) <= moves {
                        break;
                    }
                    match look(cell, way, cells) {
                        OnTheLine::Blocked => break,
                        OnTheLine::Beginning if *table.entry(cell) == NO_WAY => {
                            *table.entry(cell) = moves + 1;
                            open.push_back(cell);
                        }
                        _ => {}
                    }
                }
            }
        }
        Ok(table)
    }

    fn entry(&mut self, cell: Cell) -> &mut u32 {
        &mut self.moves[cell.y as usize * self.width + cell.x as usize]
    }

    #[inline(always)]
    pub fn from(&self, cell: Cell) -> Option<u32> {
        Some(self.moves[cell.y as usize * self.width + cell.x as usize]).filter(|&moves| moves != NO_WAY)
    }
}
