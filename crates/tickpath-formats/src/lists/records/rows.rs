//! The rows of a list, split into fields.

use super::kind::ListKind;
use crate::text::notes::MARKDOWN_FENCE;
use crate::text::{self, fields};
use tickpath_model::error::{Error, Result, error};

/// Titles, comments and totals may come on top of a list's limit, up to so many.
const MOST_OTHER_ROWS: u64 = 10_000;

pub struct Record {
    /// Counted from 1.
    pub line: usize,
    /// Where it begins in the text.
    offset: usize,
    /// Without the spaces around them, and without the empty ones at the end.
    pub(super) fields: Vec<String>,
    /// How many fields it has with those.
    pub(super) written: usize,
    pub(super) is_comment: bool,
}

impl Record {
    /// The field of a column, unless it is empty or missing.
    pub(super) fn field(&self, column: usize) -> Option<&str> {
        self.fields.get(column).map(String::as_str).filter(|field| !field.is_empty())
    }

    pub(super) fn blame(&self, error: Error, text: &str) -> Error {
        error.at_offset(text, self.offset)
    }
}

/// The rows that are not empty, and their separator.
pub(super) fn split(text: &str, kind: &ListKind) -> Result<(Vec<Record>, char)> {
    let (stated, body) = fields::stated_separator(text);
    let lines = body.lines().filter(|line| !is_comment(line));
    let separator = stated.or_else(|| fields::likeliest_separator(lines)).unwrap_or(',');
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(separator as u8).has_headers(false).flexible(true);

    let mut rows = Vec::new();
    let (mut line, mut previous_offset) = (1, 0);
    for row in format.from_reader(body.as_bytes()).records() {
        let row = row.map_err(|cause| error!("{cause}"))?;
        // The reader says where the previous row ended, which is before any blank lines.
        let end_of_previous = row.position().map_or(0, |position| position.byte() as usize);
        let offset = text::offset_of(body[end_of_previous..].trim_start_matches('\n'), text);
        line += text[previous_offset..offset].matches('\n').count();
        previous_offset = offset;

        let mut fields: Vec<String> = row.iter().map(bare).collect();
        while fields.last().is_some_and(String::is_empty) {
            fields.pop();
        }
        let record = Record { line, offset, fields, written: row.len(), is_comment: is_comment(&text[offset..]) };
        if rows.len() as u64 > kind.most + MOST_OTHER_ROWS {
            return Err(record.blame(kind.too_many(), text));
        }
        if !record.fields.is_empty() {
            rows.push(record);
        }
    }
    Ok((rows, separator))
}

/// A name such as `#12` is data, so a comment has a space after its mark.
fn is_comment(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with(MARKDOWN_FENCE)
}

/// A quote after a space is not CSV's, but people type it.
fn bare(field: &str) -> String {
    let trimmed = field.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| field.starts_with(' ')).unwrap_or(trimmed).into()
}
