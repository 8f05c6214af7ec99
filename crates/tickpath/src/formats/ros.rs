//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2's map server reads them.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::image::Picture;
use super::text;
use crate::error::{Result, error};
use crate::grid::Frame;
use crate::level::{MapOptions, Sheet, Unknown, caps::grouped};

/// The grey in which map savers write unknown cells.
const UNKNOWN_GREY: f64 = 205.0 / 255.0;

#[derive(Deserialize)]
struct Description {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    free_thresh: f64,
    occupied_thresh: f64,
    #[serde(default)]
    negate: Value,
    mode: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    Occupied,
    Unknown,
}

struct Thresholds {
    mode: Mode,
    negate: bool,
    has_alpha: bool,
    free: f64,
    occupied: f64,
}

impl Thresholds {
    fn state(&self, grey: f64, opacity: f64) -> State {
        let grey = if self.mode == Mode::Trinary && self.has_alpha { (3.0 * grey + opacity) / 4.0 } else { grey };
        let occupancy = match self.mode {
            Mode::Scale if opacity < 1.0 => return State::Unknown,
            Mode::Raw if (grey * 255.0).round() > 100.0 => return State::Unknown,
            Mode::Raw => (grey * 255.0).round() / 100.0,
            _ if self.negate => grey,
            _ => 1.0 - grey,
        };
        match occupancy {
            _ if occupancy > self.occupied => State::Occupied,
            _ if occupancy < self.free => State::Free,
            _ => State::Unknown,
        }
    }
}

pub fn read(path: &Path, yaml: &str, options: &MapOptions) -> Result<Sheet> {
    let map: Description = serde_saphyr::from_str(yaml).map_err(|cause| {
        let error = error!("this is not a ROS map: {}", cause.without_snippet());
        cause.location().iter().fold(error, |error, at| error.at_line(at.line() as usize, at.column() as usize))
    })?;
    let blame = |error: crate::Error, key: &str| error.at_offset(yaml, yaml.find(key).unwrap_or(0));
    if !(map.resolution > 0.0 && map.resolution.is_finite() && map.origin.iter().all(|part| part.is_finite())) {
        return Err(blame(error!("`resolution` must be above 0, and `origin` three numbers"), "resolution"));
    }
    let mode = match map.mode.as_deref().unwrap_or("trinary").to_lowercase().as_str() {
        "trinary" => Mode::Trinary,
        "scale" => Mode::Scale,
        "raw" => Mode::Raw,
        other => {
            return Err(blame(error!("unknown mode {other:?}").suggest(other, ["trinary", "scale", "raw"]), "mode"));
        }
    };
    let negate = match &map.negate {
        Value::Null => Some(false),
        other => other.as_bool().or(other.as_f64().map(|number| number != 0.0)),
    };
    let negate = options.negate.or(negate).ok_or_else(|| blame(error!("`negate` is 0 or 1"), "negate"))?;
    let (free, occupied) =
        (options.free_thresh.unwrap_or(map.free_thresh), options.occupied_thresh.unwrap_or(map.occupied_thresh));
    if !(0.0..=1.0).contains(&free) || !(0.0..=1.0).contains(&occupied) {
        return Err(blame(error!("`free_thresh` and `occupied_thresh` must be from 0 to 1"), "_thresh"));
    }

    let image = text::beside(path.parent().unwrap_or(path), map.image.as_ref());
    text::exists(&image).map_err(|error| blame(error, "image"))?;
    let picture = Picture::open(&image)?;
    let rule = Thresholds { mode, negate, has_alpha: picture.has_alpha(), free, occupied };
    let unknown_is_floor = options.unknown == Some(Unknown::Floor);
    let count = |state: State| picture.select(|grey, opacity| rule.state(grey, opacity) == state).count();
    let floor = picture.select(|grey, opacity| match rule.state(grey, opacity) {
        State::Unknown => unknown_is_floor,
        state => state == State::Free,
    });

    let frame = Frame { resolution: map.resolution, origin: map.origin, rows: floor.height() as f64 };
    let mut sheet = Sheet { frame: Some(frame), ..floor.into() };
    for (name, state) in [("free", State::Free), ("occupied", State::Occupied), ("unknown", State::Unknown)] {
        sheet.facts.push((name.into(), grouped(count(state))));
    }
    let is_freed = |grey: f64, opacity| (grey - UNKNOWN_GREY).abs() < 1e-6 && rule.state(grey, opacity) == State::Free;
    let freed = picture.select(is_freed).count();
    if freed > 0 && !unknown_is_floor {
        sheet.warnings.push(format!(
            "{} cells are grey 205, which usually means unknown, but free_thresh {free} makes them free; \
             use --free-thresh 0.196 to keep out of them",
            grouped(freed)
        ));
    }
    Ok(sheet)
}
