//! What the tilesets say about walls and about how tile objects are placed.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::element::Element;
use crate::error::Result;
use crate::formats::text;

pub struct Tilesets {
    solid: FxHashSet<u32>,
    /// Each tileset's first id, and the point of a tile object that its position names, in parts of its size.
    anchors: Vec<(u32, [f64; 2])>,
}

/// Reads the tileset or template that an attribute of `referrer` names.
pub fn external(referrer: &Element, name: &str, folder: &Path, kind: &str) -> Result<Element> {
    let path = text::beside(folder, name.as_ref());
    text::exists(&path)
        .map_err(|error| referrer.blame(error.with_help(format!("the map needs this {kind} beside it"))))?;
    Element::parse(&text::read(&path)?, kind).map_err(|error| error.in_file(path.display()))
}

impl Tilesets {
    pub fn read(map: &Element, folder: &Path) -> Result<Self> {
        let mut all = Self { solid: FxHashSet::default(), anchors: Vec::new() };
        for entry in map.all("tileset") {
            let first: u32 = entry.number("firstgid")?;
            let file = entry.text("source").map(|name| external(entry, name, folder, "tileset")).transpose()?;
            let tileset = file.as_ref().unwrap_or(entry);
            let has_shape =
                |tile: &Element| tile.child("objectgroup").is_some_and(|group| group.child("object").is_some());
            for tile in tileset.all("tile").filter(|tile| tile.is_solid() || has_shape(tile)) {
                all.solid.insert(first.saturating_add(tile.number("id")?));
            }
            // Before Tiled 1.2, JSON held tiles in objects keyed by their ids.
            for tile in tileset.all("tiles").chain(tileset.all("tileproperties")).flat_map(|old| &old.children) {
                let is_solid = tile.flag("collides") || tile.flag("solid") || has_shape(tile);
                all.solid.extend(tile.kind.parse().ok().filter(|_| is_solid).map(|id| first.saturating_add(id)));
            }
            let alignment =
                tileset.text("objectalignment").filter(|&text| text != "unspecified").unwrap_or("bottomleft");
            let part = |low, high| {
                if alignment.contains(low) {
                    0.0
                } else if alignment.contains(high) {
                    1.0
                } else {
                    0.5
                }
            };
            all.anchors.push((first, [part("left", "right"), part("top", "bottom")]));
        }
        Ok(all)
    }

    pub fn is_solid(&self, id: u32) -> bool {
        self.solid.contains(&id)
    }

    pub fn anchor(&self, id: u32) -> [f64; 2] {
        let own = self.anchors.iter().filter(|&&(first, _)| first <= id).max_by_key(|&&(first, _)| first);
        own.map_or([0.0, 1.0], |&(_, anchor)| anchor)
    }
}
