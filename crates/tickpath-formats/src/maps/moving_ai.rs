//! Moving AI benchmark maps.

use crate::text;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::BitGrid;
use tickpath_model::level::{Sheet, caps};

/// `E` and `S` are the places for tasks in the warehouses of the League of Robot Runners.
fn is_floor(letter: u8) -> bool {
    matches!(letter, b'.' | b'G' | b'S' | b'E')
}

fn is_wall(letter: u8) -> bool {
    matches!(letter, b'@' | b'O' | b'T' | b'W')
}

/// The header begins within so many lines, after any title.
const HEADER_REACH: usize = 12;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).map(str::trim).filter(|line| !line.is_empty())
}

/// Whether a line is `key`, a space and a value that passes a test.
fn states(line: &str, key: &str, is_value: fn(&str) -> bool) -> bool {
    let Some((start, rest)) = line.split_at_checked(key.len()) else { return false };
    start.eq_ignore_ascii_case(key) && rest.starts_with(char::is_whitespace) && is_value(rest.trim_start())
}

fn states_a_side(line: &str) -> bool {
    ["height", "width"].iter().any(|side| states(line, side, |value| value.parse::<u64>().is_ok()))
}

fn states_the_type(line: &str) -> bool {
    states(line, "type", |value| !value.contains(char::is_whitespace))
}

pub fn has_header(text: &str) -> bool {
    let top: Vec<&str> = lines(text).take(HEADER_REACH).collect();
    let has = |test: fn(&str) -> bool| top.iter().any(|line| test(line));
    has(|line| states(line, "type", |value| value.eq_ignore_ascii_case("octile")))
        || has(states_a_side) && (has(states_the_type) || has(|line| line.eq_ignore_ascii_case("map")))
}

/// Reads up to the line that says `map`, and returns the width and the height.
fn header<'a>(text: &'a str, lines: impl Iterator<Item = &'a str>) -> Result<(usize, usize)> {
    let blame = text::blame_in(text);
    let end = &text[text.len()..];
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, end));
        let number = || value.trim().parse().map_err(|_| blame(error!("expected the map's {key} in cells"), value));
        match (key.to_ascii_lowercase().as_str(), width, height) {
            ("type", ..) => {}
            ("width", ..) => width = Some(number()?),
            ("height", ..) => height = Some(number()?),
            ("map", Some(width), Some(height)) => {
                return caps::map_size(width, height).map_err(|error| blame(error, line));
            }
            _ => return Err(blame(error!("expected `height`, `width` and then `map`"), line)),
        }
    }
    Err(blame(error!("the header does not end with a line that says `map`"), end))
}

pub fn read(text: &str) -> Result<Sheet> {
    let blame = text::blame_in(text);
    let end = &text[text.len()..];
    let mut lines = lines(text).skip_while(|line| !states_the_type(line) && !states_a_side(line));
    let (width, height) = header(text, &mut lines)?;
    let rows: Vec<&str> = lines.take(height + 1).collect();
    for row in &rows {
        if let Some(x) = row.bytes().position(|letter| !is_floor(letter) && !is_wall(letter)) {
            let error = error!("{:?} is not a Moving AI terrain", row[x..].chars().next().unwrap_or_default());
            return Err(blame(error.with_help("floor is . G S E, and wall is @ O T W"), &row[x..]));
        }
        if row.len() != width {
            return Err(blame(error!("this row has {} cells, but the header says {width}", row.len()), row));
        }
    }
    match rows.get(height) {
        Some(extra) => Err(blame(error!("the map goes on past the {height} rows that the header gives"), extra)),
        None if rows.len() < height => Err(blame(error!("the map ends after {} of {height} rows", rows.len()), end)),
        None => Ok(BitGrid::from_fn(width, height, |x, y| is_floor(rows[y].as_bytes()[x])).into()),
    }
}
