//! Lays a map that has a scale on cells of another size. A cell is as bad as the worst that it overlaps.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::overlap::{Borders, Resampler, flipped};
use super::scale::{is_same_size, stated_cell, tidied};
use crate::error::{AtKey, Result, error};
use crate::grid::{BitGrid, Cell, Frame, Mask, Rect, Region, Run, Union};
use crate::level::quantity::{Exact, approximately, as_written, rounded_down, rounded_up, whole_number};
use crate::level::{Body, Level, Sheet, Units, caps};
use crate::meter;

/// The sheet with cells of the size that the level states, or that its lattice brings.
pub(crate) fn on_own_cells(sheet: Arc<Sheet>, level: &Level, units: Option<&Units>) -> Result<Arc<Sheet>> {
    let Some(frame) = sheet.frame else { return Ok(sheet) };
    let stated = stated_cell(units)?.map(|cell| (cell, "units.cell".into()));
    let Some((cell, key)) = stated.or_else(|| cell_of_lattice(level)) else { return Ok(sheet) };
    if is_same_size(approximately(&cell), frame.resolution) {
        return Ok(sheet);
    }
    let grid = Grid::over(sheet.floor.size(), frame, cell).at_key(key)?;
    Ok(Arc::new(grid.sheet(&sheet, frame)?))
}

/// That of the first lattice in use, and its key. Any other must agree, which is checked with its body.
fn cell_of_lattice(level: &Level) -> Option<(Exact, String)> {
    let cell_of = |body: &Body| body.decoded.as_ref().map(|lattice| as_meant(lattice.resolution));
    let shared = || Some((cell_of(&level.spec.body)?, "body.lattice".into()));
    if level.spec.agent.is_empty() {
        return shared();
    }
    level.spec.agent.iter().enumerate().find_map(|(number, agent)| match agent.body.as_deref() {
        Some(own) if own.decoded.is_some() => Some((cell_of(own)?, format!("agent[{number}].body.lattice"))),
        Some(own) if own.has_shape() => None,
        _ => shared(),
    })
}

/// The decimal that a resolution stands for. Saved in single precision, 0.05 becomes 0.0500000007.
fn as_meant(resolution: f64) -> Exact {
    let decimals = f32::DIGITS as usize - 1;
    let short = format!("{resolution:.decimals$e}").parse().unwrap_or(resolution);
    as_written(if is_same_size(short, resolution) { short } else { resolution })
}

/// The new grid. It begins at the map's origin, and covers all of the map.
struct Grid {
    /// In metres.
    cell: Exact,
    frame: Frame,
    size: Cell,
    resampler: Resampler,
}

impl Grid {
    fn over(pixels: Cell, map: Frame, cell: Exact) -> Result<Self> {
        let resolution = approximately(&cell);
        let pixel = as_meant(map.resolution) / &cell;
        let sides = [pixels.x, pixels.y].map(|count| whole_number(count as u64) * &pixel);

        let [whole_columns, whole_rows] = sides.each_ref().map(rounded_down);
        if whole_columns == 0 || whole_rows == 0 {
            let [width, height] = sides.map(|side| approximately(&(side * &cell)));
            let error = error!("a cell of {resolution} m does not fit in the map, which is {width} m by {height} m");
            return Err(error.with_help(format!("the map's own cells are {} m", map.resolution)));
        }
        let [columns, rows] = sides.each_ref().map(rounded_up);
        caps::map_size(columns, rows).map_err(|error| {
            let help = format!("use larger cells; the map's own are {} m", map.resolution);
            error.about(format_args!("with cells of {resolution} m")).with_help(help)
        })?;

        let size = Cell::new(columns as i32, rows as i32);
        let inside = Cell::new(whole_columns as i32, whole_rows as i32);
        let frame = Frame { resolution, origin: map.origin, rows: rows as f64 };
        Ok(Self { cell, frame, size, resampler: Resampler::new(pixels, &pixel, size, inside) })
    }

