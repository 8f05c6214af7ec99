//! The plan as a GIF, whose size is bounded however long the plan is.

use std::io::{self, Write};

use tickpath_model::grid::{Cell, Rect};
use tickpath_model::meter;

use super::figures::Figures;
use super::frames;
use super::raster::{Raster, UNCHANGED, palette};
use super::words::wrapped;
use crate::list::{Anchor, DisplayList, Ink, Mark, Point, Underlay};

const WIDEST: f64 = 720.0;
const NARROWEST: usize = 280;
pub const MARGIN: usize = 12;
pub const LETTER: usize = 8;
pub const LINE: usize = 14;
const MOST_FRAMES: usize = 300;
const MOST_BYTES: usize = 4 << 20;
const LARGEST_CELL: f64 = 32.0;
/// A cell of at least so many pixels has a whole number of them, and one of twice as many has a line round it.
const SMALLEST_WHOLE_CELL: f64 = 4.0;
const MOST_VERDICT_LINES: usize = 8;
/// In hundredths of a second: all the frames, each of them, and the last.
const PLAYING_TIME: usize = 1500;
const DELAYS: [usize; 2] = [5, 40];
const LAST_DELAY: usize = 200;

/// Frames are left out evenly until it fits.
pub fn write(output: &mut impl Write, list: &DisplayList<'_>) -> io::Result<()> {
    let mut count = frames::wanted(list, MOST_FRAMES);
    loop {
        let bytes = encode(list, count).map_err(io::Error::other)?;
        if bytes.len() <= MOST_BYTES || count <= 2 {
            return output.write_all(&bytes);
        }
        count = (count * MOST_BYTES / bytes.len() * 9 / 10).max(2);
    }
}

/// Where things go, in pixels.
struct Layout {
    cell: f64,
    width: usize,
    height: usize,
    map_left: usize,
    map_height: usize,
    verdict: Vec<String>,
}

impl Layout {
    fn new(list: &DisplayList<'_>) -> Self {
        let size = list.ground.size();
        let cell = (WIDEST / f64::from(size.chebyshev())).min(LARGEST_CELL);
        let cell = if cell >= SMALLEST_WHOLE_CELL { cell.floor() } else { cell };
        let [map_width, map_height] = [size.x, size.y].map(|cells| (f64::from(cells) * cell).ceil() as usize);
        let width = map_width.max(NARROWEST) + 2 * MARGIN;
        let mut verdict = wrapped(list.verdict, (width - 2 * MARGIN) / LETTER);
        verdict.truncate(MOST_VERDICT_LINES);
        let height = map_height + 2 * MARGIN + LINE * (verdict.len() + 1);
        Self { cell, width, height, map_left: (width - map_width) / 2, map_height, verdict }
    }

    /// Writes a line under the map.
    fn caption(&self, raster: &mut Raster, line: usize, ink: Ink, text: &str) {
        let corner = [MARGIN as f64 - self.map_left as f64, (self.map_height + LETTER + LINE * line) as f64];
        raster.write(ink, corner.map(|pixels| pixels / self.cell), LETTER as f64 / self.cell, text);
    }
}

