//! The map as tiles: it opens them with their costs, and keeps what is left of them once they are closed.

use fearless_simd::{mask16x16, prelude::*, u8x16, u16x16};

use super::tile::{FAR, Line, SIDE, Tile, TileBits};
use crate::budget::bytes_of;
use crate::space::{Board, STRIP};
use tickpath_model::grid::{Cell, Direction};

/// A tile's number, in reading order.
pub(super) type TileId = u32;

/// The places that a search has settled, and then the digits of [`Tile::came_from`].
type Trace = [TileBits; 3];
/// Slots are numbered from 1, so that a new directory is zeros, which cost nothing until they are used.
const CLOSED: u32 = 0;

/// It is kept for the next search.
#[derive(Default)]
pub(super) struct TileFloor {
    /// In tiles.
    size: Cell,
    slot_of: Vec<u32>,
    traces: Vec<Trace>,
    /// Each tile, as often as it was opened.
    touched: Vec<TileId>,
    slots: Vec<Tile>,
    free_slots: Vec<u32>,
}

impl TileFloor {
    /// The memory that it needs for a map of this size before any tile is open.
    pub fn least_bytes(size: Cell) -> usize {
        let Cell { x, y } = in_tiles(size);
        x as usize * y as usize * size_of::<(u32, Trace)>()
    }

    /// What it holds beyond that.
    pub fn more_bytes(&self) -> usize {
        bytes_of(&self.touched) + bytes_of(&self.slots)
    }

    /// Forgets the last search. The size must be the same each time.
    pub fn reset(&mut self, size: Cell) {
        if self.slot_of.is_empty() {
            self.size = in_tiles(size);
            let count = self.size.x as usize * self.size.y as usize;
            (self.slot_of, self.traces) = (vec![CLOSED; count], vec![Trace::default(); count]);
        }
        for id in self.touched.drain(..) {
            (self.slot_of[id as usize], self.traces[id as usize]) = (CLOSED, Trace::default());
        }
        self.free_slots.clear();
        self.free_slots.extend(1..=self.slots.len() as u32);
    }

    /// The tile of a place, and its column and row there.
    #[inline(always)]
    pub fn locate(&self, at: Cell) -> (TileId, [usize; 2]) {
        let (x, y) = (at.x as usize, at.y as usize);
        ((y / SIDE * self.size.x as usize + x / SIDE) as TileId, [x % SIDE, y % SIDE])
    }

    /// Its top-left place.
    #[inline(always)]
    pub fn corner(&self, id: TileId) -> Cell {
        Cell::new(id as i32 % self.size.x, id as i32 / self.size.x).times(SIDE as i32)
    }

    /// The tile beside one that has this corner.
    #[inline(always)]
    pub fn beside(&self, corner: Cell, way: Direction) -> Option<TileId> {
        let at = corner + way.offset().times(SIDE as i32);
        let is_on_map = at.x >= 0 && at.y >= 0 && at.x < self.size.x * SIDE as i32 && at.y < self.size.y * SIDE as i32;
        is_on_map.then(|| self.locate(at).0)
    }

    #[inline(always)]
    pub fn if_open(&mut self, id: TileId) -> Option<&mut Tile> {
        let slot = self.slot_of[id as usize].checked_sub(1)?;
        Some(&mut self.slots[slot as usize])
    }

    /// All that have been open in this search.
    pub fn touched(&self) -> &[TileId] {
        &self.touched
    }

    /// The tile, which is opened if need be. `extras` is what each cell of the board costs beyond 1.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, id: TileId, now: u64, board: &Board, extras: &[u8]) -> &mut Tile {
        if self.slot_of[id as usize] == CLOSED {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.slots.push(Tile::BLANK);
                self.slots.len() as u32
            });
            self.slot_of[id as usize] = slot;
            self.touched.push(id);
            let (corner, [settled, ..]) = (self.corner(id), &self.traces[id as usize]);
            let tile = &mut self.slots[slot as usize - 1];
            read_costs(simd, &mut tile.costs, corner, settled, board, extras);
            tile.open(now);
        }
        &mut self.slots[self.slot_of[id as usize] as usize - 1]
    }

    /// Settles the places that an open tile has reached, with the steps to them if those are wanted.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, id: TileId, records: bool) {
        let slot = std::mem::replace(&mut self.slot_of[id as usize], CLOSED);
        self.free_slots.push(slot);
        let tile = &self.slots[slot as usize - 1];
        let reached = u16x16::load_array(simd, tile.reached(simd));
        let [low, high] = if records { tile.came_from(simd) } else { Default::default() };
        for (kept, new) in self.traces[id as usize].iter_mut().zip([[u16::MAX; SIDE], low, high]) {
            *kept = (u16x16::load_array(simd, *kept) | u16x16::load_array(simd, new) & reached).into();
        }
    }

    /// Where the place before a settled one lies.
    #[inline(always)]
    pub fn came_from(&self, at: Cell) -> Direction {
        let (id, [column, row]) = self.locate(at);
        let [_, low, high] = &self.traces[id as usize];
        Direction::ALL[usize::from(low[row] >> column & 1 | (high[row] >> column & 1) << 1)]
    }
}

fn in_tiles(size: Cell) -> Cell {
    Cell::new((size.x as usize).div_ceil(SIDE) as i32, (size.y as usize).div_ceil(SIDE) as i32)
}

/// Gives each place of a tile the highest cost under the body there, if it fits and is not yet settled.
#[inline(always)]
fn read_costs<S: Simd>(
    simd: S,
    costs: &mut [Line; SIDE],
    corner: Cell,
    settled: &TileBits,
    board: &Board,
    extras: &[u8],
) {
    let size = board.layout.size;
    let mut highest = [u8x16::splat(simd, 0); SIDE];
    for cell in board.gait.facings[0].shape.cells() {
        let first = (corner.y + cell.y) as usize * size.x as usize + (corner.x + cell.x) as usize;
        for (row, highest) in highest.iter_mut().enumerate() {
            // What is read past the end of a row goes to places where the body does not fit.
            let from_there = extras.get(first + row * size.x as usize..).unwrap_or_default();
            *highest = highest.max(match from_there.first_chunk() {
                Some(&bytes) => u8x16::load_array(simd, bytes),
                None => u8x16::load_array(simd, padded(from_there)),
            });
        }
    }
    let rows = SIDE.min((size.y - corner.y) as usize);
    let fits = &board.fit(0)[board.layout.locate(corner).0..][..rows];
    for row in 0..SIDE {
        let open = (fits.get(row).unwrap_or(&0) >> (corner.x as usize % STRIP)) as u16 & !settled[row];
        let (left, right) = highest[row].widen();
        costs[row] =
            mask16x16::from_bitmask(simd, open.into()).select(left.combine(right) + 1, u16x16::splat(simd, FAR)).into();
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; SIDE] {
    std::array::from_fn(|place| bytes.get(place).copied().unwrap_or(0))
}
