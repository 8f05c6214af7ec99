//! The case of one facing, and moves of equal ticks that need only the place where they end.
//!
//! The first move to reach a place is then the best, so one byte can hold all that is known of it: its cost until it
//! is reached, and that move afterwards. The bytes lie in narrow columns, so that a cache line is a block of 16x4
//! places and a front touches few lines. They are filled in only as the search comes near, so nothing is cleared afterwards.
//!
//! ```text
//!     0              the body does not fit
//!     1 + n          reached by the nth move
//!     UNREACHED + n  not yet reached, and costs 1 + n
//! ```

use super::targets::Targets;
use super::tuning::BucketTuning;
use crate::pose::leg::{Arrivals, Leg};
use crate::request::Field;
use crate::space::{Board, Layout, STRIP};
use crate::store::Wheel;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, CostGrid, Rect, low_bits, ones};
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose};

const UNREACHED: u8 = 32;
/// The bytes between 0 and `UNREACHED` name moves, and the rest name costs.
const MOST_MOVES: usize = UNREACHED as usize - 1;
const MOST_COST: u64 = (u8::MAX - UNREACHED) as u64 + 1;
/// The places that make their moves together. A word has a bit for each.
const BATCH: usize = u64::BITS as usize;
/// The places that are taken from the queue between two looks at the limits.
const PLACES_PER_POLL: usize = 4096;
const ROWS_OF_A_BAND: i32 = 16;

/// The cells across a column, and the columns in one of a plane's strips.
const COLUMN: usize = 16;
const COLUMNS_IN_A_STRIP: usize = STRIP / COLUMN;

/// A place's number: that of its byte.
type PlaceId = u32;

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    bytes: Vec<u8>,
    /// In units of one move on floor that costs 1.
    queue: Wheel<PlaceId>,
    due: Vec<PlaceId>,
}

pub(super) struct OneRank<'a> {
    tuning: BucketTuning,
    leg: &'a Leg<'a>,
    layout: Layout,
    /// What each cell costs beyond 1.
    extras: &'a [u8],
    /// The ticks of every move.
    unit: u64,
    /// The strips and rows that this search has filled in.
    filled: Option<Rect>,
}

impl<'a> OneRank<'a> {
    /// `None` unless the leg's board is of this case.
    pub fn new(leg: &'a Leg<'a>, tuning: BucketTuning) -> Option<Self> {
        let Board { gait, terrain, layout, .. } = leg.board;
        let Some(CostGrid::Bytes(extras)) = terrain.costs().grid() else { return None };
        let unit = gait.moves.first()?.ticks;

        // Only among moves of equal ticks is the first to reach a place the best.
        if gait.moves.iter().any(|motion| motion.ticks != unit) {
            return None;
        }
        // A second facing, or a move that needs room on its way, would have a mask of its own.
        if gait.clearings.len() != 1 {
            return None;
        }
        // A place's byte must be able to name any move, and any cost.
        if gait.moves.len() > MOST_MOVES || terrain.most_cost > MOST_COST {
            return None;
        }
        // Each place needs a number, those in the padding too.
        let places = layout.len as u64 * STRIP as u64;
        if places > u64::from(PlaceId::MAX) {
            return None;
        }
        Some(Self { leg, tuning, layout: *layout, extras, unit, filled: None })
    }

    pub fn search(mut self, field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        self.leg.board.spares.with(|scratch| self.run(scratch, field))
    }

