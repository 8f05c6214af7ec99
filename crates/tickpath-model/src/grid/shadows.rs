//! The cells that can be seen from a cell.
//!
//! A line from the watcher's centre is known by its slope: cells aside for each cell ahead. A wall hides every slope
//! strictly between those of its corners, from all rows beyond its own. Slopes are fractions, so a line that only
//! touches a corner is told exactly.

use super::{BitGrid, Cell, Direction, Region};

#[derive(Clone, Copy)]
struct Slope {
    aside: i32,
    /// Above 0.
    ahead: i32,
}

impl Slope {
    fn is_below(self, other: Self) -> bool {
        self.aside * other.ahead < other.aside * self.ahead
    }
}

/// Slopes that no wall hides yet, with both ends included.
#[derive(Clone, Copy)]
struct Gap {
    low: Slope,
    high: Slope,
}

/// The floor up to `reach` cells ahead, and in a cone as far to either side as ahead, that no wall hides.
pub fn seen_cells(floor: &BitGrid, from: Cell, way: Direction, reach: i32, is_cone: bool) -> Region {
    let spread = i32::from(is_cone);
    let mut gaps = vec![Gap { low: Slope { aside: -spread, ahead: 1 }, high: Slope { aside: spread, ahead: 1 } }];
    let mut seen = Vec::new();
    for ahead in 1..=reach {
        let cell = |aside: i32| from + way.offset().times(ahead) + way.offset().turned().times(aside);
        let mut further = Vec::new();
        for gap in gaps {
            let first = -(-gap.low.aside * ahead).div_euclid(gap.low.ahead);
            let last = (gap.high.aside * ahead).div_euclid(gap.high.ahead);
            seen.extend((first..=last).map(cell).filter(|&cell| floor.get(cell)));
            // A wall whose centre is just outside the gap can reach into it.
            let walls = (first - 1..=last + 1).filter(|&aside| !floor.get(cell(aside)));
            gap.split(walls.map(|aside| corner_slopes(ahead, aside)), &mut further);
        }
        gaps = further;
    }
    seen.into_iter().collect()
}

/// The least and the greatest slope of a cell's corners.
fn corner_slopes(ahead: i32, aside: i32) -> (Slope, Slope) {
    let (near, far) = (2 * ahead - 1, 2 * ahead + 1);
    let low = Slope { aside: 2 * aside - 1, ahead: if aside > 0 { far } else { near } };
    let high = Slope { aside: 2 * aside + 1, ahead: if aside < 0 { far } else { near } };
    (low, high)
}

impl Gap {
    /// Adds what is left of it beside some shadows, which come in rising order.
    fn split(mut self, shadows: impl Iterator<Item = (Slope, Slope)>, left: &mut Vec<Self>) {
        for (begins, ends) in shadows {
            if !begins.is_below(self.high) {
                break;
            }
            if !begins.is_below(self.low) {
                left.push(Self { high: begins, ..self });
            }
            if self.low.is_below(ends) {
                self.low = ends;
            }
        }
        if !self.high.is_below(self.low) {
            left.push(self);
        }
    }
}
