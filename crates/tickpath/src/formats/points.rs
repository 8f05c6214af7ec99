//! Lists of points, for a matrix.

use std::path::Path;

use super::records::{Record, Records, number};
use super::text::quoted;
use crate::error::{Result, error};
use crate::grid::Cell;
use crate::level::{Place, Trip, caps};

const NAME_COLUMNS: [&str; 3] = ["name", "id", "label"];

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
    /// Reads a CSV file with the columns `x` and `y` in cells or `x_m` and `y_m` in metres, and perhaps `name` and
    /// `facing`. Other columns are passed over. With no header, each row is `x,y` or `name,x,y`.
    pub fn load_all(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let records = Records::load(path.as_ref(), caps::POINTS, "points")?;
        let first = &records.rows[0];
        let header = Columns::of_header(first).map_err(|error| records.blame(first, error))?;
        let rows = &records.rows[usize::from(header.is_some())..];
        if rows.is_empty() {
            return Err(records.blame(first, error!("the file has a header, but no points")));
        }
        let columns =
            header.map_or_else(|| Columns::of_data(first), Ok).map_err(|error| records.blame(first, error))?;
        rows.iter().map(|row| columns.point(row).map_err(|error| records.blame(row, error))).collect()
    }
}

/// The two columns that give a place.
#[derive(Clone, Copy)]
pub(super) struct PlaceColumns {
    x: usize,
    y: usize,
    is_in_metres: bool,
}

impl PlaceColumns {
    pub fn among(names: &[String]) -> Result<Option<Self>> {
        let column = |name: &str| names.iter().position(|own| own == name);
        let in_cells = column("x").zip(column("y"));
        let in_metres = column("x_m").zip(column("y_m"));
        if in_cells.is_some() && in_metres.is_some() {
            return Err(error!("there are columns for cells and for metres").with_help("keep x and y, or x_m and y_m"));
        }
        Ok(in_cells.or(in_metres).map(|(x, y)| Self { x, y, is_in_metres: in_metres.is_some() }))
    }

    pub fn place(self, row: &Record) -> Result<Place> {
        let part = |column: usize| {
            let field = row.field(Some(column)).ok_or_else(|| error!("column {} is empty", column + 1))?;
            let value = number(field).ok_or_else(|| error!("{} is not a number", quoted(field)))?;
            if self.is_in_metres || (value.fract() == 0.0 && value.abs() <= f64::from(i32::MAX)) {
                return Ok(value);
            }
            Err(error!("{} is not a cell", quoted(field)).with_help("for metres, name the columns x_m and y_m"))
        };
        let x = part(self.x)?;
        let y = part(self.y)?;
        Ok(if self.is_in_metres { Place::metres(x, y) } else { Cell::new(x as i32, y as i32).into() })
    }
}

struct Columns {
    place: PlaceColumns,
    name: Option<usize>,
    facing: Option<usize>,
    /// How many there are.
    count: usize,
}

impl Columns {
    /// `None` if the row is not a header.
    fn of_header(row: &Record) -> Result<Option<Self>> {
        let names = row.names();
        let column = |name: &str| names.iter().position(|own| own == name);
        let name = NAME_COLUMNS.into_iter().find_map(column);
        Ok(PlaceColumns::among(&names)?.map(|place| Self { place, name, facing: column("facing"), count: names.len() }))
    }

    fn of_data(row: &Record) -> Result<Self> {
        let is_number: Vec<bool> = row.fields.iter().map(|field| number(field).is_some()).collect();
        let name = match is_number[..] {
            [true, true] => None,
            [false, true, true] => Some(0),
            _ => {
                return Err(error!("it is not clear which columns give the place")
                    .with_help("begin with a header, such as name,x,y"));
            }
        };
        let x = usize::from(name.is_some());
        Ok(Self {
            place: PlaceColumns { x, y: x + 1, is_in_metres: false },
            name,
            facing: None,
            count: is_number.len(),
        })
    }

    fn point(&self, row: &Record) -> Result<Point> {
        row.check_width(self.count)?;
        let start = Trip::from(self.place.place(row)?);
        let trip = row.field(self.facing).into_iter().fold(start, Trip::facing);
        let as_written = || format!("{} {}", row.fields[self.place.x], row.fields[self.place.y]);
        Ok(Point { name: row.field(self.name).map_or_else(as_written, String::from), line: row.line, trip })
    }
}
