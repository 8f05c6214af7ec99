//! Sokoban collections: text in the Sokoban File Format, 0.17, and the XML of `.slc` files.

mod board;
mod rows;
mod text_pack;
mod titles;
#[cfg(feature = "tiled")]
mod xml_pack;

use self::board::Puzzle;
use self::text_pack::Entry;
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Level, Spec};

pub const EXTENSIONS: [&str; 3] = ["xsb", "sok", "slc"];

/// The levels of a file. Each is read when it is asked for, so that a bad one spoils no other.
pub struct Collection {
    text: String,
    entries: std::vec::IntoIter<Entry>,
}

impl Collection {
    pub fn new(text: String) -> Result<Self> {
        let (entries, text) = match is_xml(&text) {
            #[cfg(feature = "tiled")]
            true => xml_pack::entries(&text)?,
            #[cfg(not(feature = "tiled"))]
            true => return Err(error!("a collection in XML needs the `tiled` feature of tickpath")),
            false => (text_pack::entries(&text), text),
        };
        if entries.is_empty() {
            return Err(error!("there is no Sokoban level in the input").with_help("each row begins with a wall, #"));
        }
        Ok(Self { text, entries: entries.into_iter() })
    }
}

impl Iterator for Collection {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        let Entry { name, rows, line } = self.entries.next()?;
        let level = Puzzle::read(&self.text[rows], line).and_then(|board| board.level());
        Some(level.map(|level| Level::from(Spec { name, ..level.spec })).map_err(|error| error.at_line(line, 1)))
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<SokobanLevels")
}

/// How much a text is like a Sokoban file, where its name does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    None,
    /// It is a drawing too, in which the crates are treasures and the targets are floor.
    Either,
    Sure,
}

impl Likeness {
    /// So many bytes at the start of a text settle it.
    pub const HEAD: usize = 1 << 15;
    const BOARDS_TRIED: usize = 4;

    pub fn of(text: &str) -> Self {
        let head = &text[..text.floor_char_boundary(Self::HEAD)];
        if is_xml(head) {
            return Self::Sure;
        }
        let has_any = |symbols: &[u8]| symbols.iter().any(|&symbol| crate::text::has(head, symbol));
        if !has_any(b"$*") {
            return Self::None;
        }
        let entries = text_pack::entries(head);
        let is_puzzle = |entry: &&Entry| {
            // A few bytes of runs can stand for a great many cells.
            let rows = &head[entry.rows.clone()];
            rows::fit(rows, Self::HEAD) && Puzzle::read(rows, entry.line).is_ok_and(|board| board.is_classic())
        };
        let Some(puzzle) = entries.iter().take(Self::BOARDS_TRIED).find(is_puzzle) else { return Self::None };
        let rows = &head[puzzle.rows.clone()];
        let has_notes = head.lines().any(|line| line.starts_with(';') || titles::stated(line).is_some());
        let has_own_symbols = rows.contains(|symbol| "*+-_|23456789".contains(symbol));
        if entries.len() > 1 || has_notes || has_own_symbols {
            Self::Sure
        } else if rows.lines().any(|row| row.trim().contains(' ')) {
            // A drawing seldom writes its floor in two ways.
            Self::Either
        } else {
            Self::None
        }
    }
}
