//! The cells of a fastest way, from the graph of corners. It also takes a body with no diagonals, for which two steps
//! stand in for one.
//!
//! Which of several equally fast ways it gives depends on whether the graph has been made yet, so no plan comes from here.

use super::by_corners::ByCorners;
use crate::budget::Limit;
use crate::space::Lanes;
use tickpath_model::grid::Cell;

/// The ticks of a way, and the body's top-left cell at the start and after each move.
pub(crate) type Way = (u64, Vec<Cell>);

impl ByCorners<'_> {
    /// The goal must be one place.
    pub fn way(self) -> Result<Option<Way>, Limit> {
        let lanes = self.leg.board.lanes(self.course.octile, self.leg.budget)?;
        Ok(self.bends()?.map(|(ticks, bends)| (ticks, cells_through(&bends, self.course.goal.min, lanes))))
    }
}

/// `bends` begins with the start. With more than that, its last is linked from the goal, and not to it.
fn cells_through(bends: &[Cell], goal: Cell, lanes: &Lanes) -> Vec<Cell> {
    let most_moves: i32 = bends.iter().zip(bends[1..].iter().chain([&goal])).map(|(&a, &b)| (b - a).manhattan()).sum();
    let mut cells = Vec::with_capacity(1 + most_moves as usize);
    cells.push(bends[0]);
    for pair in bends.windows(2) {
        add_link(pair[0], pair[1], lanes, &mut cells);
    }
    if let [start] = *bends {
        add_link(start, goal, lanes, &mut cells);
    } else {
        let mut backwards = vec![goal];
        add_link(goal, bends[bends.len() - 1], lanes, &mut backwards);
        cells.extend(backwards.iter().rev().skip(1));
    }
    cells
}

/// Adds the cells after `from`. The way that goes diagonally first is free.
fn add_link(from: Cell, to: Cell, lanes: &Lanes, cells: &mut Vec<Cell>) {
    let (by, way) = (to - from, (to - from).signum());
    let diagonals = by.x.abs().min(by.y.abs());
    let mut bend = from + way.times(diagonals);
    let is_free = |&square: &Cell| lanes.is_line_free(from, square) && lanes.is_line_free(square, to);
    if lanes.octile.has_diagonals || diagonals == 0 {
        add_line(from, bend, cells);
    } else if let Some(square) = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)].into_iter().find(is_free) {
        // One bend looks better than a staircase.
        bend = square;
        add_line(from, bend, cells);
    } else {
        for stair in (0..diagonals).map(|count| from + way.times(count)) {
            cells.extend([stair + Cell::new(way.x, 0), stair + way]);
        }
    }
    add_line(bend, to, cells);
}

/// Adds the cells after one, up to another that is straight or diagonally ahead.
fn add_line(from: Cell, to: Cell, cells: &mut Vec<Cell>) {
    let way = (to - from).signum();
    cells.extend((1..(to - from).chebyshev() + 1).map(|count| from + way.times(count)));
}
