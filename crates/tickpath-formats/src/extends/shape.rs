//! What the JSON Schema says of a key: whether it is a place, and whether its table needs it. So a new table is
//! inherited with no code of its own.

use std::sync::LazyLock;

use serde_json::Value;

use crate::level_file::Keys;
use tickpath_model::level::Spec;

static SCHEMA: LazyLock<Value> = LazyLock::new(Spec::strict_schema);

const PLACE: &str = "#/definitions/Place";

/// The schema of a level, or of something in it.
#[derive(Clone, Copy)]
pub struct Shape(&'static Value);

impl Shape {
    pub fn level() -> Self {
        Self(&SCHEMA)
    }

    /// That of one of a table's keys.
    pub fn key(self, key: &str) -> Option<Self> {
        self.find(&|form| form["properties"].get(key)).map(Self)
    }

    /// That of each element of a list.
    pub fn element(self) -> Option<Self> {
        self.find(&|form| form.get("items")).map(Self)
    }

    pub fn is_place(self) -> bool {
        self.find(&|form| form.get("$ref").filter(|&path| path == PLACE)).is_some()
    }

    /// Whether it is a place, or a list of places in an order, such as a guard's route.
    pub fn names_cells(self) -> bool {
        self.is_place() || self.element().is_some_and(Self::is_place)
    }

    /// Whether a table of this shape would lack something without one of its keys.
    pub fn needs(self, key: &str, table: &Keys) -> bool {
        let is_kept = |own: &str| own != key && table.get(own).is_some_and(|value| !value.is_null());
        let is_met = |form: &Value| list(&form["required"]).iter().filter_map(Value::as_str).all(is_kept);
        let Some(form) = self.find(&|form| form.get("properties").map(|_| form)) else { return false };
        let choices = list(&form["anyOf"]);
        !is_met(form) || !choices.is_empty() && !choices.iter().any(is_met)
    }

    /// Looks through each form that the value may take.
    fn find(self, pick: &impl Fn(&'static Value) -> Option<&'static Value>) -> Option<&'static Value> {
        pick(self.0).or_else(|| {
            let named = self.0["$ref"].as_str().and_then(|path| SCHEMA.pointer(path.trim_start_matches('#')));
            let listed = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|key| list(&self.0[key]));
            named.into_iter().chain(listed).find_map(|form| Self(form).find(pick))
        })
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
