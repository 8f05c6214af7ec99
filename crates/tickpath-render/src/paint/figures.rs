//! Marks at one instant and one size, as plain figures for the SVG and the GIF. Lengths are in cells.

use std::f64::consts::TAU;
use std::io;
use std::ops::RangeInclusive;

use tickpath_model::grid::{Cell, Rect, Region, polygon};
use tickpath_model::meter;

use super::frames::Shot;
use crate::list::{
    Anchor, DisplayList, Ink, Keyframe, Look, Mark, Passage, Point, SYMBOL_PIXELS, Shape, Side, Sizing, Stamps, Stance,
    Stroke, middle, spaced_cells,
};

/// A dash is over after so much of its step.
const DASH_PART: f64 = 0.5;

pub enum Figure {
    Cells(Region),
    /// Stripes that fall to the right, and leave walls alone. Their spacing and width are measured along a row.
    Hatch {
        cells: Region,
        spacing: f64,
        width: f64,
    },
    Disc(Point, f64),
    Polygon(Vec<Point>),
    /// Points and a width.
    Line(Vec<Point>, f64),
    /// A middle, a height, the text, and whether it lies on the map itself, where a wall could swallow it.
    Label(Point, f64, String, bool),
}

impl Figure {
    pub fn bytes(&self) -> usize {
        let own = match self {
            Self::Cells(cells) | Self::Hatch { cells, .. } => cells.bytes(),
            Self::Polygon(points) | Self::Line(points, _) => size_of_val(&points[..]),
            Self::Disc(..) | Self::Label(..) => 0,
        };
        size_of::<(Ink, Self)>() + own
    }
}

/// Its methods fail only if a limit comes.
pub struct Figures<'a> {
    pub all: Vec<(Ink, Figure)>,
    list: &'a DisplayList<'a>,
    /// The side of a cell.
    pixels: f64,
    /// The cells that a symbol takes up.
    symbol: f64,
    /// The mover of the mark that is being added.
    mover: usize,
    /// The cells that the picked mover is on, once it has been added.
    covered: Region,
    bytes: usize,
}

impl<'a> Figures<'a> {
    pub fn new(list: &'a DisplayList<'a>, pixels: f64) -> Self {
        let symbol = (SYMBOL_PIXELS / pixels).max(1.0);
        Self { all: Vec::new(), list, pixels, symbol, mover: 0, covered: Region::default(), bytes: list.bytes }
    }

    pub fn add(&mut self, ink: Ink, figure: Figure) -> io::Result<()> {
        self.bytes += figure.bytes();
        meter::hold_for_picture(self.bytes);
        meter::work(figure.bytes()).map_err(io::Error::other)?;
        let ink = match ink {
            Ink::Letter => Ink::Text,
            Ink::Own if self.mover == self.list.picked => Ink::Body,
            Ink::Own => self.list.movers[self.mover].ink,
            _ => ink,
        };
        self.all.push((ink, figure));
        Ok(())
    }

    pub fn add_hatches(&mut self) -> io::Result<()> {
        for hatch in &self.list.hatches {
            let [spacing, width] = [hatch.spacing, hatch.width].map(|pixels| f64::from(pixels) / self.pixels);
            self.add(hatch.ink, Figure::Hatch { cells: hatch.cells.clone(), spacing, width })?;
        }
        Ok(())
    }

    /// A trail is added only from the end of its step `trail_from`.
    pub fn add_mark(&mut self, mark: &Mark, frame: Shot, trail_from: usize) -> io::Result<()> {
        let list = self.list;
        self.mover = mark.mover.unwrap_or(list.picked);
        let is_picked = self.mover == list.picked;
        if mark.if_picked.is_some_and(|wanted| wanted != is_picked) {
            return Ok(());
        }
        let mover = &list.movers[self.mover];
        let ended = list.ended(self.mover, frame.moment);
        let part = frame.part_of_step(mover, ended);
        let ahead = if part > 0.0 { ended + 1 } else { ended };
        let time = match mark.place {
            Anchor::Ahead => ahead as u64,
            _ if mark.mover.is_some() => ended as u64,
            _ => frame.moment.0,
        };
        let look = &list.looks[mark.looks.at(time) as usize];
        let shown_part = if mover.is_smooth { part } else { 0.0 };
        let glided = if list.glides && mark.mover.is_some() { part } else { 0.0 };
        let between = |from: Cell, to: Cell, part: f64| Stance::from(middle(from)).toward(middle(to).into(), part);
        match &mark.place {
            Anchor::Cells(cells) => self.add_on_cells(look, cells),
            Anchor::Grid(cells) if self.shown(look).next().is_some() => self.stamp(look, cells.cells()),
            Anchor::Grid(_) => Ok(()),
            Anchor::Stances(stances) => stances.iter().try_for_each(|&stance| self.add_about(look, stance)),
            Anchor::Walk(cells) => self.add_about(look, between(cells.at(time), cells.at(time + 1), glided)),
            Anchor::Dash(way, reached) => {
                let [from, to] = [time, time + 1].map(|step| reached.at(step) as f64);
                let along = from + (to - from) * (glided / DASH_PART).min(1.0);
                self.add_about(look, between(way[along as usize], way[along.ceil() as usize], along.fract()))
            }
            Anchor::Ahead => self.add_about(look, mover.keyframes[ahead].1.into()),
            Anchor::Trail => self.add_trail(look, trail_from..=ended, shown_part),
            Anchor::Route => self.add_trail(look, 0..=mover.keyframes.len() - 1, 0.0),
            Anchor::Mover => {
                let at_keyframe = Stance::from(mover.keyframes[ended].1);
                if let Some(cells) = cells_about(look, at_keyframe).filter(|_| is_picked) {
                    self.covered = cells;
                }
                if let (true, Keyframe(_, end, Passage::Line)) = (glided > 0.0, mover.keyframes[ahead]) {
                    return self.add_between_cells(look, at_keyframe.toward(end.into(), glided));
                }
                self.add_about(look, mover.stances_along(ended + 1, shown_part).pop().unwrap_or(at_keyframe))
            }
        }
    }

