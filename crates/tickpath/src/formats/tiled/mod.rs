//! Tiled maps. XML and JSON are both read into one [`Element`] tree, so that what follows knows neither.

mod data;
mod element;
mod objects;
mod tilesets;

use std::collections::BTreeMap;
use std::path::Path;

use self::data::Chunk;
use self::element::Element;
use self::tilesets::Tilesets;
use crate::error::{Result, error};
use crate::grid::{BitGrid, Cell, Rect, Run};
use crate::level::{MapOptions, Sheet, caps};

/// A tile or object layer, with what it inherits from the groups around it.
struct Layer<'a> {
    element: &'a Element,
    /// Its own name, after those of its groups.
    names: Vec<&'a str>,
    is_solid: bool,
    /// In pixels.
    offset: [f64; 2],
}

pub fn read(path: &Path, text: &str, options: &MapOptions) -> Result<Sheet> {
    let map = Element::parse(text, "map")?;
    let orientation = map.text("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(map.blame(error!("the map is {orientation}, and only orthogonal maps are grids of squares")));
    }
    let folder = path.parent().unwrap_or(path);
    let tilesets = Tilesets::read(&map, folder)?;
    let mut layers = Vec::new();
    flatten(&Layer { element: &map, names: Vec::new(), is_solid: false, offset: [0.0; 2] }, &mut layers)?;
    let (tile_layers, object_layers): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.element.kind == "layer");
    for name in options.wall_layers.iter().flatten() {
        let known = || tile_layers.iter().flat_map(|layer| layer.names.iter().copied());
        if !known().any(|known| known == name) {
            return Err(error!("the map has no tile layer named {name:?}").suggest(name, known()));
        }
    }

    let bounds = bounds(&map, &tile_layers)?;
    let mut floor = BitGrid::full(bounds.size().x as usize, bounds.size().y as usize);
    let mut facts = Vec::new();
    for layer in &tile_layers {
        let (mut tiles, mut walls) = (0, 0);
        each_tile(layer, |cell, id| {
            let is_wall = bounds.contains(cell) && is_wall(id, layer, &tilesets, options);
            if is_wall {
                floor.set(cell - bounds.min, false);
            }
            (tiles, walls) = (tiles + 1, walls + u64::from(is_wall));
        })?;
        let summary =
            format!("{}: {} tiles, {} of them wall", layer.names.join("/"), caps::grouped(tiles), caps::grouped(walls));
        facts.push(("layer".into(), summary));
    }

    let mut names: BTreeMap<String, Vec<Run>> = BTreeMap::new();
    for layer in object_layers {
        objects::add_places(&map, layer, &tilesets, folder, bounds, &mut names)?;
    }
    let names = names.into_iter().map(|(name, runs)| (name, runs.into_iter().collect())).collect();
    let mut sheet = Sheet { names, facts, ..floor.into() };
    if sheet.floor.count() == bounds.area() {
        sheet
            .warnings
            .push("nothing in the map is wall; name the walls with wall_layers, wall_tiles or floor_tiles".into());
    }
    Ok(sheet)
}

fn flatten<'a>(group: &Layer<'a>, layers: &mut Vec<Layer<'a>>) -> Result<()> {
    for element in &group.element.children {
        if !["layer", "objectgroup", "group"].contains(&element.kind.as_str()) {
            continue;
        }
        let layer = Layer {
            element,
            names: [&group.names[..], &[element.text("name").unwrap_or_default()]].concat(),
            is_solid: group.is_solid || element.is_solid(),
            offset: [
                group.offset[0] + element.number_or("offsetx", 0.0)?,
                group.offset[1] + element.number_or("offsety", 0.0)?,
            ],
        };
        if element.kind == "group" { flatten(&layer, layers)? } else { layers.push(layer) }
    }
    Ok(())
}

/// The map's own size or, if it is infinite, the box around its tiles.
fn bounds(map: &Element, layers: &[&Layer<'_>]) -> Result<Rect> {
    let check = |width, height| caps::map_size(width, height).map_err(|error| map.blame(error));
    if !map.flag("infinite") {
        let (width, height) = check(map.number("width")?, map.number("height")?)?;
        return Ok(Rect::of_size(Cell::new(width as i32, height as i32)));
    }
    let mut bounds: Option<Rect> = None;
    for layer in layers {
        each_tile(layer, |cell, _| bounds = Some(bounds.map_or(cell.into(), |bounds| bounds.join(cell.into()))))?;
    }
    let bounds = bounds.ok_or_else(|| map.blame(error!("the map is infinite and has no tiles")))?;
    check(bounds.size().x as u64, bounds.size().y as u64).map(|_| bounds)
}

fn each_tile(layer: &Layer<'_>, mut visit: impl FnMut(Cell, u32)) -> Result<()> {
    Chunk::all_of(layer.element)?.iter().try_for_each(|chunk| chunk.each_tile(&mut visit))
}

fn is_wall(id: u32, layer: &Layer<'_>, tilesets: &Tilesets, options: &MapOptions) -> bool {
    let MapOptions { wall_layers, wall_tiles, floor_tiles, .. } = options;
    if wall_layers.is_none() && wall_tiles.is_none() && floor_tiles.is_none() {
        return layer.is_solid || tilesets.is_solid(id);
    }
    wall_layers.iter().flatten().any(|name| layer.names.contains(&name.as_str()))
        || wall_tiles.as_ref().is_some_and(|ids| ids.contains(&id))
        || floor_tiles.as_ref().is_some_and(|ids| !ids.contains(&id))
}
