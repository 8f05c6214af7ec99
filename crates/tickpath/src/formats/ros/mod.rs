//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2's map server reads them.

mod description;
mod mask;
mod occupancy;

use std::path::Path;

use self::description::{Description, blame};
pub(super) use self::mask::with_masks;
use self::occupancy::{Mode, Rule, State};
use super::image::{Picture, Pixel};
use super::text;
use crate::error::Result;
use crate::grid::Frame;
use crate::level::{MapOptions, Sheet, Unknown, caps::grouped};

/// The grey in which map savers write unknown cells.
const UNKNOWN_GREY: Pixel = Pixel::grey(205.0);

pub fn read(path: &Path, yaml: &str, options: &MapOptions) -> Result<Sheet> {
    let map = Description::parse(yaml, options)?;
    let picture = open_image(path, yaml, &map)?;
    let rule = map.rule;

    let unknown_is_floor = options.unknown == Some(Unknown::Floor);
    let floor = picture.select(|pixel| match rule.state(pixel) {
        State::Unknown => unknown_is_floor,
        state => state == State::Free,
    });
    let frame = Frame { resolution: map.resolution, origin: map.origin, rows: floor.height() as f64 };
    let mut sheet = Sheet { frame: Some(frame), ..floor.into() };
    for state in [State::Free, State::Occupied, State::Unknown] {
        let count = picture.select(|pixel| rule.state(pixel) == state).count();
        sheet.facts.push((state.name().into(), grouped(count)));
    }

    sheet.warnings.extend(map.warning);
    if !unknown_is_floor {
        sheet.warnings.extend(freed_unknown_warning(&picture, rule));
    }
    sheet.warnings.extend(older_server_warning(&picture, rule));
    Ok(sheet)
}

/// The image that the YAML file at `path` names.
fn open_image(path: &Path, yaml: &str, map: &Description) -> Result<Picture> {
    let image = text::beside(path.parent().unwrap_or(path), map.image.as_ref());
    text::exists(&image).map_err(|error| blame(error, yaml, "image"))?;
    Picture::open(&image)
}

fn freed_unknown_warning(picture: &Picture, rule: Rule) -> Option<String> {
    if rule.state(UNKNOWN_GREY) != State::Free {
        return None;
    }
    let freed = picture.select(|pixel| pixel == UNKNOWN_GREY).count();
    // In scale mode, a grey just past the threshold still rounds to free.
    let advised = if rule.mode == Mode::Scale { 0.19 } else { 0.196 };
    (freed > 0).then(|| {
        format!(
            "{} grey 205, which usually means unknown, but free_thresh {} makes that free; \
             to keep out, pass --free-thresh {advised}, or set map.free_thresh = {advised} in the level",
            cells_are(freed),
            rule.free
        )
    })
}

fn older_server_warning(picture: &Picture, rule: Rule) -> Option<String> {
    let has_alpha = picture.has_alpha();
    let disputed = picture.select(|pixel| rule.state(pixel) != rule.older_state(pixel, has_alpha));
    let first = disputed.cells().next()?;
    Some(format!(
        "{} read differently by older map servers (ROS 1, and Nav2 before 2025), starting at {first}: \
         they treat colour, transparency and the thresholds in another way; tickpath follows current Nav2",
        cells_are(disputed.count())
    ))
}

fn cells_are(count: u64) -> String {
    if count == 1 { "1 cell is".into() } else { format!("{} cells are", grouped(count)) }
}
