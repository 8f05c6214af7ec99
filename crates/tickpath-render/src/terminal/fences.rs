//! Fences in a terminal. One to the east takes a cell's second column, and those to the south get lines of their own.

use tickpath_model::grid::Cell;

use super::{Canvas, Glyph, glyph};

const EAST: Glyph = glyph('|', "fence", "1");
const SOUTH: char = '-';
/// Where one ends, or meets another.
const POST: char = '+';

impl Canvas<'_> {
    /// A symbol that stands for several cells has no room for them.
    fn fences_at(&self, row: usize, column: usize) -> [bool; 2] {
        let fences = &self.scene.world().body.fences;
        let cell = self.window.min + Cell::new(column as i32, row as i32);
        [&fences.east, &fences.south].map(|cells| self.shrink == 1 && cells.contains(cell))
    }

    /// A fence wins the second column from what a glyph hides.
    pub(super) fn fence_beside(&self, row: usize, column: usize) -> Option<char> {
        self.fences_at(row, column)[0].then_some(EAST.symbol)
    }

    /// The line that follows a row, if the level has fences to the south.
    pub(super) fn fences_below(&self, row: usize) -> Option<String> {
        if self.shrink > 1 || self.scene.world().body.fences.south.is_empty() {
            return None;
        }
        let under = |column: usize| {
            let [east, south] = self.fences_at(row, column);
            let [goes_down, goes_right] = [self.fences_at(row + 1, column)[0], self.fences_at(row, column + 1)[1]];
            let corner = match [east, goes_down, south, goes_right] {
                [false, false, false, false] => ' ',
                [true, true, false, false] => EAST.symbol,
                [false, false, true, true] => SOUTH,
                _ => POST,
            };
            [if south { SOUTH } else { ' ' }, corner]
        };
        Some((0..self.rows[row].len()).flat_map(under).collect::<String>().trim_end().into())
    }

    pub(super) fn legend_of_fences(&self) -> Option<String> {
        match self.shrink {
            _ if self.scene.world().body.fences.is_empty() => None,
            1 => Some(format!("{}{POST}{SOUTH} {}", EAST.symbol, EAST.meaning)),
            _ => Some("fences are left out".into()),
        }
    }
}
