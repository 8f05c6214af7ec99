//! An open tile: the times of its places, and what has crossed its edges. Times are in steps on floor that costs 1.

use fearless_simd::{prelude::*, u16x16};

use tickpath_model::grid::Direction;

/// The places along a side.
pub(super) const SIDE: usize = u16::BITS as usize;
const LAST: usize = SIDE - 1;
/// The time of a place that has not been reached, and the cost of a wall.
pub(super) const FAR: u16 = u16::MAX;
/// Two times up to this, a cost and a key of the queue add up to less than `FAR`.
pub(super) const LATEST: u16 = 30_000;
const EDGES: usize = Direction::ALL.len();

/// A number for each place of a row, or of an edge from its top or its left.
pub(super) type Line = [u16; SIDE];
/// A bit for each place of a tile, with a word for each row.
pub(super) type TileBits = [u16; SIDE];

/// Its arrays come first, so that no line lies across two of the cache's.
#[repr(C, align(32))]
pub(super) struct Tile {
    pub times: [Line; SIDE],
    pub costs: [Line; SIDE],
    edge_costs: [Line; EDGES],
    /// The best times by a step from outside.
    entered: [Line; EDGES],
    /// The times as the last visit left them.
    offered: [Line; EDGES],
    /// The time of the search from which it counts.
    pub opened: u64,
    /// The earliest time in `entered` that no visit has followed, or `FAR`.
    pub due: u16,
    /// Of all its times, as the last visit left them.
    pub latest: u16,
}

impl Tile {
    pub const BLANK: Self = Self {
        times: [[FAR; _]; _],
        costs: [[FAR; _]; _],
        edge_costs: [[FAR; _]; _],
        entered: [[FAR; _]; _],
        offered: [[FAR; _]; _],
        opened: 0,
        due: FAR,
        latest: 0,
    };

    /// Its `costs` must have been filled in.
    #[inline(always)]
    pub fn open(&mut self, now: u64) {
        self.times = Self::BLANK.times;
        self.edge_costs = edges_of(&self.costs);
        self.entered = Self::BLANK.entered;
        self.offered = Self::BLANK.offered;
        (self.opened, self.due, self.latest) = (now, FAR, 0);
    }

