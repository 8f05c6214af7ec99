//! Drawings: of a map, of a shape and of doors.

mod legend;
mod palette;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::{prelude::*, u8x64};

pub use self::legend::*;
pub use self::palette::Palette;
use crate::error::{AtKey, Result, error};
use crate::grid::vector::{equal_to, load_bytes, vectorized};
use crate::grid::{BitGrid, Cell, CostGrid, Rect, Region, Run, low_bits, runs_of};
use crate::level::{DoorGrid, Level, Map, Sheet, caps};
use crate::meter;

const WALLS: &[u8] = b"#1";
const FLOORS: &[u8] = b".0 ";

pub fn is_plain(symbol: char) -> bool {
    u8::try_from(symbol).is_ok_and(|byte| WALLS.contains(&byte) || FLOORS.contains(&byte))
}

/// Whether a symbol means something without a legend.
pub fn has_meaning(symbol: char) -> bool {
    is_plain(symbol) || symbol.is_ascii_alphabetic() || "@!$".contains(symbol)
}

/// The rows, less blank lines above and below, shared indentation and trailing spaces.
pub fn rows(text: &str) -> Vec<Cow<'_, str>> {
    let blank = [' ', '\t', '\r'];
    let mut rows: Vec<&str> = crate::text::lines(text).map(|row| row.trim_end_matches(blank)).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let blank_above = rows.iter().take_while(|row| row.is_empty()).count();
    rows.drain(..blank_above);

    let indent_shared_with_first = |row: &&str| {
        let pairs = row.bytes().zip(rows[0].bytes());
        pairs.take_while(|&(own, first)| own == first && matches!(own, b' ' | b'\t')).count()
    };
    let written = rows.iter().filter(|row| !row.is_empty());
    let indent = written.map(indent_shared_with_first).min().unwrap_or(0);
    rows.iter().map(|row| row.get(indent..).unwrap_or_default().into()).collect()
}

pub fn read(text: &str, mentioned: &Mentioned, palette: &Palette) -> Result<Sheet> {
    from_rows(&rows(text), mentioned, palette).at_key("map")
}

