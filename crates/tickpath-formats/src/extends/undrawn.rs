//! Leaves out of a level what it inherits for symbols that its map lacks.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::shape::Shape;
use crate::level_file::{self, Keys};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Contents, Level, Lineage, Map, Sheet, Spec, Where};

/// Every level has these tables, so they lose only keys.
const PERMANENT_TABLES: [&str; 3] = ["body", "start", "goal"];

/// Tolls with no tokens, and tokens with no tolls, make sense. So here a place with nothing left stays, empty.
const TABLE_WITH_EMPTY_PLACES: &str = "token";

/// Without such a key its table would be whole, but the level would be easier than it is drawn.
const DESTINATIONS: [(Option<&str>, &str); 2] = [(Some("piece"), "goal"), (Some("job"), "to")];

/// The level less those things, with the map of `sheet`.
pub fn without_undrawn(level: &Level, lineage: &Lineage, sheet: Arc<Sheet>) -> Result<Level> {
    let mut lineage = lineage.clone();
    // Code may have changed the level since its files were read.
    let mut keys = json!(Spec { map: Map::default(), ..level.spec.clone() });
    let all_flags = flags(&keys);
    let could_crumble = can_crumble(&keys);
    let is_drawing = level.spec.map.drawing().is_some();
    let sieve = Sieve { sheet: &sheet, is_drawing };
    if let Value::Object(tables) = &mut keys {
        for (name, value) in tables {
            if let Some((lineage, shape)) = lineage.get_mut(name).zip(Shape::level().key(name)) {
                sieve.sift_tables(value, lineage, shape, Some(name));
            }
        }
    }
    // As `goal.crates` goes with its targets.
    if could_crumble && !can_crumble(&keys) && is_inherited(&mut lineage, "goal", "crumbled") {
        keys["goal"]["crumbled"] = false.into();
    }
    let lost_flags = &all_flags - &flags(&keys);
    let spec = drop_flags(&mut keys, &mut lineage, &lost_flags).and_then(|()| level_file::from_keys(keys));
    let spec = spec.map_err(|error| level.source.iter().fold(error, |error, _| lineage.locate(error)))?;
    // A drawing is read again, as what its symbols mean follows the places that are left.
    let map = if is_drawing { level.spec.map.clone() } else { Map::Decoded(sheet) };
    Ok(Level { spec: Spec { map, ..spec }, lineage: Some(Arc::new(lineage)), ..level.clone() })
}

/// What became of the places in a table.
#[derive(Clone, Copy, Default)]
struct Places {
    has_kept: bool,
    has_lost: bool,
    /// Whether the level itself gives one, and so means to have the table.
    has_own: bool,
    /// Whether it has lost an `at` that it cannot do without.
    is_nowhere: bool,
}

impl Places {
    fn add(&mut self, inner: Self) {
        self.has_kept |= inner.has_kept;
        self.has_lost |= inner.has_lost;
        self.has_own |= inner.has_own;
    }

    /// `name` is that of a table at the top of the level. One further in, such as a facing, is more than its places.
    fn leave_table_out(self, name: Option<&str>) -> bool {
        let is_only_places = name.is_some_and(|name| !PERMANENT_TABLES.contains(&name));
        !self.has_own && (self.is_nowhere || is_only_places && self.has_lost && !self.has_kept)
    }
}

struct Sieve<'a> {
    sheet: &'a Sheet,
    is_drawing: bool,
}

