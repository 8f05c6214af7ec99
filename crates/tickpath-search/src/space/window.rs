//! A part of the map that is laid out on its own, so that its planes can be made afresh and copied into the whole's.
//!
//! A changed cell alters the masks as far away as a move reaches, and those depend on cells as far away again:
//!
//! ```text
//!     |  read  | renewed | changed | renewed |  read  |
//!              |<--------- places ---------->|
//!     |<------------------- bounds ------------------>|
//! ```

use super::layout::{Layout, STRIP};
use tickpath_model::grid::{Cell, Rect, Region};

/// Changes within a square of this side share a window.
const TILE: i32 = STRIP as i32;

pub(super) struct PatchWindow {
    /// Its left edge is that of a strip, so that words are copied whole.
    pub bounds: Rect,
    /// The places whose masks may have changed.
    pub places: Rect,
    pub layout: Layout,
    whole: Layout,
}

impl PatchWindow {
    /// Windows that between them renew all that some cells affect.
    pub fn around(cells: &[Cell], whole: Layout, reach: Cell) -> Vec<Self> {
        let tile = |cell: &Cell| (cell.y / TILE, cell.x / TILE);
        let mut cells = cells.to_vec();
        cells.sort_unstable_by_key(tile);
        let boxed = |cells: &[Cell]| cells.iter().map(|&cell| Rect::from(cell)).reduce(Rect::join);
        let tiles = cells.chunk_by(|a, b| tile(a) == tile(b)).filter_map(boxed);
        let windows: Vec<Self> = tiles.map(|changed| Self::new(changed, whole, reach)).collect();
        if windows.iter().map(|window| window.layout.len).sum::<usize>() <= whole.len {
            return windows;
        }
        boxed(&cells).map(|changed| Self::new(changed, whole, reach)).into_iter().collect()
    }

    fn new(changed: Rect, whole: Layout, reach: Cell) -> Self {
        let on_map = |rect: Rect| rect.overlap(Rect::of_size(whole.size)).expect("the changed cells are on the map");
        let places = on_map(changed.grown(reach));
        let mut bounds = on_map(places.grown(reach));
        bounds.min.x -= bounds.min.x % TILE;
        Self { bounds, places, layout: Layout::new(bounds.size(), reach), whole }
    }

    /// The part of a region that is within the window, in the window's own cells.
    pub fn local(&self, region: &Region) -> Region {
        region.intersection(&self.bounds.into()).shifted(-self.bounds.min)
    }

    /// Copies the renewed places of each of the window's planes into the whole's.
    pub fn write(&self, parts: &[u64], planes: &mut [u64]) {
        let in_whole = Region::from(self.places);
        let in_window = in_whole.shifted(-self.bounds.min);
        for (part, plane) in parts.chunks(self.layout.len).zip(planes.chunks_mut(self.whole.len)) {
            for ((own, bits), (whole, _)) in self.layout.words_of(&in_window).zip(self.whole.words_of(&in_whole)) {
                plane[whole] = plane[whole] & !bits | part[own] & bits;
            }
        }
    }
}
