//! Draws figures in a palette's colours. Each pixel is sampled four times, and the palette holds the even blend of every
//! two inks, so edges are smooth and nothing has to be quantized.

use std::io;

use tickpath_model::grid::{Cell, Rect, Region, polygon};
use tickpath_model::meter;

use super::figures::Figure;
use crate::list::{COLOURS, Ink, Point};

const INKS: usize = COLOURS.len();
/// The index after all blends, for a pixel that has not changed.
pub const UNCHANGED: u8 = (INKS * (INKS + 1) / 2) as u8;

pub fn palette() -> Vec<u8> {
    let channels = |ink: usize| COLOURS[ink].to_be_bytes().into_iter().skip(1);
    let blends = (0..INKS).flat_map(|a| (0..=a).map(move |b| (a, b)));
    blends.flat_map(|(a, b)| channels(a).zip(channels(b)).map(|(a, b)| a.midpoint(b))).chain([0; 3]).collect()
}

#[derive(Clone)]
pub struct Raster {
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
        let samples = vec![Ink::Floor; 4 * width * height];
        Self { width: 2 * width, samples, scale: 2.0 * scale, origin: origin.map(|part| 2.0 * part) }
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
        let (top, bottom) = (sample(low, 1), sample(high, 1));
        let in_cells = |i: usize, axis: usize| (i as f64 + 0.5 - self.origin[axis]) / self.scale;
        for (y, row) in self.samples.chunks_mut(self.width).enumerate().take(bottom).skip(top) {
            for x in columns.clone() {
                row[x] = paint([in_cells(x, 0), in_cells(y, 1)], row[x]);
            }
        }
    }

    pub fn draw(&mut self, figures: &[(Ink, Figure)]) -> io::Result<()> {
        /// Letters of fewer samples cannot be read.
        const SMALLEST_LETTER: f64 = 12.0;
        for &(ink, ref figure) in figures {
            meter::work(figure.bytes()).map_err(io::Error::other)?;
            match figure {
                Figure::Cells(cells) => self.repaint_cells(cells, |_, _| ink),
                Figure::Hatch { cells, spacing, width } => {
                    // A quarter of a sample keeps the stripes' edges from falling on the samples.
                    let nudge = 0.25 / self.scale;
                    self.repaint_cells(cells, |[x, y], old| {
                        let is_on_stripe = (x - y + nudge).rem_euclid(*spacing) < *width;
                        if is_on_stripe && old != Ink::Wall { ink } else { old }
                    });
                }
                Figure::Disc(centre, radius) => self.segment(ink, *centre, *centre, *radius),
                Figure::Line(points, width) => {
                    points.windows(2).for_each(|ends| self.segment(ink, ends[0], ends[1], width / 2.0))
                }
                Figure::Polygon(corners) => self.polygon(ink, corners),
                Figure::Label(_, height, ..) if height * self.scale < SMALLEST_LETTER => {}
                Figure::Label([x, y], height, text, _) => {
                    self.write(ink, [x - 0.44 * height * text.len() as f64, y - 0.48 * height], *height, text)
                }
            }
        }
        Ok(())
    }

    fn repaint_cells(&mut self, cells: &Region, paint: impl Fn(Point, Ink) -> Ink) {
        for run in cells.runs() {
            self.repaint([run.from, run.y].map(f64::from), [run.to, run.y + 1].map(f64::from), &paint);
        }
    }

    fn polygon(&mut self, ink: Ink, corners: &[Point]) {
        let in_samples = |corner: &Point| [0, 1].map(|axis| corner[axis] * self.scale + self.origin[axis]);
        let corners: Vec<Point> = corners.iter().map(in_samples).collect();
        let size = Cell::new(self.width as i32, (self.samples.len() / self.width) as i32);
        let mut runs = Vec::new();
        polygon::add_enclosed(&corners, Rect::of_size(size), &mut runs);
        for run in runs {
            self.samples[run.y as usize * self.width..][run.from as usize..run.to as usize].fill(ink);
        }
    }

    fn segment(&mut self, ink: Ink, from: Point, to: Point, radius: f64) {
        let way = [to[0] - from[0], to[1] - from[1]];
        let length_squared = (way[0] * way[0] + way[1] * way[1]).max(f64::MIN_POSITIVE);
        let low = [0, 1].map(|axis| from[axis].min(to[axis]) - radius);
        let high = [0, 1].map(|axis| from[axis].max(to[axis]) + radius);
        self.paint(low, high, |[x, y]| {
            let [right, down] = [x - from[0], y - from[1]];
            let along = ((right * way[0] + down * way[1]) / length_squared).clamp(0.0, 1.0);
            let distance_squared = (right - along * way[0]).powi(2) + (down - along * way[1]).powi(2);
            (distance_squared <= radius * radius).then_some(ink)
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
            pixels.extend(upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0).map(|(upper, lower)| {
                // As numbers, they are compared many at a time.
                let [upper, lower] = [upper, lower].map(|inks| inks.map(|ink| ink as u8));
                // The middle two of the four are the commonest ink twice, or the two that share the pixel.
                let a = upper[0].min(upper[1]).max(lower[0].min(lower[1]));
                let b = upper[0].max(upper[1]).min(lower[0].max(lower[1]));
                let (high, low) = (u16::from(a.max(b)), u16::from(a.min(b)));
                (high * (high + 1) / 2 + low) as u8
            }));
        }
        pixels
    }
}
