//! A file of motion primitives, as its reader hands it over.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    /// Metres along the side of a cell.
    pub resolution: f64,
    /// In radians, anticlockwise from the grid's east.
    pub headings: Vec<f64>,
    pub primitives: Vec<Primitive>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    /// The numbers of its headings.
    #[serde(rename = "start_angle_index")]
    pub from: usize,
    #[serde(rename = "end_angle_index")]
    pub to: usize,
    /// The x and y in metres, with y up, and the yaw of each pose after the origin.
    pub poses: Vec<[f64; 3]>,
}
