//! Arrivals in the middle of a run, where the body cannot wait.
//!
//! To pass a pose later, it must have set off later. So such an arrival is a **window**: every tick at which the body
//! can come by, for some wait where it last stood. Each move shifts the window and may cut it (Ali and Yakovlev's interval
//! projection). An earlier arrival no longer beats a later one, but a tick that one window has needs no other.
//!
//! ```text
//!     tick          0 1 2 3 4 5 6 7 8 9
//!     standing      @ = = = = = = = = =      it may set off at any tick
//!     the gate          [===] # # [=====     so it passes in one of two windows
//!     beyond              [===]     [===     and they stay apart until it stops
//! ```

use rustc_hash::FxHashMap;

use crate::budget::{bytes_of, bytes_of_map};
use crate::timed::nodes::Packed;
use crate::timed::repeats::Phase;
use crate::timed::rivals::{Recurrence, Stay};
use crate::timed::tick::Tick;

const NO_WINDOW: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Window {
    first: Tick,
    last: Tick,
    /// The one before it of the same pose and stage.
    earlier: u32,
}

impl Window {
    /// If it has this tick, or one that is whole periods before, the last tick for which that goes on being so.
    fn stands_for(self, tick: Tick, Recurrence { phase, period }: Recurrence) -> Option<Tick> {
        let repeating = if let Phase::Final(begins) = phase { self.first.max(begins) } else { Tick::NEVER };
        if repeating > tick.min(self.last) {
            return (self.first..=self.last).contains(&tick).then_some(self.last);
        }
        if self.last >= Tick::NEVER || self.last - repeating + 1 >= period {
            return Some(Tick::NEVER);
        }
        let like = repeating + (tick - repeating) % period;
        (like <= self.last).then(|| tick + (self.last - like))
    }
}

/// The windows so far.
#[derive(Default)]
pub(super) struct Windows {
    newest: FxHashMap<Packed, u32>,
    all: Vec<Window>,
}

impl Windows {
    /// Notes a window, and gives the first of its ticks that no other stands for, unless there is none.
    pub fn admit(&mut self, stay: &Stay, rhythm: Recurrence) -> Option<Tick> {
        let newest = self.newest.entry(Packed::of(stay.pose, stay.stage)).or_insert(NO_WINDOW);
        let at = |place: u32| self.all.get(place as usize);
        let known = || std::iter::successors(at(*newest), |window| at(window.earlier));
        // Once the schedule only repeats, one period has all the phases.
        let last_new =
            if matches!(rhythm.phase, Phase::Final(_)) { stay.tick + (rhythm.period - 1) } else { Tick::LAST };
        let mut first = stay.tick;
        while let Some(last) = known().find_map(|window| window.stands_for(first, rhythm)) {
            if last >= stay.until.min(last_new) {
                return None;
            }
            first = last + 1;
        }
        let earlier = std::mem::replace(newest, self.all.len() as u32);
        self.all.push(Window { first, last: stay.until, earlier });
        Some(first)
    }

    pub fn bytes(&self) -> usize {
        bytes_of_map(&self.newest) + bytes_of(&self.all)
    }
}