fn encode(list: &DisplayList<'_>, count: usize) -> Result<Vec<u8>, gif::EncodingError> {
    let layout = Layout::new(list);
    let mut backdrop = backdrop(list, &layout)?;
    // A trail grows on the backdrop, so that no frame has to draw all of it.
    let (trails, others): (Vec<&Mark>, Vec<&Mark>) =
        list.layers[1..].iter().flatten().partition(|mark| matches!(mark.place, Anchor::Trail));
    let mut trail_end = 0;
    // No pixel has this index, so the first frame is whole.
    let mut shown = vec![UNCHANGED; layout.width * layout.height];
    let mut encoder = gif::Encoder::new(Vec::new(), layout.width as u16, layout.height as u16, &palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let longest_delay = DELAYS[1] / frames::for_a_moment(list, count);
    let shots = frames::spread(list, count);
    let count = shots.len();
    for (number, frame) in (1..).zip(shots) {
        if number > 1 {
            meter::hold_for_picture(list.bytes + encoder.get_ref().len());
            meter::poll().map_err(io::Error::other)?;
        }
        let draw = |raster: &mut Raster, marks: &[&Mark]| {
            let mut figures = Figures::new(list, layout.cell);
            marks.iter().try_for_each(|mark| figures.add_mark(mark, frame, trail_end))?;
            raster.draw(&figures.all)
        };
        draw(&mut backdrop, &trails)?;
        let mut raster = backdrop.clone();
        draw(&mut raster, &others)?;
        trail_end = frame.moment.1;
        layout.caption(&mut raster, 0, Ink::Faint, &list.timeline.clock(frame.moment));
        let pixels = raster.pixels();
        let delay = if number == count { LAST_DELAY } else { (PLAYING_TIME / count).min(longest_delay).max(DELAYS[0]) };
        encoder.write_frame(&gif::Frame { delay: delay as u16, ..changes(&shown, &pixels, layout.width) })?;
        shown = pixels;
    }
    encoder.into_inner()
}

/// All that never changes.
fn backdrop(list: &DisplayList<'_>, layout: &Layout) -> io::Result<Raster> {
    let mut raster = Raster::new(layout.width, layout.height, layout.cell, [layout.map_left as f64, MARGIN as f64]);
    let size = list.ground.size();
    let pixel = 1.0 / layout.cell;
    let has_grid = layout.cell >= 2.0 * SMALLEST_WHOLE_CELL;
    raster.paint([-pixel, -pixel], [f64::from(size.x) + pixel, f64::from(size.y) + pixel], |[x, y]| {
        let ink = list.ground.ink(cell_shown_at(list.ground, [x, y], layout.cell));
        let is_on_line = has_grid && x.fract().min(y.fract()) < pixel;
        Some(if is_on_line && ink != Ink::Wall { Ink::Grid } else { ink })
    });
    let mut figures = Figures::new(list, layout.cell);
    figures.add_hatches()?;
    list.layers[0].iter().try_for_each(|mark| figures.add_mark(mark, list.timeline.moments[0].into(), 0))?;
    raster.draw(&figures.all)?;
    for (line, text) in (1..).zip(&layout.verdict) {
        layout.caption(&mut raster, line, if list.has_failed { Ink::Guard } else { Ink::Text }, text);
    }
    Ok(raster)
}

/// The cell whose ground is painted at a point. Where cells are smaller than pixels, one stands for the whole pixel.
fn cell_shown_at(ground: &Underlay, point: Point, scale: f64) -> Cell {
    let cell = |[x, y]: Point| Cell::new(x.floor() as i32, y.floor() as i32);
    if scale >= 1.0 {
        return cell(point);
    }
    let corner = |pixels_on: f64| cell(point.map(|part| ((part * scale).floor() + pixels_on) / scale));
    ground.sample(Rect::between(corner(0.0), corner(1.0) - Cell::new(1, 1)))
}

/// A frame that holds only the box in which something has changed, and within it only those pixels.
fn changes(shown: &[u8], pixels: &[u8], width: usize) -> gif::Frame<'static> {
    let rows = || shown.chunks(width).zip(pixels.chunks(width));
    let changed_in = |(y, (old, new)): (i32, (&[u8], &[u8]))| {
        let differs = |x: &usize| old[*x] != new[*x];
        let ends = (old != new).then(|| (0..width).find(differs).zip((0..width).rfind(differs)))??;
        Some(Rect::between(Cell::new(ends.0 as i32, y), Cell::new(ends.1 as i32, y)))
    };
    let changed = (0..).zip(rows()).filter_map(changed_in).reduce(Rect::join).unwrap_or(Cell::default().into());
    let (corner, size) = (changed.min, changed.size());
    let mut within = Vec::with_capacity(changed.area() as usize);
    for (old, new) in rows().skip(corner.y as usize).take(size.y as usize) {
        let pairs = old.iter().zip(new).skip(corner.x as usize).take(size.x as usize);
        within.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
    }
    let frame = gif::Frame::from_indexed_pixels(size.x as u16, size.y as u16, within, Some(UNCHANGED));
    gif::Frame { left: corner.x as u16, top: corner.y as u16, dispose: gif::DisposalMethod::Keep, ..frame }
}
