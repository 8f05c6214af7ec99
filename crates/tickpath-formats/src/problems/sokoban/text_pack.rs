//! Tells the boards of a collection from the notes between them.

use std::ops::Range;

use super::rows::{CRATES, PLAYERS, ROW_BREAK, TARGETS, bare, is_among, is_filler, is_notation};
use super::titles;
use crate::text::offset_of;

const SHORTEST_WORD: usize = 3;

/// A level that has been found, but not yet read.
pub struct Entry {
    pub name: Option<String>,
    /// Where its rows lie in the collection's text.
    pub rows: Range<usize>,
    /// The line of the file on which they begin.
    pub line: usize,
}

pub fn entries(text: &str) -> Vec<Entry> {
    let whole: Vec<&str> = text.lines().collect();
    let lines = without_comments(&whole);
    let boards = boards(&lines);
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<&[&str]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let entry = |(board, name): (Range<usize>, Option<&str>)| {
        let (first, last) = (whole[board.start], whole[board.end - 1]);
        let rows = offset_of(first, text)..offset_of(last, text) + last.len();
        Entry { name: name.map(String::from), rows, line: board.start + 1 }
    };
    boards.into_iter().zip(titles::of_boards(&gaps)).map(entry).collect()
}

/// Each line from `Comment:` to `Comment-End:` becomes a bare `Comment:`, since it may look like a title or a row.
fn without_comments<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut lines = lines.to_vec();
    let mut opening = None;
    for number in 0..lines.len() {
        match lines[number].trim().to_lowercase().as_str() {
            "comment:" => opening = Some(number),
            "comment-end:" | "comment_end:" | "comment-end" | "comment_end" => {
                lines[opening.take().unwrap_or(number)..=number].fill("Comment:");
            }
            _ => {}
        }
    }
    lines
}

/// The lines of each board. A damaged row stays in its board, so that it is reported and does not cut the board in two.
fn boards(lines: &[&str]) -> Vec<Range<usize>> {
    let mut boards = Vec::new();
    let mut next = 0;
    for run in lines.chunk_by(|above, below| may_be_in_board(above) == may_be_in_board(below)) {
        let start = next;
        next += run.len();
        let is_edge = |line: &&str| is_row(line) || is_damaged_row(line);
        if let (Some(first), Some(last)) = (run.iter().position(is_edge), run.iter().rposition(is_edge))
            && is_board(&run[first..=last])
        {
            boards.push(start + first..start + last + 1);
        }
    }
    boards
}

fn may_be_in_board(line: &str) -> bool {
    let line = bare(line);
    let is_blank_row = line.contains(['-', '_']) && line.chars().all(is_filler);
    is_blank_row || begins_as_row(line) || is_damaged_row(line)
}

/// A row begins with a wall, or with a crate that is home and so serves as one.
fn begins_as_row(line: &str) -> bool {
    line.trim_start_matches(|symbol| is_filler(symbol) || symbol == '\t' || symbol == '|').starts_with(['#', '*', 'B'])
        && line.contains(['#', '*'])
}

fn is_row(line: &str) -> bool {
    let line = bare(line);
    begins_as_row(line) && line.chars().all(is_notation) && !line.ends_with(|symbol: char| symbol.is_ascii_digit())
}

fn is_damaged_row(line: &str) -> bool {
    let line = bare(line);
    let is_whole_board = begins_as_row(line) && line.contains(char::from(ROW_BREAK));
    let has_piece = begins_as_row(line) && line.contains(['@', '$']);
    (line.ends_with('#') || is_whole_board || has_piece) && !has_word(line)
}

fn has_word(line: &str) -> bool {
    let is_word = |word: &str| word.chars().count() >= SHORTEST_WORD && !word.chars().all(is_notation);
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// A row of walls or stars by itself only divides the text, and those around words are a banner.
fn is_board(lines: &[&str]) -> bool {
    let is_piece = |symbol: char| symbol != '*' && is_among(symbol, &[PLAYERS, CRATES, TARGETS, &[ROW_BREAK]]);
    let has_piece = |line: &&str| match bare(line) {
        row if is_row(row) => row.contains(is_piece),
        other => other.contains('$') || other.contains(['@', '|']) && !has_word(other),
    };
    match lines {
        [only] => has_piece(only) && (is_row(only) || begins_as_row(only) && only.contains(['@', '|'])),
        _ => lines.iter().any(has_piece) || lines.iter().all(|line| is_row(line)),
    }
}
