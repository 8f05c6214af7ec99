//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2's map server reads them.

mod description;
mod mask;
mod occupancy;

use std::path::{Path, PathBuf};

use self::description::Description;
pub use self::mask::with_masks;
use self::occupancy::State;
use super::image::{Pixel, UNKNOWN_GREY};
use crate::files;
use tickpath_model::error::Result;
use tickpath_model::grid::Frame;
use tickpath_model::level::{MapOptions, Sheet, Unknown, caps::grouped};

pub fn read(path: &Path, yaml: &str, options: &MapOptions) -> Result<Sheet> {
    let map = Description::parse(yaml, options)?;
    let picture = map.open_image(path, yaml)?;
    let rule = map.rule;
    // Map savers write a `free_thresh` that makes their own grey for unknown cells free.
    let saves_unknown = options.free_thresh.is_none() && rule.state(UNKNOWN_GREY) == State::Free;
    let is_saved = |pixel: Pixel| saves_unknown && pixel == UNKNOWN_GREY;
    let state = |pixel: Pixel| if is_saved(pixel) { State::Unknown } else { rule.state(pixel) };

    let unknown_is_floor = options.unknown == Some(Unknown::Floor);
    let floor = picture.select(|pixel| match state(pixel) {
        State::Unknown => unknown_is_floor,
        other => other == State::Free,
    });
    let frame = Frame { resolution: map.resolution, origin: map.origin, rows: floor.height() as f64 };
    let mut sheet = Sheet { frame: Some(frame), ..floor.into() };
    for (wanted, name) in [(State::Free, "free"), (State::Occupied, "occupied"), (State::Unknown, "unknown")] {
        let cells = picture.select(|pixel| state(pixel) == wanted);
        sheet.facts.push((name.into(), grouped(cells.count())));
        if wanted == State::Unknown && !unknown_is_floor {
            sheet.unknown = cells.runs().collect();
        }
    }
    if saves_unknown && !sheet.unknown.is_empty() {
        sheet.restoring.push(format!("map.free_thresh = {:?}", rule.free));
    }
    sheet.restoring.extend(map.restoring_yaw());
    Ok(sheet)
}

/// The image that a ROS map's YAML file names, if that can be read.
pub fn image_file(path: &Path) -> Option<PathBuf> {
    let map = Description::parse(&files::read(path).ok()?, &MapOptions::default()).ok()?;
    Some(map.image_beside(path))
}
