//! Grids that are JSON arrays.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::table::Grid;
use crate::text::fields::{BLANK, advice, symbol_in_level};
use crate::text::{blame_in, quoted};
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::{Result, error, json_error};
use tickpath_model::level::caps;

/// Reads a JSON array of rows, each an array of symbols or one string of them.
pub fn read(text: &str, mentioned: &Mentioned) -> Result<Grid<'static>> {
    let lines: Vec<&RawValue> = serde_json::from_str(text).map_err(|cause| json_error(&cause, text))?;
    let mut rows: Vec<Cow<'_, str>> = Vec::new();
    let blame = blame_in(text);
    let read_field = |field: &RawValue| {
        let field = field.get();
        let unknown = || error!("{} is not one map symbol", quoted(field)).with_help(advice(field));
        symbol_of(field, mentioned).ok_or_else(|| blame(unknown(), field))
    };
    for line in lines.iter().map(|line| line.get()) {
        let row: String = match serde_json::from_str::<Vec<&RawValue>>(line) {
            Ok(fields) => fields.into_iter().map(read_field).collect::<Result<_>>()?,
            Err(_) => serde_json::from_str(line)
                .map_err(|_| blame(error!("a grid is an array of rows, and each row an array of symbols"), line))?,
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

fn symbol_of(json: &str, mentioned: &Mentioned) -> Option<char> {
    match json {
        "null" => Some(BLANK),
        _ if json.starts_with('"') => symbol_in_level(&serde_json::from_str::<String>(json).ok()?, mentioned),
        _ => symbol_in_level(json, mentioned),
    }
}
