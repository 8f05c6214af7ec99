//! Sokoban collections in the usual notation, with titles and comments between the levels.

use super::text::quoted;
use crate::error::{Result, error};
use crate::grid::{BitGrid, Cell, Direction};
use crate::level::{Level, Place, Sheet, caps};

const WALL: u8 = b'#';
const FLOORS: &[u8] = b" -_";
/// The letters are an older spelling.
const PLAYERS: &[u8] = b"@+pP";
const CRATES: &[u8] = b"$*bB";
const TARGETS: &[u8] = b".+*PB";
/// In a run-length line, it ends a row.
const ROW_BREAK: u8 = b'|';

pub struct Collection {
    text: String,
    /// The first byte that is unread, and its line.
    at: usize,
    line: usize,
}

impl Collection {
    pub fn new(text: String) -> Self {
        Self { text, at: 0, line: 1 }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text[self.at..].split_terminator('\n').map(str::trim_end)
    }

    /// The next line. At the end of the text, it is empty.
    fn line(&self) -> &str {
        self.lines().next().unwrap_or_default()
    }

    fn advance(&mut self) {
        self.at = self.text[self.at..].find('\n').map_or(self.text.len(), |end| self.at + end + 1);
        self.line += 1;
    }

    pub fn next_level(&mut self) -> Result<Option<Level>> {
        let mut heading = None;
        loop {
            let Some(line) = self.lines().next() else { return Ok(None) };
            let next = self.lines().nth(1).unwrap_or_default();
            // A row of walls by itself only divides the text.
            if is_row(line) && (line.bytes().any(|symbol| PLAYERS.contains(&symbol)) || looks_like_a_row(next)) {
                break;
            }
            heading = heading_in(line).or(heading);
            self.advance();
        }
        let first_line = self.line;
        let level = board(&self.read_rows()?).map_err(|error| error.at_line(first_line, 1))?;
        let mut title = None;
        while self.line().contains(':') {
            title = title.or_else(|| title_in(self.line()));
            self.advance();
        }
        Ok(Some(title.or(heading).into_iter().fold(level, Level::name)))
    }

    fn read_rows(&mut self) -> Result<Vec<Vec<u8>>> {
        let mut rows = Vec::new();
        loop {
            let line = self.line();
            let has_more = || self.lines().nth(1).is_some_and(is_row);
            let is_blank_row = !line.is_empty() && line.bytes().all(|symbol| FLOORS.contains(&symbol));
            if is_row(line) || (is_blank_row && has_more()) {
                expand(line, &mut rows).map_err(|error| error.at_line(self.line, 1))?;
            } else if looks_like_a_row(line) && (line.ends_with('#') || has_more()) {
                let (offset, stray) = line.char_indices().find(|&(_, symbol)| !is_notation(symbol)).unwrap_or_default();
                let error = error!("{} is no Sokoban symbol", quoted(&stray.to_string()));
                let help = "the symbols are # wall, @ player, $ crate, . target, * crate on a target, + player on one";
                return Err(error.with_help(help).at_offset(&self.text, self.at + offset));
            } else {
                return Ok(rows);
            }
            self.advance();
        }
    }
}

fn is_notation(symbol: char) -> bool {
    let is_among =
        |byte: u8| [FLOORS, PLAYERS, CRATES, TARGETS, &[WALL, ROW_BREAK]].iter().any(|kind| kind.contains(&byte));
    symbol.is_ascii_digit() || u8::try_from(symbol).is_ok_and(is_among)
}

/// A row begins with a wall, or with a crate that is home and so serves as one.
fn looks_like_a_row(line: &str) -> bool {
    line.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || " \t-_".contains(symbol)).starts_with(['#', '*'])
}

fn is_row(line: &str) -> bool {
    looks_like_a_row(line) && line.chars().all(is_notation) && !line.ends_with(|symbol: char| symbol.is_ascii_digit())
}

/// A line that can name the level after it. One such as `Author: …` cannot.
fn heading_in(line: &str) -> Option<String> {
    let text = line.trim_matches([';', '\'', '#', ' ', '\t']);
    (!text.is_empty() && !text.contains(':')).then(|| text.into()).or_else(|| title_in(text))
}

fn title_in(line: &str) -> Option<String> {
    let (key, text) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case("title").then(|| text.trim().into())
}

/// Adds the rows of a line, in which a number repeats the symbol after it.
fn expand(line: &str, rows: &mut Vec<Vec<u8>>) -> Result<()> {
    for part in line.split_terminator(char::from(ROW_BREAK)) {
        let mut row = Vec::with_capacity(part.len());
        let mut count: u64 = 0;
        for symbol in part.bytes() {
            if symbol.is_ascii_digit() {
                count = count.saturating_mul(10).saturating_add((symbol - b'0').into());
                continue;
            }
            let width = std::mem::take(&mut count).max(1).saturating_add(row.len() as u64);
            row.resize(caps::map_size(width, rows.len() as u64 + 1)?.0, symbol);
        }
        rows.push(row);
    }
    Ok(())
}

fn board(rows: &[Vec<u8>]) -> Result<Level> {
    let (width, height) = caps::map_size(rows.iter().map(Vec::len).max().unwrap_or(0) as u64, rows.len() as u64)?;
    let drawn = |symbols: &[u8]| -> Vec<Cell> {
        let all = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, symbol)| (Cell::new(x, y), symbol)));
        all.filter(|(_, symbol)| symbols.contains(symbol)).map(|(cell, _)| cell).collect()
    };
    let (players, crates, targets) = (drawn(PLAYERS), drawn(CRATES), drawn(TARGETS));
    let [player] = players[..] else {
        return Err(error!("this level has {} players, and needs one", players.len())
            .with_help("the player is @, or + on a target"));
    };
    if targets.is_empty() {
        return Err(error!("this level has no target").with_help("a target is ., or * under a crate"));
    }
    caps::count(crates.len() as u64, caps::CRATES, "crates")?;

    // The blanks outside the walls are no floor.
    let is_open =
        |cell: Cell| rows.get(cell.y as usize).and_then(|row| row.get(cell.x as usize)).is_some_and(|&own| own != WALL);
    let mut floor = BitGrid::new(width, height);
    let mut open = vec![player];
    while let Some(cell) = open.pop() {
        if is_open(cell) && !floor.get(cell) {
            floor.set(cell, true);
            open.extend(Direction::ALL.map(|way| cell + way.offset()));
        }
    }
    crates.iter().chain(&targets).for_each(|&cell| floor.set(cell, true));
    Ok(Level::on(Sheet::from(floor).into()).start(player).crates(Place::from(crates)).goal_crates(Place::from(targets)))
}
