//! Where a line or a thin strip runs among the cells, which is what a fence needs to know.

use super::outline::{Outline, Point};
use tickpath_model::error::Result;
use tickpath_model::grid::{Cell, Rect, Run, Union};
use tickpath_model::level::Course;
use tickpath_model::meter;

/// A point that is drawn this close to a corner, in cells, is meant for it.
const NEAR: f64 = 0.25;
/// A strip is no thicker than this, and longer than a mark that stands for its cell.
const THICKEST: f64 = 0.4;
const SHORTEST: f64 = 0.6;

/// There is none for an outline, measured in cells, that is not thin.
pub fn of(outline: &Outline, window: Rect) -> Result<Option<Course>> {
    let points = if outline.is_line() { Some(outline.way_along()) } else { middle_of_strip(outline).map(Vec::from) };
    points.map(|points| through(&points, window)).transpose()
}

fn through(points: &[Point], window: Rect) -> Result<Course> {
    let astray = |[x, y]: Point| Ok(Course::Astray(Cell::new(x.floor() as i32, y.floor() as i32)));
    let (mut east, mut south) = (Union::default(), Union::default());
    for (&start, &end) in points.iter().zip(points.iter().skip(1)) {
        let Some(from) = corner_near(start, window) else { return astray(start) };
        let Some(to) = corner_near(end, window) else { return astray(end) };
        let is_straight = (0..2).any(|axis| start[axis].round() == end[axis].round());
        if !is_straight {
            return astray(start);
        }
        let Rect { min, max } = Rect::between(from, to);
        let upright: Vec<Run> = (min.y..max.y).map(|y| Cell::new(min.x - 1, y).into()).collect();
        meter::work(size_of_val(&*upright))?;
        east.add(&upright);
        south.add((min.x < max.x).then_some(Run { y: min.y - 1, from: min.x, to: max.x }).as_slice());
    }
    Ok(Course::Borders { east: east.finish().clipped(window), south: south.finish().clipped(window) })
}

/// The line from end to end of a thin strip.
fn middle_of_strip(outline: &Outline) -> Option<[Point; 2]> {
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| outline.extent(axis));
    let (width, height) = (right - left, bottom - top);
    if width.min(height) > THICKEST || width.max(height) < SHORTEST {
        return None;
    }
    let (x, y) = (left.midpoint(right), top.midpoint(bottom));
    Some(if width < height { [[x, top], [x, bottom]] } else { [[left, y], [right, y]] })
}

/// A corner is named by the cell whose top-left it is. One that is off the map is brought to its rim, where a fence is idle.
fn corner_near(point: Point, window: Rect) -> Option<Cell> {
    let [x, y] = point.map(|part| part.round() as i32);
    let corner = Cell::new(x.clamp(window.min.x, window.max.x + 1), y.clamp(window.min.y, window.max.y + 1));
    point.iter().all(|part| (part - part.round()).abs() <= NEAR).then_some(corner)
}
