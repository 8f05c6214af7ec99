//! Maps that are already in memory, with one byte a cell.

use std::sync::Arc;

use crate::error::{Result, error};
use crate::grid::BitGrid;
use crate::grid::vector::{equal_to, load_bytes, vectorized};
use crate::level::{Sheet, caps};

/// Reads `walls`, in which 0 is floor, and the cost of each cell. Both go row by row.
pub fn read(width: usize, walls: &[u8], costs: Option<Arc<[u32]>>) -> Result<Sheet> {
    let (width, height) = caps::map_size(width as u64, walls.len().div_ceil(width.max(1)) as u64)?;
    let lengths = [Some(walls.len()), costs.as_ref().map(|costs| costs.len())];
    if let Some(wrong) = lengths.into_iter().flatten().find(|&len| len != width * height) {
        return Err(error!("{wrong} cells do not make a map that is {width} wide and {height} high"));
    }
    if let Some(i) = costs.as_ref().and_then(|costs| first_bad_cost(walls, costs)) {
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

fn first_bad_cost(walls: &[u8], costs: &[u32]) -> Option<usize> {
    const ALLOWED: std::ops::RangeInclusive<u32> = *caps::SPAN.start() as u32..=*caps::SPAN.end() as u32;
    let faults = || walls.iter().zip(costs).map(|(&wall, cost)| (wall == 0) & !ALLOWED.contains(cost));
    // A pass that cannot end early compiles to vectors, and most maps have no fault.
    let has_fault = faults().fold(false, |so_far, is_bad| so_far | is_bad);
    if has_fault { faults().position(|is_bad| is_bad) } else { None }
}
