//! Draws marks in a palette's colours. Each pixel is sampled four times, and the palette holds the even blend of every
//! two inks, so edges are smooth and nothing has to be quantized.

use std::io;

use super::allowance::Allowance;
use super::marks::{COLOURS, Ink, Point, Shape};

const INKS: usize = COLOURS.len();
/// The index after all blends, for a pixel that has not changed.
pub(super) const UNCHANGED: u8 = (INKS * (INKS + 1) / 2) as u8;

pub(super) fn palette() -> Vec<u8> {
    let channels = |ink: usize| COLOURS[ink].to_be_bytes().into_iter().skip(1);
    let blends = (0..INKS).flat_map(|a| (0..=a).map(move |b| (a, b)));
    blends.flat_map(|(a, b)| channels(a).zip(channels(b)).map(|(a, b)| a.midpoint(b))).chain([0; 3]).collect()
}

/// Whether an odd number of a polygon's edges pass to the right of a point.
fn encloses(corners: &[Point], [x, y]: Point) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let level_edges = edges.filter(|(a, b)| (a[1] > y) != (b[1] > y));
    level_edges.filter(|(a, b)| x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).count() % 2 == 1
}

#[derive(Clone)]
pub(super) struct Raster {
    /// In samples, of which there are two to a pixel each way.
    width: usize,
    samples: Vec<Ink>,
    /// Samples to a cell, and the sample at the map's corner.
    scale: f64,
    origin: Point,
}

impl Raster {
    /// Sizes and the origin are in pixels.
    pub fn new(width: usize, height: usize, scale: f64, origin: Point) -> Self {
        Self {
            width: 2 * width,
            samples: vec![Ink::Floor; 4 * width * height],
            scale: 2.0 * scale,
            origin: origin.map(|part| 2.0 * part),
        }
    }

    /// Offers each sample within a box of the map to `paint`, with its place in cells.
    pub fn paint(&mut self, low: Point, high: Point, paint: impl Fn(Point) -> Option<Ink>) {
        self.repaint(low, high, |point, old| paint(point).unwrap_or(old));
    }

    /// The same, with the ink that is there already.
    fn repaint(&mut self, low: Point, high: Point, paint: impl Fn(Point, Ink) -> Ink) {
        let sample =
            |point: Point, axis: usize| (point[axis] * self.scale + self.origin[axis]).round().max(0.0) as usize;
        let columns = sample(low, 0).min(self.width)..sample(high, 0).min(self.width);
        let (top, bottom, in_cells) = (sample(low, 1), sample(high, 1), |i: usize, axis: usize| {
            (i as f64 + 0.5 - self.origin[axis]) / self.scale
        });
        for (y, row) in self.samples.chunks_mut(self.width).enumerate().take(bottom).skip(top) {
            for x in columns.clone() {
                row[x] = paint([in_cells(x, 0), in_cells(y, 1)], row[x]);
            }
        }
    }

    fn fill(&mut self, ink: Ink, points: &[Point], margin: f64, is_inside: impl Fn(Point) -> bool) {
        let extreme = |pick: fn(f64, f64) -> f64, margin: f64| {
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0) + margin)
        };
        self.paint(extreme(f64::min, -margin), extreme(f64::max, margin), |point| is_inside(point).then_some(ink));
    }

    pub fn draw(&mut self, marks: &[(Ink, Shape)], allowance: &Allowance<'_>) -> io::Result<()> {
        for &(ink, ref shape) in marks {
            allowance.spend(shape.bytes())?;
            match shape {
                Shape::Cells(cells) => {
                    cells.runs().iter().for_each(|run| {
                        self.paint([run.from.into(), run.y.into()], [run.to.into(), f64::from(run.y + 1)], |_| {
                            Some(ink)
                        })
                    });
                }
                Shape::Hatch { cells, spacing, width } => {
                    // A quarter of a sample keeps the stripes' edges from falling on the samples.
                    let nudge = 0.25 / self.scale;
                    for run in cells.runs() {
                        let end = [run.to.into(), f64::from(run.y + 1)];
                        self.repaint([run.from.into(), run.y.into()], end, |[x, y], old| {
                            let is_on_stripe = (x - y + nudge).rem_euclid(*spacing) < *width;
                            if is_on_stripe && old != Ink::Wall { ink } else { old }
                        });
                    }
                }
                Shape::Disc(centre, radius) => self.segment(ink, *centre, *centre, *radius),
                Shape::Line(points, width) => {
                    points.windows(2).for_each(|ends| self.segment(ink, ends[0], ends[1], width / 2.0))
                }
                Shape::Polygon(corners) => self.fill(ink, corners, 0.0, |point| encloses(corners, point)),
                Shape::Label([x, y], height, text) => {
                    self.write(ink, [x - 0.44 * height * text.len() as f64, y - 0.48 * height], *height, text)
                }
            }
        }
        Ok(())
    }

    fn segment(&mut self, ink: Ink, from: Point, to: Point, radius: f64) {
        let way = [to[0] - from[0], to[1] - from[1]];
        let length_squared = (way[0] * way[0] + way[1] * way[1]).max(f64::MIN_POSITIVE);
        self.fill(ink, &[from, to], radius, |[x, y]| {
            let along = (((x - from[0]) * way[0] + (y - from[1]) * way[1]) / length_squared).clamp(0.0, 1.0);
            (x - from[0] - along * way[0]).powi(2) + (y - from[1] - along * way[1]).powi(2) <= radius * radius
        });
    }

    /// Writes square letters from a top-left corner. The font has only ASCII.
    pub fn write(&mut self, ink: Ink, [left, top]: Point, side: f64, text: &str) {
        let font = &font8x8::legacy::BASIC_LEGACY;
        let glyphs: Vec<[u8; 8]> =
            text.chars().map(|letter| *font.get(letter as usize).unwrap_or(&font[usize::from(b'?')])).collect();
        self.paint([left, top], [left + side * glyphs.len() as f64, top + side], |[x, y]| {
            let (column, row) = ((8.0 * (x - left) / side) as usize, (8.0 * (y - top) / side) as usize);
            (glyphs.get(column / 8)?.get(row)? >> (column % 8) & 1 == 1).then_some(ink)
        });
    }

    /// The palette's index for each pixel.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = Vec::with_capacity(self.samples.len() / 4);
        for (upper, lower) in self.samples.chunks(2 * self.width).map(|rows| rows.split_at(self.width)) {
            pixels.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
                // The middle two of the four are the commonest ink twice, or the two that share the pixel.
                let (a, b) = (
                    upper[0].min(upper[1]).max(lower[0].min(lower[1])),
                    upper[0].max(upper[1]).min(lower[0].max(lower[1])),
                );
                let (high, low) = (a.max(b) as usize, a.min(b) as usize);
                (high * (high + 1) / 2 + low) as u8
            }));
        }
        pixels
    }
}
