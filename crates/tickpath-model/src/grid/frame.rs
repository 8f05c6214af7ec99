//! Where a grid lies in a world that is measured in metres.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::Cell;

/// The scale and pose of a map. Positions in cells are continuous here: `[0, 0]` is the map's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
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

    pub fn to_cells(self, metres: [f64; 2]) -> [f64; 2] {
        let [right, up] = self.cells_from_origin(metres);
        [right, self.rows - up]
    }

    fn cells_from_origin(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (dx, dy) = (x - self.origin[0], y - self.origin[1]);
        let (sin, cos) = self.origin[2].sin_cos();
        [dx * cos + dy * sin, dy * cos - dx * sin].map(|metres| metres / self.resolution)
    }

    /// The cell from which a `centre`, in half cells from that cell's middle, is nearest to a point in metres.
    pub fn place_centre(self, metres: [f64; 2], centre: Cell) -> Cell {
        let [right, up] = self.cells_from_origin(metres);
        // A point on a cell's edge belongs to the cell above or to the right, whatever the division rounds to.
        let first = |cells: f64, halves: i32| (cells - f64::from(halves) / 2.0 + 1e-9).floor();
        let top = self.rows - first(up, centre.y) - f64::from(centre.y + 1);
        Cell::new(first(right, centre.x) as i32, top as i32)
    }

    /// As in "from 0.00m,0.00m to 3.00m,2.00m", for a grid of this size.
    pub fn extent(self, size: Cell) -> String {
        let [left, bottom] = self.to_metres([0.0, size.y.into()]);
        let [right, top] = self.to_metres([size.x.into(), 0.0]);
        format!("from {left:.2}m,{bottom:.2}m to {right:.2}m,{top:.2}m")
    }
}

/// The shorter turn from one yaw to another, in radians anticlockwise. Half a turn is -π.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}
