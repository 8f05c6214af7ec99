//! Tiled maps. XML and JSON are both read into one [`Element`] tree, so that what follows knows neither.

mod canvas;
mod data;
mod element;
mod layers;
mod marks;
mod outline;
mod templates;
mod tilesets;
mod walls;

use std::collections::BTreeSet;
use std::path::Path;

use self::canvas::{Canvas, whole_cells};
use self::data::each_tile;
use self::element::Element;
use self::layers::Layer;
use self::templates::Templates;
use self::tilesets::Tilesets;
use self::walls::WallRules;
use crate::error::{Result, error};
use crate::grid::{Cell, Rect};
use crate::level::{MapOptions, Sheet, caps};

pub fn read(path: &Path, text: &str, options: &MapOptions) -> Result<Sheet> {
    let map = Element::parse(text, "map")?;
    let orientation = map.text("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(map.blame(error!("the map is {orientation}, and only orthogonal maps are grids of squares")));
    }
    let folder = path.parent().unwrap_or(path);
    let tilesets = Tilesets::read(&map, folder)?;
    let layers = Layer::all_of(&map)?;
    let templates = Templates::read(&layers, folder)?;
    for name in options.wall_layers.iter().flatten() {
        let known = || layers.iter().flat_map(|layer| layer.names.iter().copied());
        if !known().any(|known| known == name) {
            return Err(error!("the map has no layer named {name:?}").suggest(name, known()));
        }
    }

    if let Some(name) =
        options.cost_property.as_deref().filter(|&name| !tilesets.property_names().any(|own| own == name))
    {
        let known: BTreeSet<&str> = tilesets.property_names().collect();
        return Err(error!("no tile has the property {name:?}").suggest(name, known));
    }
    let mut canvas = Canvas::new(&map, WallRules { options, tilesets: &tilesets }, bounds(&map, &layers)?);
    for layer in &layers {
        match layer.element.kind.as_str() {
            "layer" => canvas.add_tiles(layer)?,
            "objectgroup" => canvas.add_objects(layer, &templates)?,
            _ => canvas.add_image(layer),
        }
    }
    Ok(canvas.finish())
}

/// The map's own size or, if it is infinite, the box around its tiles.
fn bounds(map: &Element, layers: &[Layer<'_>]) -> Result<Rect> {
    let check = |width, height| caps::map_size(width, height).map_err(|error| map.blame(error));
    if !map.flag("infinite") {
        let (width, height) = check(map.number("width")?, map.number("height")?)?;
        return Ok(Rect::of_size(Cell::new(width as i32, height as i32)));
    }
    let mut bounds: Option<Rect> = None;
    for layer in layers.iter().filter(|layer| layer.element.kind == "layer") {
        let shift = whole_cells(map, layer)?;
        each_tile(layer.element, |cell, _| {
            let own = Rect::from(cell + shift);
            bounds = Some(bounds.map_or(own, |bounds| bounds.join(own)));
            Ok(())
        })?;
    }
    let bounds = bounds.ok_or_else(|| map.blame(error!("the map is infinite and has no tiles")))?;
    check(bounds.size().x as u64, bounds.size().y as u64).map(|_| bounds)
}
