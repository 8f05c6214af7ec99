//! Which tiles and objects are walls, and how to settle those that may be.

use super::layers::Layer;
use super::marks::{Hint, Marks};
use super::templates::Object;
use super::tilesets::{Part, Tile, Tilesets};
use tickpath_model::level::{MapOptions, PlaceNames};

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Wall(Part),
    /// Only its layer's name says so.
    WallByLayerName,
    /// It can be read either way, which is an error unless something else makes its cells wall.
    Doubtful,
    Floor,
}

pub struct WallRules<'a> {
    pub options: &'a MapOptions,
    pub tilesets: &'a Tilesets,
    pub places: &'a PlaceNames<'a>,
}

impl WallRules<'_> {
    /// Whether the map's own marks decide, as no option replaces them.
    pub fn follows_marks(&self) -> bool {
        let MapOptions { wall_layers, wall_tiles, floor_tiles, .. } = self.options;
        wall_layers.is_none() && wall_tiles.is_none() && floor_tiles.is_none()
    }

    pub fn is_wall_layer(&self, layer: &Layer<'_>) -> bool {
        match &self.options.wall_layers {
            Some(names) => names.iter().any(|name| layer.names.contains(&name.as_str())),
            None => self.follows_marks() && layer.marks.is_solid(),
        }
    }

    fn is_among(&self, ids: Option<&Vec<u32>>, tile: Tile<'_>) -> Option<bool> {
        ids.map(|ids| self.tilesets.id_of(tile).is_some_and(|id| ids.contains(&id)))
    }

    /// Whether the level gives an object a part to play, such as a crate's or a gate's.
    pub fn is_in_use(&self, object: &Object<'_>) -> bool {
        words_of(object).any(|word| self.places.has(word))
    }

    pub fn is_used_as_fence(&self, object: &Object<'_>) -> bool {
        words_of(object).any(|word| self.places.has_fence(word))
    }

    pub fn of_tile(&self, tile: Tile<'_>, layer: &Layer<'_>) -> Reading {
        let is_listed = self.is_among(self.options.wall_tiles.as_ref(), tile) == Some(true)
            || self.is_among(self.options.floor_tiles.as_ref(), tile) == Some(false);
        if is_listed || self.is_wall_layer(layer) {
            Reading::Wall(Part::Whole)
        } else if !self.follows_marks() {
            Reading::Floor
        } else if tile.marks().is_solid() {
            Reading::Wall(Part::Whole)
        } else if tile.has_shapes() {
            Reading::Wall(Part::CollisionShapes)
        } else if tile.class().is_some_and(|class| self.places.has(class)) {
            Reading::Floor
        } else {
            let marks = tile.marks().join(layer.marks);
            let is_by_layer_name = marks.hint == Hint::NamedWall && tile.marks().hint < Hint::NamedWall;
            if is_by_layer_name && marks.solid.is_none() { Reading::WallByLayerName } else { by_hint(marks) }
        }
    }

    pub fn of_object(&self, object: &Object<'_>, layer: &Layer<'_>) -> Reading {
        let mut marks = object.marks.join(layer.marks);
        marks.solid = object.own_mark.or(marks.solid);
        let hinted = if self.is_in_use(object) { Reading::Floor } else { by_hint(marks) };

        if !self.follows_marks() {
            let listed = object.tile.and_then(|tile| self.is_among(self.options.wall_tiles.as_ref(), tile));
            if listed == Some(true) || self.is_wall_layer(layer) {
                return Reading::Wall(Part::Whole);
            }
            // A list of tiles says nothing of shapes.
            let is_left_out = object.tile.is_none() && self.options.wall_layers.is_none();
            let is_wall = marks.is_solid() || hinted == Reading::Wall(Part::Whole);
            return if is_left_out && is_wall { Reading::Doubtful } else { Reading::Floor };
        }
        if marks.is_solid() {
            return Reading::Wall(Part::Whole);
        }
        if marks.solid.is_some() || !object.tile.is_some_and(Tile::has_shapes) {
            return hinted;
        }
        if object.element.text("name").is_none() || hinted == Reading::Wall(Part::Whole) {
            return Reading::Wall(Part::CollisionShapes);
        }
        // A player or a coin has a collision shape too. Its class tells it from a tree, and so does its use as a place.
        let may_be_place = object.class().is_some() || self.is_in_use(object) || self.places.may_grow;
        if may_be_place { hinted } else { Reading::Doubtful }
    }

    /// How to settle a doubt about a layer.
    pub fn remedy(&self, layer: &str) -> String {
        let listed = format!("wall_layers = [{layer:?}] (--wall-layers)");
        match self.follows_marks() {
            true => format!(
                "give them or their layer a true or false `collides` property, or list the layers of walls, as in {listed}"
            ),
            false => format!("if they are walls, add {listed}; if not, wall_layers = []"),
        }
    }
}

/// Its name and its class.
fn words_of<'a>(object: &'a Object<'_>) -> impl Iterator<Item = &'a str> {
    [object.element.text("name"), object.class()].into_iter().flatten()
}

/// For what has no true mark. A false one settles it.
fn by_hint(marks: Marks) -> Reading {
    match marks.hint {
        _ if marks.solid == Some(false) => Reading::Floor,
        Hint::NamedWall | Hint::StatedWall => Reading::Wall(Part::Whole),
        Hint::Doubtful => Reading::Doubtful,
        Hint::None | Hint::StatedFloor => Reading::Floor,
    }
}
