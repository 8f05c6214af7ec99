//! The plan as a GIF, whose size is bounded however long the plan is.

use std::io::{self, Write};

use super::allowance::{Allowance, unlimited};
use super::frames::Frame;
use super::marks::{Ink, Marks, Point, Shape, wrapped};
use super::raster::{Raster, UNCHANGED, palette};
use super::scene::Scene;
use tickpath_model::grid::{Cell, Rect};

const WIDEST: f64 = 720.0;
const NARROWEST: usize = 280;
pub(super) const MARGIN: usize = 12;
pub(super) const LETTER: usize = 8;
pub(super) const LINE: usize = 14;
const MOST_FRAMES: usize = 300;
const MOST_BYTES: usize = 4 << 20;

impl Scene {
    /// The animation: at most 300 frames and 4 MiB, with moments left out evenly to fit.
    pub fn to_gif(&self) -> Vec<u8> {
        unlimited(|output, allowance| self.write_animation(output, allowance))
    }

    pub(super) fn write_animation(&self, output: &mut impl Write, allowance: &Allowance<'_>) -> io::Result<()> {
        let mut frames = self.frames_wanted().min(MOST_FRAMES);
        loop {
            let bytes = self.encode(frames, allowance).map_err(io::Error::other)?;
            if bytes.len() <= MOST_BYTES || frames <= 2 {
                return output.write_all(&bytes);
            }
            frames = (frames * MOST_BYTES / bytes.len() * 9 / 10).max(2);
        }
    }

    fn encode(&self, frames: usize, allowance: &Allowance<'_>) -> Result<Vec<u8>, gif::EncodingError> {
        let scale = (WIDEST / f64::from(self.size.chebyshev())).min(32.0);
        let scale = if scale >= 4.0 { scale.floor() } else { scale };
        let [map_width, map_height] =
            [self.size.x, self.size.y].map(|cells| (f64::from(cells) * scale).ceil() as usize);
        let width = map_width.max(NARROWEST) + 2 * MARGIN;
        let verdict: Vec<String> = wrapped(&self.verdict, (width - 2 * MARGIN) / LETTER).into_iter().take(8).collect();
        let (height, left) = (map_height + 2 * MARGIN + LINE * (verdict.len() + 1), (width - map_width) / 2);
        let caption = |raster: &mut Raster, line: usize, ink: Ink, text: &str| {
            let corner = [MARGIN as f64 - left as f64, (map_height + LETTER + LINE * line) as f64];
            raster.write(ink, corner.map(|pixels| pixels / scale), LETTER as f64 / scale, text);
        };

        let mut backdrop = Raster::new(width, height, scale, [left as f64, MARGIN as f64]);
        self.paint_ground(&mut backdrop, scale, allowance)?;
        (1..).zip(&verdict).for_each(|(line, text)| {
            caption(&mut backdrop, line, if self.has_failed { Ink::Guard } else { Ink::Text }, text)
        });
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (mut shown, mut trail_end) = (Vec::new(), 0);
        for (index, frame) in self.frames(frames).into_iter().enumerate() {
            let is_last = index + 1 == frames;
            if index > 0 {
                allowance.holding(encoder.get_ref().len()).check()?;
            }
            let moment = frame.moment;
            let mut trail = Marks::new(self, scale, allowance);
            trail.trail(std::mem::replace(&mut trail_end, moment.1)..=moment.1);
            backdrop.draw(&trail.all, allowance)?;
            let mut raster = backdrop.clone();
            raster.draw(&self.frame_marks(frame, scale, allowance).all, allowance)?;
            caption(&mut raster, 0, Ink::Faint, &self.clock(moment));
            let pixels = raster.pixels();
            let delay = if is_last { 200 } else { (1500 / frames).clamp(5, 40) as u16 };
            encoder.write_frame(&gif::Frame { delay, ..changes(&shown, &pixels, width) })?;
            shown = pixels;
        }
        encoder.into_inner()
    }

    fn paint_ground(&self, raster: &mut Raster, scale: f64, allowance: &Allowance<'_>) -> io::Result<()> {
        let (columns, rows, line) = (f64::from(self.size.x), f64::from(self.size.y), 1.0 / scale);
        raster.paint([-line, -line], [columns + line, rows + line], |[x, y]| {
            let ground = self.ground(self.cell_shown_at([x, y], scale));
            Some(if ground != Ink::Wall && scale >= 8.0 && x.fract().min(y.fract()) < line {
                Ink::Grid
            } else {
                ground
            })
        });
        let mut marks = Marks::new(self, scale, allowance);
        marks.speed_limits();
        marks.moving_floor();
        marks.backdrop();
        marks.crew_goals();
        raster.draw(&marks.all, allowance)
    }

    /// The cell whose ground is painted at a point. Where cells are smaller than pixels, one stands for the whole pixel.
    fn cell_shown_at(&self, point: Point, scale: f64) -> Cell {
        let cell = |[x, y]: Point| Cell::new(x.floor() as i32, y.floor() as i32);
        if scale >= 1.0 {
            return cell(point);
        }
        let corner = |pixels_on: f64| cell(point.map(|part| ((part * scale).floor() + pixels_on) / scale));
        self.sample(Rect::between(corner(0.0), corner(1.0) - Cell::new(1, 1)))
    }

    fn frame_marks<'a>(&'a self, Frame { moment, part }: Frame, scale: f64, allowance: &'a Allowance<'a>) -> Marks<'a> {
        let (mut marks, current) = (Marks::new(self, scale, allowance), self.current(moment));
        marks.swept(current);
        marks.barriers(moment);
        marks.crates(moment.1);
        if let Some(vehicle) = &self.vehicle {
            let driven: Vec<_> = if part > 0.0 { self.stances_along(moment.1 + 1, part).collect() } else { Vec::new() };
            marks.trail_through(driven.iter().map(|stance| stance.centre));
            marks.vehicle(vehicle, driven.last().copied().unwrap_or_else(|| self.stance(self.steps[moment.1])));
        } else {
            let next = self.steps[current];
            marks.outline(Ink::Body, &self.facing(next).shape.shifted(next.at), 0.05);
            marks.body(self.steps[moment.1]);
        }
        marks.crew(moment.0);
        marks.items(Some(moment.1));
        marks.pivot(current);
        marks.goal();
        marks.guards(moment.0);
        marks.doors(moment.0);
        marks.failure();
        marks.all.retain(|(_, shape)| !matches!(shape, Shape::Label(_, height, _) if height * scale < 6.0));
        marks
    }
}

/// A frame that holds only the rows that have changed, and within them only the pixels.
fn changes(shown: &[u8], pixels: &[u8], width: usize) -> gif::Frame<'static> {
    let differs = |i: &usize| shown.get(*i) != Some(&pixels[*i]);
    let (first, last) =
        ((0..pixels.len()).find(differs).unwrap_or(0) / width, (0..pixels.len()).rfind(differs).unwrap_or(0) / width);
    let buffer: Vec<u8> =
        (first * width..(last + 1) * width).map(|i| if differs(&i) { pixels[i] } else { UNCHANGED }).collect();
    let (top, height, dispose) = (first as u16, (last + 1 - first) as u16, gif::DisposalMethod::Keep);
    gif::Frame {
        top,
        width: width as u16,
        height,
        dispose,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..Default::default()
    }
}
