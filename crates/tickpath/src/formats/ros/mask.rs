//! Nav2's filter masks. Each has an origin and a resolution of its own, and a cell takes every pixel that it overlaps.

use std::collections::BTreeMap;
use std::path::Path;

use super::description::Description;
use super::open_image;
use crate::error::{Result, error};
use crate::formats::text;
use crate::grid::polygon::{self, Point};
use crate::grid::{Cell, Frame, Rect, Region, Run};
use crate::level::{MapOptions, Sheet, SpeedMask};

/// In a keep-out mask, this is wall.
const KEEP_OUT: u8 = 100;

/// A map's sheet with the masks that the options name. Their names are relative to `folder`.
pub(crate) fn with_masks(mut sheet: Sheet, options: &MapOptions, folder: &Path) -> Result<Sheet> {
    let Some(frame) = sheet.frame else { return Ok(sheet) };
    let map = sheet.floor.bounds();
    let load =
        |file: &Path, key: &str| read(&text::beside(folder, file), frame, map).map_err(|error| error.at_key(key));
    if let Some(file) = &options.keepout {
        let mut by_value = load(file, "map.keepout")?;
        sheet.keepout = by_value.remove(&KEEP_OUT).unwrap_or_default();
        if !by_value.is_empty() {
            sheet.warnings.push(format!(
                "the keep-out mask has values from 1 to 99, which change nothing: only {KEEP_OUT} is wall"
            ));
        } else if sheet.keepout.is_empty() {
            sheet.warnings.push("the keep-out mask keeps the body out of no cell of the map".into());
        }
    }
    if let Some(mask @ SpeedMask { file, .. }) = &options.speed {
        if !(mask.base.is_finite() && mask.multiplier.is_finite()) {
            return Err(error!("a speed mask's `base` and `multiplier` must be finite").at_key("map.speed"));
        }
        sheet.speeds = Some((mask.clone(), load(file, "map.speed")?));
    }
    Ok(sheet)
}

/// For each value above 0, the cells of the map that overlap a pixel with it.
fn read(path: &Path, frame: Frame, map: Rect) -> Result<BTreeMap<u8, Region>> {
    let yaml = text::read(path)?;
    let in_file = |error: crate::Error| error.in_file(text::name(path));
    let mask = Description::parse(&yaml, &MapOptions::default()).map_err(in_file)?;
    let picture = open_image(path, &yaml, &mask).map_err(in_file)?;
    let size = picture.size();
    let own = Frame { resolution: mask.resolution, origin: mask.origin, rows: size.y.into() };
    let on_map = |pixels: Rect, runs: &mut Vec<Run>| {
        let corners: [Point; 4] = polygon::corners(pixels).map(|corner| frame.to_cells(own.to_metres(corner)));
        polygon::add_overlapped(&corners, 0.0, map, runs);
    };

    let mut extent = Vec::new();
    on_map(Rect::of_size(size), &mut extent);
    if extent.is_empty() {
        let help = format!(
            "the mask runs {}, and the map {}; check its `origin` and `resolution`",
            own.extent(size),
            frame.extent(map.size())
        );
        return Err(in_file(error!("the mask misses the map").with_help(help)));
    }

    let values = picture.values(|pixel| mask.rule.percent(pixel).unwrap_or(0));
    let mut runs: BTreeMap<u8, Vec<Run>> = BTreeMap::new();
    for (y, row) in (0..).zip(values.chunks(size.x as usize)) {
        let mut x = 0;
        for same in row.chunk_by(u8::eq) {
            let pixels = Rect { min: Cell::new(x, y), max: Cell::new(x + same.len() as i32 - 1, y) };
            x = pixels.max.x + 1;
            if same[0] > 0 {
                on_map(pixels, runs.entry(same[0]).or_default());
            }
        }
    }
    let met = runs.into_iter().filter(|(_, runs)| !runs.is_empty());
    Ok(met.map(|(value, runs)| (value, runs.into_iter().collect())).collect())
}
