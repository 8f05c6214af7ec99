//! Grids that are JSON arrays.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::RawValue;

use super::table::Grid;
use crate::text::fields::{BLANK, advice, symbol_in_level};
use crate::text::{offset_of, quoted};
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::{Error, Result, error, json_error};
use tickpath_model::level::caps;

/// Reads a JSON array of rows, each an array of symbols or one string of them.
pub fn read(text: &str, mentioned: &Mentioned) -> Result<Grid<'static>> {
    let lines: Vec<&RawValue> = serde_json::from_str(text).map_err(|cause| json_error(&cause, text))?;
    let mut rows: Vec<Cow<'_, str>> = Vec::new();
    for line in lines.iter().map(|line| line.get()) {
        let blame = |error: Error, part: &str| error.at_offset(text, offset_of(part, text));
        let read_field = |field: &RawValue| {
            let symbol = match field.get() {
                "null" => Some(BLANK),
                string if string.starts_with('"') => {
                    serde_json::from_str::<String>(string).ok().and_then(|own| symbol_in_level(&own, mentioned))
                }
                other => symbol_in_level(other, mentioned),
            };
            let unknown = || error!("{} is not one map symbol", quoted(field.get())).with_help(advice(field.get()));
            symbol.ok_or_else(|| blame(unknown(), field.get()))
        };
        let row: String = match serde_json::from_str::<Vec<&RawValue>>(line) {
            Ok(fields) => fields.into_iter().map(read_field).collect::<Result<_>>()?,
            Err(_) => match serde_json::from_str(line) {
                Ok(Value::String(row)) => row,
                _ => return Err(blame(error!("a grid is an array of rows, and each row an array of symbols"), line)),
            },
        };
        let (width, first) = (row.chars().count(), rows.first().map(|first| first.chars().count()));
        if let Some(first) = first.filter(|&first| first != width) {
            return Err(blame(error!("this row has {width} cells, but the first has {first}"), line));
        }
        caps::map_size(width as u64, rows.len() as u64 + 1).map_err(|error| blame(error, line))?;
        rows.push(row.into());
    }
    Ok(Grid { rows, start: 0 })
}
