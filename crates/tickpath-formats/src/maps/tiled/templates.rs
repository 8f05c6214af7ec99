//! Object templates. Each numbers its tile by a tileset of its own, whatever the map's numbers are.

use std::collections::BTreeMap;
use std::path::Path;

use super::data::ID_BITS;
use super::element::Element;
use super::layers::Layer;
use super::marks::Marks;
use super::project::Project;
use super::properties::Properties;
use super::tilesets::{Tile, Tilesets, external};
use crate::files;
use tickpath_model::error::Result;

const NO_TILE: u32 = 0;

/// The templates that a map uses, by the names that it gives them.
pub struct Templates(BTreeMap<String, Template>);

struct Template {
    object: Element,
    tilesets: Tilesets,
}

/// An object with whatever its template adds.
pub struct Object<'a> {
    pub element: Element,
    pub tile: Option<Tile<'a>>,
    /// Its own, and then its template's, its tile's and its class's.
    pub properties: Properties,
    pub marks: Marks,
    /// The `collides` or `solid` property of the object or its template, which overrides all others.
    pub own_mark: Option<bool>,
}

impl Object<'_> {
    /// Its own class, or else its tile's.
    pub fn class(&self) -> Option<&str> {
        self.element.class().or_else(|| self.tile?.class())
    }
}

impl Templates {
    pub fn read(layers: &[Layer<'_>], folder: &Path, project: &Project<'_>) -> Result<Self> {
        let mut all = BTreeMap::new();
        for object in layers.iter().flat_map(|layer| layer.element.all("object")) {
            let Some(name) = object.text("template").filter(|&name| !all.contains_key(name)) else { continue };
            let path = files::beside(folder, name.as_ref());
            let file = external(object, &path, "template")?;
            let tilesets = Tilesets::read(&file, path.parent().unwrap_or(folder), project)
                .map_err(|error| error.in_file(path.display()))?;
            let object = file.child("object").cloned().unwrap_or_default();
            all.insert(name.to_owned(), Template { object, tilesets });
        }
        Ok(Self(all))
    }

    /// Fills in what an object inherits from its template, its tile and its class.
    pub fn complete<'a>(
        &'a self,
        object: &Element,
        map_tilesets: &'a Tilesets,
        project: &Project<'_>,
    ) -> Result<Object<'a>> {
        let mut element = object.clone();
        let mut tilesets = map_tilesets;
        if let Some(template) = object.text("template").and_then(|name| self.0.get(name)) {
            let inherited = template.object.attributes.iter().filter(|(name, _)| object.text(name).is_none());
            element.attributes.extend(inherited.map(|(name, value)| (name.clone(), value.clone())));
            element.children.extend(template.object.children.iter().cloned());
            if object.text("gid").is_none() {
                tilesets = &template.tilesets;
            }
        }
        // A gid is a tile's number, with its flips in the top bits.
        let gid = element.number_or("gid", NO_TILE)?;
        let tile = (gid & ID_BITS != NO_TILE).then(|| tilesets.tile(gid));
        let own = Properties::of(&element, project)?;
        let own_mark = Marks::new(&own, None).solid;
        let properties = if let Some(tile) = tile { own.over(tile.properties()) } else { own };
        let properties = properties.with_class(element.class(), project)?;
        let names = [element.text("name"), element.class()].into_iter().flatten();
        let marks = Marks::new(&properties, names).join(tile.map(Tile::marks).unwrap_or_default());
        Ok(Object { element, tile, properties, marks, own_mark })
    }
}
