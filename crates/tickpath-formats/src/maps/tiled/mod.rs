//! Tiled maps. XML and JSON are both read into one [`Element`] tree, so that what follows knows neither.

mod canvas;
mod course;
mod data;
mod element;
mod layers;
mod marks;
mod outline;
mod places;
mod project;
mod projection;
mod properties;
mod templates;
mod tilesets;
mod walls;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::canvas::Canvas;
use self::data::each_tile;
pub use self::element::Element;
use self::layers::Layer;
use self::project::Project;
use self::projection::Projection;
use self::properties::{Properties, is_called};
use self::templates::{Object, Templates};
use self::tilesets::Tilesets;
use self::walls::WallRules;
use crate::files;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::level::{MapOptions, PlaceNames, Sheet, caps};

pub fn read(path: &Path, text: &str, options: &MapOptions, places: &PlaceNames<'_>) -> Result<Sheet> {
    let map = Element::parse(text, "map")?;
    let projection = Projection::of(&map)?;
    let folder = path.parent().unwrap_or(path);
    let project = Project::of(folder);
    let tilesets = Tilesets::read(&map, folder, &project)?;
    let layers = Layer::all_of(&map, &project)?;
    let templates = Templates::read(&layers, folder, &project)?;
    let objects_of = |layer: &Layer<'_>| {
        layer.element.all("object").map(|object| templates.complete(object, &tilesets, &project)).collect()
    };
    let objects: Vec<Vec<Object<'_>>> = layers.iter().map(objects_of).collect::<Result<_>>()?;
    let of_map = Properties::of(&map, &project)?.with_class(map.class(), &project)?;

    for name in options.wall_layers.iter().flatten() {
        let known = || layers.iter().flat_map(|layer| layer.names.iter().copied());
        if !known().any(|known| known == name) {
            return Err(error!("the map has no layer named {name:?}").suggest(name, known()));
        }
    }
    if let Some(name) = &options.cost_property {
        let of_layers = layers.iter().map(|layer| &layer.properties);
        let lists = of_layers.chain(objects.iter().flatten().map(|object| &object.properties)).chain([&of_map]);
        let known: BTreeSet<&str> = lists.flat_map(Properties::names).chain(tilesets.property_names()).collect();
        if !known.iter().any(|known| is_called(known, name)) {
            return Err(error!("no tile, object or layer has the property {name:?}").suggest(name, known));
        }
    }

    let rules = WallRules { options, tilesets: &tilesets, places };
    let mut canvas = Canvas::new(projection, rules, bounds(&map, projection, &layers)?);
    canvas.add_ground(&of_map)?;
    for (layer, objects) in layers.iter().zip(&objects) {
        match layer.element.kind.as_str() {
            "layer" => canvas.add_tiles(layer)?,
            "objectgroup" => canvas.add_objects(layer, objects)?,
            _ => canvas.add_image(layer)?,
        }
    }
    canvas.finish()
}

/// The tilesets, templates and project that a map needs, whether or not they exist. A broken file names none.
pub fn needed_files(path: &Path) -> Vec<PathBuf> {
    let open = |path: &Path, kind| Element::parse(&files::read(path).ok()?, kind).ok();
    let Some(map) = open(path, "map") else { return Vec::new() };
    let project = Project::of(path.parent().unwrap_or(path));
    let layers = Layer::all_of(&map, &project).unwrap_or_default();
    let mut files = named_files(path, map.all("tileset"), "source");
    for template in named_files(path, layers.iter().flat_map(|layer| layer.element.all("object")), "template") {
        let file = open(&template, "template").unwrap_or_default();
        files.extend(named_files(&template, file.all("tileset"), "source"));
        files.insert(template);
    }
    files.extend(project.files());
    files.into_iter().collect()
}

/// The files that some elements of `owner` name in an attribute.
fn named_files<'a>(owner: &Path, elements: impl Iterator<Item = &'a Element>, attribute: &str) -> BTreeSet<PathBuf> {
    let folder = owner.parent().unwrap_or(owner);
    elements.filter_map(|element| element.text(attribute)).map(|name| files::beside(folder, name.as_ref())).collect()
}

/// The map's own size or, if it is infinite, the box around its tiles.
fn bounds(map: &Element, projection: Projection<'_>, layers: &[Layer<'_>]) -> Result<Rect> {
    let check = |width, height| caps::map_size(width, height).map_err(|error| map.blame(error));
    if !map.flag("infinite") {
        let (width, height) = check(map.number("width")?, map.number("height")?)?;
        return Ok(Rect::of_size(Cell::new(width as i32, height as i32)));
    }
    let mut bounds: Option<Rect> = None;
    for layer in layers.iter().filter(|layer| layer.element.kind == "layer") {
        let shift = projection.whole_cells(layer)?;
        each_tile(layer.element, |cell, _| {
            let own = Rect::from(cell + shift);
            bounds = Some(bounds.map_or(own, |bounds| bounds.join(own)));
            Ok(())
        })?;
    }
    let bounds = bounds.ok_or_else(|| map.blame(error!("the map is infinite and has no tiles")))?;
    check(bounds.size().x as u64, bounds.size().y as u64).map(|_| bounds)
}
