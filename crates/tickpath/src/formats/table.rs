//! Grids with one symbol a field, as spreadsheets and numpy save them. They are turned into the rows of a drawing.

use std::borrow::Cow;

use super::fields::{self, BLANK, is_boolean, is_number, symbol};
use super::text::{offset_of, quoted};
use super::{Mentioned, drawing, notes};
use crate::error::{Error, Result, error};
use crate::level::caps;

/// In order of preference: a file split by semicolons may hold decimal commas.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Grid<'a> {
    pub rows: Vec<Cow<'a, str>>,
    /// The byte at which the first row begins.
    pub start: usize,
    pub warnings: Vec<String>,
}

impl Grid<'_> {
    /// See [`Sheet::wall_rule`](crate::level::Sheet). Only digits that the level leaves alone can be mistaken.
    pub fn wall_rule(&self, mentioned: &Mentioned) -> Option<String> {
        const RULE: &str = "1 (or true) is wall, and 0 is floor; to swap them, make this file a level's map, \
                            with legend = { 0 = \"wall\", 1 = \"floor\" }";
        let is_redefined = mentioned.contains(&'0') || mentioned.contains(&'1');
        (!is_redefined && self.rows.iter().any(|row| row.contains('1'))).then(|| RULE.into())
    }
}

/// A line of the file, split into fields.
struct Record<'a> {
    line: &'a str,
    /// One symbol a field, with `BLANK` for a field that is not one.
    symbols: String,
    /// The index and text of each field that is not a symbol.
    others: Vec<(usize, String)>,
}

/// Reads a grid of fields or, if the text is not one, a drawing.
pub fn from_text<'a>(text: &'a str, is_spreadsheet: bool, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let mut lines: Vec<&str> = text.split('\n').filter(|line| !line.trim_matches(' ').is_empty()).collect();
    let stated = lines.first().and_then(|line| line.trim_matches('"').strip_prefix("sep=")?.chars().next());
    lines.drain(..usize::from(stated.is_some()));
    let stated = stated.filter(char::is_ascii);
    let separators = [&SEPARATORS[..], stated.as_slice()].concat();
    let (comments, lines): (Vec<&str>, Vec<&str>) =
        lines.into_iter().partition(|line| notes::is_comment(line, &separators, mentioned));
    let Some(separator) = stated.or_else(|| separator(&lines, is_spreadsheet, mentioned)) else {
        let (drawn, warnings) = notes::around_drawing(text, mentioned)?;
        return Ok(Grid { rows: drawing::rows(drawn), start: offset_of(drawn, text), warnings });
    };
    let mut grid = from_fields(text, &lines, separator, mentioned)?;
    grid.warnings.extend(notes::comments_warning(&comments));
    Ok(grid)
}

fn separator(lines: &[&str], is_spreadsheet: bool, mentioned: &Mentioned) -> Option<char> {
    const SAMPLE_LINES: usize = 16;
    let is_row = |line: &&str| !notes::has_word(line);
    let first = lines.iter().position(is_row).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(lines.len(), |last| last + 1);
    let rows = &lines[first..end];
    let sample = &rows[rows.len().saturating_sub(SAMPLE_LINES)..];

    let splits = |separator: char| sample.iter().rev().take_while(|line| line.contains(separator)).count();
    let used = SEPARATORS.into_iter().rev().filter(|&separator| splits(separator) > 0);
    let best = used.max_by_key(|&separator| splits(separator));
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

fn split<'a>(line: &'a str, separator: char, reader: &mut csv_core::Reader, mentioned: &Mentioned) -> Record<'a> {
    let mut record = Record { line, symbols: String::new(), others: Vec::new() };
    let mut count = 0;
    let mut push = |field: &str| {
        // A quote after a space is not CSV's, but people type it.
        let bare = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
        let symbol = fields::symbol_in_level(bare, mentioned);
        record.symbols.push(symbol.unwrap_or(BLANK));
        record.others.extend(symbol.is_none().then(|| (count, bare.trim().into())));
        count += 1;
    };
    if separator == ' ' {
        line.split_whitespace().for_each(push);
    } else if !line.contains('"') {
        line.split(separator).for_each(push);
    } else {
        let (mut rest, mut field, mut filled) = (line.as_bytes(), vec![0; line.len() + 1], 0);
        reader.reset();
        loop {
            let (result, read, written) = reader.read_field(rest, &mut field[filled..]);
            (rest, filled) = (&rest[read..], filled + written);
            match result {
                csv_core::ReadFieldResult::Field { .. } => {
                    push(&String::from_utf8_lossy(&field[..std::mem::take(&mut filled)]))
                }
                csv_core::ReadFieldResult::InputEmpty => {}
                _ => break,
            }
        }
    }
    record
}

