//! Lets the JSON Schema accept a level that leaves required keys to its base.

use serde_json::{Map, Value, json};

/// The `map`, and the keys that a table such as `[ice]` needs, become required only of a level with no `extends`.
pub fn allow_extending(mut schema: Value) -> Value {
    let mut tables = Map::new();
    for (key, property) in schema["properties"].as_object().cloned().unwrap_or_default() {
        let reference = property.pointer("/anyOf/0/$ref").and_then(Value::as_str);
        let table = reference.and_then(|path| schema.pointer_mut(path.trim_start_matches('#')));
        tables.extend(table.and_then(take_required).map(|required| (key, json!({ "required": required }))));
    }
    let file = schema.pointer_mut("/definitions/MapFile").and_then(take_required);
    tables.insert("map".into(), json!({ "required": file }));
    schema["else"] = json!({ "required": take_required(&mut schema), "properties": tables });
    schema["if"] = json!({ "required": ["extends"] });
    schema
}

fn take_required(table: &mut Value) -> Option<Value> {
    table.as_object_mut()?.remove("required")
}
