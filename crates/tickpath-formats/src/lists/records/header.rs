//! Which column of a list gives what. A column that could change the answer is read or refused.

use super::kind::{Key, Lack, ListKind, PlaceKeys};
use super::numbers::{self, is_measure};
use super::rows::Record;
use crate::text::quoted;
use tickpath_model::error::{Result, error};

/// A column whose name begins with this word is passed over, whatever else it says.
const NOTE: &str = "note";
/// These say that a number has no real unit.
const COUNTS: [&str; 4] = ["cell", "cells", "tick", "ticks"];
/// A shorter word is too like other words for a slip to be told.
const SHORTEST_MISSPELT: usize = 5;

pub struct Column {
    key: Key,
    pub index: usize,
    pub unit: Option<&'static str>,
    /// Whether a bare number in it is an angle.
    pub is_yaw: bool,
}

pub struct Header {
    columns: Vec<Column>,
    /// How many fields a row may have.
    width: usize,
    pub place: PlaceKeys,
}

/// A column's name, so that `Dwell (sec)`, `dwell_s` and `dwellSeconds` are the same.
struct Name {
    /// In lower case, with one space between words, and less the unit.
    words: String,
    unit: Option<&'static str>,
    /// Whether it says neither a unit, nor that it has none.
    is_bare: bool,
}

impl Name {
    fn new(field: &str) -> Self {
        let mut spaced = String::new();
        let mut follows_small = false;
        for letter in field.chars() {
            if letter == '°' || follows_small && letter.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphanumeric() || letter == '°' { letter } else { ' ' });
            follows_small = letter.is_lowercase();
        }
        let spaced = spaced.to_lowercase();
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let is_unit = |word: &str| numbers::unit(word).is_some() || COUNTS.contains(&word);
        match &words[..] {
            [stem @ .., "in", last] | [stem @ .., last] if is_unit(last) => {
                Self { words: stem.join(" "), unit: numbers::unit(last), is_bare: false }
            }
            _ => Self { words: words.join(" "), unit: None, is_bare: true },
        }
    }

    fn key(&self, kind: &ListKind) -> Option<Key> {
        let is_named = |key: &Key| key.names().contains(&&*self.words) && (key.is_numeric() || self.unit.is_none());
        kind.keys.iter().copied().find(is_named)
    }

    /// The key that it may be meant for, though it is not that key's name.
    fn resembles(&self, kind: &ListKind) -> Option<Key> {
        let words = || self.words.split(' ');
        let is_meant = |&key: &Key| {
            let is_misspelt = |hint| words().any(|word| is_slip(word, hint));
            // As in `dwellsec`.
            let is_run_together =
                matches!(key, Key::Dwell | Key::Facing) && key.names().iter().any(|name| self.words.starts_with(name));
            key.hints().any(|hint| self.has_phrase(hint)) || key.hints().any(is_misspelt) || is_run_together
        };
        let is_a_time = self.unit.is_some_and(numbers::is_time) && self.is_surely_a_time();
        let takes_any_time = |key: &Key| match key {
            Key::Dwell => is_a_time,
            Key::Release => is_a_time || self.has_phrase("time"),
            _ => false,
        };
        let keys = || kind.keys.iter().copied();
        keys().find(is_meant).or_else(|| keys().find(takes_any_time))
    }

    /// The rule that it may ask for, and that the list does not have.
    fn asks_for(&self, kind: &ListKind) -> Option<&'static Lack> {
        kind.lacks.iter().find(|lack| lack.hints.iter().any(|hint| self.has_phrase(hint)))
    }

    fn has_phrase(&self, hint: &str) -> bool {
        format!(" {} ", self.words).contains(&format!(" {hint} ")) || self.words == hint.replace(' ', "")
    }

    fn is_a_note(&self) -> bool {
        self.words.split(' ').next() == Some(NOTE)
    }

    /// `min` and `h` may also be a minimum and a height.
    fn is_surely_a_time(&self) -> bool {
        self.words.ends_with("time") || matches!(self.unit, Some("s" | "ms"))
    }
}

/// Whether a word is a name with one typing mistake. Another first letter makes another word, such as `beach`.
fn is_slip(word: &str, name: &str) -> bool {
    name.len() >= SHORTEST_MISSPELT
        && word.len().abs_diff(name.len()) <= 1
        && word.bytes().next() == name.bytes().next()
        && strsim::damerau_levenshtein(word, name) == 1
}

impl Header {
    /// The header, and the number of the first row below it. Rows above it are titles.
    pub fn find(rows: &[Record], kind: &ListKind, text: &str) -> Result<(Self, usize)> {
        let PlaceKeys { x, y, whole } = kind.place;
        let gives_place = |row: &Record| {
            let keys: Vec<Key> = row.fields.iter().filter_map(|field| Name::new(field).key(kind)).collect();
            keys.contains(&x) && keys.contains(&y) || keys.contains(&whole)
        };
        // numpy writes its header as a comment.
        let found = rows.iter().position(|row| !row.is_comment && gives_place(row));
        if let Some(top) = found.or_else(|| rows.iter().take_while(|row| row.is_comment).position(gives_place)) {
            let header = Self::of_names(&rows[top], &rows[top + 1..], kind);
            return Ok((header.map_err(|error| rows[top].blame(error, text))?, top + 1));
        }
        let is_title = |row: &Record| row.is_comment || row.fields.len() == 1 && !is_measure(&row.fields[0]);
        let first = rows.iter().find(|row| !is_title(row)).or_else(|| rows.iter().find(|row| !row.is_comment));
        let first = first.ok_or_else(|| error!("the file has no {}", kind.what))?;
        let header = Self::of_data(first).filter(|_| kind.may_lack_header).ok_or_else(|| {
            let [x, y] = kind.place.headers();
            let mut help =
                format!("begin with a header, such as name,{x},{y}: {x} and {y} for cells, {x}_m and {y}_m for metres");
            if kind.keys.contains(&whole) {
                help += &format!(", or {} for a symbol or a name", whole.name());
            }
            first.blame(error!("it is not clear which columns give the place"), text).with_help(help)
        })?;
        let top = rows.iter().take_while(|row| is_title(row) && !header.has_place(row)).count();
        Ok((header, top))
    }

