//! The `speed` option of a ROS map.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Nav2's speed mask. The limit on a cell is `base + multiplier * value`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct SpeedMask {
    pub(crate) file: PathBuf,
    #[serde(rename = "type")]
    kind: u8,
    pub(crate) base: f64,
    pub(crate) multiplier: f64,
}

/// A speed mask with its numbers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the name of a file, or a table with `file`")]
struct SpeedTable {
    /// Its YAML file, relative to the level.
    file: PathBuf,
    /// 1 (the default) if the limits are percentages of `forward`, or 2 if they are in m/s.
    #[serde(rename = "type")]
    #[schemars(range(min = 1, max = 2))]
    kind: Option<u8>,
    /// By default 100.
    base: Option<f64>,
    /// By default -1.
    multiplier: Option<f64>,
}

impl SpeedMask {
    const PERCENTAGE: u8 = 1;
    const ABSOLUTE: u8 = 2;

    /// A mask whose limit is 100 less its value, as a percentage of the forward speed.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), kind: Self::PERCENTAGE, base: 100.0, multiplier: -1.0 }
    }

    /// Makes the limits percentages of the forward speed.
    #[must_use]
    pub fn percent(self, base: f64, multiplier: f64) -> Self {
        Self { kind: Self::PERCENTAGE, base, multiplier, ..self }
    }

    /// Makes the limits metres a second.
    #[must_use]
    pub fn metres_a_second(self, base: f64, multiplier: f64) -> Self {
        Self { kind: Self::ABSOLUTE, base, multiplier, ..self }
    }

    pub(crate) fn is_percentage(&self) -> bool {
        self.kind == Self::PERCENTAGE
    }
}

impl TryFrom<Value> for SpeedMask {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if let Value::String(file) = value {
            return Ok(Self::new(file));
        }
        let table = SpeedTable::deserialize(value).map_err(|error| error.to_string())?;
        let usual = Self::new(table.file);
        let kind = table.kind.unwrap_or(usual.kind);
        if ![Self::PERCENTAGE, Self::ABSOLUTE].contains(&kind) {
            return Err("a speed mask's `type` is 1 for percentages of `forward`, or 2 for m/s".into());
        }
        Ok(Self {
            kind,
            base: table.base.unwrap_or(usual.base),
            multiplier: table.multiplier.unwrap_or(usual.multiplier),
            ..usual
        })
    }
}

impl JsonSchema for SpeedMask {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "SpeedMask".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<SpeedTable>()] })
    }
}