    /// A map with a scale of its own has no symbols, objects or costs to carry over.
    fn sheet(&self, old: &Sheet, old_frame: Frame) -> Result<Sheet> {
        let floor = self.resampler.within(&old.floor);
        meter::keep(size_of_val(floor.words()))?;
        let laid = |mask: &Option<Arc<Mask>>| mask.as_deref().map_or(Ok(BTreeMap::new()), |mask| self.lay(mask));
        let speeds = laid(&old.speed_pixels)?;
        Ok(Sheet {
            frame: Some(self.frame),
            unknown: self.unknown(old, &floor)?,
            keepout: Union::of(laid(&old.keepout_pixels)?.values()),
            speeds: old.speeds.as_ref().map(|(mask, _)| (mask.clone(), speeds)),
            facts: facts(old, old_frame),
            restoring: old.restoring.clone(),
            ..floor.into()
        })
    }

    /// The cells that would be floor but for the unknown ones that they overlap.
    fn unknown(&self, old: &Sheet, floor: &BitGrid) -> Result<Region> {
        if old.unknown.is_empty() {
            return Ok(Region::default());
        }
        let mut hoped = BitGrid::clone(&old.floor);
        hoped.fill(&old.unknown, true);
        let mut cells = self.resampler.within(&hoped);
        for y in 0..cells.height() {
            cells.row_mut(y).iter_mut().zip(floor.row(y)).for_each(|(own, known)| *own &= !known);
        }
        let unknown: Region = cells.runs().collect();
        meter::keep(unknown.bytes())?;
        Ok(unknown)
    }

    /// The cells that overlap each value of a mask.
    fn lay(&self, mask: &Mask) -> Result<BTreeMap<u8, Region>> {
        let borders = self.borders_of(mask);
        mask.laid(|pixels, runs| {
            let count_before = runs.len();
            match &borders {
                Some([columns, rows]) => {
                    let across = columns.cells(pixels.min.x..pixels.max.x + 1);
                    let up = rows.cells(flipped(pixels.min.y..pixels.max.y + 1, mask.size.y));
                    runs.extend(flipped(up, self.size.y).map(|y| Run { y, from: across.start, to: across.end }));
                }
                None => mask.add_overlapped(pixels, self.frame, Rect::of_size(self.size), runs),
            }
            meter::keep(size_of_val(&runs[count_before..]))
        })
    }

    /// Where a mask's columns and rows fall, unless that takes a sine, which no fraction holds.
    fn borders_of(&self, mask: &Mask) -> Option<[Borders; 2]> {
        let [x, y, yaw] = self.frame.origin;
        let [own_x, own_y, own_yaw] = mask.frame.origin;
        let is_exact = yaw == own_yaw && (yaw == 0.0 || [x, y] == [own_x, own_y]);
        let pixel = as_meant(mask.frame.resolution) / &self.cell;
        // An origin that a program has worked out may be off in its last digits.
        let start = |own: f64, map: f64| {
            let metres = approximately(&(as_written(own) - as_written(map)));
            let tidy = Some(tidied(metres)).filter(|tidy| tidy.is_finite());
            as_written(tidy.unwrap_or(metres)) / &self.cell
        };
        is_exact.then(|| {
            let columns = Borders::new(&start(own_x, x), &pixel, mask.size.x, self.size.x);
            let rows = Borders::new(&start(own_y, y), &pixel, mask.size.y, self.size.y);
            [columns, rows]
        })
    }
}

/// What `info` says of the file. Its counts are no longer of cells.
fn facts(old: &Sheet, frame: Frame) -> Vec<(String, String)> {
    let Cell { x: width, y: height } = old.floor.size();
    let pixel = approximately(&as_meant(frame.resolution));
    let image = ("image".into(), format!("{width}x{height} pixels of {pixel} m"));
    let counts = old.facts.iter().map(|(label, count)| (label.clone(), format!("{count} of those")));
    [image].into_iter().chain(counts).collect()
}
