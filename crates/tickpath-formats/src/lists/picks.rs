//! Items from a CSV file: a row for each, and a column for the place and for any key of `[[item]]`.

use std::path::Path;
use std::sync::Arc;

use super::records::{Key, ListKind, PlaceKeys, Record, Records};
use crate::files;
use crate::text::{self, quoted};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Cover, Item, Origin, Place, Where, caps};

const PICKS: ListKind = {
    use Key::*;
    ListKind {
        what: "items",
        most: caps::ITEMS,
        keys: &[X, Y, At, Name, Each, Reach, Dwell, After, Opens, Optional, Cover, Facing],
        place: PlaceKeys::PLAIN,
        other_names: &[],
        may_lack_header: false,
        lacks: &[],
    }
};

/// The file's items, each with the keys of `table` that its row leaves empty.
pub fn load(path: &Path, table: &Item) -> Result<Vec<Item>> {
    let list = Records::load(path, &PICKS)?;
    let file: Arc<str> = files::name(path).into();
    list.map(|row| Ok(Item { origin: Some(Origin::Row(file.clone(), row.line)), ..item(&list, row, table.clone())? }))
}

fn item(list: &Records, row: &Record, table: Item) -> Result<Item> {
    let field = |key| list.field(row, key);
    Ok(Item {
        at: Some(list.place(row)?.0),
        file: None,
        name: field(Key::Name).map(String::from),
        each: field(Key::Each).map_or(Ok(table.each), truth)?,
        reach: list.amount(row, Key::Reach)?.unwrap_or(table.reach),
        dwell: list.amount(row, Key::Dwell)?.unwrap_or(table.dwell),
        after: field(Key::After).map_or(table.after, names),
        opens: field(Key::Opens).map(place).transpose()?.or(table.opens),
        optional: field(Key::Optional).map(truth).transpose()?.or(table.optional),
        cover: field(Key::Cover).map_or(Ok(table.cover), cover)?,
        facing: list.facing(row)?.or(table.facing),
        ..table
    })
}

fn place(field: &str) -> Result<Where> {
    Ok(field.parse::<Place>()?.0)
}

fn names(field: &str) -> Vec<String> {
    field.split([';', '|', ',']).map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

fn truth(field: &str) -> Result<bool> {
    text::truth(field).ok_or_else(|| error!("{} is neither true nor false", quoted(field)))
}

pub(super) fn cover(field: &str) -> Result<Cover> {
    serde_json::from_value(field.to_lowercase().into())
        .map_err(|_| error!("{} is not a cover", quoted(field)).suggest(field, ["any", "all", "center"]))
}
