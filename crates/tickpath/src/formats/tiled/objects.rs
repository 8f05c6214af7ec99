//! Named objects as places: the cells that each one overlaps.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::path::Path;

use super::Layer;
use super::data::ID_BITS;
use super::element::Element;
use super::tilesets::{Tilesets, external};
use crate::error::{Result, error};
use crate::grid::{Rect, Run};

type Point = [f64; 2];

/// An edge that lies this close to a cell's border, in cells, is on it.
const ROUNDING: f64 = 1e-6;
const ELLIPSE_CORNERS: u32 = 256;

pub fn add_places(
    map: &Element,
    layer: &Layer<'_>,
    tilesets: &Tilesets,
    folder: &Path,
    bounds: Rect,
    places: &mut BTreeMap<String, Vec<Run>>,
) -> Result<()> {
    for object in layer.element.all("object") {
        let object = with_template(object, folder)?;
        let Some(name) = object.text("name") else { continue };
        let tile: Point = [map.number("tilewidth")?, map.number("tileheight")?];
        if tile[0] < 1.0 || tile[1] < 1.0 {
            return Err(map.blame(error!("a tile must be at least one pixel wide and high")));
        }
        let at = [object.number_or("x", 0.0)? + layer.offset[0], object.number_or("y", 0.0)? + layer.offset[1]];
        let (sin, cos) = object.number_or("rotation", 0.0_f64)?.to_radians().sin_cos();
        let in_cells = |[x, y]: Point| {
            let [x, y] = [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos];
            [x / tile[0] - f64::from(bounds.min.x), y / tile[1] - f64::from(bounds.min.y)]
        };
        let outline: Vec<Point> = outline(&object, tilesets, tile)?.into_iter().map(in_cells).collect();
        places.entry(name.into()).or_default().extend(overlapped(&outline, Rect::of_size(bounds.size())));
    }
    Ok(())
}

/// The object with whatever its template adds.
fn with_template(object: &Element, folder: &Path) -> Result<Element> {
    let mut whole = object.clone();
    if let Some(name) = object.text("template") {
        for base in external(object, name, folder, "template")?.all("object") {
            whole.attributes = base.attributes.clone().into_iter().chain(whole.attributes).collect();
            whole.children.extend(base.children.iter().cloned());
        }
    }
    Ok(whole)
}

/// A closed outline in pixels, around the object's position. A line goes there and back.
fn outline(object: &Element, tilesets: &Tilesets, tile: Point) -> Result<Vec<Point>> {
    if let Some(shape) = object.child("polygon").or(object.child("polyline")) {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e10);
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let points: Option<Vec<Point>> =
            shape.text("points").unwrap_or_default().split_whitespace().map(point).collect();
        let points = points.ok_or_else(|| shape.blame(error!("this {} has broken `points`", shape.kind)))?;
        let back = points.iter().rev().filter(|_| shape.kind == "polyline");
        return Ok(points.iter().chain(back).copied().collect());
    }
    let id = object.number_or("gid", 0_u32)? & ID_BITS;
    let (size, [left, top]) = if id == 0 { ([0.0; 2], [0.0; 2]) } else { (tile, tilesets.anchor(id)) };
    let (width, height) = (object.number_or("width", size[0])?, object.number_or("height", size[1])?);
    let scaled = |[x, y]: Point| [(x - left) * width, (y - top) * height];
    if object.child("ellipse").is_none() {
        return Ok([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(scaled).into());
    }
    let angles = (0..ELLIPSE_CORNERS).map(|corner| f64::from(corner) * TAU / f64::from(ELLIPSE_CORNERS));
    Ok(angles.map(|angle| scaled([0.5 + angle.cos() / 2.0, 0.5 + angle.sin() / 2.0])).collect())
}

/// The cells from `low` to `high` along one axis. A span of no length counts for the cell that it is in.
fn span(low: f64, high: f64, size: i32) -> std::ops::Range<i32> {
    let first = (low + ROUNDING).floor();
    let end = (high - ROUNDING).ceil().max(first + 1.0);
    first.max(0.0) as i32..end.min(size.into()) as i32
}

/// The cells of the map that the outline passes through or encloses.
fn overlapped(outline: &[Point], map: Rect) -> Vec<Run> {
    let extent = |axis: usize| {
        outline.iter().fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at[axis]), high.max(at[axis])))
    };
    let ((left, right), (top, bottom)) = (extent(0), extent(1));
    let is_thin = right - left < ROUNDING || bottom - top < ROUNDING;
    let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
    let x_at = |a: &Point, b: &Point, y: f64| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
    let mut runs = Vec::new();
    for y in span(top, bottom, map.size().y) {
        let mut add = |low: f64, high: f64| {
            let is_on_border = high - low < ROUNDING && (low - low.round()).abs() < ROUNDING;
            let columns = span(low, high, map.size().x);
            runs.extend((is_thin || !is_on_border).then_some(Run { y, from: columns.start, to: columns.end }));
        };
        if is_thin {
            add(left, right);
            continue;
        }
        let (upper, middle, lower) = (f64::from(y), f64::from(y) + 0.5, f64::from(y + 1));
        for (a, b) in edges().filter(|(a, b)| a[1].max(b[1]) > upper + ROUNDING && a[1].min(b[1]) < lower - ROUNDING) {
            let within = |end: &Point| {
                if (upper..=lower).contains(&end[1]) { end[0] } else { x_at(a, b, end[1].clamp(upper, lower)) }
            };
            add(within(a).min(within(b)), within(a).max(within(b)));
        }
        let mut crossings: Vec<f64> =
            edges().filter(|(a, b)| (a[1] <= middle) != (b[1] <= middle)).map(|(a, b)| x_at(a, b, middle)).collect();
        crossings.sort_by(f64::total_cmp);
        crossings.chunks_exact(2).for_each(|inside| add(inside[0], inside[1]));
    }
    runs
}