    fn of_names(row: &Record, below: &[Record], kind: &ListKind) -> Result<Self> {
        let names: Vec<Name> = row.fields.iter().map(|field| Name::new(field)).collect();
        let mut header = Self { columns: Vec::new(), width: row.written, place: kind.place };
        for (index, (name, field)) in names.iter().zip(&row.fields).enumerate() {
            let mut values = below.iter().filter(|row| !row.is_comment).filter_map(|row| row.field(index));
            if let Some(key) = name.key(kind) {
                if let Some(other) = header.column(key) {
                    let (other, field) = (quoted(&row.fields[other.index]), quoted(field));
                    let error = error!("the columns {other} and {field} both give {}", key.name());
                    return Err(error.with_help(format!("delete one, or put `{NOTE}` before its name")));
                }
                header.columns.push(Column { key, index, unit: name.unit, is_yaw: name.words != key.name() });
            } else if name.is_a_note() {
                continue;
            } else if let Some(Lack { why, .. }) = name.asks_for(kind).filter(|_| values.next().is_some()) {
                let error = error!("the column {} cannot be heeded: {why}", quoted(field));
                return Err(error.with_help(format!("to pass it over, put `{NOTE}` before its name")));
            } else if let Some(key) = name.resembles(kind).filter(|_| values.next().is_some()) {
                let error = error!("the column {} may be meant as {}", quoted(field), key.name());
                let help = format!("name it {}; or, to pass it over, put `{NOTE}` before its name", key.advice());
                return Err(error.with_help(help));
            } else if matches!(&*name.words, "unit" | "units") && values.any(|unit| numbers::unit(unit).is_some()) {
                let error = error!("the column {} may give the units of other columns", quoted(field));
                let help = format!("put those in the header, as in x (mm), and put `{NOTE}` before this column's name");
                return Err(error.with_help(help));
            }
        }
        header.check_places_alike(row)?;
        let other_name = kind.other_names.iter().find_map(|other| names.iter().position(|name| name.words == *other));
        header.columns.extend(other_name.map(|index| Column::plain(Key::Name, index)));
        Ok(header)
    }

    /// Where one end of a job has a unit, it has most likely been left off the other.
    fn check_places_alike(&self, row: &Record) -> Result<()> {
        let Some((from, to)) = self.column(Key::FromX).zip(self.column(Key::ToX)) else { return Ok(()) };
        let is_bare = |column: &Column| Name::new(&row.fields[column.index]).is_bare;
        if from.unit.is_some() && is_bare(to) || to.unit.is_some() && is_bare(from) {
            let [from, to] = [from, to].map(|column| quoted(&row.fields[column.index]));
            let help = "end the names of the other two in _m for metres, or in _cells";
            return Err(error!("only one of the columns {from} and {to} has a unit").with_help(help));
        }
        Ok(())
    }

    /// The columns of `x,y` or `name,x,y`.
    fn of_data(row: &Record) -> Option<Self> {
        let keys: &[Key] = match row.fields.iter().map(|field| is_measure(field)).collect::<Vec<_>>()[..] {
            [true, true] => &[Key::X, Key::Y],
            [false, true, true] => &[Key::Name, Key::X, Key::Y],
            _ => return None,
        };
        let columns = keys.iter().enumerate().map(|(index, &key)| Column::plain(key, index)).collect();
        Some(Self { columns, width: keys.len(), place: PlaceKeys::PLAIN })
    }

    /// The first column that gives a key.
    pub fn column(&self, key: Key) -> Option<&Column> {
        self.columns.iter().find(|column| column.key == key)
    }

    /// Whether a row has a place where the header says.
    pub fn has_place(&self, row: &Record) -> bool {
        let field = |key| row.field(self.column(key)?.index);
        let fills_the_columns = row.is_comment && row.written == self.width;
        [self.place.x, self.place.y].into_iter().all(|key| field(key).is_some_and(is_measure))
            || fills_the_columns && self.column(self.place.whole).is_some_and(|at| at.index > 0)
    }

    pub fn numeric_fields<'a>(&'a self, row: &'a Record) -> impl Iterator<Item = &'a str> + Clone {
        self.columns.iter().filter(|column| column.key.is_numeric()).filter_map(|column| row.field(column.index))
    }

    /// Refuses a row that has more fields than the header, as one with a stray separator does.
    pub fn check_width(&self, row: &Record) -> Result<()> {
        if row.fields.len() > self.width {
            return Err(error!("this row has {} fields, but the first has {}", row.fields.len(), self.width));
        }
        Ok(())
    }
}

impl Column {
    fn plain(key: Key, index: usize) -> Self {
        Self { key, index, unit: None, is_yaw: false }
    }
}
