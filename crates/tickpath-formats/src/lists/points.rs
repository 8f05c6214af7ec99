//! Lists of points, for a matrix.

use std::path::Path;

use super::records::{Key, ListKind, PlaceKeys, Records};
use crate::held;
use tickpath_model::error::Result;
use tickpath_model::level::{Trip, caps};

const POINTS: ListKind = ListKind {
    what: "points",
    most: caps::POINTS,
    keys: &[Key::X, Key::Y, Key::Name, Key::Facing],
    place: PlaceKeys::PLAIN,
    other_names: &["id", "label"],
    may_lack_header: true,
    lacks: &[],
};

/// A row of a CSV file of points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Point {
    /// Its name or, if it has none, its place as it was written.
    pub name: String,
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// A trip that starts there.
    pub trip: Trip,
}

impl Point {
    /// Reads a CSV file with the columns `x` and `y` in cells or with a unit, as in `x_m`, and perhaps `name` and
    /// `facing` or `yaw`. Another column that may be meant as a facing is an error, and the rest are passed over.
    /// With no header, each row is `x,y` or `name,x,y`.
    pub fn load_all(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let list = Records::load(path.as_ref(), &POINTS)?;
        list.map(|row| {
            let trip = list.facing(row)?.into_iter().fold(Trip::from(list.place(row)?), Trip::facing);
            let as_written = || [Key::X, Key::Y].map(|key| list.field(row, key).unwrap_or_default()).join(" ");
            Ok(Self { name: list.field(row, Key::Name).map_or_else(as_written, String::from), line: row.line, trip })
        })
    }

    /// The same for a text. `name` is what errors call it.
    #[doc(hidden)]
    pub fn read_all(name: &str, text: &str) -> Result<Vec<Self>> {
        held::seeing(&[(name.into(), text.as_bytes().into())].into(), || Self::load_all(name))
    }
}
