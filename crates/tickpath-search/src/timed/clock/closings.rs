//! When any cells are closed, for searches that keep poses of their own.

use rustc_hash::FxHashMap;

use super::hazards::{Closer, Hazards};
use super::timetable::Timetable;
use crate::budget::{Budget, bytes_of, bytes_of_map};
use crate::timed::tick::Tick;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, Motion, NEVER};

/// Stands for the times at which some cells are closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Times(u32);

impl Times {
    pub const NEVER_CLOSED: Self = Self(0);
}

pub(crate) struct Closings<'a> {
    clock: &'a Clock,
    hazards: Hazards,
    timetables: Vec<Timetable>,
    of_sources: FxHashMap<Box<[Closer]>, Times>,
    /// Kept only to spare an allocation.
    sources: Vec<Closer>,
    heap_bytes: usize,
}

impl<'a> Closings<'a> {
    pub fn new(clock: &'a Clock, size: Cell, budget: &Budget<'_>) -> Result<Self, Limit> {
        Ok(Self {
            clock,
            hazards: Hazards::new(clock, size, budget)?,
            timetables: vec![Timetable::default()],
            of_sources: FxHashMap::default(),
            sources: Vec::new(),
            heap_bytes: 0,
        })
    }

    /// The times at which any of some cells on the map is closed.
    pub fn of(&mut self, offsets: &Region, at: Cell) -> Times {
        self.hazards.touching(offsets, at, &mut self.sources);
        if self.sources.is_empty() {
            return Times::NEVER_CLOSED;
        }
        if let Some(&times) = self.of_sources.get(&self.sources[..]) {
            return times;
        }
        let times = Times(self.timetables.len() as u32);
        let timetable = self.hazards.timetable(self.clock, &self.sources);
        self.heap_bytes += timetable.bytes() + size_of_val(&self.sources[..]);
        self.timetables.push(timetable);
        self.of_sources.insert(self.sources[..].into(), times);
        times
    }

    /// The last tick of a closed stretch that meets the ticks from `first` to `last`, if one does.
    #[inline]
    pub fn closed_during(&self, times: Times, first: u64, last: u64) -> Option<u64> {
        if times == Times::NEVER_CLOSED {
            return None;
        }
        self.timetables[times.0 as usize].closed_during(Tick(first), Tick(last)).map(|tick| tick.0)
    }

    /// The last tick of the open stretch that `tick` is in, or `NEVER`.
    #[inline]
    pub fn open_until(&self, times: Times, tick: u64) -> u64 {
        if times == Times::NEVER_CLOSED { NEVER } else { self.timetables[times.0 as usize].open_until(Tick(tick)).0 }
    }

    /// The period with which they repeat, or `u64::MAX` if that does not fit.
    pub fn period(&self, times: Times) -> u64 {
        self.timetables[times.0 as usize].period()
    }

    /// Whether a move of one tick would trade places with a guard who does not allow it.
    pub fn meets_a_guard_head_on(&self, motion: &Motion, at: Cell, tick: u64) -> bool {
        self.hazards.has_oncoming_guard(self.clock, motion, at, tick)
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.timetables) + bytes_of_map(&self.of_sources) + self.heap_bytes
    }
}
