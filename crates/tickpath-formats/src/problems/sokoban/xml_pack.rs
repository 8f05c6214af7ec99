//! An `.slc` collection, in which each row is an `L` element.

use super::text_pack::Entry;
use crate::maps::tiled::Element;
use tickpath_model::error::Result;

/// The levels, and the text of rows that they point into.
pub fn entries(xml: &str) -> Result<(Vec<Entry>, String)> {
    let root = Element::parse(xml, "SokobanLevels")?;
    let (mut entries, mut text) = (Vec::new(), String::new());
    for level in root.all("LevelCollection").chain([&root]).flat_map(|collection| collection.all("Level")) {
        let start = text.len();
        text.extend(level.all("L").flat_map(|row| [row.content.trim_matches('\n'), "\n"]));
        let line = level.child("L").unwrap_or(level).line();
        entries.push(Entry { name: level.text("Id").map(String::from), rows: start..text.len(), line });
    }
    Ok((entries, text))
}
