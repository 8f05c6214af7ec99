//! Grids with one symbol a field, as spreadsheets and numpy save them. They are turned into the rows of a drawing.

mod labels;
mod letters;
mod record;

use std::borrow::Cow;

use record::GridLine;

use crate::text::fields::{self, BLANK, SEPARATORS, is_boolean, is_number, symbol};
use crate::text::{self, notes, offset_of, quoted};
use tickpath_model::drawing::{self, Mentioned};
use tickpath_model::error::{Result, error};
use tickpath_model::level::caps;

pub struct Grid<'a> {
    pub rows: Vec<Cow<'a, str>>,
    /// The byte at which the first row begins.
    pub start: usize,
}

impl Grid<'_> {
    /// See [`Sheet::wall_rule`](tickpath_model::level::Sheet). Only digits that the level leaves alone can be mistaken.
    pub fn wall_rule(&self, mentioned: &Mentioned) -> Option<String> {
        const RULE: &str = "1 (or true) is wall, and 0 is floor; to swap them, make this file a level's map, \
                            with legend = { 0 = \"wall\", 1 = \"floor\" }";
        let is_redefined = mentioned.contains(&'0') || mentioned.contains(&'1');
        (!is_redefined && self.rows.iter().any(|row| row.contains('1'))).then(|| RULE.into())
    }
}

/// Reads a grid of fields or, if the text is not one, a drawing.
pub fn from_text<'a>(text: &'a str, is_spreadsheet: bool, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let (stated, body) = fields::stated_separator(text);
    let separators = [&SEPARATORS[..], stated.as_slice()].concat();
    let is_row = |line: &&str| !line.trim_matches(' ').is_empty() && !notes::is_comment(line, &separators, mentioned);
    let lines: Vec<&str> = text::lines(body).filter(is_row).map(notes::before_comment).collect();
    let Some(separator) = stated.or_else(|| separator(&lines, is_spreadsheet, mentioned)) else {
        let drawn = notes::around_drawing(text, mentioned)?;
        return Ok(Grid { rows: drawing::rows(drawn), start: offset_of(drawn, text) });
    };
    from_fields(text, &lines, separator, mentioned)
}

fn separator(lines: &[&str], is_spreadsheet: bool, mentioned: &Mentioned) -> Option<char> {
    const SAMPLE_LINES: usize = 16;
    let is_row = |line: &&str| !notes::has_word(line);
    let first = lines.iter().position(is_row).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(lines.len(), |last| last + 1);
    let rows = &lines[first..end];
    let sample = &rows[rows.len().saturating_sub(SAMPLE_LINES)..];

    let best = fields::likeliest_separator(sample.iter().copied());
    let is_usable = |&best: &char| is_spreadsheet || !mentioned.contains(&best) && is_split_by(sample, best);
    best.filter(is_usable).or_else(|| is_split_by_spaces(rows, is_spreadsheet).then_some(' '))
}

/// Whether a symbol divides the rows of a text file, and is not their border or indentation.
fn is_split_by(rows: &[&str], separator: char) -> bool {
    let is_field = |field: &str| symbol(field).is_some() || is_number(field) || field.trim().starts_with('"');
    let has_short_fields = rows.last().is_some_and(|last| last.split(separator).all(is_field));
    let is_inside = match separator {
        '\t' => drawing::rows(&rows.join("\n")).iter().any(|row| row.contains(separator)),
        _ => rows.iter().any(|row| row.trim_matches([' ', separator]).contains(separator)),
    };
    has_short_fields && is_inside
}

/// A space is floor in a drawing, so in a text file it divides only numbers and booleans.
fn is_split_by_spaces(rows: &[&str], is_spreadsheet: bool) -> bool {
    let is_cell = |field: &str| is_number(field) || is_boolean(field) || is_spreadsheet && symbol(field).is_some();
    let is_letter = |field: &str| field.len() == 1 && field.starts_with(|letter: char| letter.is_ascii_lowercase());
    let rows = match rows {
        [names, below @ ..] if names.split_whitespace().all(is_letter) => below,
        _ => rows,
    };
    let has_fields = |row: &&str| row.trim().contains(' ') || is_number(row) && row.contains('.');
    rows.iter().all(|row| row.split_whitespace().all(is_cell)) && rows.iter().any(has_fields)
}

fn from_fields<'a>(text: &'a str, lines: &[&'a str], separator: char, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
    let mut records: Vec<GridLine<'_>> =
        lines.iter().map(|line| record::split(line, separator, &mut reader, mentioned)).collect();

    let top = |records: &[GridLine<'_>]| {
        let first = records.iter().find(|row| !row.is_blank())?;
        Some((offset_of(first.line, text), first.line.split(separator).filter(|field| !field.is_empty()).count()))
    };
    let first_line = top(&records);
    let has_title = labels::drop_titles(&mut records);
    labels::drop_column_names(&mut records, mentioned);
    let had_names = first_line.zip(top(&records)).is_some_and(|(first, row)| first.0 != row.0 && first.1 == row.1);
    labels::refuse_numbering(text, &records, had_names, mentioned)?;
    if let Some((record, (_, field))) = records.iter().find_map(|record| Some((record, record.others.first()?))) {
        let error = error!("the field {} is not one map symbol", quoted(field));
        return Err(record.blame(error, text, field).with_help(fields::advice(field)));
    }

    letters::refuse_marks(text, &records, mentioned)?;

    let width = trim_margins(text, &mut records, has_title)?;
    caps::map_size(width as u64, records.len() as u64)?;
    if let Some(short) = records.iter().find(|record| record.width() < width) {
        let error = error!("this row has {} fields, but the widest has {width}", short.width());
        return Err(short.blame(error, text, "").with_help("give every row the same number of fields"));
    }
    let cut = |record: &GridLine<'_>| record.symbols.chars().take(width).collect::<String>();
    let rows = records.iter().map(|record| cut(record).replace(BLANK, ".").into()).collect();
    Ok(Grid { rows, start: offset_of(records[0].line, text) })
}

/// Drops the empty rows round a grid that has another way to write floor, and returns its width.
fn trim_margins(text: &str, records: &mut Vec<GridLine<'_>>, has_title: bool) -> Result<usize> {
    let filled = || records.iter().filter(|record| !record.is_blank()).map(|record| record.symbols.as_str());
    let left = filled().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let right = filled().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let has_gap = |row: &str| row.chars().take(right).skip(left).any(|symbol| symbol == BLANK);
    let floor_is_blank = filled().any(has_gap) || !filled().any(|row| row.contains(['0', '.']));
    let refuse = |record: &GridLine<'_>, what: &str| {
        let error = error!("{what} is empty, so it could be floor or a margin");
        Err(record.blame(error, text, "").with_help("delete it, or fill it with 0"))
    };
    if floor_is_blank {
        return match records.first() {
            Some(top) if has_title && top.is_blank() => refuse(top, "the row below the title"),
            _ => Ok(records.iter().map(GridLine::width).max().unwrap_or(0)),
        };
    }
    records.truncate(records.iter().rposition(|record| !record.is_blank()).map_or(0, |last| last + 1));
    records.drain(..records.iter().position(|record| !record.is_blank()).unwrap_or(0));
    match records.iter().find(|record| record.is_blank()) {
        _ if left > 0 => refuse(&records[0], "the first column"),
        Some(empty) => refuse(empty, "this row"),
        None => Ok(right),
    }
}
