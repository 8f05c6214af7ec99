//! Lays one file's keys over another's.

use std::sync::Arc;

use serde_json::Value;

use super::shape::Shape;
use crate::level_file::Keys;
use tickpath_model::level::{Contents, Lineage, Source};

/// All that one file says.
pub fn of_file(keys: Keys, source: &Arc<Source>, is_inherited: bool) -> Lineage {
    of_value(keys.into(), Some(Shape::level()), source, is_inherited)
}

fn of_value(value: Value, shape: Option<Shape>, source: &Arc<Source>, is_inherited: bool) -> Lineage {
    let inner = |value, shape| of_value(value, shape, source, is_inherited);
    let contents = match value {
        // A rectangle looks like a table, but half of one and half of another is no place.
        _ if shape.is_some_and(Shape::names_cells) => Contents::Value(value),
        Value::Object(keys) => {
            let entry = |(key, value): (String, Value)| {
                let shape = shape.and_then(|shape| shape.key(&key));
                (key, inner(value, shape))
            };
            Contents::Table(keys.into_iter().map(entry).collect())
        }
        Value::Array(tables) if tables.iter().all(Value::is_object) => {
            let shape = shape.and_then(Shape::element);
            Contents::Tables(tables.into_iter().map(|table| inner(table, shape)).enumerate().collect())
        }
        _ => Contents::Value(value),
    };
    Lineage { source: source.clone(), is_inherited, contents }
}

/// Tables merge key by key, lists of tables are joined, and anything else is replaced.
pub fn over(base: Lineage, own: Lineage) -> Lineage {
    let contents = match (base.contents, own.contents) {
        (Contents::Table(mut keys), Contents::Table(own_keys)) => {
            for (key, own) in own_keys {
                let merged = match keys.remove(&key) {
                    Some(base) => over(base, own),
                    None => own,
                };
                keys.insert(key, merged);
            }
            Contents::Table(keys)
        }
        (Contents::Tables(first), Contents::Tables(then)) => Contents::Tables(first.into_iter().chain(then).collect()),
        (_, own) => own,
    };
    Lineage { contents, ..own }
}
