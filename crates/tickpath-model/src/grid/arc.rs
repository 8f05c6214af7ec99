//! The cells that a shape overlaps during a quarter turn, in exact integer arithmetic.
//!
//! Two squares that were apart can only come to overlap when a corner of one enters the other. So a cell is swept
//! when a corner of the shape passes through it, or when one of its own corners, turning the other way, passes
//! through the shape. Coordinates are doubled here: cell middles are even, and cell corners odd.

use std::cmp::Ordering;

use super::{Cell, Direction, Region, Run};

const CORNERS: [Cell; 4] = [Cell::new(-1, -1), Cell::new(1, -1), Cell::new(-1, 1), Cell::new(1, 1)];

/// Every cell that `shape` overlaps with positive area while it turns clockwise about `pivot` (doubled).
pub fn swept_by_quarter_turn(shape: &Region, pivot: Cell) -> Region {
    let corners_of = |cell: Cell| CORNERS.map(|corner| cell.times(2) + corner - pivot);
    let outline = Direction::ALL.map(|way| shape.without(&shape.shifted(way.offset())));
    let mut corners: Vec<Cell> = outline.iter().flat_map(Region::cells).flat_map(corners_of).collect();
    corners.sort_unstable_by_key(|corner| (corner.y, corner.x));
    corners.dedup();
    let farthest = corners.iter().map(|corner| corner.dot(*corner)).max().unwrap_or(0);

    let mut sweep = Sweep::around(pivot, farthest);
    shape.cells().for_each(|cell| sweep.add(cell, State::Shape));
    for &corner in &corners {
        cells_on_arc(corner, pivot).for_each(|cell| sweep.add(cell, State::Swept));
    }

    // What is swept is connected, so only the cells beside it need the second test.
    while let Some(swept) = sweep.frontier.pop() {
        for cell in Direction::ALL.map(|way| swept + way.offset()) {
            if sweep.state(cell) != State::Untested {
                continue;
            }
            let enters_shape = |corner: Cell| {
                corner.dot(corner) < farthest
                    && cells_on_arc(-corner.turned(), pivot).any(|on| sweep.state(on) == State::Shape)
            };
            let is_swept = corners_of(cell).into_iter().any(enters_shape);
            sweep.add(cell, if is_swept { State::Swept } else { State::Missed });
        }
    }
    sweep.region()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Untested,
    Missed,
    Swept,
    /// Covered before the turn.
    Shape,
}

impl State {
    fn is_swept(self) -> bool {
        matches!(self, Self::Swept | Self::Shape)
    }
}

/// What is known of each cell in a square around the pivot.
struct Sweep {
    corner: Cell,
    side: usize,
    states: Vec<State>,
    /// The swept cells whose neighbours have not been looked at.
    frontier: Vec<Cell>,
}

impl Sweep {
    /// Has room for a circle of this doubled radius, and for the cells beside it.
    fn around(pivot: Cell, radius_squared: i64) -> Self {
        const MARGIN: i32 = 4;
        let reach = radius_squared.isqrt() as i32 / 2 + MARGIN;
        let side = 2 * reach as usize + 1;
        let corner = Cell::new(pivot.x / 2 - reach, pivot.y / 2 - reach);
        Self { corner, side, states: vec![State::Untested; side * side], frontier: Vec::new() }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y) as usize * self.side + (cell.x - self.corner.x) as usize
    }

    fn state(&self, cell: Cell) -> State {
        self.states[self.index(cell)]
    }

    /// The first thing that is learnt of a cell stands.
    fn add(&mut self, cell: Cell, state: State) {
        let index = self.index(cell);
        if self.states[index] == State::Untested {
            self.states[index] = state;
            if state.is_swept() {
                self.frontier.push(cell);
            }
        }
    }

    fn region(&self) -> Region {
        let mut runs = Vec::new();
        for (y, row) in (self.corner.y..).zip(self.states.chunks(self.side)) {
            let mut from = self.corner.x;
            for alike in row.chunk_by(|a, b| a.is_swept() == b.is_swept()) {
                let to = from + alike.len() as i32;
                if alike[0].is_swept() {
                    runs.push(Run { y, from, to });
                }
                from = to;
            }
        }
        runs.into_iter().collect()
    }
}

/// The cells whose inside the corner `from`, relative to the pivot, passes in a quarter turn clockwise.
///
/// The walk uses axes in which it is always in the first quadrant, going to lower x and higher y. It leaves each cell by
/// the side or corner that the cell's far corner tells: outside the circle, inside it, or on it.
fn cells_on_arc(from: Cell, pivot: Cell) -> impl Iterator<Item = Cell> {
    const ONWARDS: Cell = Cell::new(-1, 1);
    let radius_squared = from.dot(from);
    let mut x_axis = Cell::new(1, 0);
    let mut start = from;
    while radius_squared > 0 && (start.x <= 0 || start.y < 0) {
        start = -start.turned();
        x_axis = x_axis.turned();
    }
    let mut end = start.turned();
    let mut next = (radius_squared > 0).then_some(start + ONWARDS);
    std::iter::from_fn(move || {
        let mut middle = next?;
        if middle.x <= 0 {
            middle = -middle.turned();
            end = -end.turned();
            x_axis = x_axis.turned();
        }
        let far = middle + ONWARDS;
        let step = match far.dot(far).cmp(&radius_squared) {
            Ordering::Less => Cell::new(0, 2),
            // On the axis, the circle only touches the next row.
            Ordering::Equal if far.x > 0 => ONWARDS.times(2),
            _ => Cell::new(-2, 0),
        };
        next = (far != end).then_some(middle + step);
        let doubled = x_axis.times(middle.x) + x_axis.turned().times(middle.y) + pivot;
        Some(Cell::new(doubled.x / 2, doubled.y / 2))
    })
}
