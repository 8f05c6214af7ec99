//! The case of one facing, and moves of equal ticks that need only the place where they end.
//!
//! The first move to reach a place is then the best, so one byte can hold all that is known of it: its cost until it
//! is reached, and that move afterwards. The bytes lie as the bits of a plane do, in strips, so that neighbours share a
//! page of memory. They are filled in only as the search comes near, so nothing is cleared afterwards.
//!
//! ```text
//!     0              the body does not fit
//!     1 + n          reached by the nth move
//!     UNREACHED + n  not yet reached, and costs 1 + n
//! ```

use super::targets::Targets;
use crate::grid::{Cell, CostGrid, Rect, ones};
use crate::level::caps::LAST_TICK;
use crate::plan::Limit;
use crate::search::pose::leg::{Arrivals, Leg};
use crate::search::request::field::Field;
use crate::search::space::board::Board;
use crate::search::space::layout::{Layout, STRIP};
use crate::search::store::Wheel;
use crate::world::{NEVER, Pose};

const UNREACHED: u8 = 32;
const MOST_COST: u64 = (u8::MAX - UNREACHED) as u64 + 1;
/// The places that make their moves together. A `u8` counts them.
const BATCH: usize = 1 << u8::BITS;
/// The places that are taken from the queue between two looks at the limits.
const PLACES_PER_POLL: usize = 4096;
/// Once one place in so many has been taken, filling in the whole map is cheaper than keeping track.
const PLACES_PER_TRACKED_PLACE: usize = 64;
/// Looking for one pose among a tick's places takes a pass of vectors, which is quicker than a look at each place.
const MOST_POSES_LOOKED_FOR: usize = 16;

/// A place's number: that of its bit in a plane.
type Place = u32;

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    bytes: Vec<u8>,
    /// In units of one move on floor that costs 1.
    queue: Wheel<Place>,
    due: Vec<Place>,
}

pub(super) struct OneRank<'a> {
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
    pub fn new(leg: &'a Leg<'a>) -> Option<Self> {
        let Board { gait, terrain, layout, .. } = leg.board;
        let Some(CostGrid::Bytes(extras)) = terrain.costs().grid() else { return None };
        let unit = gait.moves.first()?.ticks;
        let is_one_rank = gait.clearings.len() == 1 && gait.moves.iter().all(|motion| motion.ticks == unit);
        let fits_a_byte = gait.moves.len() < UNREACHED.into() && terrain.most_cost <= MOST_COST;
        let can_number = Place::try_from(layout.len as u64 * STRIP as u64).is_ok();
        (is_one_rank && fits_a_byte && can_number).then_some(Self { leg, layout: *layout, extras, unit, filled: None })
    }

    pub fn search(mut self, field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        self.leg.board.spares.with(|scratch| self.run(scratch, field))
    }

    fn run(&mut self, scratch: &mut Scratch, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        let Self { leg, layout, .. } = *self;
        let gait = &*leg.board.gait;
        let Scratch { bytes, queue, due } = scratch;
        let map = Rect::of_size(layout.size);
        let targets = Targets::new(leg);
        let mut arrivals = Arrivals::new(leg);
        let mut lease = leg.budget.lease(0)?;
        let mut left_to_track = map.area() as usize / PLACES_PER_TRACKED_PLACE;
        let mut places_since_poll = PLACES_PER_POLL;
        let mut reached = [0; BATCH];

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
            if leg.tick + ticks > LAST_TICK {
                leg.poll(ticks)?;
                return Err(Limit::Ticks);
            }

            let cells = || due.iter().map(|&place| layout.cell(place as usize / STRIP, place as usize % STRIP));
            if let Some(field) = &mut field {
                cells().for_each(|at| field.cover(&gait.facings[0].shape, at, ticks));
            }
            let poses = cells().map(|at| Pose { at, facing: 0 });
            let is_due = |pose: Pose| due.contains(&place(&layout, pose.at));
            if let Some(end) = targets.look(poses, MOST_POSES_LOOKED_FOR, is_due, ticks, &mut arrivals) {
                arrivals.horizon = ticks;
                arrivals.moves = leg.trace(end, |pose| usize::from(bytes[place(&layout, pose.at) as usize]) - 1);
                return Ok(arrivals);
            }

            left_to_track = left_to_track.saturating_sub(due.len());
            let around = if left_to_track > 0 { cells().map(Rect::from).reduce(Rect::join) } else { None };
            self.fill_in(around.and_then(|around| around.grown(gait.stride).overlap(map)).unwrap_or(map), bytes)?;
            for batch in due.chunks(BATCH) {
                for (code, motion) in (1..).zip(&gait.moves) {
                    let count = reach(batch, motion.by, layout.pitch, code, bytes, &mut reached);
                    enqueue(&reached[..count], units, queue);
                }
            }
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
        for strip in new.min.x..=new.max.x {
            if is_whole_map {
                self.leg.budget.check_time()?;
            }
            let old_rows = old.filter(|old| (old.min.x..=old.max.x).contains(&strip));
            let (above, below) = old_rows.map_or((new.min.y, new.min.y), |old| (old.min.y, old.max.y + 1));
            for y in (new.min.y..above).chain(below..=new.max.y) {
                self.fill_in_word(strip as usize, y as usize, bytes);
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
            highest.iter_mut().zip(&self.extras[first..]).for_each(|(most, &extra)| *most = extra.max(*most));
        }
        highest = highest.map(|extra| extra.wrapping_add(UNREACHED));
        ones(!fits).for_each(|bit| highest[bit] = 0);
        bytes[word * STRIP..][..STRIP].copy_from_slice(&highest);
    }
}

#[inline(always)]
fn place(layout: &Layout, cell: Cell) -> Place {
    let (word, bit) = layout.locate(cell);
    (word * STRIP) as Place + bit.trailing_zeros()
}

/// Makes one move from each place. Those that it is the first to reach are marked with its `code`, counted, and listed
/// with their old byte above their number.
#[inline(never)]
fn reach(from: &[Place], by: Cell, pitch: usize, code: u8, bytes: &mut [u8], reached: &mut [u64; BATCH]) -> usize {
    debug_assert!(from.len() <= BATCH);
    let within_strip = (by.y * STRIP as i32 + by.x) as Place;
    let to_next_strip = ((pitch - 1) * STRIP) as Place;
    let mut count = 0;
    let mut visit = |to: Place| {
        let byte = bytes[to as usize];
        let is_first = byte >= UNREACHED;
        bytes[to as usize] = std::hint::select_unpredictable(is_first, code, byte);
        reached[count % BATCH] = u64::from(byte) << Place::BITS | u64::from(to);
        count += usize::from(is_first);
    };
    if by.x == 0 {
        from.iter().for_each(|place| visit(place.wrapping_add(within_strip)));
    } else {
        for &place in from {
            let strips = ((place % STRIP as Place) as i32 + by.x) >> STRIP.ilog2();
            visit(place.wrapping_add(within_strip).wrapping_add(to_next_strip.wrapping_mul(strips as Place)));
        }
    }
    count
}

/// Queues what [`reach`] has listed, for moves that began at `units`.
#[inline(never)]
fn enqueue(reached: &[u64], units: u64, queue: &mut Wheel<Place>) {
    let mut push = queue.pusher();
    for &entry in reached {
        let cost = 1 + (entry >> Place::BITS) - u64::from(UNREACHED);
        push(units + cost, entry as Place);
    }
}
