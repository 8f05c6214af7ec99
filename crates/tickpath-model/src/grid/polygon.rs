//! The cells that a polygon takes. Positions are in cells, and `[0, 0]` is the top-left corner of the first.
//!
//! A cell overlaps a polygon if an edge passes through its inside, or else if its middle is within the polygon. Both are
//! worked out a row at a time. To touch a cell's border is not to overlap it.

use std::ops::Range;

use super::{Rect, Run};

pub type Point = [f64; 2];

/// What lies this close to a border, in cells, is on it. It is far above the error of a division, and far below any
/// length that is meant.
const ROUNDING: f64 = 1e-7;

/// The outer corners of a box of cells, in order round it.
pub fn corners(Rect { min, max }: Rect) -> [Point; 4] {
    [[min.x, min.y], [max.x + 1, min.y], [max.x + 1, max.y + 1], [min.x, max.y + 1]].map(|corner| corner.map(f64::from))
}

/// The stretch of x that some points span.
struct Span {
    left: f64,
    right: f64,
}

impl Span {
    const EMPTY: Self = Self { left: f64::INFINITY, right: f64::NEG_INFINITY };

    fn add(&mut self, x: f64) {
        self.left = self.left.min(x);
        self.right = self.right.max(x);
    }

    /// Adds the part of a segment that is between two heights.
    fn add_segment(&mut self, [a, b]: [Point; 2], top: f64, bottom: f64) {
        let [high, low] = if a[1] <= b[1] { [a, b] } else { [b, a] };
        if low[1] < top || high[1] > bottom {
            return;
        }
        let x_at = |y: f64| high[0] + (low[0] - high[0]) * (y - high[1]) / (low[1] - high[1]);
        self.add(if high[1] < top { x_at(top) } else { high[0] });
        self.add(if low[1] > bottom { x_at(bottom) } else { low[0] });
    }

    /// The same for a disc.
    fn add_disc(&mut self, [x, y]: Point, radius: f64, top: f64, bottom: f64) {
        let rise = y - y.clamp(top, bottom);
        if rise.abs() <= radius {
            let half = (radius * radius - rise * rise).sqrt();
            self.add(x - half);
            self.add(x + half);
        }
    }
}

/// The cells along one axis whose inside meets a stretch, within a range.
fn cells_between(low: f64, high: f64, rounding: f64, first: i32, last: i32) -> Range<i32> {
    ((low + rounding).floor() as i32).max(first)..((high - rounding).ceil() as i32).min(last + 1)
}

fn push(runs: &mut Vec<Run>, y: i32, columns: Range<i32>) {
    if !columns.is_empty() {
        runs.push(Run { y, from: columns.start, to: columns.end });
    }
}

/// Adds the cells within `bounds` that a segment passes through, when it is `radius` thick on every side.
pub fn add_stroke(segment: [Point; 2], radius: f64, bounds: Rect, runs: &mut Vec<Run>) {
    add_rounded_stroke(segment, radius, ROUNDING, bounds, runs);
}

fn add_rounded_stroke([a, b]: [Point; 2], radius: f64, rounding: f64, bounds: Rect, runs: &mut Vec<Run>) {
    let length = (b[0] - a[0]).hypot(b[1] - a[1]);
    let across =
        if length > 0.0 { [(a[1] - b[1]) / length * radius, (b[0] - a[0]) / length * radius] } else { [0.0; 2] };
    let sides = [-1.0, 1.0].map(|sign| [a, b].map(|[x, y]| [x + sign * across[0], y + sign * across[1]]));
    for y in cells_between(a[1].min(b[1]) - radius, a[1].max(b[1]) + radius, rounding, bounds.min.y, bounds.max.y) {
        let top = f64::from(y);
        let mut span = Span::EMPTY;
        sides.into_iter().for_each(|side| span.add_segment(side, top, top + 1.0));
        if radius > 0.0 {
            [a, b].into_iter().for_each(|end| span.add_disc(end, radius, top, top + 1.0));
        }
        push(runs, y, cells_between(span.left, span.right, rounding, bounds.min.x, bounds.max.x));
    }
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// Whether its corners are numbers, and not all in a line.
pub fn has_area(polygon: &[Point]) -> bool {
    let Some(&[x, y]) = polygon.first() else { return false };
    let is_off_line = |[a, b]: [Point; 2]| ((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x)).abs() > ROUNDING;
    polygon.as_flattened().iter().all(|part| part.is_finite()) && edges(polygon).any(is_off_line)
}

/// Adds the cells within `bounds` that a polygon overlaps, when it is padded by `radius`. It may be a single point.
pub fn add_overlapped(polygon: &[Point], radius: f64, bounds: Rect, runs: &mut Vec<Run>) {
    edges(polygon).for_each(|edge| add_stroke(edge, radius, bounds, runs));
    add_rows(polygon, 0.0, bounds, runs);
}

/// The same with no padding, for corners from a file of few decimals: what is within `rounding` of a border is on it.
pub fn add_roughly_overlapped(polygon: &[Point], rounding: f64, bounds: Rect, runs: &mut Vec<Run>) {
    edges(polygon).for_each(|edge| add_rounded_stroke(edge, 0.0, rounding, bounds, runs));
    add_rows(polygon, 0.0, bounds, runs);
}

/// Adds the cells within `bounds` whose middle is inside a polygon, or on its edge.
pub fn add_enclosed(polygon: &[Point], bounds: Rect, runs: &mut Vec<Run>) {
    // A middle that lies on a level edge is inside on one side of it.
    add_rows(polygon, -ROUNDING, bounds, runs);
    add_rows(polygon, ROUNDING, bounds, runs);
}

/// Adds the cells whose middle, moved down by `shift`, is inside.
fn add_rows(polygon: &[Point], shift: f64, bounds: Rect, runs: &mut Vec<Run>) {
    /// A slanted edge moves sideways with the shift.
    const SIDEWAYS: f64 = 4.0 * ROUNDING;
    let mut heights = Span::EMPTY;
    polygon.iter().for_each(|corner| heights.add(corner[1]));
    let mut crossings = Vec::new();
    for y in cells_between(heights.left, heights.right, ROUNDING, bounds.min.y, bounds.max.y) {
        let middle = f64::from(y) + 0.5 + shift;
        let crossing = edges(polygon).filter(|[a, b]| (a[1] <= middle) != (b[1] <= middle));
        crossings.clear();
        crossings.extend(crossing.map(|[a, b]| a[0] + (b[0] - a[0]) * (middle - a[1]) / (b[1] - a[1])));
        crossings.sort_by(f64::total_cmp);
        for &[enters, leaves] in crossings.as_chunks().0 {
            let first = ((enters - 0.5 - SIDEWAYS).ceil() as i32).max(bounds.min.x);
            let last = ((leaves - 0.5 + SIDEWAYS).floor() as i32).min(bounds.max.x);
            push(runs, y, first..last.saturating_add(1));
        }
    }
}
