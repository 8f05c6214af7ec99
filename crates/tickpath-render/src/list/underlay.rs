//! What lies under all the marks: one colour to a cell, and stripes.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use tickpath_model::grid::{BitGrid, Cell, Frame, Rect, Region, Run};
use tickpath_model::meter;
use tickpath_model::world::Terrain;

use super::ink::Ink;

/// The colours of floor, each with its hover text: four shades by cost, the highlight, and holes.
const TINTS: [(Ink, &str); 6] = [
    (Ink::Floor, ""),
    (Ink::Cost1, "slower floor"),
    (Ink::Cost2, "slower floor"),
    (Ink::Cost3, "slowest floor"),
    (Ink::Swept, "reachable"),
    (Ink::Faint, "hole"),
];
const DEAREST: usize = 3;
const HIGHLIGHT: usize = 4;
const HOLE: usize = 5;

pub struct Underlay {
    pub terrain: Terrain,
    pub highlight: Option<Highlight>,
    /// Those that never change.
    pub holes: Option<BitGrid>,
    pub frame: Option<Frame>,
}

/// Cells that are tinted while some mover is picked out.
pub struct Highlight {
    pub cells: BitGrid,
    pub mover: usize,
    /// Whether it is so now. On the page, that can change.
    pub is_shown: bool,
}

/// Stripes that fall to the right, and leave walls alone. They are measured in pixels along a row.
#[derive(Clone, Serialize)]
pub struct Hatch {
    pub cells: Region,
    pub ink: Ink,
    pub spacing: u8,
    pub width: u8,
    pub hover: String,
}

impl Underlay {
    pub fn size(&self) -> Cell {
        self.terrain.floor().size()
    }

    pub fn ink(&self, cell: Cell) -> Ink {
        if self.terrain.is_wall(cell) { Ink::Wall } else { TINTS[self.tint(cell)].0 }
    }

    fn tint(&self, cell: Cell) -> usize {
        match () {
            () if self.is_hole(cell) => HOLE,
            () if self.is_highlighted(cell) => HIGHLIGHT,
            () => self.shade(cell),
        }
    }

    pub fn is_hole(&self, cell: Cell) -> bool {
        self.holes.as_ref().is_some_and(|cells| cells.get(cell))
    }

    pub fn shows_highlight(&self) -> bool {
        self.highlight.as_ref().is_some_and(|highlight| highlight.is_shown)
    }

    pub fn is_highlighted(&self, cell: Cell) -> bool {
        self.highlight.as_ref().is_some_and(|highlight| highlight.is_shown && highlight.cells.get(cell))
    }

    /// How dear a floor cell is, from 0 for the cheapest.
    pub fn shade(&self, cell: Cell) -> usize {
        let cost = self.terrain.cost(cell);
        if cost == self.terrain.least_cost {
            return 0;
        }
        let share = (cost as f64).ln() / (self.terrain.most_cost as f64).ln();
        ((DEAREST as f64 * share).round() as usize).clamp(1, DEAREST)
    }

    /// The cell that stands for a block too small to show its cells. It is a wall if any is, so no thin wall is lost.
    pub fn sample(&self, block: Rect) -> Cell {
        let floor = self.terrain.floor();
        let Some(Rect { min, max }) = block.overlap(floor.bounds()) else { return block.min };
        let walled_row = (min.y..=max.y).find(|&y| !floor.has_all(Run { y, from: min.x, to: max.x + 1 }));
        let wall_in = |y: i32| (min.x..=max.x).map(|x| Cell::new(x, y)).find(|&cell| self.terrain.is_wall(cell));
        walled_row.and_then(wall_in).unwrap_or(min)
    }

    /// The same for the square of `side` cells that has this top-left corner.
    pub fn sample_square(&self, corner: Cell, side: i32) -> Cell {
        if side == 1 { corner } else { self.sample(Rect::between(corner, corner + Cell::new(side - 1, side - 1))) }
    }

    /// The low and the high bit of each cell's shade.
    fn shade_bits(&self) -> tickpath_model::error::Result<[BitGrid; 2]> {
        let floor = self.terrain.floor();
        let bytes = 2 * size_of_val(floor.words());
        meter::hold_for_picture(bytes);
        meter::work(bytes)?;
        let [mut low, mut high] = [(); 2].map(|()| BitGrid::new(floor.width(), floor.height()));
        for run in floor.runs() {
            meter::work(run.len() as usize)?;
            for cell in (run.from..run.to).map(|x| Cell::new(x, run.y)) {
                let shade = self.shade(cell);
                low.set(cell, shade & 1 != 0);
                high.set(cell, shade & 2 != 0);
            }
        }
        Ok([low, high])
    }
}

impl Serialize for Underlay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            size: Cell,
            frame: Option<Frame>,
            floor: Packed<'a>,
            /// A cell's tint is the sum of the weights of the `planes` that have it, unless one of the `covers` has it.
            planes: Vec<(usize, Packed<'a>)>,
            /// One that names a mover holds only while that is picked out.
            covers: Vec<(usize, Packed<'a>, Option<usize>)>,
            tints: [(Ink, &'a str); 6],
        }
        let is_shaded = self.terrain.even_cost().is_none();
        let shades = is_shaded.then(|| self.shade_bits()).transpose().map_err(S::Error::custom)?;
        let planes = [1, 2].into_iter().zip(shades.iter().flatten().map(Packed)).collect();
        let holes = self.holes.iter().map(|cells| (HOLE, Packed(cells), None));
        let highlight = self.highlight.iter().map(|own| (HIGHLIGHT, Packed(&own.cells), Some(own.mover)));
        let covers = holes.chain(highlight).collect();
        let floor = Packed(self.terrain.floor());
        Written { size: self.size(), frame: self.frame, floor, planes, covers, tints: TINTS }.serialize(serializer)
    }
}

pub fn packed<S: Serializer>(grid: &BitGrid, serializer: S) -> Result<S::Ok, S::Error> {
    Packed(grid).serialize(serializer)
}

/// A grid in Base64, which is written a piece at a time.
struct Packed<'a>(&'a BitGrid);

impl fmt::Display for Packed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A multiple of three, so that only the last piece is padded.
        const WORDS_IN_A_PIECE: usize = 3 * 1024;
        let bytes = |words: &[u64]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
        self.0.words().chunks(WORDS_IN_A_PIECE).try_for_each(|words| f.write_str(&STANDARD.encode(bytes(words))))
    }
}

impl Serialize for Packed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
