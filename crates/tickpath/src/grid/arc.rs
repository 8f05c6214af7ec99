//! The cells that a shape overlaps during a quarter turn, in exact integer arithmetic.
//!
//! Two squares that were apart can only come to overlap when a corner of one enters the other. So a cell is swept
//! when a corner of the shape passes through it, or when one of its own corners, turning the other way, passes
//! through the shape. Coordinates are doubled here: cell middles are even, and cell corners odd.

use rustc_hash::FxHashSet;

use super::{Cell, Direction, Region};

const CORNERS: [Cell; 4] = [Cell::new(-1, -1), Cell::new(1, -1), Cell::new(-1, 1), Cell::new(1, 1)];

/// Every cell that `shape` overlaps with positive area while it turns clockwise about `pivot` (doubled).
pub(crate) fn swept_by_quarter_turn(shape: &Region, pivot: Cell) -> Region {
    let corners_of = |cell: Cell| CORNERS.map(|corner| cell.times(2) + corner - pivot);
    let neighbours = |cell: Cell| Direction::ALL.map(|direction| cell + direction.offset());

    let mut swept: FxHashSet<Cell> = shape.cells().collect();
    let outline = shape.cells().filter(|&cell| neighbours(cell).iter().any(|&next| !shape.contains(next)));
    for corner in outline.flat_map(corners_of).collect::<FxHashSet<Cell>>() {
        swept.extend(cells_on_arc(corner, pivot));
    }

    // What is swept is connected, so only the cells beside it need the second test.
    let mut doubtful: Vec<Cell> = swept.iter().flat_map(|&cell| neighbours(cell)).collect();
    let mut missed = FxHashSet::default();
    while let Some(cell) = doubtful.pop() {
        if swept.contains(&cell) || !missed.insert(cell) {
            continue;
        }
        let enters_shape = |corner: Cell| cells_on_arc(-corner.turned(), pivot).iter().any(|&on| shape.contains(on));
        if corners_of(cell).into_iter().any(enters_shape) {
            swept.insert(cell);
            doubtful.extend(neighbours(cell));
        }
    }
    swept.into_iter().collect()
}

/// The cells whose inside the point `from`, relative to the pivot, passes in a quarter turn clockwise.
fn cells_on_arc(from: Cell, pivot: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut point = from;
    let Some(quadrant) = (0..4).find(|_| {
        let found = point.x > 0 && point.y >= 0;
        point = if found { point } else { -point.turned() };
        found
    }) else {
        return cells;
    };
    // The arc runs from the point to the next axis, then as far again past that axis as it began past the last.
    let (radius_squared, x_squared) = (point.dot(point), i64::from(point.x).pow(2));
    for (turns, low, high) in [(quadrant, 0, x_squared), (quadrant + 1, x_squared, radius_squared)] {
        for middle in middles_in_quadrant(radius_squared, low, high, pivot.x & 1) {
            let doubled = (0..turns).fold(middle, |middle, _| middle.turned()) + pivot;
            cells.push(Cell::new(doubled.x / 2, doubled.y / 2));
        }
    }
    cells
}

/// The middles of the cells crossed by the part of a circle where x and y are positive and `low < x² < high`.
fn middles_in_quadrant(radius_squared: i64, low: i64, high: i64, parity: i32) -> Vec<Cell> {
    let squared_span = |middle: i32| (i64::from((middle - 1).max(0)).pow(2), i64::from(middle + 1).pow(2));
    let mut middles = Vec::new();
    for x in (parity..).step_by(2).take_while(|&x| squared_span(x).0 < high) {
        let (left, right) = squared_span(x);
        let (y_low, y_high) = (radius_squared - right.min(high), radius_squared - left.max(low));
        if y_low >= y_high {
            continue;
        }
        let first = (y_low.isqrt() as i32 - 2).max(0) & !1 | parity;
        let rows = (first..).step_by(2).take_while(|&y| squared_span(y).0 < y_high);
        middles.extend(rows.filter(|&y| squared_span(y).1 > y_low).map(|y| Cell::new(x, y)));
    }
    middles
}
