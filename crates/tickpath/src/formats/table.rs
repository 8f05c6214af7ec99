//! Grids with one symbol a field, as spreadsheets and numpy save them. They are turned into the rows of a drawing.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::RawValue;

use super::text::{json_error, offset_of, quoted};
use super::{Mentioned, drawing};
use crate::error::{Error, Result, error};
use crate::level::caps;

/// In order of preference: a file split by semicolons may hold decimal commas.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// Stands for an empty field until it is known whether that is floor or padding.
const BLANK: char = ' ';

pub struct Grid<'a> {
    pub rows: Vec<Cow<'a, str>>,
    /// The byte at which the first row begins.
    pub start: usize,
    pub warnings: Vec<String>,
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
    match stated.filter(char::is_ascii).or_else(|| separator(&lines, is_spreadsheet, mentioned)) {
        Some(separator) => from_fields(text, &lines, separator, mentioned),
        None => from_drawing(text, mentioned),
    }
}

fn separator(lines: &[&str], is_spreadsheet: bool, mentioned: &Mentioned) -> Option<char> {
    // The last lines are the least likely to be a title.
    let sample = &lines[lines.len().saturating_sub(16)..];
    let splits =
        |separator: char| sample.iter().rev().take_while(|line| line.trim_matches(' ').contains(separator)).count();
    let used = SEPARATORS.into_iter().rev().filter(|&separator| splits(separator) > 0);
    let best = used.max_by_key(|&separator| splits(separator));
    let short_fields = |separator: char| {
        let is_field = |field: &str| symbol(field).is_some() || field.trim().starts_with('"');
        let last = sample[sample.len() - 1].trim_matches(' ');
        last.trim_matches(separator).contains(separator) && last.split(separator).all(is_field)
    };
    if let Some(separator) = best.filter(|&best| is_spreadsheet || short_fields(best) && !mentioned.contains(&best)) {
        return Some(separator);
    }
    let is_cell = |field: &str| if is_spreadsheet { symbol(field).is_some() } else { is_number(field) };
    let is_row = |line: &&&str| line.split_whitespace().all(is_cell);
    let rows: Vec<_> = lines.iter().skip_while(|line| has_word(line)).collect();
    let has_fields = |line: &&&str| line.trim().contains(' ') || is_number(line) && line.contains('.');
    (rows.iter().any(has_fields) && rows.iter().all(is_row)).then_some(' ')
}

/// Whether a field is a number, and not a row of a drawing such as `0011` or `..1`.
fn is_number(field: &str) -> bool {
    let field = field.trim();
    let whole = field.split(['.', 'e']).next().unwrap_or_default();
    let padded = whole.len() > 1 && whole.starts_with('0');
    !padded && whole.ends_with(|c: char| c.is_ascii_digit()) && !field.ends_with('.') && field.parse::<f64>().is_ok()
        || matches!(field, "0." | "1.")
}

fn has_word(line: &str) -> bool {
    line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic))
}

/// The drawing symbol that a field stands for.
pub fn symbol(field: &str) -> Option<char> {
    let field = field.trim();
    let mut symbols = field.chars();
    if let (first, None) = (symbols.next(), symbols.next()) {
        return Some(first.unwrap_or(BLANK));
    }
    let number: f64 = match field.to_ascii_lowercase().as_str() {
        "true" => 1.0,
        "false" => 0.0,
        number => Some(number.replace(',', ".")).filter(|number| is_number(number))?.parse().ok()?,
    };
    (number.fract() == 0.0 && number >= 0.0).then(|| char::from_digit(number as u32, 10))?
}

fn split<'a>(line: &'a str, separator: char, reader: &mut csv_core::Reader) -> Record<'a> {
    let mut record = Record { line, symbols: String::new(), others: Vec::new() };
    let mut count = 0;
    let mut push = |field: &str| {
        // A quote after a space is not CSV's, but people type it.
        let bare = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
        let symbol = symbol(bare);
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

    fn blame(&self, error: Error, text: &str, part: &str) -> Error {
        error.at_offset(text, offset_of(self.line, text) + self.line.find(part).unwrap_or(0))
    }
}

