//! A picture that lies over a map, with a scale and a pose of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cell, Frame, Rect, Region, Run, polygon};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mask {
    pub frame: Frame,
    /// In pixels.
    pub size: Cell,
    /// The pixels of each value that means anything.
    pub by_value: BTreeMap<u8, Region>,
}

impl Mask {
    /// Adds the cells of a grid that some pixels overlap, at whatever angle the two lie.
    pub fn add_overlapped(&self, pixels: Rect, grid: Frame, bounds: Rect, runs: &mut Vec<Run>) {
        let corners = polygon::corners(pixels).map(|corner| grid.to_cells(self.frame.to_metres(corner)));
        polygon::add_overlapped(&corners, 0.0, bounds, runs);
    }

    /// For each value that meets the grid, the cells that `add_cells` gives for its runs of pixels.
    pub fn laid<E>(
        &self,
        mut add_cells: impl FnMut(Rect, &mut Vec<Run>) -> Result<(), E>,
    ) -> Result<BTreeMap<u8, Region>, E> {
        let mut laid = BTreeMap::new();
        for (&value, pixels) in &self.by_value {
            let mut runs = Vec::new();
            for &Run { y, from, to } in pixels.runs() {
                add_cells(Rect { min: Cell::new(from, y), max: Cell::new(to - 1, y) }, &mut runs)?;
            }
            let cells: Region = runs.into_iter().collect();
            if !cells.is_empty() {
                laid.insert(value, cells);
            }
        }
        Ok(laid)
    }
}
