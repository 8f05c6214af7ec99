//! What the tilesets say about each tile: its marks, its collision shapes, and where it is drawn.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::data::ID_BITS;
use super::element::Element;
use super::marks::{Hint, Marks};
use super::outline::{Outline, Point};
use super::project::Project;
use super::properties::Properties;
use crate::files;
use tickpath_model::error::Result;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// A collision shape that passes its tile's edge by less than this many pixels was meant to end there.
const SLIP_OF_THE_HAND: f64 = 1.0;

const BOTTOM_LEFT: Point = [0.0, 0.0];
const BOTTOM_MIDDLE: Point = [0.5, 0.0];

/// The tilesets of a map or of a template.
pub struct Tilesets {
    /// In the order of their first ids. The first is a blank one, for ids that no other holds.
    sets: Vec<Tileset>,
}

#[derive(Default)]
struct Tileset {
    first: u32,
    file: Option<PathBuf>,
    /// Where a tile object's position lies in it, in parts of its size from its bottom-left corner.
    anchor: Option<Point>,
    /// How far its tiles are shifted when drawn, in pixels.
    offset: Point,
    /// Whether tile layers scale its tiles to the map's grid.
    fits_grid: bool,
    keeps_aspect: bool,
    /// Stands for each tile that the file does not describe.
    plain: Description,
    described: FxHashMap<u32, Description>,
}

#[derive(Clone, Default)]
struct Description {
    marks: Marks,
    class: Option<String>,
    /// Its own, and then its class's and its tileset's.
    properties: Properties,
    size: Option<Point>,
    /// In pixels from the tile's top-left corner.
    shapes: Vec<Outline>,
}

/// One use of a tile, with its flips.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    set: &'a Tileset,
    description: &'a Description,
    gid: u32,
}

/// Which part of a tile is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    CollisionShapes,
}

/// Reads the tileset or template that an attribute of `referrer` names.
pub fn external(referrer: &Element, path: &Path, kind: &str) -> Result<Element> {
    files::exists(path)
        .map_err(|error| referrer.blame(error.with_help(format!("the map needs this {kind} beside it"))))?;
    Element::parse(&files::read(path)?, kind).map_err(|error| error.in_file(path.display()))
}

impl Tilesets {
    pub fn read(owner: &Element, folder: &Path, project: &Project<'_>) -> Result<Self> {
        let mut sets = vec![Tileset::default()];
        for entry in owner.all("tileset") {
            let first = entry.number("firstgid")?;
            let Some(source) = entry.text("source") else {
                sets.push(Tileset::read(entry, first, project)?);
                continue;
            };
            let path = files::beside(folder, source.as_ref());
            let set = Tileset::read(&external(entry, &path, "tileset")?, first, project);
            sets.push(Tileset { file: files::canonical(&path), ..set.map_err(|error| error.in_file(path.display()))? });
        }
        sets.sort_by_key(|set| set.first);
        Ok(Self { sets })
    }

    pub fn tile(&self, gid: u32) -> Tile<'_> {
        let id = gid & ID_BITS;
        let set = &self.sets[self.sets.partition_point(|set| set.first <= id) - 1];
        Tile { set, description: set.described.get(&(id - set.first)).unwrap_or(&set.plain), gid }
    }

    /// The name of each property of each tile.
    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        let descriptions = self.sets.iter().flat_map(|set| set.described.values().chain([&set.plain]));
        descriptions.flat_map(|own| own.properties.names())
    }

    /// The id that these tilesets give to a tile, which may be a template's and numbered otherwise there.
    pub fn id_of(&self, tile: Tile<'_>) -> Option<u32> {
        let is_same = |set: &&Tileset| std::ptr::eq(*set, tile.set) || set.file.is_some() && set.file == tile.set.file;
        self.sets.iter().find(is_same)?.first.checked_add((tile.gid & ID_BITS) - tile.set.first)
    }
}

impl Tileset {
    fn read(element: &Element, first: u32, project: &Project<'_>) -> Result<Self> {
        let mut plain = Description { size: size(element, "tilewidth", "tileheight")?, ..Description::default() };
        let mut described: FxHashMap<u32, Description> = FxHashMap::default();
        for tile in element.all("tile") {
            let properties = Properties::of(tile, project)?;
            described.entry(tile.number("id")?).or_insert_with(|| plain.clone()).add(tile, properties)?;
        }
        // Before Tiled 1.2, JSON held tiles in objects keyed by their ids.
        for tile in element.all("tiles").chain(element.all("tileproperties")).flat_map(|old| &old.children) {
            if let Ok(id) = tile.kind.parse() {
                described.entry(id).or_insert_with(|| plain.clone()).add(tile, Properties::of_members(tile))?;
            }
        }
        let of_set = Properties::of(element, project)?.with_class(element.class(), project)?;
        described.values_mut().chain([&mut plain]).try_for_each(|tile| tile.inherit(&of_set, project))?;
        let offset = match element.child("tileoffset") {
            Some(offset) => [offset.number_or("x", 0.0)?, offset.number_or("y", 0.0)?],
            None => [0.0; 2],
        };
        Ok(Self {
            first,
            file: None,
            anchor: element.text("objectalignment").filter(|&text| text != "unspecified").map(anchor),
            offset,
            fits_grid: element.text("tilerendersize") == Some("grid"),
            keeps_aspect: element.text("fillmode") == Some("preserve-aspect-fit"),
            plain,
            described,
        })
    }
}