fn from_fields<'a>(text: &'a str, lines: &[&'a str], separator: char, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
    let mut records: Vec<Record<'_>> = lines.iter().map(|line| split(line, separator, &mut reader)).collect();
    let mut warnings = Vec::new();

    let last_width = records.iter().rfind(|record| !record.is_blank()).map_or(0, Record::width);
    let heading = records.iter().take_while(|record| record.is_blank() || record.is_title(last_width)).count();
    let has_grid = heading < records.len();
    if let Some(last) = records[..heading].iter().rposition(|record| !record.is_blank()).filter(|_| has_grid) {
        warnings.push(format!("{} is taken for a title above the grid", quoted(records[last].line)));
        records.drain(..=last);
    }
    refuse_labels(text, &records, mentioned)?;
    if let Some((record, (_, field))) = records.iter().find_map(|record| Some((record, record.others.first()?))) {
        let error = error!("the field {} is not one map symbol", quoted(field));
        return Err(record.blame(error, text, field).with_help("write 0 for floor and 1 for wall, one a field"));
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

/// A drawing, less any title that cannot be a part of it.
fn from_drawing<'a>(text: &'a str, mentioned: &Mentioned) -> Result<Grid<'a>> {
    let (mut rest, mut warnings) = (text, Vec::new());
    while let Some((line, below)) = rest.trim_start_matches('\n').split_once('\n') {
        let words = line.trim().trim_start_matches("# ").trim_end_matches('.');
        if !has_word(words) || words.contains(['#', '@', '!', '$']) || words.contains("..") || below.trim().is_empty() {
            break;
        }
        let is_foreign = |symbol: char| !drawing::has_meaning(symbol) && !mentioned.contains(&symbol);
        let is_numeric = below.chars().all(|symbol| "01".contains(symbol) || symbol.is_whitespace());
        if !(words.contains(is_foreign) || below.starts_with('\n') || is_numeric) {
            let is_word = |word: &str| word.len() > 2 && word.bytes().skip(1).all(|letter| letter.is_ascii_lowercase());
            if !words.split(' ').any(is_word) || below.lines().next().is_some_and(|row| row.len() == line.len()) {
                break;
            }
            let error =
                error!("this line could be a title, or a row of keys and locks").at_offset(text, offset_of(line, text));
            return Err(error.with_help("put a blank line under a title, or fill a row with `.` to the map's width"));
        }
        warnings.push(format!("{} is taken for a title above the map", quoted(line)));
        rest = below;
    }
    Ok(Grid { rows: drawing::rows(rest), start: offset_of(rest, text), warnings })
}

/// Reads a JSON array of rows, each an array of symbols or one string of them.
pub fn from_json(text: &str) -> Result<Grid<'static>> {
    let lines: Vec<&RawValue> = serde_json::from_str(text).map_err(|cause| json_error(&cause, text))?;
    let mut rows: Vec<Cow<'_, str>> = Vec::new();
    for line in lines.iter().map(|line| line.get()) {
        let blame = |error: Error, part: &str| error.at_offset(text, offset_of(part, text));
        let read_field = |field: &RawValue| {
            let symbol = match field.get() {
                "null" => Some(BLANK),
                string if string.starts_with('"') => {
                    serde_json::from_str::<String>(string).ok().and_then(|own| symbol(&own))
                }
                other => symbol(other),
            };
            symbol.ok_or_else(|| blame(error!("{} is not one map symbol", quoted(field.get())), field.get()))
        };
        let row: String = match serde_json::from_str::<Vec<&RawValue>>(line) {
            Ok(fields) => fields.into_iter().map(read_field).collect::<Result<_>>()?,
            Err(_) => match serde_json::from_str(line) {
                Ok(Value::String(row)) => row,
                _ => return Err(blame(error!("a grid is an array of rows, and each row an array of symbols"), line)),
            },
        };
        let (width, first) = (row.chars().count(), rows.first().map(|first| first.chars().count()));
        if let Some(first) = first.filter(|&first| first != width) {
            return Err(blame(error!("this row has {width} cells, but the first has {first}"), line));
        }
        caps::map_size(width as u64, rows.len() as u64 + 1).map_err(|error| blame(error, line))?;
        rows.push(row.into());
    }
    Ok(Grid { rows, start: 0, warnings: Vec::new() })
}