    fn shown<'l>(&self, look: &'l Look) -> impl Iterator<Item = &'l Stroke> + use<'l> {
        let pixels = self.pixels;
        look.strokes.iter().filter(move |stroke| (stroke.zooms[0]..stroke.zooms[1]).contains(&pixels))
    }

    fn add_on_cells(&mut self, look: &Look, cells: &Region) -> io::Result<()> {
        self.add_area(look, cells)?;
        if self.shown(look).all(|stroke| matches!(stroke.shape, Shape::Fill | Shape::Outline { .. })) {
            return Ok(());
        }
        match look.stamps {
            Stamps::First(count) => self.stamp(look, cells.cells().take(count)),
            Stamps::Apart(apart) => self.stamp(look, spaced_cells(cells, (apart / self.pixels).ceil() as i32)),
        }
    }

    fn stamp(&mut self, look: &Look, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        let looks = &self.list.looks;
        cells.into_iter().try_for_each(|cell| {
            let covered = look.covered.filter(|_| self.covered.contains(cell));
            self.add_about(covered.map_or(look, |covered| &looks[covered as usize]), middle(cell).into())
        })
    }

    fn add_area(&mut self, look: &Look, cells: &Region) -> io::Result<()> {
        self.shown(look).try_for_each(|stroke| match stroke.shape {
            Shape::Fill => self.add(stroke.ink, Figure::Cells(cells.clone())),
            Shape::Outline { width } => {
                let width = width * self.symbol;
                edges(cells).into_iter().try_for_each(|edge| self.add(stroke.ink, Figure::Line(edge.into(), width)))
            }
            _ => Ok(()),
        })
    }

    fn add_about(&mut self, look: &Look, stance: Stance) -> io::Result<()> {
        if let Some(cells) = cells_about(look, stance) {
            self.add_area(look, &cells)?;
        }
        self.shown(look).try_for_each(|stroke| self.add_stroke(stroke, stance))
    }

    /// The same for a look whose cells are off the grid.
    fn add_between_cells(&mut self, look: &Look, stance: Stance) -> io::Result<()> {
        self.shown(look).try_for_each(|stroke| {
            let (Shape::Fill, Some((cells, corner))) = (&stroke.shape, &look.cells) else {
                return self.add_stroke(stroke, stance);
            };
            let origin = Stance::from(stance.place(*corner));
            cells.runs().iter().try_for_each(|run| {
                let corners = polygon::corners(Rect::between(Cell::new(run.from, run.y), Cell::new(run.to - 1, run.y)));
                self.add(stroke.ink, Figure::Polygon(corners.map(|point| origin.place(point)).into()))
            })
        })
    }

    fn add_stroke(&mut self, stroke: &Stroke, stance: Stance) -> io::Result<()> {
        const RING_PIECES: u8 = 32;
        let scale = match stroke.scale {
            Sizing::Symbols => self.symbol,
            Sizing::Cells => 1.0,
            Sizing::Pixels => 1.0 / self.pixels,
        };
        let origin = Stance { centre: stance.place(stroke.at), ..stance };
        let placed = |point: &Point| origin.place(point.map(|part| part * scale));
        let figure = match &stroke.shape {
            Shape::Fill | Shape::Outline { .. } => return Ok(()),
            Shape::Name { size, side } => return self.add_name(origin.centre, *size, *side),
            Shape::Disc { radius } => Figure::Disc(origin.centre, radius * scale),
            Shape::Ring { radius, width } => {
                let angles = (0..=RING_PIECES).map(|piece| TAU * f64::from(piece) / f64::from(RING_PIECES));
                let points = angles.map(|angle| placed(&[radius * angle.cos(), radius * angle.sin()]));
                Figure::Line(points.collect(), width * self.symbol)
            }
            Shape::Polygon { points } => Figure::Polygon(points.iter().map(placed).collect()),
            Shape::Line { points, width } => Figure::Line(points.iter().map(placed).collect(), width * self.symbol),
            Shape::Label { height, text } => {
                Figure::Label(origin.centre, height * scale, text.clone(), stroke.ink == Ink::Body)
            }
        };
        self.add(stroke.ink, figure)
    }

    /// A name that is too long for its cells goes above them, or below at the top of the map.
    fn add_name(&mut self, [x, y]: Point, size: Cell, side: Option<Side>) -> io::Result<()> {
        const LONGEST: usize = 10;
        /// As a part of its height, in the widest of the fonts.
        const LETTER_WIDTH: f64 = 0.88;
        const MOST_NAMES: usize = 300;
        /// The same where a name is taller than its cells.
        const MOST_NAMES_BESIDE: usize = 30;
        let is_picked = self.mover == self.list.picked;
        let height = SYMBOL_PIXELS / self.pixels;
        let most_names = if f64::from(size.y) >= height { MOST_NAMES } else { MOST_NAMES_BESIDE };
        if !is_picked && side.is_none() && self.list.movers.len() > most_names {
            return Ok(());
        }
        let text: String =
            self.list.movers[self.mover].name.iter().flat_map(|name| name.chars()).take(LONGEST).collect();
        let width = LETTER_WIDTH * height * text.chars().count() as f64;
        if side.is_none() && width <= f64::from(size.x) {
            let ink = if is_picked { Ink::Floor } else { Ink::Text };
            return self.add(ink, Figure::Label([x, y], height, text, false));
        }
        let aside = (f64::from(size.y) + height) / 2.0;
        let has_room_above = y - aside >= height / 2.0;
        let y = match side.unwrap_or(if has_room_above { Side::Above } else { Side::Below }) {
            Side::Above => y - aside,
            Side::Below => y + aside,
        };
        let x = x.min(f64::from(self.list.ground.size().x) - width / 2.0).max(width / 2.0);
        self.add(Ink::Text, Figure::Label([x, y], height, text, true))
    }

    /// The way from the end of the first of these steps to the end of the last, and on for a part of the next.
    fn add_trail(&mut self, look: &Look, steps: RangeInclusive<usize>, part: f64) -> io::Result<()> {
        let Some(Stroke { ink, shape: Shape::Line { width, .. }, .. }) = look.strokes.first() else { return Ok(()) };
        let mover = &self.list.movers[self.mover];
        let (first, last) = steps.into_inner();
        let mut points = vec![mover.keyframes[first].1];
        for step in first + 1..=last {
            let Keyframe(_, centre, way) = mover.keyframes[step];
            if way == Passage::Jump {
                self.add(*ink, Figure::Line(std::mem::take(&mut points), width * self.symbol))?;
            }
            let mut stances = mover.stances_along(step, 1.0);
            // A curve's own end can be a rounding error away from the keyframe.
            stances.pop();
            stances.iter().map(|stance| stance.centre).chain([centre]).for_each(|point| extend(&mut points, point));
        }
        mover.stances_along(last + 1, part).iter().for_each(|stance| extend(&mut points, stance.centre));
        self.add(*ink, Figure::Line(points, width * self.symbol))
    }
}

