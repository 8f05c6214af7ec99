//! Lists of places with a column for each property, as spreadsheets save them.

mod header;
mod kind;
mod numbers;
mod rows;

use std::path::Path;

use header::Header;
pub(super) use kind::{Key, Lack, ListKind, PlaceKeys};
use numbers::{DecimalMark, Measure};
pub(super) use rows::Record;

use crate::files;
use crate::text::quoted;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::level::{Amount, Place};

/// What spreadsheets and people call a row of sums.
const TOTALS: [&str; 13] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "totaal",
    "итого",
    "합계",
    "合計",
    "合计",
    "总计",
];
/// A sum may be off by this much, since a spreadsheet saves numbers as it shows them, rounded.
const ROUNDING_OF_SUMS: f64 = 0.5;

/// A list, less its titles, comments, empty rows and totals.
pub(super) struct Records {
    file: String,
    text: String,
    header: Header,
    decimal_mark: DecimalMark,
    rows: Vec<Record>,
}

impl Records {
    pub fn load(path: &Path, kind: &ListKind) -> Result<Self> {
        Self::read(files::name(path), files::read(path)?, kind).map_err(|error| error.in_file(files::name(path)))
    }

    fn read(file: String, text: String, kind: &ListKind) -> Result<Self> {
        let (mut rows, separator) = rows::split(&text, kind)?;
        let (header, first) = Header::find(&rows, kind, &text)?;
        if let Some(row) = rows[..first].iter().find(|row| header.has_place(row) && !row.is_comment) {
            let error = error!("this row has a place, but is above the header");
            return Err(row.blame(error, &text).with_help("move it below the header, or delete it"));
        }
        rows.drain(..first);
        if let Some(row) = rows.iter().find(|row| row.is_comment && header.has_place(row)) {
            let error = error!("this row could be a comment, or be named {}", quoted(&row.fields[0]));
            return Err(row.blame(error, &text).with_help("put the name in double quotes, or delete the row"));
        }
        rows.retain(|row| !row.is_comment);

        let numbers = rows.iter().flat_map(|row| header.numeric_fields(row));
        let decimal_mark = DecimalMark::of(numbers, separator);
        let mut records = Self { file, text, header, decimal_mark, rows: Vec::new() };
        records.rows = records.without_totals(rows)?;
        if let Some(extra) = records.rows.get(kind.most as usize) {
            return Err(records.blame(extra, kind.too_many()));
        }
        if records.rows.is_empty() {
            return Err(error!("the file has a header, but no {}", kind.what));
        }
        Ok(records)
    }

    fn without_totals(&self, rows: Vec<Record>) -> Result<Vec<Record>> {
        let is_total = |word: &str| TOTALS.contains(&word.to_lowercase().trim_end_matches(':'));
        let has_total = |field: &str| field.split_whitespace().any(is_total);
        let PlaceKeys { x, y, whole } = self.header.place;
        let mut kept = Vec::new();
        // For x and for y: the sum of all rows, and that since the last subtotal.
        let mut sums = [[0.0; 2]; 2];
        for row in rows {
            let place = [x, y].map(|key| self.measure(&row, key).ok().flatten().map(|own| own.number));
            let is_sum = |(number, sums): (&Option<f64>, &[f64; 2])| {
                number.is_none_or(|number| sums.iter().any(|sum| (sum - number).abs() <= ROUNDING_OF_SUMS))
            };
            let is_bare_total = row.fields.iter().any(|field| is_total(field));
            let adds_up = place.iter().zip(&sums).all(is_sum) && self.field(&row, whole).is_none_or(has_total);
            if adds_up && !kept.is_empty() && row.fields.iter().any(|field| has_total(field)) {
                sums = sums.map(|[all, _]| [all, 0.0]);
                continue;
            }
            if is_bare_total {
                let error = error!("this row is called a total, but is not the sum of those above");
                return Err(self.blame(&row, error.with_help("delete it or, if it is a place, give it a longer name")));
            }
            for (number, sums) in place.into_iter().zip(&mut sums) {
                *sums = sums.map(|sum| sum + number.unwrap_or(0.0));
            }
            kept.push(row);
        }
        Ok(kept)
    }

    /// Reads each row, and points an error at it.
    pub fn map<T>(&self, read: impl Fn(&Record) -> Result<T>) -> Result<Vec<T>> {
        let checked = |row| self.header.check_width(row).and_then(|()| read(row));
        self.rows.iter().map(|row| checked(row).map_err(|error| self.blame(row, error))).collect()
    }

    fn blame(&self, row: &Record, error: Error) -> Error {
        row.blame(error, &self.text).in_file(&self.file)
    }

    /// A row's field for a key, unless it is empty or missing.
    pub fn field<'a>(&self, row: &'a Record, key: Key) -> Option<&'a str> {
        row.field(self.header.column(key)?.index)
    }

    /// A number with its own unit, or else with that of its column.
    fn measure(&self, row: &Record, key: Key) -> Result<Option<Measure>> {
        let Some((field, column)) = self.field(row, key).zip(self.header.column(key)) else { return Ok(None) };
        let own = Measure::read(field, self.decimal_mark).map_err(|error| error.about(key.name()))?;
        Ok(Some(Measure { unit: own.unit.or(column.unit), ..own }))
    }

    pub fn amount(&self, row: &Record, key: Key) -> Result<Option<Amount>> {
        Ok(self.measure(row, key)?.map(Measure::amount))
    }

    /// The place that every row has.
    pub fn place(&self, row: &Record) -> Result<Place> {
        self.place_in(row, self.header.place)
    }

    pub fn place_in(&self, row: &Record, keys: PlaceKeys) -> Result<Place> {
        if let Some(whole) = self.field(row, keys.whole) {
            return whole.parse();
        }
        let part = |key: Key| self.measure(row, key)?.ok_or_else(|| error!("this row has no {}", key.name()));
        let (x, y) = (part(keys.x)?, part(keys.y)?);
        match (x.metres()?, y.metres()?) {
            (Some(x), Some(y)) => Ok(Place::metres(x, y)),
            (None, None) => Ok(Cell::new(x.cell()?, y.cell()?).into()),
            _ => {
                let [x, y] = keys.headers();
                let help = format!("name the columns {x} and {y}, or {x}_m and {y}_m");
                Err(error!("only one of {x} and {y} has a unit").with_help(help))
            }
        }
    }

    /// The name of a facing, or an angle with its unit.
    pub fn facing(&self, row: &Record) -> Result<Option<String>> {
        let Some(field) = self.field(row, Key::Facing) else { return Ok(None) };
        let is_yaw = self.header.column(Key::Facing).is_some_and(|column| column.is_yaw);
        if !numbers::is_measure(field) {
            let compass = Direction::ALL.map(Direction::name).into_iter().find(|name| name.eq_ignore_ascii_case(field));
            return Ok(Some(compass.unwrap_or(field).into()));
        }
        match self.measure(row, Key::Facing)? {
            Some(angle) if angle.unit.is_some() => Ok(Some(angle.to_string())),
            Some(angle) if is_yaw => angle.in_radians().map(|angle| Some(angle.to_string())),
            // A body's own facings may be named by numbers.
            _ => Ok(Some(field.into())),
        }
    }
}
