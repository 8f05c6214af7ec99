//! The cells of a fastest way, from the graph of corners. It also takes a body with no diagonals, for which two steps
//! stand in for one.
//!
//! Which of several equally fast ways it gives depends on whether the graph has been made yet, so no plan comes from here.

use super::by_corners::{ByCorners, Way};
use super::jump::Course;
use super::leg::Leg;
use crate::budget::Limit;
use crate::request::Attempt;
use crate::space::Lanes;
use tickpath_model::grid::Cell;

impl ByCorners {
    /// It has the body's top-left cell at the start and after each move.
    pub fn way(&self, leg: &Leg<'_>) -> Result<Attempt<Option<Way>>, Limit> {
        let Some(course) = Course::with_or_without_diagonals(leg)?.filter(|course| course.goal.area() == 1) else {
            return Ok(Attempt::NotForMe);
        };
        let Attempt::Done(found) = self.bends(leg, course)? else { return Ok(Attempt::NotForMe) };
        Ok(Attempt::Done(found.map(|(ticks, bends)| (ticks, cells_through(&bends, course.goal.min, course.lanes)))))
    }
}

/// Tells the floor how much work a way has taken without the graph.
pub(crate) fn note_work_without_corners(leg: &Leg<'_>, work: u64) -> Result<(), Limit> {
    // Jump-point search counts its own.
    let course = Course::with_or_without_diagonals(leg)?.filter(|course| !course.lanes.octile.has_diagonals());
    course.inspect(|course| course.lanes.note_work(work, work));
    Ok(())
}

/// `bends` begins with the start. With more than that, its last is linked from the goal, and not to it.
fn cells_through(bends: &[Cell], goal: Cell, lanes: &Lanes) -> Vec<Cell> {
    let mut cells = vec![bends[0]];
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
    let has_diagonals = lanes.octile.has_diagonals();
    // One bend looks better than a staircase.
    let is_free = |&bend: &Cell| line(from, bend).chain(line(bend, to)).all(|cell| lanes.is_free(cell));
    let bends = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
    if let Some(bend) = bends.into_iter().filter(|_| !has_diagonals).find(is_free) {
        return cells.extend(line(from, bend).chain(line(bend, to)));
    }
    let mut last = from;
    for cell in line(from, to) {
        if !has_diagonals && (cell - last).manhattan() > 1 {
            cells.push(Cell::new(cell.x, last.y));
        }
        cells.push(cell);
        last = cell;
    }
}

/// The cells after one, up to another: diagonally, and then straight.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&at| (at != to).then(|| at + (to - at).signum())).skip(1)
}