/// Adds a point to a line, which keeps only its corners.
fn extend(line: &mut Vec<Point>, point: Point) {
    let heading = |from: Point, to: Point| (to[1] - from[1]).atan2(to[0] - from[0]);
    match line[..] {
        [.., last] if last == point => return,
        [.., before, last] if heading(before, last) == heading(last, point) => _ = line.pop(),
        _ => {}
    }
    line.push(point);
}

fn cells_about(look: &Look, stance: Stance) -> Option<Region> {
    let (cells, corner) = look.cells.as_ref()?;
    let [x, y] = stance.place(*corner).map(|part| part.round() as i32);
    Some(cells.shifted(Cell::new(x, y)))
}

/// The lines between the cells of a region and those outside it.
fn edges(cells: &Region) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    // The top of a run that has nothing above it, and then the bottom of one that has nothing below.
    for (shift, below) in [(1, 0), (-1, 1)] {
        let bare = cells.without(&cells.shifted(Cell::new(0, shift)));
        edges.extend(bare.runs().iter().map(|run| [[run.from, run.y + below], [run.to, run.y + below]]));
    }
    for run in cells.runs() {
        edges.extend([run.from, run.to].map(|x| [[x, run.y], [x, run.y + 1]]));
    }
    edges.into_iter().map(|edge| edge.map(|end| end.map(f64::from))).collect()
}
