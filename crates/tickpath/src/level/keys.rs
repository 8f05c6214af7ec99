//! The keys of a level that has no file of its own, such as one of a Sokoban collection.

use serde_json::{Value, json};
use tickpath_model::grid::{Cell, Direction, Rect};
use tickpath_model::level::{Map, Spec};

use super::Level;

impl Level {
    /// For the studio, which edits a judge's case as a level file. There are none if the level has a file already.
    #[doc(hidden)]
    pub fn keys_of_case(&self) -> Option<Value> {
        let Map::Decoded(sheet) = &self.0.spec.map else { return None };
        let mut spec = self.0.spec.clone();
        let bounds = sheet.floor.bounds();
        spec.map = Map::Drawing(drawing(bounds, |cell| if sheet.floor.get(cell) { '.' } else { '#' }));
        if let Some(doors) = &mut spec.doors
            && let Some(grids) = doors.decoded.take()
        {
            let way_on = |cell| Direction::ALL.into_iter().position(|way| grids[way as usize].get(cell));
            doors.map = drawing(bounds, |cell| way_on(cell).map_or('.', |way| ['N', 'E', 'S', 'W'][way]));
        }
        Some(without_defaults(json!(spec), &json!(Spec::default())))
    }
}

fn drawing(bounds: Rect, symbol_on: impl Fn(Cell) -> char + Copy) -> String {
    let row = |y| (0..=bounds.max.x).map(move |x| symbol_on(Cell::new(x, y))).chain(['\n']);
    (0..=bounds.max.y).flat_map(row).collect()
}

fn without_defaults(value: Value, default: &Value) -> Value {
    match value {
        Value::Object(table) => {
            let says_more = |(key, own): &(String, Value)| *own != default[key] && *own != json!([]) && *own != false;
            table
                .into_iter()
                .filter(says_more)
                .map(|(key, own)| (key.clone(), without_defaults(own, &default[key])))
                .collect()
        }
        Value::Array(parts) => parts.into_iter().map(|part| without_defaults(part, &Value::Null)).collect(),
        other => other,
    }
}
