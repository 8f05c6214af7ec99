//! Places that are given by their shape: an outline in metres, or a band along the walls.

use crate::error::{Result, error};
use crate::grid::polygon::{self, Point};
use crate::grid::{BitGrid, Cell, Frame, Rect, Region, Run, Union};
use crate::level::caps;
use crate::meter;

/// Which cells an outline takes.
#[derive(Clone, Copy)]
pub(crate) enum Taking {
    /// Those whose middles are inside.
    Middles,
    /// Every one that it overlaps, as is safe for a place to keep out of.
    Overlapped,
}

/// An outline may reach this many cells beyond the map, where its arithmetic is still exact enough.
const FARTHEST: f64 = 1e7;

/// The cells of the map that an outline in metres takes. `what` names it in errors.
pub(crate) fn outlined(metres: &[Point], taking: Taking, frame: Frame, map: Rect, what: &str) -> Result<Region> {
    caps::count(metres.len() as u64, caps::POLYGON_CORNERS, "corners of a polygon")?;
    let corners: Vec<Point> = metres.iter().map(|&corner| frame.to_cells(corner)).collect();
    let off_the_map =
        || error!("{what} is off the map").with_help(format!("the map runs {}", frame.extent(map.size())));
    if !corners.as_flattened().iter().all(|part| part.abs() < FARTHEST) {
        return Err(off_the_map());
    }
    if corners.len() < 3 {
        return Err(error!("{what} is a polygon, which needs at least three corners"));
    }
    let cells = taken(&corners, taking, map)?;
    if !cells.is_empty() {
        return Ok(cells);
    }
    if taken(&corners, Taking::Overlapped, map)?.is_empty() && polygon::has_area(&corners) {
        return Err(off_the_map());
    }
    Err(error!("{what} is too thin to take any cell")
        .with_help(format!("make it at least {} m across", frame.resolution)))
}

/// Each row may cross every edge, so an outline of many corners is taken a band of rows at a time.
fn taken(corners: &[Point], taking: Taking, map: Rect) -> Result<Region> {
    const CROSSINGS_AT_ONCE: usize = 1 << 16;
    let band_height = CROSSINGS_AT_ONCE.div_ceil(corners.len());
    let mut cells = Union::default();
    for top in (map.min.y..=map.max.y).step_by(band_height) {
        let bottom = map.max.y.min(top + band_height as i32 - 1);
        let band = Rect { min: Cell::new(map.min.x, top), max: Cell::new(map.max.x, bottom) };
        let mut runs = Vec::new();
        match taking {
            Taking::Overlapped => polygon::add_overlapped(corners, 0.0, band, &mut runs),
            Taking::Middles => polygon::add_enclosed(corners, band, &mut runs),
        }
        meter::work(size_of_val(corners) + size_of_val(&*runs))?;
        cells.add(&runs);
    }
    Ok(cells.finish())
}

/// The floor within so many cells, diagonals included, of a wall or the edge.
pub(crate) fn near_walls(floor: &BitGrid, cells: i32) -> Region {
    let floor: Region = floor.runs().collect();
    let mut clear: Region =
        floor.runs().iter().map(|run| Run { from: run.from + cells, to: run.to - cells, ..*run }).collect();
    // `clear` is floor for `reach` rows up and down. Joining it with itself, moved by up to that band's height, widens it.
    let mut reach = 0;
    while reach < cells {
        let by = (cells - reach).min(2 * reach + 1);
        let [above, below] = [-by, by].map(|rows| clear.shifted(Cell::new(0, rows)));
        clear = clear.intersection(&above).intersection(&below);
        reach += by;
    }
    floor.without(&clear)
}
