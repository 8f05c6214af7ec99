//! The `speed` option of a ROS map.

use std::path::PathBuf;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Nav2's speed mask. The limit on a cell is `base + multiplier * value`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(schema_with = "mask_schema", description = "")]
pub struct SpeedMask(SpeedTable);

/// A speed mask with its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the name of a file, or a table with `file`")]
struct SpeedTable {
    /// Its YAML file, relative to the level.
    file: PathBuf,
    /// 1 (the default) if the limits are percentages of the body's speeds, or 2 if they are in m/s.
    #[serde(rename = "type")]
    #[schemars(range(min = 1, max = 2))]
    kind: Option<u8>,
    /// By default 100, or 0 if `multiplier` is positive.
    base: Option<f64>,
    /// By default -1.
    multiplier: Option<f64>,
}

impl SpeedMask {
    const PERCENTAGE: u8 = 1;
    const ABSOLUTE: u8 = 2;
    /// With these, a darker pixel is slower, from full speed down.
    const FALLING_BASE: f64 = 100.0;
    const FALLING_MULTIPLIER: f64 = -1.0;

    /// A mask whose limit is 100 less its value, as a percentage of the body's speeds. Laid over a level that has a mask,
    /// it replaces only the file.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self(SpeedTable { file: file.into(), kind: None, base: None, multiplier: None })
    }

    /// Makes the limits percentages of the body's speeds.
    #[must_use]
    pub fn percent(self, base: f64, multiplier: f64) -> Self {
        self.of_kind(Self::PERCENTAGE, base, multiplier)
    }

    /// Makes the limits metres a second.
    #[must_use]
    pub fn metres_a_second(self, base: f64, multiplier: f64) -> Self {
        self.of_kind(Self::ABSOLUTE, base, multiplier)
    }

    fn of_kind(self, kind: u8, base: f64, multiplier: f64) -> Self {
        Self(SpeedTable { kind: Some(kind), base: Some(base), multiplier: Some(multiplier), ..self.0 })
    }

    /// The mask, with the numbers of another wherever it states none.
    pub(crate) fn laid_over(self, other: Option<Self>) -> Self {
        let (Self(own), Some(Self(mut mask))) = (&self, other) else { return self };
        take_given!(mask from own: kind, base, multiplier);
        Self(SpeedTable { file: self.0.file, ..mask })
    }

    #[doc(hidden)]
    pub fn file(&self) -> &PathBuf {
        &self.0.file
    }

    pub(crate) fn is_percentage(&self) -> bool {
        self.0.kind != Some(Self::ABSOLUTE)
    }

    #[doc(hidden)]
    pub fn multiplier(&self) -> f64 {
        self.0.multiplier.unwrap_or(Self::FALLING_MULTIPLIER)
    }

    #[doc(hidden)]
    pub fn base(&self) -> f64 {
        self.0.base.unwrap_or(if self.rises_from_nothing() { 0.0 } else { Self::FALLING_BASE })
    }

    /// Whether its limits rise with its values from a base that is left at 0, as in Nav2.
    pub(crate) fn rises_from_nothing(&self) -> bool {
        self.0.base.is_none() && self.multiplier() > 0.0
    }
}

impl TryFrom<Value> for SpeedMask {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if let Value::String(file) = value {
            return Ok(Self::new(file));
        }
        let table = SpeedTable::deserialize(value).map_err(|error| error.to_string())?;
        match table.kind {
            None | Some(Self::PERCENTAGE | Self::ABSOLUTE) => Ok(Self(table)),
            Some(_) => Err("a speed mask's `type` is 1 for percentages of the body's speeds, or 2 for m/s".into()),
        }
    }
}

fn mask_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<SpeedTable>()] })
}