    /// Takes the times of the places that lie just outside an edge, counted from `now`. Says whether it is due sooner.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, edge: Direction, outside: u16x16<S>, now: u64) -> bool {
        let (simd, edge) = (outside.token(), edge as usize);
        let cost = u16x16::load_array(simd, self.edge_costs[edge]);
        let times = outside.saturating_add((now - self.opened) as u16).saturating_add(cost);
        let entered = u16x16::load_array(simd, self.entered[edge]);
        let is_better = times.simd_lt(entered.min(u16x16::load_array(simd, self.offered[edge])));
        let news = is_better.select(times, u16x16::splat(simd, FAR));
        self.entered[edge] = entered.min(news).into();
        let earliest = news.reduce_min();
        let is_sooner = earliest < self.due;
        self.due = self.due.min(earliest);
        is_sooner
    }

    /// Follows all that has entered. Gives for each edge the times that have fallen, counted from `now`, and else `FAR`.
    #[inline(always)]
    pub fn visit<S: Simd>(&mut self, simd: S, now: u64) -> [u16x16<S>; EDGES] {
        let [north, east, south, west] = self.entered;
        for place in 0..SIDE {
            self.times[place][0] = self.times[place][0].min(west[place]);
            self.times[place][LAST] = self.times[place][LAST].min(east[place]);
        }
        for (row, entered) in [(0, north), (LAST, south)] {
            self.times[row] = u16x16::load_array(simd, self.times[row]).min(u16x16::load_array(simd, entered)).into();
        }
        while self.sweep::<S, true>(simd) && self.sweep::<S, false>(simd) {}

        // One more wraps `FAR` round to 0.
        let mut after_latest = u16x16::splat(simd, 1);
        for &row in &self.times {
            after_latest = after_latest.max(u16x16::load_array(simd, row) + 1);
        }
        (self.latest, self.due) = (after_latest.reduce_max() - 1, FAR);

        let before = std::mem::replace(&mut self.offered, edges_of(&self.times));
        let mut fallen = [u16x16::splat(simd, FAR); EDGES];
        for edge in 0..EDGES {
            let times = u16x16::load_array(simd, self.offered[edge]);
            let has_fallen = times.simd_lt(u16x16::load_array(simd, before[edge]));
            fallen[edge] = has_fallen.select(times - (now - self.opened) as u16, fallen[edge]);
        }
        fallen
    }

    /// Lowers each row in turn, and says whether any changed.
    #[inline(always)]
    fn sweep<S: Simd, const GOES_DOWN: bool>(&mut self, simd: S) -> bool {
        let row_at = |done: usize| if GOES_DOWN { done } else { LAST - done };
        let far = u16x16::splat(simd, FAR);
        let (mut behind, mut old) = (far, u16x16::load_array(simd, self.times[row_at(0)]));
        let mut changes = u16x16::splat(simd, 0);
        for done in 0..SIDE {
            let ahead = if done < LAST { u16x16::load_array(simd, self.times[row_at(done + 1)]) } else { far };
            let beside = old.shift_elements_left::<1>(FAR).min(old.shift_elements_right::<1>(FAR));
            let cost = u16x16::load_array(simd, self.costs[row_at(done)]);
            // Only the last sum has to wait for the row behind.
            let new = old.min(beside.min(ahead).saturating_add(cost)).min(behind.saturating_add(cost));
            self.times[row_at(done)] = new.into();
            changes |= new ^ old;
            (behind, old) = (new, ahead);
        }
        changes.simd_ne(0).any_true()
    }

    /// The places that have a time.
    #[inline(always)]
    pub fn reached<S: Simd>(&self, simd: S) -> TileBits {
        let mut bits = [0; SIDE];
        for (bits, &row) in bits.iter_mut().zip(&self.times) {
            *bits = u16x16::load_array(simd, row).simd_ne(FAR).to_bitmask() as u16;
        }
        bits
    }

    /// For each of those, the two binary digits of the direction in which the place before it lies.
    #[inline(always)]
    pub fn came_from<S: Simd>(&self, simd: S) -> [TileBits; 2] {
        let mut from_outside = [0; EDGES];
        for ((places, &entered), &times) in from_outside.iter_mut().zip(&self.entered).zip(&self.offered) {
            *places = u16x16::load_array(simd, entered).simd_eq(u16x16::load_array(simd, times)).to_bitmask() as u16;
        }
        let [north_edge, east_edge, south_edge, _] = from_outside;
        let (mut low, mut high) = ([0; SIDE], [0; SIDE]);
        for row in 0..SIDE {
            let times = u16x16::load_array(simd, self.times[row]);
            // The place before may have been reached before the tile was opened. No time here can stand for that.
            let cost = u16x16::load_array(simd, self.costs[row]);
            let before = times.simd_ge(cost).select(times - cost, u16x16::splat(simd, FAR - 1));
            let of_row = |other: usize| before.simd_eq(u16x16::load_array(simd, self.times[other])).to_bitmask() as u16;
            let north = if row == 0 { north_edge } else { of_row(row - 1) };
            let south = if row == LAST { south_edge } else { of_row(row + 1) };
            let inner_east = before.simd_eq(times.shift_elements_left::<1>(FAR)).to_bitmask() as u16;
            let east = inner_east & !(1 << LAST) | (east_edge >> row & 1) << LAST;
            // The first of north, east, south and west: 00, 01, 10 or 11.
            low[row] = !north & (east | !south);
            high[row] = !north & !east;
        }
        [low, high]
    }
}

/// In the order of the directions.
#[inline(always)]
fn edges_of(rows: &[Line; SIDE]) -> [Line; EDGES] {
    [rows[0], rows.map(|row| row[LAST]), rows[LAST], rows.map(|row| row[0])]
}
