//! The YAML file of a ROS map.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::NonFiniteFloatPolicy;

use super::occupancy::{Mode, Rule};
use crate::files;
use crate::maps::image::Picture;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::level::MapOptions;

/// The file, checked, and with the level's options applied.
pub struct Description {
    image: String,
    pub resolution: f64,
    pub origin: [f64; 3],
    pub rule: Rule,
    /// Whether the file has a yaw, which `origin` leaves out.
    drops_yaw: bool,
}

#[derive(Deserialize)]
struct Fields {
    image: String,
    resolution: Number,
    origin: [Number; 3],
    free_thresh: Number,
    occupied_thresh: Number,
    #[serde(default)]
    negate: Value,
    mode: Option<String>,
}

/// A number that may be in quotes, and may be NaN as either YAML or C prints it.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Number(f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let Value::String(text) = value else {
            return value.as_f64().map(Self).ok_or_else(|| "a number like 0.05 is needed".into());
        };
        if text.trim_start_matches(['-', '+', '.']).eq_ignore_ascii_case("nan") {
            return Ok(Self(f64::NAN));
        }
        text.trim().parse().map(Self).map_err(|_| format!("{text:?} is not a number like 0.05"))
    }
}

impl Description {
    pub fn parse(yaml: &str, options: &MapOptions) -> Result<Self> {
        let nan_as_text = serde_saphyr::options! { non_finite_float_policy: NonFiniteFloatPolicy::AsString };
        let fields: Fields =
            serde_saphyr::from_str_with_options(yaml, nan_as_text).map_err(|cause| syntax_error(&cause))?;
        let Number(resolution) = fields.resolution;
        if !(resolution > 0.0 && resolution.is_finite()) {
            return Err(blame(error!("`resolution` must be above 0"), yaml, "resolution"));
        }
        let [Number(x), Number(y), Number(yaw)] = fields.origin;
        // Some map savers write NaN for no yaw.
        let has_yaw = yaw.abs() > 0.0;
        let rotates = has_yaw && options.rotate == Some(true);
        let origin = [x, y, if rotates { yaw } else { 0.0 }];
        if !origin.iter().all(|part| part.is_finite()) {
            return Err(blame(error!("`origin` must be three finite numbers: x, y and yaw"), yaml, "origin"));
        }

        let threshold = |key: &str, option: Option<f64>, Number(own)| match option.unwrap_or(own) {
            value if (0.0..=1.0).contains(&value) => Ok(value),
            value => {
                let error = error!("`{key}` must be from 0 to 1, not {value}");
                Err(if option.is_some() { error } else { blame(error, yaml, key) })
            }
        };
        let negate = options.negate.or(truth(&fields.negate));
        let rule = Rule {
            mode: mode(fields.mode.as_deref().unwrap_or("trinary")).map_err(|error| blame(error, yaml, "mode"))?,
            negate: negate.ok_or_else(|| blame(error!("`negate` is 0 or 1"), yaml, "negate"))?,
            free: threshold("free_thresh", options.free_thresh, fields.free_thresh)?,
            occupied: threshold("occupied_thresh", options.occupied_thresh, fields.occupied_thresh)?,
        };
        Ok(Self { image: fields.image, resolution, origin, rule, drops_yaw: has_yaw && !rotates })
    }

    /// The line that would apply the yaw, if one was left out.
    pub fn restoring_yaw(&self) -> Option<String> {
        self.drops_yaw.then(|| "map.rotate = true".into())
    }

    /// Where the image is, if this was read from `path`.
    pub fn image_beside(&self, path: &Path) -> PathBuf {
        files::beside(path.parent().unwrap_or(path), self.image.as_ref())
    }

    pub fn open_image(&self, path: &Path, yaml: &str) -> Result<Picture> {
        let image = self.image_beside(path);
        files::exists(&image).map_err(|error| blame(error, yaml, "image"))?;
        Picture::open(&image)
    }
}

/// Points an error at a key: where it starts a line, or else where it first appears.
fn blame(error: Error, yaml: &str, key: &str) -> Error {
    let starts_line = |&offset: &usize| offset == 0 || yaml[..offset].ends_with('\n');
    let offset = yaml.match_indices(key).map(|(offset, _)| offset).find(starts_line).or(yaml.find(key));
    error.at_offset(yaml, offset.unwrap_or(0))
}

fn syntax_error(cause: &serde_saphyr::Error) -> Error {
    let error = match cause.without_snippet() {
        serde_saphyr::Error::DuplicateMappingKey { key: Some(key), .. } => {
            error!("`{key}` is given twice").with_help("delete one of the two")
        }
        other => {
            let reason = other.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            error!("this is not a ROS map: {reason}")
        }
    };
    match cause.location() {
        Some(at) => error.at_line(at.line() as usize, at.column() as usize),
        None => error,
    }
}

fn mode(name: &str) -> Result<Mode> {
    match name.to_lowercase().as_str() {
        "trinary" => Ok(Mode::Trinary),
        "scale" => Ok(Mode::Scale),
        "raw" => Ok(Mode::Raw),
        other => Err(error!("unknown mode {other:?}").suggest(other, ["trinary", "scale", "raw"])),
    }
}

/// A number or a boolean, in quotes or not. Left out, it is false.
fn truth(value: &Value) -> Option<bool> {
    let plain = |value: &Value| value.as_bool().or(value.as_f64().map(|number| number != 0.0));
    match value {
        Value::Null => Some(false),
        Value::String(quoted) => plain(&serde_json::from_str(&quoted.to_lowercase()).ok()?),
        other => plain(other),
    }
}
