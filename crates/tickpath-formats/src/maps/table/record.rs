//! A line of a grid, split into fields.

use crate::text::fields::{self, BLANK, is_number};
use crate::text::offset_of;
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::Error;

pub struct GridLine<'a> {
    pub line: &'a str,
    /// One symbol a field, with `BLANK` for a field that is not one.
    pub symbols: String,
    /// The index and text of each field that is not a symbol.
    pub others: Vec<(usize, String)>,
    /// The index of the first field that spells its symbol out, as `True` and `1.0` do.
    pub first_spelt: Option<usize>,
}

pub fn split<'a>(line: &'a str, separator: char, reader: &mut csv_core::Reader, mentioned: &Mentioned) -> GridLine<'a> {
    let mut record = GridLine { line, symbols: String::new(), others: Vec::new(), first_spelt: None };
    let mut count = 0;
    let mut push = |field: &str| {
        count += 1;
        if let &[byte] = field.as_bytes()
            && byte.is_ascii_graphic()
        {
            return record.symbols.push(byte.into());
        }
        // A quote after a space is not CSV's, but people type it.
        let bare = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
        let symbol = fields::symbol_in_level(bare, mentioned);
        record.symbols.push(symbol.unwrap_or(BLANK));
        record.others.extend(symbol.is_none().then(|| (count - 1, bare.trim().into())));
        if record.first_spelt.is_none() && bare.trim().len() > 1 && symbol.is_some_and(|own| own.is_ascii_digit()) {
            record.first_spelt = Some(count - 1);
        }
    };
    if separator == ' ' {
        line.split_whitespace().for_each(push);
    } else if !line.contains('"') {
        // A list is looked for a letter at a time, which is quicker where fields are so short.
        line.split([separator]).for_each(push);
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

impl GridLine<'_> {
    pub fn width(&self) -> usize {
        self.symbols.chars().count()
    }

    pub fn is_blank(&self) -> bool {
        self.others.is_empty() && self.symbols.trim().is_empty()
    }

    pub fn has_spelt(&self) -> bool {
        self.first_spelt.is_some()
    }

    /// Words, with too few cells beside them to be a row of the grid that has a typing mistake.
    pub fn is_title(&self, grid_width: usize) -> bool {
        let cells = self.symbols.chars().filter(|&symbol| symbol != BLANK).count();
        let has_words = self.others.iter().any(|(_, text)| text.contains(char::is_alphabetic) && !is_number(text));
        // As in `wall,wall,wall`.
        let repeats = matches!(&self.others[..], [(_, first), rest @ ..] if rest.iter().any(|(_, word)| word == first));
        has_words && !repeats && (2 * cells < grid_width || cells <= self.others.len() && self.width() != grid_width)
    }

    /// A title that cannot be a last row with a word in every cell.
    pub fn is_footer(&self, grid_width: usize) -> bool {
        self.is_title(grid_width) && self.others.len() != grid_width
    }

    pub fn blame(&self, error: Error, text: &str, part: &str) -> Error {
        error.at_offset(text, offset_of(self.line, text) + self.line.find(part).unwrap_or(0))
    }
}