    fn run(&mut self, scratch: &mut Scratch, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        let Self { leg, layout, tuning, .. } = *self;
        let gait = &*leg.board.gait;
        let Scratch { bytes, queue, due } = scratch;
        let map = Rect::of_size(layout.size);
        let targets = Targets::new(leg, tuning.most_listed_poses);
        let mut arrivals = Arrivals::new(leg);
        let mut lease = leg.budget.lease(0)?;
        let mut left_to_track = map.area() as usize / tuning.poses_per_tracked_pose;
        let mut places_since_poll = PLACES_PER_POLL;

        if bytes.is_empty() {
            *bytes = vec![0; layout.len * STRIP];
        }
        self.fill_in(leg.from.at.into(), bytes)?;
        bytes[place(&layout, leg.from.at) as usize] = 0;
        queue.reset(leg.board.terrain.most_cost as usize);
        queue.pusher()(0, place(&layout, leg.from.at));

        while let Some(units) = queue.take_earliest(due) {
            let ticks = units * self.unit;
            places_since_poll += due.len();
            if places_since_poll > PLACES_PER_POLL {
                places_since_poll = 0;
                lease.resize(queue.bytes())?;
                leg.poll(ticks)?;
            }
            leg.check_last_tick(ticks)?;

            let cells = || due.iter().map(|&place| cell(&layout, place));
            if let Some(field) = &mut field {
                cells().for_each(|at| field.cover(gait, Pose { at, facing: 0 }, ticks));
            }
            let poses = cells().map(|at| Pose { at, facing: 0 });
            let is_due = |pose: Pose| due.contains(&place(&layout, pose.at));
            if let Some(end) = targets.look(poses, tuning.most_poses_looked_for, is_due, ticks, &mut arrivals) {
                arrivals.horizon = ticks;
                arrivals.moves = leg.trace(end, |pose| usize::from(bytes[place(&layout, pose.at) as usize]) - 1);
                return Ok(arrivals);
            }

            left_to_track = left_to_track.saturating_sub(due.len());
            let around = if left_to_track > 0 { cells().map(Rect::from).reduce(Rect::join) } else { None };
            self.fill_in(around.and_then(|around| around.grown(gait.stride).overlap(map)).unwrap_or(map), bytes)?;
            vectorized!(_ => expand(due, units, leg.board, bytes, queue));
        }
        arrivals.horizon = NEVER;
        Ok(arrivals)
    }

    /// Widens what is filled in to hold these cells of the map.
    fn fill_in(&mut self, cells: Rect, bytes: &mut [u8]) -> Result<(), Limit> {
        let in_strips = |cell: Cell| Cell::new(cell.x / STRIP as i32, cell.y);
        let needed = Rect { min: in_strips(cells.min), max: in_strips(cells.max) };
        let old = self.filled;
        let new = old.map_or(needed, |old| old.join(needed));
        if old.is_some_and(|old| old.area() == new.area()) {
            return Ok(());
        }
        let is_whole_map = new.area() == self.layout.strips as u64 * self.layout.size.y as u64;
        // Costs lie in rows and places in strips, so a band of rows at a time keeps both in the cache.
        for top in (new.min.y..=new.max.y).step_by(ROWS_OF_A_BAND as usize) {
            if is_whole_map {
                self.leg.budget.check_time()?;
            }
            let end = (top + ROWS_OF_A_BAND).min(new.max.y + 1);
            for strip in new.min.x..=new.max.x {
                let old_rows = old.filter(|old| (old.min.x..=old.max.x).contains(&strip));
                let (above, below) = old_rows.map_or((top, top), |old| (old.min.y, old.max.y + 1));
                for y in (top..above.min(end)).chain(below.max(top)..end) {
                    self.fill_in_word(strip as usize, y as usize, bytes);
                }
            }
        }
        self.filled = Some(new);
        Ok(())
    }

    /// Gives each place in one row of a strip the highest cost under the body there.
    fn fill_in_word(&self, strip: usize, y: usize, bytes: &mut [u8]) {
        let word = self.layout.word(strip, y);
        let fits = self.leg.board.fit(0)[word];
        let mut highest = [0; STRIP];
        for cell in self.leg.board.gait.facings[0].shape.cells().take_while(|_| fits != 0) {
            // What is read past the end of a row goes to places where the body does not fit.
            let first = (y + cell.y as usize) * self.layout.size.x as usize + strip * STRIP + cell.x as usize;
            let mut raise =
                |extras: &[u8]| highest.iter_mut().zip(extras).for_each(|(most, &extra)| *most = extra.max(*most));
            // With a known length, the loop is a few vectors.
            match self.extras[first..].first_chunk::<STRIP>() {
                Some(whole) => raise(whole),
                None => raise(&self.extras[first..]),
            }
        }
        highest = highest.map(|extra| extra.wrapping_add(UNREACHED));
        ones(!fits).for_each(|bit| highest[bit] = 0);
        for (x, row) in (strip * STRIP..).step_by(COLUMN).zip(highest.as_chunks::<COLUMN>().0) {
            let first = place(&self.layout, Cell::new(x as i32, y as i32));
            bytes[first as usize..][..COLUMN].copy_from_slice(row);
        }
    }
}

