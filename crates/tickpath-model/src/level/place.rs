//! The ways to name cells.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Amount;
use super::quantity::{Kind, Quantity, approximately};
use crate::error::{Error, error};
use crate::grid::Cell;

/// Some cells of the map. A cell, a symbol, a name, `"start"` or a `Vec` of places converts into one.
///
/// ```
/// use tickpath::{Level, Place};
///
/// let level = Level::new("@...\n....").goal(Place::rectangle((2, 0), (3, 1)));
/// assert_eq!(level.build()?.solve().ticks(), Some(2));
/// assert_eq!("3,1".parse::<Place>()?, Place::from((3, 1)));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place(#[doc(hidden)] pub Where);

/// A symbol, "start", a cell [x, y], a rectangle with both corners included, or a list of these.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(rename = "Place")]
pub enum Where {
    Name(String),
    Cell(#[schemars(with = "[u32; 2]")] Cell),
    Rectangle {
        #[schemars(with = "[u32; 2]")]
        from: Cell,
        #[schemars(with = "[u32; 2]")]
        to: Cell,
    },
    List(Vec<Where>),
    /// A point on a map with a scale.
    Metres {
        metres: [f64; 2],
    },
    /// The objects of this name on a Tiled map, even if the name is "start".
    Object {
        object: String,
    },
    /// A rectangle on a map with a scale.
    Span {
        from: InMetres,
        to: InMetres,
    },
    /// A polygon on a map with a scale, and the unit of its corners, such as "m".
    Polygon {
        polygon: Vec<[f64; 2]>,
        unit: String,
    },
    /// The floor within so many cells, or such a length, of the map's own walls or its edge.
    NearWalls {
        near_walls: Amount,
    },
}

/// A point on a map with a scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InMetres {
    pub metres: [f64; 2],
}

impl Where {
    /// The symbol or the object that it is, if it is one.
    pub(crate) fn name(&self) -> Option<&str> {
        if let Self::Name(name) | Self::Object { object: name } = self { Some(name) } else { None }
    }

    /// The places in it that are no lists.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        if let Self::List(parts) = self { parts.iter().flat_map(Self::parts).collect() } else { vec![self] }
    }

    pub(crate) fn from_value(value: Value) -> Result<Self, String> {
        match value {
            Value::String(name) => Ok(Self::Name(name)),
            Value::Array(ref parts) if parts.first().is_some_and(Value::is_number) => cell(&value).map(Self::Cell),
            Value::Array(parts) => parts.into_iter().map(Self::from_value).collect::<Result<_, _>>().map(Self::List),
            Value::Object(table) => Self::from_table(&table),
            _ => Err("a place is a symbol, a cell [x, y], a rectangle { from, to }, or a list of those".into()),
        }
    }

    fn from_table(table: &serde_json::Map<String, Value>) -> Result<Self, String> {
        const KEYS: [&str; 7] = ["from", "to", "metres", "polygon", "unit", "near_walls", "object"];
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("unknown field `{key}`, expected one of `{}`", KEYS.join("`, `")));
        }
        let has_only = |keys: &[&str]| table.keys().all(|key| keys.contains(&key.as_str()));
        if let Some(metres) = table.get("metres") {
            let metres = Deserialize::deserialize(metres).ok().filter(|_| has_only(&["metres"]));
            return Ok(Self::Metres { metres: metres.ok_or("a point is { metres = [x, y] }, with no other field")? });
        }
        if let Some(name) = table.get("object") {
            let name = name.as_str().filter(|_| has_only(&["object"]));
            let name = name.ok_or("an object is { object = \"name\" }, with no other field")?;
            return Ok(Self::Object { object: name.into() });
        }
        if let Some(reach) = table.get("near_walls") {
            let near_walls = Amount::deserialize(reach).ok().filter(|_| has_only(&["near_walls"]));
            let expected = "write { near_walls = 2 } or { near_walls = \"30cm\" }, with no other field";
            return Ok(Self::NearWalls { near_walls: near_walls.ok_or(expected)? });
        }
        if !has_only(&["from", "to"]) {
            let polygon = table.get("polygon").and_then(|corners| Deserialize::deserialize(corners).ok());
            let unit = table.get("unit").and_then(Value::as_str).filter(|_| has_only(&["polygon", "unit"]));
            let (polygon, unit) = polygon.zip(unit).ok_or("a polygon is { polygon = [[x, y], …], unit = \"m\" }")?;
            return Ok(Self::Polygon { polygon, unit: unit.into() });
        }
        let corner = |key: &str| table.get(key).ok_or(format!("a rectangle needs `{key}`"));
        let (from, to) = (corner("from")?, corner("to")?);
        if !from.is_object() && !to.is_object() {
            return Ok(Self::Rectangle { from: cell(from)?, to: cell(to)? });
        }
        let point = |corner: &Value| {
            let point = InMetres::deserialize(corner).ok().filter(|_| corner.is_object());
            point.ok_or("the corners of a rectangle are both cells, or both { metres = [x, y] }")
        };
        Ok(Self::Span { from: point(from)?, to: point(to)? })
    }

    /// Whether it is a point in metres, or a list of such points.
    pub fn is_in_points(&self) -> bool {
        match self {
            Self::List(parts) => !parts.is_empty() && parts.iter().all(Self::is_in_points),
            other => matches!(other, Self::Metres { .. }),
        }
    }

    /// Calls `visit` with every symbol and name in the place.
    pub fn names<'a>(&'a self, visit: &mut impl FnMut(&'a str)) {
        match self {
            Self::Name(name) => visit(name),
            Self::List(parts) => parts.iter().for_each(|part| part.names(visit)),
            _ => {}
        }
    }
}