impl Record<'_> {
    fn width(&self) -> usize {
        self.symbols.chars().count()
    }

    fn is_blank(&self) -> bool {
        self.others.is_empty() && self.symbols.trim().is_empty()
    }

    /// Words, with too few cells beside them to be a row of the grid that has a typing mistake.
    fn is_title(&self, grid_width: usize) -> bool {
        let cells = self.symbols.chars().filter(|&symbol| symbol != BLANK).count();
        let has_words = self.others.iter().any(|(_, text)| text.contains(char::is_alphabetic) && !is_number(text));
        has_words && (2 * cells < grid_width || cells <= self.others.len() && self.width() != grid_width)
    }

    /// A title that cannot be a last row with a word in every cell.
    fn is_footer(&self, grid_width: usize) -> bool {
        self.is_title(grid_width) && self.others.len() != grid_width
    }

    fn blame(&self, error: Error, text: &str, part: &str) -> Error {
        error.at_offset(text, offset_of(self.line, text) + self.line.find(part).unwrap_or(0))
    }
}

fn from_fields<'a>(text: &'a str, lines: &[&'a str], separator: char, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
    let mut records: Vec<Record<'_>> =
        lines.iter().map(|line| split(line, separator, &mut reader, mentioned)).collect();
    let mut warnings = Vec::new();

    drop_titles(&mut records, &mut warnings);
    drop_column_names(&mut records, mentioned, &mut warnings);
    refuse_labels(text, &records, mentioned)?;
    if let Some((record, (_, field))) = records.iter().find_map(|record| Some((record, record.others.first()?))) {
        let error = error!("the field {} is not one map symbol", quoted(field));
        return Err(record.blame(error, text, field).with_help(fields::advice(field)));
    }

    let filled = || records.iter().filter(|record| !record.is_blank()).map(|record| record.symbols.as_str());
    let left = filled().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let right = filled().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let has_gap = |row: &str| row.chars().take(right).skip(left).any(|symbol| symbol == BLANK);
    let floor_is_blank = filled().any(has_gap) || !filled().any(|row| row.contains(['0', '.']));
    let mut width = records.iter().map(Record::width).max().unwrap_or(0);
    if !floor_is_blank {
        records.truncate(records.iter().rposition(|record| !record.is_blank()).map_or(0, |last| last + 1));
        records.drain(..records.iter().position(|record| !record.is_blank()).unwrap_or(0));
        if left > 0 {
            let error = error!("the first column is empty, so it could be floor or a margin");
            return Err(records[0].blame(error, text, "").with_help("delete it, or fill it with 0"));
        }
        if records.iter().any(|record| record.width() > right) {
            warnings.push(format!("the empty fields after column {} are not taken for floor", right - 1));
        }
        width = right;
        if let Some(y) = records.iter().position(Record::is_blank) {
            warnings.push(format!(
                "row {y} has only empty fields, which are floor; delete it if it is not part of the map"
            ));
        }
    }
    caps::map_size(width as u64, records.len() as u64)?;
    if let Some(short) = records.iter().find(|record| record.width() < width) {
        let error = error!("this row has {} fields, but the widest has {width}", short.width());
        return Err(short.blame(error, text, "").with_help("give every row the same number of fields"));
    }
    let cut = |record: &Record<'_>| record.symbols.chars().take(width).collect::<String>();
    let rows = records.iter().map(|record| cut(record).replace(BLANK, ".").into()).collect();
    Ok(Grid { rows, start: offset_of(records[0].line, text), warnings })
}

