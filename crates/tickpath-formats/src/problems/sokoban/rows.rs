//! The symbols of a board, and lines of them in which runs are counted.

use tickpath_model::error::{Result, error};
use tickpath_model::level::caps;

pub const WALL: u8 = b'#';
pub const FLOORS: &[u8] = b" -_";
pub const PLAYERS: &[u8] = b"@+pP";
pub const CRATES: &[u8] = b"$*bB";
pub const TARGETS: &[u8] = b".+*PB";
pub const ROW_BREAK: u8 = b'|';
/// Web pages keep a board in shape with these.
const FIXED_SPACE: char = '\u{a0}';

pub fn is_among(symbol: char, kinds: &[&[u8]]) -> bool {
    u8::try_from(symbol).is_ok_and(|byte| kinds.iter().any(|kind| kind.contains(&byte)))
}

pub fn is_notation(symbol: char) -> bool {
    is_filler(symbol) || is_among(symbol, &[PLAYERS, CRATES, TARGETS, &[WALL, ROW_BREAK]])
}

/// Floor, or a part of a count.
pub fn is_filler(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == FIXED_SPACE || is_among(symbol, &[FLOORS, b"()"])
}

/// A line less the comment and the blanks at its end.
pub fn bare(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim_end()
}

/// Whether some lines stand for no more than so many symbols.
pub fn fit(lines: &str, most: usize) -> bool {
    let mut symbols = Vec::new();
    lines.lines().all(|line| expand(bare(line), most, &mut symbols).is_ok())
}

/// Adds the symbols of a line, in which a number repeats the symbol or the group in brackets after it.
pub fn expand(line: &str, most: usize, symbols: &mut Vec<u8>) -> Result<()> {
    let unmatched = || error!("the brackets of this row do not match");
    // Where each open group begins, and its count.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let mut count: usize = 0;
    for symbol in line.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = count.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let run = (symbols.len(), std::mem::take(&mut count).max(1));
        let (start, times) = match symbol {
            '(' => {
                groups.push(run);
                continue;
            }
            ')' => groups.pop().ok_or_else(unmatched)?,
            _ => {
                symbols.push(if symbol == FIXED_SPACE { b' ' } else { symbol as u8 });
                run
            }
        };
        let end = (symbols.len() - start).saturating_mul(times).saturating_add(start);
        caps::count(end as u64, most as u64, "cells in the level")?;
        while symbols.len() < end {
            symbols.extend_from_within(start..symbols.len().min(start + end - symbols.len()));
        }
    }
    if count > 0 {
        return Err(error!("this row ends with a number, which repeats nothing"));
    }
    if groups.is_empty() { Ok(()) } else { Err(unmatched()) }
}
