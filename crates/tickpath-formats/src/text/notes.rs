//! Tells titles, comments and footers from the rows of a map.

use super::fields::is_boolean;
use super::offset_of;
use tickpath_model::drawing::{self, Mentioned};
use tickpath_model::error::{Result, error};

const SHORTEST_WORD: usize = 3;
/// How comments begin in numpy, C and MATLAB.
const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];
pub const MARKDOWN_FENCE: &str = "```";
/// How a spreadsheet's broken formulas begin, after their `#`.
const FORMULA_ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// Whether a line has a word other than `true` and `false`.
pub fn has_word(line: &str) -> bool {
    let mut words = line.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| word.len() >= SHORTEST_WORD && !str::from_utf8(word).is_ok_and(is_boolean))
}

/// Whether a line in a grid of fields is a comment, and not a row that begins with a wall.
pub fn is_comment(line: &str, separators: &[char], mentioned: &Mentioned) -> bool {
    let line = line.trim_matches(' ');
    if line.starts_with(MARKDOWN_FENCE) {
        return !mentioned.contains(&'`');
    }
    let Some(rest) = COMMENT_MARKS.iter().find_map(|mark| line.strip_prefix(mark)) else { return false };
    if rest.trim_start_matches(' ').starts_with(separators) || FORMULA_ERRORS.iter().any(|own| rest.starts_with(own)) {
        return false;
    }
    let is_cell = |symbol: char| drawing::is_plain(symbol) || "@!$".contains(symbol) || mentioned.contains(&symbol);
    let could_be_cells =
        || rest.split_whitespace().all(|field| field.chars().count() == 1) && rest.replace(' ', "").contains(is_cell);
    has_word(rest) || rest.starts_with(' ') && rest.contains(char::is_alphanumeric) && !could_be_cells()
}

/// A row of fields, less a comment in words at its end.
pub fn before_comment(line: &str) -> &str {
    let begins_comment = |&at: &usize| {
        let words = COMMENT_MARKS.iter().find_map(|mark| line[at..].strip_prefix(mark)).unwrap_or_default();
        let mut first_word = words.trim_start_matches(' ').split(|letter: char| !letter.is_alphabetic());
        line[..at].ends_with(' ') && first_word.next().is_some_and(|word| word.len() > 1 && !is_boolean(word))
    };
    // Most rows have no space, and this finds that out quickly.
    let first_space = memchr::memchr(b' ', line.as_bytes()).unwrap_or(line.len());
    let mut marks = memchr::memchr3_iter(b'#', b'/', b'%', &line.as_bytes()[first_space..]).map(|at| first_space + at);
    marks.find(begins_comment).map_or(line, |at| line[..at].trim_end_matches(' '))
}

/// What a line at the top or bottom of a drawing is.
enum Edge {
    Row,
    Note,
    Either,
}

/// `beside` is the next line towards the map, and `others` is all the rest.
fn edge(line: &str, beside: &str, others: &str, mentioned: &Mentioned) -> Edge {
    let words = line.trim().trim_start_matches("# ").trim_end_matches('.');
    if !has_word(words) || words.contains(['#', '@', '!', '$']) || words.contains("..") || others.trim().is_empty() {
        return Edge::Row;
    }
    let is_foreign = |symbol: char| !drawing::has_meaning(symbol) && !mentioned.contains(&symbol);
    let is_numeric = others.chars().all(|symbol| "01".contains(symbol) || symbol.is_whitespace());
    if words.contains(is_foreign) || beside.is_empty() || is_numeric {
        return Edge::Note;
    }
    let is_word =
        |word: &str| word.len() >= SHORTEST_WORD && word.bytes().skip(1).all(|letter| letter.is_ascii_lowercase());
    if !words.split(' ').any(is_word) || beside.len() == line.len() {
        Edge::Row
    } else if line.trim().starts_with("# ") && !words.contains(|symbol| mentioned.contains(&symbol)) {
        Edge::Note
    } else {
        Edge::Either
    }
}

/// A drawing less the notes above and below it.
pub fn around_drawing<'a>(text: &'a str, mentioned: &Mentioned) -> Result<&'a str> {
    let doubtful = |line: &str, what: &str| {
        let error = error!("this line could be a {what}, or a row of keys and locks");
        let help = format!("put a blank line between a {what} and the map, or fill a row with `.` to the map's width");
        Err(error.at_offset(text, offset_of(line, text)).with_help(help))
    };
    let mut rest = text;
    while let Some((line, below)) = rest.trim_start_matches('\n').split_once('\n') {
        match edge(line, below.split('\n').next().unwrap_or_default(), below, mentioned) {
            Edge::Row => break,
            Edge::Note => rest = below,
            Edge::Either => return doubtful(line, "title"),
        }
    }
    while let Some((above, line)) = rest.trim_end_matches('\n').rsplit_once('\n') {
        let beside = above.rsplit('\n').next().unwrap_or_default();
        // A line that holds one of the level's places, or lines up with the map, may be a row whatever it spells.
        let has_place = line.contains(|symbol: char| symbol.is_alphabetic() && mentioned.contains(&symbol));
        match edge(line, beside, above, mentioned) {
            Edge::Row => break,
            _ if beside.len() == line.len() => break,
            Edge::Note if !has_place || beside.is_empty() => rest = above,
            Edge::Note | Edge::Either => return doubtful(line, "note"),
        }
    }
    Ok(rest)
}
