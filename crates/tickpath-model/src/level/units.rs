//! The `[units]` table, and the values that may be written with units.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::caps;

/// The real size of a cell and of a tick. With them, quantities may be written with units.
///
/// ```
/// use tickpath::{Body, Level, Units};
///
/// let level = Level::new("@..!").units(Units::new().cell("50cm")).body(Body::new().step_speed("2m/s"));
/// assert_eq!(level.build()?.solve().plan().and_then(|plan| plan.seconds()), Some(0.75));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { cell = \"5cm\" }")]
#[schemars(description = "The real size of a cell and of a tick.")]
pub struct Units {
    /// The side of a cell, such as "5cm". A ROS map takes any size: by default a lattice's, or else its own.
    pub(crate) cell: Option<String>,
    /// The length of a tick. By default "10ms", or finer if that would round a time by over 1%.
    pub(crate) tick: Option<String>,
}

impl Units {
    /// A ROS map's own cells, and the default tick.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the side of a cell, such as `"5cm"`.
        fn cell(self, length: impl Into<String>) => self.cell = Some(length.into());
        /// Sets the length of a tick, such as `"1ms"`.
        fn tick(self, time: impl Into<String>) => self.tick = Some(time.into());
    }

    /// These units, with whatever `other` sets in their place.
    pub(crate) fn under(&self, other: &Self) -> Self {
        Self { cell: other.cell.clone().or(self.cell.clone()), tick: other.tick.clone().or(self.tick.clone()) }
    }
}

/// A number of ticks or cells, or a quantity with its unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(schema_with = "amount_schema", description = "", inline)]
pub enum Amount {
    Count(u64),
    Text(String),
}

impl Default for Amount {
    fn default() -> Self {
        Self::Count(0)
    }
}

impl Amount {
    fn from_value(value: Value) -> Result<Self, &'static str> {
        let expected = "expected a whole number, 0 or more, or a quantity in quotes, with its unit";
        match value {
            Value::String(text) => Ok(Self::Text(text)),
            _ => value.as_u64().map(Self::Count).ok_or(expected),
        }
    }

    /// As it would be typed on a command line, where a number needs no quotes and a quantity has none.
    pub fn typed(text: &str) -> Self {
        text.trim().parse().map_or_else(|_| Self::Text(text.into()), Self::Count)
    }

    /// The number, once any unit has been converted.
    pub fn count(&self) -> u64 {
        debug_assert!(!self.has_unit());
        if let &Self::Count(count) = self { count } else { 0 }
    }

    pub fn has_unit(&self) -> bool {
        matches!(self, Self::Text(_))
    }
}

/// A number, and then a unit.
const QUANTITY: &str = r"^\s*\+?[0-9.].*[a-z°]\s*$";

fn amount_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": ["integer", "string"], "minimum": 0, "pattern": QUANTITY })
}

/// A number of ticks, a time or a speed; or `false` for never.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(schema_with = "ticks_schema", description = "")]
pub struct Ticks(pub Option<Amount>);

impl From<Option<u64>> for Ticks {
    fn from(ticks: Option<u64>) -> Self {
        Self(ticks.map(Amount::Count))
    }
}

impl Ticks {
    pub fn text(quantity: impl Into<String>) -> Self {
        Self(Some(Amount::Text(quantity.into())))
    }

    pub(super) fn from_value(value: Value) -> Result<Self, &'static str> {
        if value == false {
            return Ok(Self(None));
        }
        let expected = "expected a whole number of ticks, such as 1, or false; or a quantity in quotes, with its unit";
        Amount::from_value(value).map(|amount| Self(Some(amount))).or(Err(expected))
    }
}

impl Serialize for Ticks {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(amount) => amount.serialize(serializer),
            None => false.serialize(serializer),
        }
    }
}

fn ticks_schema(_: &mut SchemaGenerator) -> Schema {
    let count = json_schema!({ "type": "integer", "minimum": 1, "maximum": caps::SPAN.end() });
    json_schema!({ "anyOf": [count, { "const": false }, { "type": "string", "pattern": QUANTITY }] })
}

deserialize_from_value!(Amount, Ticks);
