//! Which tiles and objects are walls, and what to say about those that may be.

use super::layers::Layer;
use super::marks::Marks;
use super::templates::Object;
use super::tilesets::{Part, Tile, Tilesets};
use crate::level::MapOptions;

#[derive(Clone, Copy)]
pub enum Verdict {
    Wall(Part),
    /// It is read as floor, but its author may have meant a wall.
    Doubtful,
    Floor,
}

pub struct WallRules<'a> {
    pub options: &'a MapOptions,
    pub tilesets: &'a Tilesets,
}

impl WallRules<'_> {
    /// Whether the map's own marks decide, as no option replaces them.
    fn follows_marks(&self) -> bool {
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

    pub fn of_tile(&self, tile: Tile<'_>, layer: &Layer<'_>) -> Verdict {
        let is_listed = self.is_among(self.options.wall_tiles.as_ref(), tile) == Some(true)
            || self.is_among(self.options.floor_tiles.as_ref(), tile) == Some(false);
        if is_listed || self.is_wall_layer(layer) {
            Verdict::Wall(Part::Whole)
        } else if !self.follows_marks() {
            Verdict::Floor
        } else if tile.marks().is_solid() {
            Verdict::Wall(Part::Whole)
        } else if tile.has_shapes() {
            Verdict::Wall(Part::CollisionShapes)
        } else {
            let marks = tile.marks().join(layer.marks);
            self.doubtful_if(marks.hints_at_wall, marks)
        }
    }

    pub fn of_object(&self, object: &Object<'_>, has_area: bool, layer: &Layer<'_>) -> Verdict {
        let own = Marks::of(&object.element);
        let of_tile = object.tile.map(Tile::marks).unwrap_or_default();
        let mut marks = own.join(of_tile).join(layer.marks);
        marks.solid = own.solid.or(marks.solid);
        // A named object is a place, and a player or a coin often has a collision shape.
        let is_named = object.element.text("name").is_some();
        let has_shapes = object.tile.is_some_and(Tile::has_shapes);

        if !self.follows_marks() {
            let listed = object.tile.and_then(|tile| self.is_among(self.options.wall_tiles.as_ref(), tile));
            if listed == Some(true) || self.is_wall_layer(layer) {
                return Verdict::Wall(Part::Whole);
            }
        } else if marks.is_solid() {
            return Verdict::Wall(Part::Whole);
        } else if has_shapes && !is_named && marks.solid.is_none() {
            return Verdict::Wall(Part::CollisionShapes);
        }
        let is_place = is_named || object.class().is_some();
        let is_bare_shape = has_area && !is_place && object.tile.is_none() && object.element.child("text").is_none();
        self.doubtful_if(marks.is_solid() || marks.hints_at_wall || has_shapes || is_bare_shape, marks)
    }

    /// A false property settles a doubt, and so does a list of the wall layers.
    fn doubtful_if(&self, looks_like_wall: bool, marks: Marks) -> Verdict {
        let is_settled = marks.solid == Some(false) || self.options.wall_layers.is_some();
        if looks_like_wall && !is_settled { Verdict::Doubtful } else { Verdict::Floor }
    }

    /// How to settle a doubt about a layer.
    pub fn remedy(&self) -> &'static str {
        match self.follows_marks() {
            true => "give the layer a true or false `collides` property, or list every layer of walls in wall_layers",
            false => "if they are, name the layer in wall_layers",
        }
    }
}
