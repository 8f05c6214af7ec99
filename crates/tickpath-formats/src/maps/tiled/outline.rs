//! Shapes as closed outlines, and the cells that an outline overlaps.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::element::Element;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{Cell, Rect, Run, polygon};

pub use polygon::Point;

/// An edge that lies this close to a cell's border, in cells, is on it.
pub const ROUNDING: f64 = 1e-6;
const EDGES_PER_QUARTER_CIRCLE: u32 = 64;
const SHAPES: [&str; 4] = ["polygon", "polyline", "ellipse", "capsule"];

/// The corners of a shape. The last joins the first, so a line goes there and back.
#[derive(Clone)]
pub struct Outline {
    corners: Vec<Point>,
    is_line: bool,
}

impl Outline {
    pub fn rectangle([width, height]: Point) -> Self {
        Self { corners: vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]], is_line: false }
    }

    /// The shape of an object that is not a tile, in pixels from its position.
    pub fn of(object: &Element) -> Result<Self> {
        let size = [object.number_or("width", 0.0_f64)?, object.number_or("height", 0.0)?];
        // An object's own shape comes before its template's.
        let Some(shape) = object.children.iter().find(|child| SHAPES.contains(&child.kind.as_str())) else {
            return Ok(Self::rectangle(size));
        };
        let radius = size[0].abs().min(size[1].abs()) / 2.0;
        match shape.kind.as_str() {
            "ellipse" => Ok(Self::rounded(size, size.map(|side| side / 2.0))),
            "capsule" => Ok(Self::rounded(size, size.map(|side| radius.copysign(side)))),
            _ => Self::through_points(shape),
        }
    }

    /// A rectangle with a quarter of an ellipse for each corner.
    fn rounded([width, height]: Point, [across, down]: Point) -> Self {
        let centres =
            [[width - across, height - down], [across, height - down], [across, down], [width - across, down]];
        let mut corners = Vec::new();
        for (quarter, [x, y]) in (0_u32..).zip(centres) {
            for edge in 0..=EDGES_PER_QUARTER_CIRCLE {
                let quarters = f64::from(quarter) + f64::from(edge) / f64::from(EDGES_PER_QUARTER_CIRCLE);
                let (sin, cos) = (quarters * FRAC_PI_2).sin_cos();
                corners.push([x + across * cos, y + down * sin]);
            }
        }
        Self { corners, is_line: false }
    }

    fn through_points(shape: &Element) -> Result<Self> {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e10);
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let points: Option<Vec<Point>> =
            shape.text("points").unwrap_or_default().split_whitespace().map(point).collect();
        let points = points.ok_or_else(|| shape.blame(error!("this {} has broken `points`", shape.kind)))?;
        let is_line = shape.kind == "polyline";
        let back = points.iter().rev().filter(|_| is_line);
        Ok(Self { corners: points.iter().chain(back).copied().collect(), is_line })
    }

    pub fn mapped(&self, change: impl Fn(Point) -> Point) -> Self {
        Self { corners: self.corners.iter().copied().map(change).collect(), is_line: self.is_line }
    }

    /// Turns it clockwise by an object's rotation, and moves it to the object's position.
    pub fn placed_as(&self, object: &Element) -> Result<Self> {
        let at: Point = [object.number_or("x", 0.0)?, object.number_or("y", 0.0)?];
        Ok(self.turned_as(object)?.mapped(|[x, y]| [at[0] + x, at[1] + y]))
    }

    pub fn turned_as(&self, object: &Element) -> Result<Self> {
        let (sin, cos) = object.number_or("rotation", 0.0_f64)?.to_radians().sin_cos();
        Ok(self.mapped(|[x, y]| [x * cos - y * sin, x * sin + y * cos]))
    }

    /// Whether it has length, but no area.
    pub fn is_line(&self) -> bool {
        !self.has_area() && self.edges().any(|(a, b)| a != b)
    }

    /// Each straight piece of it, as a line of its own.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        self.edges().filter(|(a, b)| a != b).map(|(&a, &b)| Self { corners: vec![a, b, b, a], is_line: true })
    }

    /// If it lies along a border of cells, the step across that from the cells that it is said to overlap.
    pub fn across_border(&self) -> Option<Cell> {
        let steps = [Cell::new(-1, 0), Cell::new(0, -1)];
        (0..2).find(|&axis| is_on_border(self.extent(axis))).map(|axis| steps[axis])
    }

    /// The points of a polyline, or those of a polygon with the first again at the end.
    pub fn way_along(&self) -> Vec<Point> {
        match self.is_line {
            true => self.corners[..self.corners.len() / 2].into(),
            false => self.corners.iter().chain(self.corners.first()).copied().collect(),
        }
    }

    /// Whether it is more than a point or a line.
    pub fn has_area(&self) -> bool {
        let Some(&[x0, y0]) = self.corners.first() else { return false };
        let from_first = self.mapped(|[x, y]| [x - x0, y - y0]);
        !self.is_line && from_first.edges().any(|(a, b)| (a[0] * b[1] - a[1] * b[0]).abs() > ROUNDING)
    }

    /// The farthest that it goes from the origin along either axis.
    pub fn reach(&self) -> f64 {
        self.corners.iter().flatten().fold(0.0, |farthest, part| part.abs().max(farthest))
    }

    fn edges(&self) -> impl Iterator<Item = (&Point, &Point)> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1))
    }

    /// The least and the most that it reaches along an axis.
    pub fn extent(&self, axis: usize) -> (f64, f64) {
        self.corners.iter().fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at[axis]), high.max(at[axis])))
    }

    /// The cells of `window` that an outline, measured in cells, passes through or encloses.
    pub fn overlapped(&self, window: Rect) -> Vec<Run> {
        let (left, right) = self.extent(0);
        let (top, bottom) = self.extent(1);
        let mut runs = Vec::new();
        if right - left >= ROUNDING && bottom - top >= ROUNDING {
            polygon::add_roughly_overlapped(&self.corners, ROUNDING, window, &mut runs);
            return runs;
        }
        // A point or an upright or level line takes cells even on a border.
        let columns = span(left, right, window.min.x, window.max.x);
        let rows = span(top, bottom, window.min.y, window.max.y).filter(|_| !columns.is_empty());
        rows.map(|y| Run { y, from: columns.start, to: columns.end }).collect()
    }
}

fn is_on_border((low, high): (f64, f64)) -> bool {
    high - low < ROUNDING && (low - low.round()).abs() < ROUNDING
}

/// The cells from `low` to `high` along one axis, within `least..=most`. A span of no length counts for its cell.
fn span(low: f64, high: f64, least: i32, most: i32) -> Range<i32> {
    let first = (low + ROUNDING).floor();
    let end = (high - ROUNDING).ceil().max(first + 1.0);
    (first as i32).max(least)..(end as i32).min(most + 1)
}
