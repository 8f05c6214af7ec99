//! The robot's input: JSON boards of 0 and 1, or one board as rows of digits.

use fearless_simd::prelude::*;

use super::scanner::{Scanner, USUAL_WORDS};
use crate::maps::table;
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::grid::vector::{equal_to, load_bytes, vectorized};
use tickpath_model::grid::{BitGrid, Cell, low_bits};
use tickpath_model::level::{Body, Level, Spec, caps};

pub fn read(scanner: &mut Scanner<'_>, is_first: bool) -> Result<Level> {
    let is_json = scanner.peek()? == Some(b'[');
    let (line, column) = scanner.place();
    let floor = if is_json || !is_first { json_board(scanner) } else { digit_board(&scanner.rest()?) };
    floor.and_then(level).map_err(|error| error.at_line(line, column))
}

fn level(floor: BitGrid) -> Result<Level> {
    if floor.width() < 2 {
        return Err(error!("the board is 1 wide, but the robot starts flat on two cells"));
    }
    if floor.row(0)[0] & 0b11 != 0b11 {
        return Err(error!("there is a wall under the robot, which starts on the first two cells of the first row"));
    }
    let (exit, body) = (floor.bounds().max, Body::new().shape("2x1").turn(1));
    Ok(Spec { body, ..Spec::across(floor, Cell::default(), Some(exit)) }.into())
}

fn digit_board(text: &str) -> Result<BitGrid> {
    let grid = table::from_text(text, true, &Mentioned::new())?;
    let rows: Vec<&str> = grid.rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty()).collect();
    let (width, height) = caps::map_size(rows.first().map_or(0, |row| row.len() as u64), rows.len() as u64)?;
    // Between separators, an empty field has become a dot.
    let is_split = matches!(grid.rows[0], std::borrow::Cow::Owned(_));
    let below = &text[grid.start..];
    let is_cell = |symbol: char| "01".contains(symbol) || symbol == '.' && is_split;
    if let Some(symbol) = rows.iter().flat_map(|row| row.chars()).find(|&symbol| !is_cell(symbol)) {
        let offset = grid.start + below.find(symbol).unwrap_or(0);
        return Err(error!("expected 0 or 1, found {symbol:?}").at_offset(text, offset));
    }
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(ragged(row.len(), width).at_offset(text, crate::text::offset_of(row, text)));
    }
    Ok(BitGrid::from_fn(width, height, |x, y| rows[y].as_bytes()[x] != b'1'))
}

fn ragged(cells: usize, width: usize) -> Error {
    error!("this row has {cells} cells, but the first has {width}")
}

fn json_board(scanner: &mut Scanner<'_>) -> Result<BitGrid> {
    expect(scanner, b'[', "a board such as [[0,0],[0,0]]")?;
    let mut words = Vec::with_capacity(USUAL_WORDS);
    let (mut width, mut height) = (0, 0);
    loop {
        scanner.peek()?;
        let (line, column) = scanner.place();
        expect(scanner, b'[', "a row such as [0,0]")?;
        let cells = match regular_row(scanner, width, &mut words)? {
            Some(cells) => cells,
            None => any_row(scanner, &mut words)?,
        };
        if height == 0 {
            width = cells;
        } else if cells != width {
            return Err(ragged(cells, width).at_line(line, column));
        }
        let available = scanner.ahead(0)?.len();
        let more = vectorized!(simd => tight_rows(simd, scanner.padded(), available, width, &mut words));
        scanner.advance(more * tight_length(width));
        height += 1 + more as u64;
        caps::map_size(width as u64, height).map_err(|error| error.at_line(line, column))?;
        if list_ends(scanner)? {
            return Ok(BitGrid::from_words(width, words));
        }
    }
}

#[inline]
fn expect(scanner: &mut Scanner<'_>, byte: u8, what: &str) -> Result<()> {
    if scanner.peek()? != Some(byte) {
        return Err(scanner.expected(what));
    }
    scanner.advance(1);
    Ok(())
}

