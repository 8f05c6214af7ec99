//! Maps that are already in memory, with one byte a cell.

use std::sync::Arc;

use tickpath_model::error::{Result, error};
use tickpath_model::grid::vector::{equal_to, load_bytes, vectorized};
use tickpath_model::grid::{BitGrid, CostGrid};
use tickpath_model::level::{Sheet, caps};

/// Reads `walls`, in which 0 is floor, and the cost of each cell. Both go row by row.
pub fn read(width: usize, walls: &[u8], costs: Option<&[u32]>) -> Result<Sheet> {
    let (width, height) = caps::map_size(width as u64, walls.len().div_ceil(width.max(1)) as u64)?;
    let lengths = [Some(walls.len()), costs.map(<[u32]>::len)];
    if let Some(wrong) = lengths.into_iter().flatten().find(|&len| len != width * height) {
        return Err(error!("{wrong} cells do not make a map that is {width} wide and {height} high"));
    }
    let costs = costs.map(|costs| Arc::new(CostGrid::of_floor(costs, walls)));
    if let Some(i) = costs.as_ref().and_then(|costs| costs.first_past(*caps::SPAN.end())) {
        let (x, y) = (i % width, i / width);
        let most = caps::grouped(*caps::SPAN.end());
        return Err(error!("the cost of the floor at [{x}, {y}] is not a whole number from 1 to {most}"));
    }
    let mut floor = BitGrid::full(width, height);
    vectorized!(simd => for (y, row) in walls.chunks(width).enumerate() {
        for (word, cells) in floor.row_mut(y).iter_mut().zip(row.chunks(64)) {
            *word &= equal_to(load_bytes(simd, cells), 0);
        }
    });
    let wall_rule = Some("0 is floor, and any other byte is wall; to swap them, give 0 for each cell of floor".into());
    Ok(Sheet { costs, wall_rule, ..floor.into() })
}
