//! Lists with a column for each property, as spreadsheets save them.

use std::path::Path;

use super::text;
use crate::error::{Error, Result, error};

/// In order of preference: a file split by semicolons may hold decimal commas.
const SEPARATORS: [u8; 4] = *b"\t;,|";

/// The rows of a file that are not blank or comments.
pub(crate) struct Records {
    file: String,
    text: String,
    pub rows: Vec<Record>,
}

pub(crate) struct Record {
    /// Counted from 1.
    pub line: usize,
    /// Where it begins in the text.
    offset: usize,
    /// Without the spaces around them.
    pub fields: Vec<String>,
}

impl Records {
    /// `most` is the limit on the rows below the header, and `what` names them.
    pub fn load(path: &Path, most: u64, what: &str) -> Result<Self> {
        let mut records = Self { file: text::name(path), text: text::read(path)?, rows: Vec::new() };
        let (separator, start) = separator_and_start(&records.text);
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(&records.text.as_bytes()[start..]);
        let mut line = 1;
        let mut counted = 0;
        for row in reader.records() {
            let row = row.map_err(|cause| error!("{cause}").in_file(&records.file))?;
            let after_last = start + row.position().map_or(0, |position| position.byte() as usize);
            let offset = text::offset_of(records.text[after_last..].trim_start_matches('\n'), &records.text);
            line += records.text[counted..offset].matches('\n').count();
            counted = offset;

            let record = Record { line, offset, fields: row.iter().map(bare).collect() };
            if record.fields.iter().all(String::is_empty) || is_comment(&records.text[offset..]) {
                continue;
            }
            if records.rows.len() as u64 > most {
                let most = crate::level::caps::grouped(most);
                return Err(records.blame(&record, error!("there are more {what} than the limit of {most}")));
            }
            records.rows.push(record);
        }
        if records.rows.is_empty() {
            return Err(error!("the file has no {what}").in_file(&records.file));
        }
        Ok(records)
    }

    /// Points an error at a row.
    pub fn blame(&self, row: &Record, error: Error) -> Error {
        error.at_offset(&self.text, row.offset).in_file(&self.file)
    }
}

impl Record {
    /// The field of a column, unless it is empty or missing.
    pub fn field(&self, column: Option<usize>) -> Option<&str> {
        self.fields.get(column?).map(String::as_str).filter(|field| !field.is_empty())
    }

    /// Refuses a row that has more fields than the first, as one with a stray separator does.
    pub fn check_width(&self, columns: usize) -> Result<()> {
        if self.fields.iter().skip(columns).all(String::is_empty) {
            return Ok(());
        }
        Err(error!("this row has {} fields, but the first has {columns}", self.fields.len()))
    }

    /// The fields as a header's names: in lower case, with `_` between words, so that `X (m)` is `x_m`.
    pub fn names(&self) -> Vec<String> {
        let name = |field: &String| {
            let words = field.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("_").to_lowercase()
        };
        self.fields.iter().map(name).collect()
    }
}

/// A name such as `#12` is data, so a comment has a space after its mark.
fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

/// A quote after a space is not CSV's, but people type it.
fn bare(field: &str) -> String {
    let trimmed = field.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| field.starts_with(' ')).unwrap_or(trimmed).into()
}

/// The separator, and the byte after the line `sep=;` with which Excel may state it.
fn separator_and_start(text: &str) -> (u8, usize) {
    let first = text.lines().find(|line| !line.trim().is_empty() && !is_comment(line)).unwrap_or(text);
    if let Some(&[stated]) = first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        return (stated, text::offset_of(first, text) + first.len());
    }
    let unquoted: String = first.split('"').step_by(2).collect();
    let used = SEPARATORS.into_iter().find(|separator| unquoted.as_bytes().contains(separator));
    (used.unwrap_or(b','), 0)
}

/// A number, with a decimal point or comma.
pub(crate) fn number(field: &str) -> Option<f64> {
    field.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