/// Passes the comma or bracket after an element.
#[inline]
fn list_ends(scanner: &mut Scanner<'_>) -> Result<bool> {
    let ends = scanner.peek()? == Some(b']');
    expect(scanner, if ends { b']' } else { b',' }, "a comma or ]").map(|()| ends)
}

/// Reads a row written as `0,1,0]` or `0, 1, 0]`, of a known width or, given 0, of any. Other rows are left unread.
#[inline]
fn regular_row(scanner: &mut Scanner<'_>, width: usize, words: &mut Vec<u64>) -> Result<Option<usize>> {
    let ahead = scanner.ahead(3)?;
    // The bytes from one digit to the next.
    let pitch = if ahead.get(2) == Some(&b' ') { 3 } else { 2 };
    let measured = || ahead.iter().position(|&byte| byte == b']').map(|end| end / pitch + 1);
    let width = if width > 0 { Some(width) } else { measured() };
    let Some(width) = width else { return Ok(None) };
    let length = pitch * (width - 1) + 2;
    if scanner.ahead(length)?.get(length - 1) != Some(&b']') {
        return Ok(None);
    }
    let (bytes, before) = (scanner.padded(), words.len());
    let is_regular = if pitch == 2 {
        vectorized!(simd => tight_row(simd, bytes, width, words))
    } else {
        spaced_row(&bytes[..length], words)
    };
    if !is_regular {
        words.truncate(before);
        return Ok(None);
    }
    scanner.advance(length);
    Ok(Some(width))
}

/// The bytes of a row that is written as `,[0,1,0]`.
fn tight_length(width: usize) -> usize {
    2 * width + 2
}

/// Reads such rows for as long as they come, and returns their number.
#[inline(always)]
fn tight_rows<S: Simd>(simd: S, bytes: &[u8], available: usize, width: usize, words: &mut Vec<u64>) -> usize {
    let (length, before) = (tight_length(width), words.len());
    let mut count = 0;
    while (count + 1) * length <= available {
        let row = &bytes[count * length..];
        if !(row.starts_with(b",[") && row[length - 1] == b']' && tight_row(simd, &row[2..], width, words)) {
            break;
        }
        count += 1;
    }
    words.truncate(before + count * width.div_ceil(64));
    count
}

#[inline(always)]
fn tight_row<S: Simd>(simd: S, bytes: &[u8], width: usize, words: &mut Vec<u64>) -> bool {
    let mut faults = 0;
    for x in (0..width).step_by(64) {
        let (digits, commas) = load_bytes(simd, &bytes[2 * x..]).deinterleave(load_bytes(simd, &bytes[2 * x + 64..]));
        let free = equal_to(digits, b'0');
        faults |= !(free | equal_to(digits, b'1')) & low_bits(width - x);
        faults |= !equal_to(commas, b',') & low_bits(width - x - 1);
        words.push(free & low_bits(width - x));
    }
    faults == 0
}

fn spaced_row(row: &[u8], words: &mut Vec<u64>) -> bool {
    let mut is_regular = true;
    for chunk in row.chunks(3 * 64) {
        words.push(chunk.chunks(3).enumerate().fold(0, |word, (x, cell)| {
            is_regular &= matches!(cell, [b'0' | b'1', b',', b' '] | [b'0' | b'1', b']']);
            word | u64::from(!cell[0] & 1) << x
        }));
    }
    is_regular
}

fn any_row(scanner: &mut Scanner<'_>, words: &mut Vec<u64>) -> Result<usize> {
    let (mut cells, mut word) = (0, 0);
    loop {
        scanner.peek()?;
        let field = scanner.word()?;
        let (length, Some(digit @ ('0' | '1'))) = (field.len(), crate::text::fields::symbol(&field)) else {
            return Err(scanner.expected("0 or 1"));
        };
        caps::count(cells as u64 + 1, caps::SIDE, "cells along a side of the map")
            .map_err(|error| scanner.blame(error))?;
        scanner.advance(length);
        word |= u64::from(digit == '0') << (cells % 64);
        cells += 1;
        let ends = list_ends(scanner)?;
        if ends || cells % 64 == 0 {
            words.push(std::mem::take(&mut word));
        }
        if ends {
            return Ok(cells);
        }
    }
}