/// Drops the lines of words above and below the grid.
fn drop_titles(records: &mut Vec<Record<'_>>, warnings: &mut Vec<String>) {
    let filled = || records.iter().rev().filter(|record| !record.is_blank());
    let last_row = filled().find(|record| record.others.is_empty()).or_else(|| filled().next());
    let width = last_row.map_or(0, Record::width);
    let Some(top) = records.iter().position(|record| !record.is_blank() && !record.is_title(width)) else { return };
    let bottom = records.iter().rposition(|record| !record.is_blank() && !record.is_footer(width)).unwrap_or(top);

    if let Some(footer) = (bottom + 1..records.len()).find(|&y| !records[y].is_blank()) {
        warnings.push(format!("{} is taken for a note below the grid", quoted(records[footer].line)));
        records.truncate(footer);
    }
    if let Some(title) = records[..top].iter().rposition(|record| !record.is_blank()) {
        warnings.push(format!("{} is taken for a title above the grid", quoted(records[title].line)));
        records.drain(..=title);
    }
}

/// Drops a first row of different small letters that the level has no use for, and the row names under a blank corner.
fn drop_column_names(records: &mut Vec<Record<'_>>, mentioned: &Mentioned, warnings: &mut Vec<String>) {
    let Some(top) = records.iter().position(|record| !record.is_blank()) else { return };
    let (names, below) = (&records[top], &records[top + 1..]);
    let has_blank_corner = names.symbols.starts_with(BLANK) && names.others.first().is_none_or(|&(x, _)| x > 0);
    let has_row_names =
        has_blank_corner && below.iter().any(|row| !row.symbols.starts_with(BLANK) || !row.others.is_empty());
    let letters: Vec<char> = names.symbols.chars().filter(|&symbol| symbol != BLANK).collect();
    let is_unused = |(i, letter): (usize, &char)| {
        let is_drawn = |row: &Record<'_>| {
            row.symbols.chars().skip(has_row_names.into()).any(|cell| cell.eq_ignore_ascii_case(letter))
        };
        letter.is_ascii_lowercase()
            && !letters[..i].contains(letter)
            && !mentioned.contains(letter)
            && !below.iter().any(is_drawn)
    };
    let count = letters.len() + names.others.len();
    let width = count + usize::from(has_row_names);
    let fits = |row: &Record<'_>| row.symbols.trim_end().chars().count() <= width;
    let names_every_column = count >= 2 && records[top..].iter().all(fits);
    let has_numbers = names.others.iter().any(|(_, name)| is_number(name));
    if letters.is_empty() || has_numbers || !names_every_column || below.iter().all(Record::is_blank) {
        return;
    }
    if !letters.iter().enumerate().all(is_unused) {
        return;
    }
    warnings.push(format!("{} is taken for the names of the columns", quoted(names.line)));
    records.drain(..=top);
    if has_row_names {
        warnings.push("the first column has no name, so it is taken for the names of the rows".into());
        for record in records {
            record.symbols = record.symbols.chars().skip(1).collect();
            record.others.retain(|&(x, _)| x > 0);
        }
    }
}

/// Refuses a first row or column that counts up: it may be labels or cells, and either guess would move the map.
fn refuse_labels(text: &str, records: &[Record<'_>], mentioned: &Mentioned) -> Result<()> {
    let counts_up = |symbols: Vec<char>| {
        let symbols = &symbols[usize::from(symbols.first() == Some(&BLANK))..];
        let symbols = &symbols[..symbols.len().min(9)];
        let rises = symbols.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32);
        symbols.len() >= 3 && "01A".contains(symbols[0]) && rises && !mentioned.contains(&symbols[symbols.len() - 1])
    };
    let Some(first) = records.iter().find(|record| !record.is_blank()) else { return Ok(()) };
    let column = records.iter().filter(|record| !record.is_blank()).filter_map(|record| record.symbols.chars().next());
    let what = match (counts_up(first.symbols.trim_end().chars().collect()), counts_up(column.collect())) {
        (true, _) => "the first row looks like column numbers or letters",
        (_, true) => "the first column looks like row numbers",
        _ => return Ok(()),
    };
    let help = "save the grid without them (in pandas: header=False, index=False)";
    Err(first.blame(error!("{what}, not cells"), text, "").with_help(help))
}
