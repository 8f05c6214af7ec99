//! A vehicle on a lattice: its true footprint, and the cells that it passes.

use tickpath_model::grid::Cell;

use crate::list::{Point, Stance};

/// Its points are in cells about the centre, as on the map when it faces east.
pub struct Chassis {
    pub outline: Vec<Point>,
    /// The triangle that marks the front, tip first.
    pub arrow: [Point; 3],
    /// The longer side of its bounding box.
    pub length: f64,
}

impl Chassis {
    /// From an outline with x ahead and y to the left.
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
        let on_map = |[ahead, left]: Point| [ahead, -left];
        Self {
            outline: outline.iter().copied().map(on_map).collect(),
            arrow: [[tip, midline], [tip - size, midline + 0.7 * size], [tip - size, midline - 0.7 * size]].map(on_map),
            length: (front - back).max(left - right),
        }
    }

    /// The cell that the mark of the front is on, and the compass point nearest to the way that it points.
    pub fn front(&self, stance: Stance) -> (Cell, Cell) {
        (cell_at(stance.place(self.arrow[0])), compass_point([stance.yaw.cos(), -stance.yaw.sin()]))
    }
}

/// The cells on the straight way from one stance to before another, each with the compass point nearest to that way.
pub fn cells_between(from: Stance, to: Stance) -> impl Iterator<Item = (Cell, Cell)> {
    let pieces = from.distance_to(to).ceil();
    let cell = move |piece: u32| cell_at(from.toward(to, f64::from(piece) / pieces).centre);
    (0..pieces as u32).map(move |piece| (cell(piece), compass_point(from.offset_to(to))))
}

fn cell_at([x, y]: Point) -> Cell {
    Cell::new(x.floor() as i32, y.floor() as i32)
}

fn compass_point([x, y]: Point) -> Cell {
    if x.abs() >= y.abs() { Cell::new(x.signum() as i32, 0) } else { Cell::new(0, y.signum() as i32) }
}