#[inline(always)]
fn place(layout: &Layout, cell: Cell) -> PlaceId {
    let row = first_row(layout) + cell.x as usize / COLUMN * layout.pitch + cell.y as usize;
    (row * COLUMN + cell.x as usize % COLUMN) as PlaceId
}

#[inline(always)]
fn cell(layout: &Layout, place: PlaceId) -> Cell {
    let row = place / COLUMN as PlaceId - first_row(layout) as PlaceId;
    let left = row / layout.pitch as PlaceId * COLUMN as PlaceId;
    Cell::new((left + place % COLUMN as PlaceId) as i32, (row % layout.pitch as PlaceId) as i32)
}

/// The rows of padding before `[0, 0]`. There is as much around the map as in a plane.
#[inline(always)]
fn first_row(layout: &Layout) -> usize {
    COLUMNS_IN_A_STRIP * layout.word(0, 0)
}

/// The places that one move leads to from a batch, and the bytes that they had.
struct Reached {
    places: [PlaceId; BATCH],
    bytes: [u8; BATCH],
}

/// Makes one move from each place. Returns a bit for each that leads somewhere not yet reached.
///
/// It only reads the map and never branches on it, so the processor can fetch many places at once.
#[inline(always)]
fn reach(from: &[PlaceId], by: Cell, pitch: usize, bytes: &[u8], reached: &mut Reached) -> u64 {
    debug_assert!(from.len() <= BATCH);
    let within_column = (by.y * COLUMN as i32 + by.x) as PlaceId;
    let to_next_column = ((pitch - 1) * COLUMN) as PlaceId;
    for (to, &place) in reached.places.iter_mut().zip(from) {
        let columns = ((place % COLUMN as PlaceId) as i32 + by.x) >> COLUMN.ilog2();
        *to = place.wrapping_add(within_column).wrapping_add(to_next_column.wrapping_mul(columns as PlaceId));
    }
    for (old, &to) in reached.bytes.iter_mut().zip(&reached.places[..from.len()]) {
        *old = bytes[to as usize];
    }
    let is_first = reached.bytes.map(|old| u8::from(old >= UNREACHED));
    bits_of(&is_first) & low_bits(from.len())
}

/// A bit for each byte, which is 0 or 1.
#[inline(always)]
fn bits_of(flags: &[u8; BATCH]) -> u64 {
    /// Multiplying by this gathers the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let of_eight = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> (u64::BITS - u8::BITS);
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << u8::BITS | of_eight(eight))
}

/// Makes every move from the places that are due at `units`, and queues those that they are the first to reach.
#[inline(always)]
fn expand(due: &[PlaceId], units: u64, board: &Board, bytes: &mut [u8], queue: &mut Wheel<PlaceId>) {
    let mut reached = Reached { places: [0; BATCH], bytes: [0; BATCH] };
    let mut push = queue.hasty_pusher();
    for batch in due.chunks(BATCH) {
        for (code, motion) in (1..).zip(&board.gait.moves) {
            for first in ones(reach(batch, motion.by, board.layout.pitch, bytes, &mut reached)) {
                bytes[reached.places[first] as usize] = code;
                let cost = 1 + u64::from(reached.bytes[first] - UNREACHED);
                push(units + cost, reached.places[first]);
            }
        }
    }
    drop(push);
    queue.take_stock();
}