deserialize_from_value!(Where);

fn cell(value: &Value) -> Result<Cell, String> {
    serde::Deserialize::deserialize(value).map_err(|_| {
        "a cell is two whole numbers, [x, y], within the map; a point in metres is { metres = [x, y] }".into()
    })
}

impl Place {
    /// The box between two corners, both included.
    pub fn rectangle(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self(Where::Rectangle { from: from.into(), to: to.into() })
    }

    /// A point on a map with a scale. As a start it is the body's centre; otherwise it is the cell that holds the point.
    pub fn metres(x: f64, y: f64) -> Self {
        Self(Where::Metres { metres: [x, y] })
    }

    /// A polygon whose corners are in metres. A zone, a gate or a place to avoid takes every cell that it overlaps, and
    /// any other place the cells whose middles are inside.
    pub fn polygon(metres: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self(Where::Polygon { polygon: metres.into_iter().collect(), unit: "m".into() })
    }

    /// The floor within so many cells, diagonals included, of the map's own walls or its edge.
    pub fn near_walls(cells: u64) -> Self {
        Self(Where::NearWalls { near_walls: Amount::Count(cells) })
    }
}

/// Reads a place as the command line writes it: `3,1`, `1.5m,-2m`, a symbol, a name or `{ object = "name" }`.
impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(name) = object_name(text) {
            return Ok(Self(Where::Object { object: name.into() }));
        }
        let pair = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        let looks_numeric = pair.starts_with(|c: char| c.is_ascii_digit() || "-+.".contains(c));
        let Some((x, y)) = pair.split_once(',').filter(|_| looks_numeric).map(|(x, y)| (x.trim(), y.trim())) else {
            return Ok(text.into());
        };
        let metres =
            |part: &str| Quantity::signed(part, &[Kind::Length]).ok().map(|length| approximately(&length.value));
        match (x.parse(), y.parse(), metres(x), metres(y)) {
            (Ok(x), Ok(y), ..) => Ok(Cell::new(x, y).into()),
            (.., Some(x), Some(y)) => Ok(Self::metres(x, y)),
            _ => Err(error!("{text:?} is not a place").with_help("write a cell as 3,1 and metres as 1.5m,-2m")),
        }
    }
}

/// The name in `{ object = "name" }`. A shell may have taken the quotes.
fn object_name(text: &str) -> Option<&str> {
    let (key, name) = text.trim().strip_prefix('{')?.strip_suffix('}')?.split_once('=')?;
    (key.trim() == "object").then(|| name.trim().trim_matches(['"', '\'']))
}

impl<T: Into<Cell>> From<T> for Place {
    fn from(cell: T) -> Self {
        Self(Where::Cell(cell.into()))
    }
}

impl From<char> for Place {
    fn from(symbol: char) -> Self {
        Self(Where::Name(symbol.into()))
    }
}

impl From<&str> for Place {
    fn from(name: &str) -> Self {
        Self(Where::Name(name.into()))
    }
}

impl<T: Into<Place>> From<Vec<T>> for Place {
    fn from(parts: Vec<T>) -> Self {
        Self(Where::List(parts.into_iter().map(|part| part.into().0).collect()))
    }
}