impl Sieve<'_> {
    /// Sifts a table or a list of tables. Anything else is left as it is.
    fn sift_tables(&self, value: &mut Value, lineage: &mut Lineage, shape: Shape, name: Option<&str>) -> Places {
        let mut all = Places::default();
        match (&mut *value, &mut lineage.contents, shape.element()) {
            (Value::Object(table), Contents::Table(_), _) => {
                all = self.sift_keys(table, lineage, shape, name);
                if all.leave_table_out(name) {
                    *value = Value::Null;
                }
            }
            (Value::Array(tables), Contents::Tables(lineages), Some(shape)) => {
                for (table, (_, lineage)) in tables.iter_mut().zip(&mut *lineages) {
                    all.add(self.sift_tables(table, lineage, shape, name));
                }
                let mut are_left_out = tables.iter().map(Value::is_null);
                lineages.retain(|_| are_left_out.next() == Some(false));
                tables.retain(|table| !table.is_null());
            }
            _ => {}
        }
        all
    }

    fn sift_keys(&self, table: &mut Keys, lineage: &mut Lineage, shape: Shape, name: Option<&str>) -> Places {
        let mut places = Places::default();
        let mut lost = Vec::new();
        for (key, value) in table.iter_mut() {
            let Some((lineage, shape)) = lineage.get_mut(key).zip(shape.key(key)) else { continue };
            if !shape.names_cells() {
                places.add(self.sift_tables(value, lineage, shape, None));
            } else if let Ok(place) = Where::deserialize(&*value) {
                if inherited(lineage).as_ref() != Some(&place) {
                    places.has_own = true;
                } else if let Some(drawn) = self.drawn_part(place) {
                    places.has_kept = true;
                    // A route that lost a stop would be another route.
                    if shape.is_place() {
                        *value = json!(drawn);
                    }
                } else {
                    places.has_lost = true;
                    lost.push(key.clone());
                }
            }
        }
        for key in lost {
            if name == Some(TABLE_WITH_EMPTY_PLACES) {
                table.insert(key, json!([]));
            } else if shape.needs(&key, table) || DESTINATIONS.contains(&(name, &*key)) {
                // If the table stays, as half a portal does, building the level says what is not on the map.
                places.is_nowhere |= key == "at";
            } else {
                table.remove(&key);
            }
        }
        places
    }

    /// There is none if the place lies only on what the map lacks.
    fn drawn_part(&self, place: Where) -> Option<Where> {
        match place {
            Where::Name(ref name) => (name == "start" || !self.lacks(name)).then_some(place),
            Where::Object { ref object } => self.has_object(object).then_some(place),
            Where::List(parts) if !parts.is_empty() => {
                let drawn: Vec<Where> = parts.into_iter().filter_map(|part| self.drawn_part(part)).collect();
                (!drawn.is_empty()).then_some(Where::List(drawn))
            }
            _ => Some(place),
        }
    }

    fn lacks(&self, name: &str) -> bool {
        let symbol = name.parse::<char>().ok();
        let is_drawn = symbol.and_then(|symbol| self.sheet.marks.get(&symbol)).is_some_and(|cells| !cells.is_empty());
        // No drawing could have a longer name, so that is a mistake to report.
        let could_have = symbol.is_some() || !self.is_drawing;
        could_have && !is_drawn && !self.has_object(name)
    }

    fn has_object(&self, name: &str) -> bool {
        let Sheet { names, classes, lines, .. } = self.sheet;
        names.contains_key(name) || classes.contains_key(name) || lines.contains_key(name)
    }
}

/// The place that a base gives for a key.
fn inherited(lineage: &Lineage) -> Option<Where> {
    Where::deserialize(lineage.is_inherited.then(|| lineage.to_value())?).ok()
}

fn is_inherited(lineage: &mut Lineage, table: &str, key: &str) -> bool {
    lineage.get_mut(table).and_then(|table| table.get_mut(key)).is_some_and(|value| value.is_inherited)
}

fn can_crumble(keys: &Value) -> bool {
    !keys["holes"]["crumbling"].is_null()
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Those that some switch sets.
fn flags(keys: &Value) -> BTreeSet<String> {
    elements(&keys["switch"]).filter_map(|switch| switch["flag"].as_str()).map(String::from).collect()
}

/// Takes the flags whose switches are all left out from an inherited `start.flags`. No barrier may wait for one.
fn drop_flags(keys: &mut Value, lineage: &mut Lineage, lost: &BTreeSet<String>) -> Result<()> {
    let is_lost = |flag: &Value| flag.as_str().is_some_and(|flag| lost.contains(flag));
    for (number, barrier) in elements(&keys["barrier"]).enumerate() {
        for list in ["on", "off"] {
            if let Some(flag) = elements(&barrier[list]).find(|flag| is_lost(flag)) {
                let error = error!("the barrier is on the map, but no switch for its flag {flag} is");
                let help = "draw such a switch, or take the barrier off the map";
                return Err(error.with_help(help).at_key(format!("barrier[{number}].{list}")));
            }
        }
    }
    if is_inherited(lineage, "start", "flags")
        && let Value::Array(flags) = &mut keys["start"]["flags"]
    {
        flags.retain(|flag| !is_lost(flag));
    }
    Ok(())
}