pub fn from_rows(rows: &[Cow<'_, str>], mentioned: &Mentioned, palette: &Palette) -> Result<Sheet> {
    let closed_up = without_spacing(rows)?;
    let rows = closed_up.as_deref().unwrap_or(rows);
    let widths: Vec<usize> = rows.iter().map(|row| width_of(row)).collect();
    let (width, height) = caps::map_size(widths.iter().copied().max().unwrap_or(0) as u64, rows.len() as u64)?;
    if let Some(y) = widths.iter().position(|&own| own < width).filter(|_| may_end_in_floor(rows)) {
        let error = error!("row {y} of the map is {} wide and the widest is {width}", widths[y]);
        return Err(error.with_help("spaces at the end of a row are lost; fill it with `.` for floor, or `#` for wall"));
    }
    let has_costs = palette.extras.iter().any(|&extra| extra > 0);
    let cost_count = if has_costs { width * height } else { 0 };
    caps::room(cost_count as u64, "the floor's costs")?;
    let mut reader = Reader {
        mentioned,
        palette,
        unmarked: WALLS.iter().chain(FLOORS).copied().filter(|&byte| !mentioned.contains(&byte.into())).collect(),
        floor: BitGrid::new(width, height),
        extras: vec![0; cost_count],
        marks: BTreeMap::new(),
        new_runs: 0,
        painted: vec![false; palette.paints.len()],
    };
    for (y, row) in rows.iter().enumerate() {
        if widths[y] == row.len() {
            vectorized!(simd => reader.read_ascii_row(simd, y, row.as_bytes()));
        } else {
            reader.read_row(y, row);
        }
        meter::keep(std::mem::take(&mut reader.new_runs) * size_of::<Run>())?;
        meter::work(row.len())?;
    }
    Ok(reader.into_sheet())
}

fn has_written_floor(rows: &[Cow<'_, str>]) -> bool {
    rows.iter().any(|row| row.contains(['.', '0']))
}

/// Whether short rows may have lost floor: it is drawn as spaces alone, and no wall runs down the right side.
fn may_end_in_floor(rows: &[Cow<'_, str>]) -> bool {
    !has_written_floor(rows)
        && rows.iter().any(|row| row.contains(' '))
        && rows.iter().any(|row| !row.ends_with(['#', '1']))
}

fn width_of(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { row.chars().count() }
}

/// The rows of a drawing that has spaces between all its symbols, less those spaces. `None` for any other drawing.
fn without_spacing(rows: &[Cow<'_, str>]) -> Result<Option<Vec<Cow<'static, str>>>> {
    let stands_apart = |row: &str| row.split(' ').all(|symbols| symbols.chars().nth(1).is_none());
    let has_inner_space = |row: &str| row.trim().contains(' ');
    if !rows.iter().all(|row| stands_apart(row)) || !rows.iter().any(|row| has_inner_space(row)) {
        return Ok(None);
    }
    let closed_up: Vec<Cow<'_, str>> = rows.iter().map(|row| row.replace(' ', "").into()).collect();
    let is_full = closed_up.iter().all(|row| width_of(row) == width_of(&closed_up[0]));
    let is_in_columns = rows.iter().all(|row| row.chars().skip(1).step_by(2).all(|symbol| symbol == ' '));
    let has_spaced_wall = rows.len() > 1 && is_in_columns && rows.iter().any(|row| row.contains("# # #"));
    match has_written_floor(rows) {
        true if is_full => Ok(Some(closed_up)),
        false if !has_spaced_wall => Ok(None),
        _ => Err(error!("there are spaces between all the symbols, which could be floor or only divide the cells")
            .with_help("write `.` for each cell of floor, and give every row the same number of symbols")),
    }
}

/// A map's drawing, as far as it has been read.
struct Reader<'a> {
    mentioned: &'a Mentioned,
    palette: &'a Palette,
    /// The plain symbols that the level never mentions.
    unmarked: Vec<u8>,
    floor: BitGrid,
    /// What each cell costs beyond 1. It is empty if the palette has no such costs.
    extras: Vec<u8>,
    marks: BTreeMap<char, Vec<Run>>,
    /// How many of those the meter has not counted yet.
    new_runs: usize,
    /// For each of the palette's paints, whether the map has it.
    painted: Vec<bool>,
}

impl Reader<'_> {
    /// Takes 64 cells at a time.
    #[inline(always)]
    fn read_ascii_row<S: Simd>(&mut self, simd: S, y: usize, row: &[u8]) {
        let palette = self.palette;
        for (i, chunk) in row.chunks(64).enumerate() {
            let bytes = load_bytes(simd, chunk);
            let mut walls = equal_to(bytes, WALLS[0]) | equal_to(bytes, WALLS[1]);
            let mut to_mark = low_bits(chunk.len());
            for &symbol in &self.unmarked {
                to_mark &= !equal_to(bytes, symbol);
            }
            let (mut painted, mut extras) = (0, u8x64::splat(simd, 0));
            for (paint, is_on_map) in palette.paints.iter().zip(&mut self.painted) {
                let cells = equal_to(bytes, paint.symbol) & to_mark;
                walls = if paint.is_wall { walls | cells } else { walls & !cells };
                painted |= cells;
                let extra = u8x64::splat(simd, palette.extras[usize::from(paint.symbol)]);
                extras = bytes.simd_eq(paint.symbol).select(extra, extras);
                *is_on_map |= cells != 0;
            }
            if painted != 0 && !self.extras.is_empty() {
                self.extras[y * self.floor.width() + 64 * i..][..chunk.len()]
                    .copy_from_slice(&extras.as_slice()[..chunk.len()]);
            }
            self.floor.row_mut(y)[i] = !walls & low_bits(chunk.len());
            to_mark &= !painted;
            while let Some(&symbol) = chunk.get(to_mark.trailing_zeros() as usize) {
                let cells = equal_to(bytes, symbol) & to_mark;
                self.mark(symbol.into(), runs_of(cells, Cell::new(64 * i as i32, y as i32)));
                to_mark &= !cells;
            }
        }
    }

    /// Takes a cell at a time, and paints none: the legend is applied to their marks later.
    fn read_row(&mut self, y: usize, row: &str) {
        for (x, symbol) in row.chars().enumerate() {
            self.floor.row_mut(y)[x / 64] |= u64::from(!matches!(symbol, '#' | '1')) << (x % 64);
            if !is_plain(symbol) || self.mentioned.contains(&symbol) {
                self.mark(symbol, [Cell::new(x as i32, y as i32).into()].into_iter());
            }
        }
    }

    /// The runs come in reading order.
    #[inline(always)]
    fn mark(&mut self, symbol: char, new: impl Iterator<Item = Run>) {
        let runs = self.marks.entry(symbol).or_default();
        let count_before = runs.len();
        for run in new {
            match runs.last_mut() {
                Some(last) if (last.y, last.to) == (run.y, run.from) => last.to = run.to,
                _ => runs.push(run),
            }
        }
        self.new_runs += runs.len() - count_before;
    }

    fn into_sheet(mut self) -> Sheet {
        for (paint, _) in self.palette.paints.iter().zip(self.painted).filter(|&(_, is_on_map)| is_on_map) {
            self.marks.entry(paint.symbol.into()).or_default();
        }
        Sheet {
            marks: self.marks.into_iter().map(|(symbol, runs)| (symbol, runs.into_iter().collect())).collect(),
            costs: (!self.extras.is_empty()).then(|| Arc::new(CostGrid::Bytes(self.extras))),
            ..self.floor.into()
        }
    }
}

/// The two halves of a size such as `"3x2"`.
pub(crate) fn sides(shape: &str) -> Option<(&str, &str)> {
    shape.split_once(['x', 'X', '×'])
}

/// Reads `"3x2"` or a drawing of `#` and `.`, and moves it to the corner.
pub fn shape(text: &str) -> Result<Region> {
    let help = "a shape is a size such as \"3x2\", or a drawing of `#` and `.`";
    let size = sides(text).map(|(long, wide)| (long.trim().parse(), wide.trim().parse()));
    if let Some((Ok(long @ 1..), Ok(wide @ 1..))) = size {
        caps::shape_side(u64::max(long, wide))?;
        return Ok(Rect::of_size(Cell::new(long as i32, wide as i32)).into());
    }
    let rows = rows(text);
    let rows = without_spacing(&rows)?.unwrap_or(rows);
    let side = rows.iter().map(|row| width_of(row)).fold(rows.len(), usize::max);
    if rows.iter().any(|row| row.contains(|symbol| !"#. ".contains(symbol))) || !text.contains('#') {
        return Err(error!("{} is not a shape", crate::text::quoted(text)).with_help(help));
    }
    caps::shape_side(side as u64)?;
    let cells = (0..).zip(&rows).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| Cell::new(x as i32, y)));
    Ok(cells.collect::<Region>().cornered().0)
}

pub fn doors(text: &str, size: Cell) -> Result<DoorGrid> {
    let (rows, width, height) = (rows(text), size.x as usize, size.y as usize);
    if let Some(symbol) = rows.iter().flat_map(|row| row.chars()).find(|&symbol| !"NESW.".contains(symbol)) {
        let error = error!("{symbol:?} is not a door").at_symbol(symbol);
        return Err(error.with_help("draw N, E, S, W, or . for no door"));
    }
    if rows.len() != height {
        return Err(error!("the doors are drawn {} high, but the map is {height} high", rows.len()));
    }
    if let Some(y) = rows.iter().position(|row| row.len() != width) {
        return Err(error!("row {y} of the doors is {} wide, but the map is {width} wide", rows[y].len()));
    }
    Ok(b"NESW".map(|letter| BitGrid::from_fn(width, height, |x, y| rows[y].as_bytes()[x] == letter)))
}

/// The sheet of a level whose map is a drawing, or has been read in.
pub fn sheet_of(level: &Level) -> Result<Arc<Sheet>> {
    match (&level.spec.map, level.spec.map.drawing()) {
        (Map::Decoded(sheet), _) => Ok(sheet.clone()),
        (_, Some(text)) => read(text, &mentioned(level), &Palette::of(level)).map(Arc::new),
        _ => Err(error!("the map's file has not been read")),
    }
}
