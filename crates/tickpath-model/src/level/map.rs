//! A level's map: as it is named in a file, and as a reader hands it over.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Source, SpeedMask, caps};
use crate::grid::{BitGrid, Cell, CostGrid, Frame, Mask, Region};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Map {
    Drawing(String),
    File(Box<MapFile>),
    /// A drawing that is left in its file's text, since a copy of megabytes takes time.
    #[serde(skip)]
    Within(Arc<Source>, Range<usize>),
    #[serde(skip)]
    Decoded(Arc<Sheet>),
}

impl Default for Map {
    fn default() -> Self {
        Self::Drawing(String::new())
    }
}

impl Map {
    /// Its text, if it is a drawing.
    pub fn drawing(&self) -> Option<&str> {
        match self {
            Self::Drawing(text) => Some(text),
            Self::Within(source, range) => Some(&source.text[range.clone()]),
            Self::File(_) | Self::Decoded(_) => None,
        }
    }

    fn from_value(value: Value) -> Result<Self, String> {
        match value {
            Value::String(drawing) => Ok(Self::Drawing(drawing)),
            Value::Object(mut table) => {
                let file = table.remove("file");
                let options = MapOptions::deserialize(Value::Object(table)).map_err(|error| {
                    error.to_string().replace("expected one of `negate`", "expected one of `file`, `negate`")
                })?;
                let file = file.as_ref().and_then(Value::as_str).ok_or("a `map` table needs the name of a `file`")?;
                Ok(Self::File(Box::new(MapFile { file: file.into(), options, text: None })))
            }
            _ => Err("`map` is a drawing in one string, or a table such as { file = \"depot.yaml\" }".into()),
        }
    }
}

/// A map file, and how to read it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct MapFile {
    /// Its path, relative to the level.
    pub file: PathBuf,
    #[serde(flatten)]
    pub options: MapOptions,
    /// Its text, if that has been read already.
    #[serde(skip)]
    pub text: Option<Arc<String>>,
}

/// How to read a map file. Each option belongs to one format, and is an error with any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MapOptions {
    /// For an image or a ROS map: light is wall, and dark is floor.
    pub negate: Option<bool>,
    /// For an image or a ROS map: what unknown cells are. By default, wall.
    pub unknown: Option<Unknown>,
    /// For an image or a ROS map: the most occupancy that is floor. It holds for the grey of unknown cells too.
    pub free_thresh: Option<f64>,
    /// For a ROS map: replaces the file's `occupied_thresh`.
    pub occupied_thresh: Option<f64>,
    /// For a Tiled map: any tile or object in these layers is wall.
    pub wall_layers: Option<Vec<String>>,
    /// For a Tiled map: these tile ids are wall.
    pub wall_tiles: Option<Vec<u32>>,
    /// For a Tiled map: every tile but these is wall.
    pub floor_tiles: Option<Vec<u32>>,
    /// For a Tiled map: the property that holds the cost of a tile, an object or a layer.
    pub cost_property: Option<String>,
    /// For a ROS map: Nav2's keep-out mask, relative to the level. Its occupied cells are walls.
    pub keepout: Option<PathBuf>,
    /// The least value of the keep-out mask that is wall, from 1 to 100. A mask with values below 100 needs it.
    #[schemars(range(min = 1, max = 100))]
    pub keepout_from: Option<u8>,
    /// For a ROS map: Nav2's speed mask.
    pub speed: Option<SpeedMask>,
    /// For a ROS map: turns it and its masks by the yaw of their `origin`, which Nav2 does not.
    pub rotate: Option<bool>,
}

impl MapOptions {
    /// Takes the options that `other` sets.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Self) {
        take_given!(self from other: negate, unknown, free_thresh, occupied_thresh, keepout, keepout_from, rotate);
        take_given!(self from other: wall_layers, wall_tiles, floor_tiles, cost_property);
        if let Some(mask) = other.speed.clone() {
            self.speed = Some(mask.laid_over(self.speed.take()));
        }
    }

    /// The files of the masks.
    #[doc(hidden)]
    pub fn masks(&self) -> impl Iterator<Item = &PathBuf> {
        self.keepout.iter().chain(self.speed.iter().map(SpeedMask::file))
    }

    /// The names of the options that are set.
    #[doc(hidden)]
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        given!(self: negate, unknown, free_thresh, occupied_thresh)
            .chain(given!(self: wall_layers, wall_tiles, floor_tiles, cost_property))
            .chain(given!(self: keepout, keepout_from, speed, rotate))
    }
}

