//! Gives each board its own name. Files put it above the board or below, as a line of its own or after `Title:`.

/// Keys that are notes even on a line by themselves, where any other line is a title.
const NOTE_KEYS: [&str; 10] =
    ["title", "author", "collection", "comment", "copyright", "date", "email", "solution", "solver", "web"];
/// A longer paragraph is prose. Two lines are a number and a name.
const MOST_TITLE_LINES: usize = 2;

/// `gaps` holds the lines before each board, and then those after the last.
pub fn of_boards<'a>(gaps: &[&[&'a str]]) -> Vec<Option<&'a str>> {
    let gaps: Vec<Gap<'a>> = gaps.iter().enumerate().map(|(number, lines)| Gap::new(lines, number > 0)).collect();
    let [first, between @ .., last] = &gaps[..] else { return Vec::new() };

    // Between two boards a name could be that of either, so the ends of the file show which way it is written.
    let keys_are_above = !first.stated.is_empty() && last.stated.is_empty();
    let signs = [first.heading.is_none(), last.label.is_some(), between.iter().any(Gap::has_only_a_label)];
    let labels_are_below = signs.into_iter().filter(|&sign| sign).count() >= 2;

    let is_for_next = |title: &&Stated<'a>| title.side.map_or(keys_are_above, |side| side == Side::Next);
    let name = |board: usize| {
        let (above, below) = (&gaps[board], &gaps[board + 1]);
        let is_last = board == between.len();
        let line = if labels_are_below { below.label } else { above.heading };
        // The title at the top of a file may be the collection's.
        let is_outranked = |title: &Stated<'a>| board == 0 && title.side.is_none() && line.is_some();
        let stated_below = below.stated.iter().find(|title| is_last || !is_for_next(title));
        let stated_above = above.stated.iter().rfind(is_for_next).filter(|title| !is_outranked(title));
        stated_below.or(stated_above).map(|title| title.text).or(line)
    };
    (0..=between.len()).map(name).collect()
}

/// The names among the lines between two boards.
struct Gap<'a> {
    stated: Vec<Stated<'a>>,
    /// The line that would name the board below.
    heading: Option<&'a str>,
    /// The line that would name the board above.
    label: Option<&'a str>,
    /// Whether the label touches that board, and no other.
    is_label_close: bool,
}

/// A `Title:` line.
struct Stated<'a> {
    text: &'a str,
    /// The board that its paragraph touches, if that is just one.
    side: Option<Side>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Previous,
    Next,
}

impl<'a> Gap<'a> {
    fn new(lines: &[&'a str], follows_board: bool) -> Self {
        let is_blank = |line: &&str| line.trim().is_empty();
        let parts: Vec<&[&str]> = lines.split(is_blank).collect();
        let side = |number: usize| match (number == 0 && follows_board, number + 1 == parts.len()) {
            (true, false) => Some(Side::Previous),
            (false, true) => Some(Side::Next),
            _ => None,
        };
        let mut titles = Vec::new();
        for (number, part) in parts.iter().enumerate() {
            titles.extend(part.iter().filter_map(|line| stated(line)).map(|text| Stated { text, side: side(number) }));
        }
        let paragraphs = || parts.iter().filter(|part| !part.is_empty());
        let is_in_notes = |part: &&&[&str]| follows_board && part.len() > 1 && std::ptr::eq(**part, parts[0]);
        let last = paragraphs().next_back().filter(|part| !is_in_notes(part) || parts.len() == 1);
        Self {
            stated: titles,
            heading: last.and_then(|part| title_lines(part).last().copied()),
            label: paragraphs().next().and_then(|part| title_lines(part).first().copied()),
            is_label_close: side(0) == Some(Side::Previous) && !parts[0].is_empty(),
        }
    }

    fn has_only_a_label(&self) -> bool {
        self.is_label_close && self.label.is_some() && self.heading.is_none_or(|line| Some(line) == self.label)
    }
}

/// The lines of a paragraph that may be names. Those of a saved game are the game's.
fn title_lines<'a>(paragraph: &[&'a str]) -> Vec<&'a str> {
    let lines = paragraph.iter().filter(|line| !line.starts_with("::")).map(|line| unadorned(line));
    let is_name = |line: &&str| line.contains(char::is_alphanumeric) && !is_note(line, paragraph.len() == 1);
    let names: Vec<&str> = lines.filter(is_name).collect();
    if names.len() > MOST_TITLE_LINES || paragraph.iter().any(|line| is_moves(line)) { Vec::new() } else { names }
}

fn unadorned(line: &str) -> &str {
    let text = line.trim_matches([';', '#', ' ', '\t']);
    text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text)
}

/// `Author: Me` is one, and `Level 1: Short` is not.
fn is_note(line: &str, is_alone: bool) -> bool {
    let Some((key, _)) = line.split_once(':') else { return false };
    let key = key.to_lowercase();
    NOTE_KEYS.iter().any(|known| key.starts_with(known)) || !is_alone && !key.contains(char::is_numeric)
}

fn is_moves(line: &str) -> bool {
    let is_move = |symbol: char| "lurdLURD".contains(symbol);
    let is_word =
        line.len() > 1 && line.starts_with(char::is_uppercase) && line.chars().skip(1).all(char::is_lowercase);
    let is_notation = |symbol: char| is_move(symbol) || symbol.is_ascii_digit() || "()[]{}* ".contains(symbol);
    line.contains(is_move) && line.chars().all(is_notation) && !is_word
}

/// The name in a `Title:` line.
pub fn stated(line: &str) -> Option<&str> {
    let (key, text) = line.trim_start_matches([';', ' ', '\t']).split_once(':')?;
    Some(text.trim()).filter(|text| key.trim().eq_ignore_ascii_case("title") && !text.is_empty())
}
