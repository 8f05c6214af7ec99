//! Items from a CSV file: a row for each, and a column for the place and for any key of `[[item]]`.

use std::path::Path;
use std::sync::Arc;

use super::points::PlaceColumns;
use super::records::{Record, Records, number};
use super::text::{self, quoted};
use crate::error::{Result, error};
use crate::level::{Amount, Cover, Item, Origin, Place, Where, caps};

const PLACE_COLUMNS: [&str; 4] = ["x", "y", "x_m", "y_m"];
const KEY_COLUMNS: [&str; 11] =
    ["at", "name", "each", "reach", "dwell", "dwell_s", "after", "opens", "optional", "cover", "facing"];

/// The file's items, each with the keys of `table` that its row leaves empty.
pub(super) fn load(path: &Path, table: &Item, warnings: &mut Vec<String>) -> Result<Vec<Item>> {
    let records = Records::load(path, caps::ITEMS, "items")?;
    let header = &records.rows[0];
    let names = header.names();
    let place = check_header(&names).map_err(|error| records.blame(header, error))?;
    if records.rows.len() == 1 {
        return Err(records.blame(header, error!("the file has a header, but no items")));
    }
    let file: Arc<str> = text::name(path).into();
    warnings.extend(passed_over(header, &names).map(|warning| format!("{file}: {warning}")));

    let read = |row: &Record| {
        row.check_width(names.len())?;
        let mut item = Item { file: None, origin: Some(Origin::Row(file.clone(), row.line)), ..table.clone() };
        for (column, name) in names.iter().enumerate() {
            row.field(Some(column)).map_or(Ok(()), |field| set(&mut item, name, field))?;
        }
        if item.at.is_none() {
            item.at = Some(place.ok_or_else(|| error!("this row has no place"))?.place(row)?.0);
        }
        Ok(item)
    };
    records.rows[1..].iter().map(|row| read(row).map_err(|error| records.blame(row, error))).collect()
}

fn is_known(name: &str) -> bool {
    PLACE_COLUMNS.contains(&name) || KEY_COLUMNS.contains(&name)
}

fn check_header(names: &[String]) -> Result<Option<PlaceColumns>> {
    let mut known = names.iter().enumerate().filter(|(_, name)| is_known(name));
    if let Some((_, twice)) = known.find(|&(column, name)| names[..column].contains(name)) {
        return Err(error!("there are two columns named {twice:?}"));
    }
    let place = PlaceColumns::among(names)?;
    if place.is_none() && !names.iter().any(|name| name == "at") {
        let help = "the first row names the columns: x and y for cells, x_m and y_m for metres, or at for a name";
        return Err(error!("no column gives the place of an item").with_help(help));
    }
    Ok(place)
}

fn passed_over(header: &Record, names: &[String]) -> Option<String> {
    let unknown = header.fields.iter().zip(names).filter(|(field, name)| !field.is_empty() && !is_known(name));
    let unknown: Vec<String> = unknown.map(|(field, _)| quoted(field)).collect();
    let known = KEY_COLUMNS.join(", ");
    (!unknown.is_empty())
        .then(|| format!("passed over the columns {}; those that are read are {known}", unknown.join(", ")))
}

fn set(item: &mut Item, column: &str, field: &str) -> Result<()> {
    match column {
        "at" => item.at = Some(place(field)?),
        "opens" => item.opens = Some(place(field)?),
        "name" => item.name = Some(field.into()),
        "each" => item.each = truth(field)?,
        "optional" => item.optional = Some(truth(field)?),
        "reach" => item.reach = amount(field),
        "dwell" => item.dwell = amount(field),
        "dwell_s" => item.dwell = Amount::Text(format!("{}s", field.replace(',', "."))),
        "after" => {
            let names = field.split([';', '|', ',']).map(str::trim).filter(|name| !name.is_empty());
            item.after = names.map(String::from).collect();
        }
        "facing" => item.facing = Some(field.into()),
        "cover" => item.cover = cover(field)?,
        _ => {}
    }
    Ok(())
}

fn place(field: &str) -> Result<Where> {
    Ok(field.parse::<Place>()?.0)
}

fn amount(field: &str) -> Amount {
    match number(field) {
        Some(count) if count >= 0.0 && count.fract() == 0.0 => Amount::Count(count as u64),
        _ => Amount::Text(field.replace(',', ".")),
    }
}

fn truth(field: &str) -> Result<bool> {
    match field.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(error!("{} is neither true nor false", quoted(field))),
    }
}

fn cover(field: &str) -> Result<Cover> {
    serde_json::from_value(field.to_lowercase().into())
        .map_err(|_| error!("{} is not a cover", quoted(field)).suggest(field, ["any", "all", "center"]))
}
