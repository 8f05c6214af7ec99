//! The maze's input: a size, rows of doors, and treasures.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::scanner::{Scanner, USUAL_WORDS};
use tickpath_model::error::{Result, error};
use tickpath_model::grid::vector::{equal_to, load_bytes, vectorized};
use tickpath_model::grid::{BitGrid, Cell, low_bits};
use tickpath_model::level::{Doors, Item, Level, Spec, caps};

const LOWER_CASE_BIT: u8 = b'a' ^ b'A';

/// Reads one case, or the end mark.
pub fn read(scanner: &mut Scanner<'_>) -> Result<Option<Level>> {
    let (line, column) = scanner.place();
    let (rows, columns) = (number(scanner, "the number of rows")?, number(scanner, "the number of columns")?);
    if (rows, columns) == (0, 0) {
        return Ok(None);
    }
    let (width, height) = caps::map_size(columns, rows).map_err(|error| error.at_line(line, column))?;

    // These grow with the rows that are really there, whatever the header claims.
    let mut planes: [Vec<u64>; 4] = std::array::from_fn(|_| Vec::with_capacity(USUAL_WORDS));
    for _ in 0..height {
        door_row(scanner, width, &mut planes)?;
    }
    let decoded = Some(Arc::new(planes.map(|words| BitGrid::from_words(width, words))));
    let floor = BitGrid::full(width, height);
    let (exit, doors) = (floor.bounds().max, Doors { decoded, ..Doors::new("") });
    let item = treasures(scanner, rows, columns)?.into_iter().map(Item::new).collect();
    Ok(Some(Spec { doors: Some(doors), item, ..Spec::across(floor, Cell::default(), Some(exit)) }.into()))
}

fn number(scanner: &mut Scanner<'_>, what: &str) -> Result<u64> {
    scanner.peek()?;
    let word = scanner.word()?;
    let (length, Ok(number)) = (word.len(), word.parse()) else { return Err(scanner.expected(what)) };
    scanner.advance(length);
    Ok(number)
}

fn door_row(scanner: &mut Scanner<'_>, width: usize, planes: &mut [Vec<u64>; 4]) -> Result<()> {
    if scanner.peek()?.is_none() {
        return Err(scanner.expected("a row of doors"));
    }
    let available = scanner.ahead(width + 1)?.len();
    let doors = vectorized!(simd => pack_doors(simd, scanner.padded(), width.min(available), planes));
    let next = scanner.ahead(0)?.get(doors).copied().filter(|&byte| byte > b' ');
    scanner.advance(doors);
    match next {
        None if doors == width => Ok(()),
        None => Err(scanner.blame(error!("this row has {doors} doors, but the maze is {width} wide"))),
        Some(_) if doors == width => Err(scanner.blame(error!("this row goes on past the maze's width of {width}"))),
        Some(_) => Err(scanner.expected("a door: N, E, S or W")),
    }
}

/// Appends up to `width` doors to the planes, and returns how many there were before any other byte.
#[inline(always)]
fn pack_doors<S: Simd>(simd: S, bytes: &[u8], width: usize, planes: &mut [Vec<u64>; 4]) -> usize {
    for x in (0..width).step_by(64) {
        let (lowercase, mut strays) = (load_bytes(simd, &bytes[x..]) | LOWER_CASE_BIT, low_bits(width - x));
        for (plane, letter) in planes.iter_mut().zip(*b"nesw") {
            let doors = equal_to(lowercase, letter) & strays;
            plane.push(doors);
            strays &= !doors;
        }
        if strays != 0 {
            return x + strays.trailing_zeros() as usize;
        }
    }
    width
}

fn treasures(scanner: &mut Scanner<'_>, rows: u64, columns: u64) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for _ in 0..number(scanner, "the number of treasures")? {
        scanner.peek()?;
        let (line, column) = scanner.place();
        let (row, col) = (number(scanner, "a treasure's row")?, number(scanner, "a treasure's column")?);
        if !(1..=rows).contains(&row) || !(1..=columns).contains(&col) {
            let error =
                error!("the treasure at {row} {col} is off the maze, which has {rows} rows and {columns} columns");
            return Err(error.with_help("treasures are ROW COL, counted from 1").at_line(line, column));
        }
        let cell = Cell::new(col as i32 - 1, row as i32 - 1);
        if !cells.contains(&cell) {
            cells.push(cell);
        }
        caps::count(cells.len() as u64, caps::ITEMS, "treasures").map_err(|error| error.at_line(line, column))?;
    }
    Ok(cells)
}