impl Description {
    fn inherit(&mut self, of_set: &Properties, project: &Project<'_>) -> Result<()> {
        let own = std::mem::take(&mut self.properties).with_class(self.class.as_deref(), project)?;
        self.marks = Marks::new(&own, self.class.as_deref());
        // A tileset's mark yields to whatever is said of a tile or its layer.
        if Marks::new(of_set, None).is_solid() {
            self.marks.hint = self.marks.hint.max(Hint::NamedWall);
        }
        self.properties = own.over(of_set);
        Ok(())
    }

    fn add(&mut self, tile: &Element, properties: Properties) -> Result<()> {
        self.class = tile.class().map(String::from).or(self.class.take());
        self.properties = properties.over(&self.properties);
        // In a collection of images, a tile is a part of its own image or else all of it.
        let image = match tile.child("image") {
            Some(image) => size(image, "width", "height")?,
            None => size(tile, "imagewidth", "imageheight")?,
        };
        self.size = size(tile, "width", "height")?.or(image).or(self.size);
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            self.shapes.push(Outline::of(object)?.placed_as(object)?);
        }
        Ok(())
    }
}

fn size(element: &Element, width: &str, height: &str) -> Result<Option<Point>> {
    let size: Point = [element.number_or(width, 0.0)?, element.number_or(height, 0.0)?];
    Ok(Some(size).filter(|size| size.iter().all(|&side| side >= 1.0)))
}

fn anchor(alignment: &str) -> Point {
    let part = |near, far| match (alignment.contains(near), alignment.contains(far)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    [part("left", "right"), -part("bottom", "top")]
}

impl<'a> Tile<'a> {
    pub fn class(self) -> Option<&'a str> {
        self.description.class.as_deref()
    }

    pub fn properties(self) -> &'a Properties {
        &self.description.properties
    }

    pub fn marks(self) -> Marks {
        self.description.marks
    }

    pub fn has_shapes(self) -> bool {
        !self.description.shapes.is_empty()
    }

    /// A part of it in a tile layer, in pixels from the bottom-left corner of its cell.
    pub fn in_layer(self, part: Part, grid: Point) -> Vec<Outline> {
        let own = self.description.size.unwrap_or(grid);
        self.drawn(part, own, if self.set.fits_grid { grid } else { own })
    }

    /// A part of it as an object, in pixels from the object's position, before the object's rotation.
    pub fn as_object(self, part: Part, object: &Element, grid: Point) -> Result<Vec<Outline>> {
        let own = self.description.size.unwrap_or(grid);
        let (size, anchor) = (self.size_as(object, grid)?, self.set.anchor.unwrap_or(BOTTOM_LEFT));
        let aligned = |at: Point| [0, 1].map(|axis| at[axis] - anchor[axis] * size[axis]);
        Ok(self.drawn(part, own, size).iter().map(|outline| outline.mapped(aligned)).collect())
    }

    /// The middle of its bottom edge as an object on an isometric map, in pixels from the object's position.
    pub fn foot(self, object: &Element, grid: Point) -> Result<Point> {
        let (size, anchor) = (self.size_as(object, grid)?, self.set.anchor.unwrap_or(BOTTOM_MIDDLE));
        Ok([0, 1].map(|axis| (BOTTOM_MIDDLE[axis] - anchor[axis]) * size[axis]))
    }

    fn size_as(self, object: &Element, grid: Point) -> Result<Point> {
        let own = self.description.size.unwrap_or(grid);
        let side = |name, own| object.number_or(name, 0.0).map(|side: f64| if side == 0.0 { own } else { side });
        Ok([side("width", own[0])?, side("height", own[1])?])
    }

    /// A part of a tile of size `own` that is drawn in a box of `size`, from the box's bottom-left corner.
    fn drawn(self, part: Part, own: Point, size: Point) -> Vec<Outline> {
        let mut scale = [size[0] / own[0], size[1] / own[1]];
        if self.set.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let has = |flip: u32| self.gid & flip != 0;
        let swapped = |[x, y]: Point| if has(FLIPPED_DIAGONALLY) { [y, x] } else { [x, y] };
        let sign = |flip: u32| if has(flip) { -1.0 } else { 1.0 };
        let [width, height] = swapped(size);
        let centre = [width / 2.0 + self.set.offset[0] * scale[0], self.set.offset[1] * scale[1] - height / 2.0];
        let draw = |at: Point| {
            // The diagonal flip comes first, and all three are about the tile's centre.
            let [x, y] = swapped([0, 1].map(|axis| (tidied(at[axis], own[axis]) - own[axis] / 2.0) * scale[axis]));
            [centre[0] + x * sign(FLIPPED_ACROSS), centre[1] + y * sign(FLIPPED_DOWN)]
        };
        let shapes = &self.description.shapes;
        match part {
            Part::CollisionShapes if shapes.iter().all(Outline::has_area) => {
                shapes.iter().map(|shape| shape.mapped(draw)).collect()
            }
            // A line or a point says that the tile collides, but encloses no part of it.
            _ => vec![Outline::rectangle(own).mapped(draw)],
        }
    }
}

/// Brings a coordinate that is just outside a tile back to its edge.
fn tidied(at: f64, side: f64) -> f64 {
    let inside = at.clamp(0.0, side);
    if (at - inside).abs() < SLIP_OF_THE_HAND { inside } else { at }
}
