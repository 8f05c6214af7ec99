//! A vehicle on a lattice: its true footprint, and where that is along each curve.

use std::f64::consts::{FRAC_PI_4, TAU};

use serde::Serialize;

use super::marks::Point;
use super::scene::{Scene, Step};
use tickpath_model::grid::Cell;

/// A still shows the footprint again after it has driven so many of its lengths, or has turned so far.
const LENGTHS_BETWEEN_FOOTPRINTS: f64 = 1.6;
const TURN_BETWEEN_FOOTPRINTS: f64 = FRAC_PI_4;
/// More footprints than this would bury the route.
const MOST_FOOTPRINTS: usize = 200;

/// Its points are in cells about the centre, with x ahead and y to the left.
#[derive(Serialize)]
pub(super) struct Vehicle {
    pub outline: Vec<Point>,
    /// The triangle that marks the front, tip first.
    pub arrow: [Point; 3],
    /// The longer side of its bounding box.
    pub length: f64,
}

/// A pose that need not be on the grid.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Stance {
    /// In cells, with y down.
    pub centre: Point,
    /// In radians, anticlockwise from east.
    pub yaw: f64,
}

/// The stances along a move, from its beginning to its end. Centres count from the first, and the yaw never wraps.
#[derive(Serialize)]
pub(super) struct Curve(Vec<Stance>);

impl Vehicle {
    pub fn new(outline: &[Point]) -> Self {
        /// The arrow's length, and its distance from the front, as shares of the shorter side.
        const ARROW: f64 = 0.4;
        const INSET: f64 = 0.1;
        let extent = |axis: usize| {
            let parts = || outline.iter().map(|point| point[axis]);
            [parts().fold(f64::INFINITY, f64::min), parts().fold(f64::NEG_INFINITY, f64::max)]
        };
        let [back, front] = extent(0);
        let [right, left] = extent(1);
        let midline = right.midpoint(left);
        // Between a forklift's forks, the front is not at the bounding box.
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let nose = edges
            .filter(|(a, b)| (a[1] > midline) != (b[1] > midline))
            .map(|(a, b)| a[0] + (b[0] - a[0]) * (midline - a[1]) / (b[1] - a[1]))
            .fold(back, f64::max);
        let shorter_side = (nose - back).min(left - right);
        let tip = nose - INSET * shorter_side;
        let size = ARROW * shorter_side;
        Self {
            outline: outline.into(),
            arrow: [[tip, midline], [tip - size, midline + 0.7 * size], [tip - size, midline - 0.7 * size]],
            length: (front - back).max(left - right),
        }
    }

    /// The cell that the mark of the front is on, and the compass point nearest to the way that it points.
    pub fn front(&self, stance: Stance) -> (Cell, Cell) {
        (cell_at(stance.place(self.arrow[0])), compass_point([stance.yaw.cos(), -stance.yaw.sin()]))
    }
}

impl Stance {
    /// Where on the map a point of the vehicle is.
    pub fn place(self, [ahead, left]: Point) -> Point {
        let (sin, cos) = self.yaw.sin_cos();
        let [x, y] = self.centre;
        [x + ahead * cos - left * sin, y - ahead * sin - left * cos]
    }

    fn shifted(self, [right, down]: Point) -> Self {
        Self { centre: [self.centre[0] + right, self.centre[1] + down], ..self }
    }

    fn toward(self, other: Self, part: f64) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * part;
        Self { centre: [0, 1].map(|i| between(self.centre[i], other.centre[i])), yaw: between(self.yaw, other.yaw) }
    }

    fn offset_to(self, other: Self) -> Point {
        [0, 1].map(|axis| other.centre[axis] - self.centre[axis])
    }

    fn distance_to(self, other: Self) -> f64 {
        let [right, down] = self.offset_to(other);
        right.hypot(down)
    }
}

impl Curve {
    /// From the yaw at the beginning, and the stances after it.
    pub fn new(mut yaw: f64, later: impl Iterator<Item = Stance>) -> Self {
        let mut stances = vec![Stance { centre: [0.0, 0.0], yaw }];
        for stance in later {
            yaw += shortest_turn(yaw, stance.yaw);
            stances.push(Stance { yaw, ..stance });
        }
        Self(stances)
    }

    /// The stances up to a part of the way, from 0 to 1. The last is exactly there.
    fn up_to(&self, part: f64) -> impl Iterator<Item = Stance> + '_ {
        let last = self.0.len() - 1;
        let position = part * last as f64;
        let passed = position as usize;
        let end = self.0[passed].toward(self.0[last.min(passed + 1)], position.fract());
        self.0[..position.ceil() as usize].iter().copied().chain([end])
    }
}

fn shortest_turn(from: f64, to: f64) -> f64 {
    let turn = to - from;
    turn - TAU * (turn / TAU).round()
}

fn cell_at([x, y]: Point) -> Cell {
    Cell::new(x.floor() as i32, y.floor() as i32)
}

fn compass_point([x, y]: Point) -> Cell {
    if x.abs() >= y.abs() { Cell::new(x.signum() as i32, 0) } else { Cell::new(0, y.signum() as i32) }
}

impl Scene {
    pub(super) fn stance(&self, step: Step) -> Stance {
        Stance { centre: self.centre(step), yaw: self.facing(step).yaw }
    }

    /// The stances along a step, up to a part of the way. There are none unless it follows a curve.
    pub(super) fn stances_along(&self, step: usize, part: f64) -> impl Iterator<Item = Stance> + '_ {
        self.steps[step].curve.into_iter().flat_map(move |curve| {
            let origin = self.centre(self.steps[step - 1]);
            self.curves[curve as usize].up_to(part).map(move |stance| stance.shifted(origin))
        })
    }

    /// The cells that the centre passes along a step's curve, each with the compass point that it is heading for.
    pub(super) fn cells_along(&self, step: usize) -> Vec<(Cell, Cell)> {
        let mut cells = Vec::new();
        for (from, to) in self.stances_along(step, 1.0).zip(self.stances_along(step, 1.0).skip(1)) {
            let pieces = from.distance_to(to).ceil();
            let cell = |piece: u32| cell_at(from.toward(to, f64::from(piece) / pieces).centre);
            cells.extend((0..pieces as u32).map(|piece| (cell(piece), compass_point(from.offset_to(to)))));
        }
        cells
    }

    /// Where a still shows the footprint, between the start and the end.
    pub(super) fn footprints(&self, vehicle: &Vehicle) -> Vec<Stance> {
        let mut footprints = Vec::new();
        let mut shown = self.stance(self.steps[0]);
        for stance in (1..self.steps.len()).flat_map(|step| self.stances_along(step, 1.0)) {
            if shown.distance_to(stance) >= LENGTHS_BETWEEN_FOOTPRINTS * vehicle.length
                || shortest_turn(shown.yaw, stance.yaw).abs() >= TURN_BETWEEN_FOOTPRINTS
            {
                footprints.push(stance);
                shown = stance;
            }
        }
        let every = footprints.len().div_ceil(MOST_FOOTPRINTS).max(1);
        footprints.into_iter().step_by(every).collect()
    }
}
