//! Nav2's filter masks. Each has an origin and a resolution of its own, and a cell takes every pixel that it overlaps.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::description::Description;
use crate::files;
use tickpath_model::error::{AtKey, Result, error};
use tickpath_model::grid::{Frame, Mask, Rect, Region, Run, Union};
use tickpath_model::level::{MapOptions, Sheet, caps};
use tickpath_model::meter;

/// The highest value of a mask, which is always wall in a keep-out mask.
const LETHAL: u8 = 100;

/// A map's sheet with the masks that the options name. Their names are relative to `folder`.
pub fn with_masks(mut sheet: Sheet, options: &MapOptions, folder: &Path) -> Result<Sheet> {
    let Some(frame) = sheet.frame else { return Ok(sheet) };
    let load = |sheet: &mut Sheet, file: &Path| read(&files::beside(folder, file), options.rotate, frame, sheet);
    if let Some(file) = &options.keepout {
        let (mut pixels, by_value) = load(&mut sheet, file).at_key("map.keepout")?;
        let least = least_wall(&by_value, options.keepout_from).at_key("map.keepout")?;
        sheet.keepout = Union::of(by_value.range(least..).map(|(_, cells)| cells));
        pixels.by_value.retain(|&value, _| value >= least);
        sheet.keepout_pixels = Some(Arc::new(pixels));
    } else if options.keepout_from.is_some() {
        return Err(error!("`keepout_from` goes with a `keepout` mask, and there is none").at_key("map.keepout_from"));
    }
    if let Some(mask) = &options.speed {
        if !(mask.base().is_finite() && mask.multiplier().is_finite()) {
            return Err(error!("a speed mask's `base` and `multiplier` must be finite").at_key("map.speed"));
        }
        let (pixels, by_value) = load(&mut sheet, mask.file()).at_key("map.speed")?;
        sheet.speeds = Some((mask.clone(), by_value));
        sheet.speed_pixels = Some(Arc::new(pixels));
    }
    Ok(sheet)
}

/// The least value of a keep-out mask that is wall.
fn least_wall(by_value: &BTreeMap<u8, Region>, least: Option<u8>) -> Result<u8> {
    let least = match (least, by_value.keys().next()) {
        (Some(least), _) => caps::range(least.into(), 1..=LETHAL.into(), "map.keepout_from")? as u8,
        (None, Some(&LETHAL)) => LETHAL,
        (None, Some(lowest)) => {
            let error =
                error!("the keep-out mask has values below {LETHAL}, from {lowest} up, which Nav2 takes for costs");
            return Err(error.with_help(format!(
                "say from which value to keep out: map.keepout_from = {lowest} (or --keepout-from {lowest}) for all of \
                 them, or map.keepout_from = {LETHAL} to drive over them"
            )));
        }
        (None, None) => {
            let help = "paint the cells to keep out of black, and check the mask's `negate`; or leave the mask out";
            return Err(error!("the keep-out mask keeps the body out of no cell of the map").with_help(help));
        }
    };
    Ok(least)
}

/// A mask, and for each value above 0, the cells of the sheet that overlap a pixel with it.
fn read(path: &Path, rotate: Option<bool>, frame: Frame, sheet: &mut Sheet) -> Result<(Mask, BTreeMap<u8, Region>)> {
    let yaml = files::read(path)?;
    let in_file = |error: tickpath_model::error::Error| error.in_file(files::name(path));
    let mut options = MapOptions::default();
    options.rotate = rotate;
    let mask = Description::parse(&yaml, &options).map_err(in_file)?;
    let picture = mask.open_image(path, &yaml).map_err(in_file)?;
    sheet.restoring.extend(mask.restoring_yaw());
    let map = sheet.floor.bounds();
    let size = picture.size();
    let own = Frame { resolution: mask.resolution, origin: mask.origin, rows: size.y.into() };
    let values = picture.values(|pixel| mask.rule.percent(pixel).unwrap_or(0));
    let pixels = Mask { frame: own, size, by_value: by_value(&values, size.x as usize) };

    let mut extent = Vec::new();
    pixels.add_overlapped(Rect::of_size(size), frame, map, &mut extent);
    if extent.is_empty() {
        let (mask, map) = (own.extent(size), frame.extent(map.size()));
        let help = format!("the mask runs {mask}, and the map {map}; check its `origin` and `resolution`");
        return Err(in_file(error!("the mask misses the map").with_help(help)));
    }

    let cells = pixels.laid(|run, cells| {
        pixels.add_overlapped(run, frame, map, cells);
        meter::work(size_of::<Run>())
    })?;
    Ok((pixels, cells))
}

/// The pixels of each value above 0.
fn by_value(values: &[u8], width: usize) -> BTreeMap<u8, Region> {
    let mut runs: BTreeMap<u8, Vec<Run>> = BTreeMap::new();
    for (y, row) in (0..).zip(values.chunks(width)) {
        let mut from = 0;
        for same in row.chunk_by(u8::eq) {
            let to = from + same.len() as i32;
            if same[0] > 0 {
                runs.entry(same[0]).or_default().push(Run { y, from, to });
            }
            from = to;
        }
    }
    runs.into_iter().map(|(value, runs)| (value, runs.into_iter().collect())).collect()
}