/// What the cells that a ROS map calls unknown are taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unknown {
    /// The body stays out of them.
    Wall,
    /// The body may cross them.
    Floor,
}

/// "wall", "floor", or the cost of a floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Ground {
    Named(Surface),
    Cost(#[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))] u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    Wall,
    Floor,
}

impl Ground {
    fn from_value(value: Value) -> Result<Self, String> {
        match value {
            Value::String(_) => Surface::deserialize(value).map(Self::Named).map_err(|error| error.to_string()),
            _ => value.as_u64().map(Self::Cost).ok_or("expected \"wall\", \"floor\" or a whole-number cost".into()),
        }
    }
}

deserialize_from_value!(Map, Ground);

/// A map as a reader hands it over, before the legend and the rules give its symbols a meaning.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    /// Every cell that is not wall by default.
    pub floor: Arc<BitGrid>,
    /// The cells of each symbol, except plain floor and wall symbols that the level never mentions. Cells that the
    /// reader has painted as ground are left out, but their symbol is listed.
    pub marks: BTreeMap<char, Region>,
    /// Places that the file names.
    pub names: BTreeMap<String, Region>,
    /// The cells of each class of object. A name wins over a class.
    pub classes: BTreeMap<String, Region>,
    /// The corners of each polyline and polygon, by its name and by its class.
    pub lines: BTreeMap<String, Vec<Vec<Cell>>>,
    /// The objects of a name or a class one by one, where their cells alone do not tell all: those of a class that has
    /// several, and any among which one is thin.
    #[serde(default)]
    pub objects: BTreeMap<String, Vec<MapObject>>,
    pub costs: Option<Arc<CostGrid>>,
    pub frame: Option<Frame>,
    /// Where its bottom-left corner lies if it is given a scale, in metres. There is none for an array whose rows could
    /// run either way.
    pub corner: Option<[f64; 2]>,
    /// The cells that are walls because nobody has seen them.
    pub unknown: Region,
    /// The cells that a keep-out mask makes walls.
    pub keepout: Region,
    /// A speed mask, and the cells of each of its values.
    pub speeds: Option<(SpeedMask, BTreeMap<u8, Region>)>,
    /// The pixels that those come from, which a grid with another size of cell needs.
    pub keepout_pixels: Option<Arc<Mask>>,
    pub speed_pixels: Option<Arc<Mask>>,
    /// Which values are wall and how to swap them with floor, for a kind of map that people write both ways round.
    pub wall_rule: Option<String>,
    /// What else `info` should show, such as a Tiled map's layers.
    pub facts: Vec<(String, String)>,
    /// The lines that would make it read as an earlier release read it.
    pub restoring: Vec<String>,
    /// Whether it is drawn in several tiles, of which nothing says which are walls.
    pub lacks_walls: bool,
    /// The file that the symbols came from, if it is not the level's own.
    #[serde(skip)]
    pub source: Option<Arc<Source>>,
}

/// One thing that a map's editor has placed, or the tiles of one class in a layer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapObject {
    pub cells: Region,
    /// There is none unless it is a line or a thin strip.
    pub course: Option<Course>,
}

/// Where a line or a thin strip runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Course {
    /// Along the east sides of some cells, and the south sides of others.
    Borders { east: Region, south: Region },
    /// Not only along borders: it leaves them near this cell.
    Astray(Cell),
}

impl MapObject {
    pub fn regions(&self) -> Vec<&Region> {
        match &self.course {
            Some(Course::Borders { east, south }) => vec![&self.cells, east, south],
            _ => vec![&self.cells],
        }
    }
}

impl From<BitGrid> for Sheet {
    fn from(floor: BitGrid) -> Self {
        Self { floor: Arc::new(floor), corner: Some([0.0; 2]), ..Self::default() }
    }
}

impl From<Sheet> for Map {
    fn from(sheet: Sheet) -> Self {
        Self::Decoded(Arc::new(sheet))
    }
}
