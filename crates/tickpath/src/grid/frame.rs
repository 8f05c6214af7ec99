//! Where a grid lies in a world that is measured in metres.

use serde::{Deserialize, Serialize};

/// The scale and pose of a map. Positions in cells are continuous here: `[0, 0]` is the map's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// Metres along the side of a cell.
    pub resolution: f64,
    /// The x, y and yaw of the bottom-left corner.
    pub origin: [f64; 3],
    pub rows: f64,
}

impl Frame {
    pub fn to_metres(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (right, up) = (x * self.resolution, (self.rows - y) * self.resolution);
        let (sin, cos) = self.origin[2].sin_cos();
        [self.origin[0] + right * cos - up * sin, self.origin[1] + right * sin + up * cos]
    }

    /// The top-left cell of the box of `size` cells whose centre is nearest to a point in metres.
    pub fn box_around(self, [x, y]: [f64; 2], size: super::Cell) -> super::Cell {
        let (dx, dy) = (x - self.origin[0], y - self.origin[1]);
        let (sin, cos) = self.origin[2].sin_cos();
        let (right, up) = (dx * cos + dy * sin, dy * cos - dx * sin);
        // A point on a cell's edge belongs to the cell above or to the right, whatever the division rounds to.
        let first = |metres: f64, cells: i32| (metres / self.resolution - f64::from(cells - 1) / 2.0 + 1e-9).floor();
        let top = self.rows - first(up, size.y) - f64::from(size.y);
        super::Cell::new(first(right, size.x) as i32, top as i32)
    }
}
