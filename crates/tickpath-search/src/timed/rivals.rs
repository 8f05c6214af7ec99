//! Which arrivals in poses that are not calm are worth keeping.
//!
//! Within one safe interval, the earliest arrival is the best. Where the schedule repeats, intervals that are whole
//! periods apart count as one, and an arrival is beaten by one that is no later and has no less of its interval left.
//! One that has just halted cannot go on the same way at once, so it beats no other of the same tick but its like.

use rustc_hash::FxHashMap;

use super::actions::{Situation, Stage};
use super::nodes::Packed;
use super::repeats::Phase;
use super::tick::Tick;
use crate::budget::bytes_of_map;
use tickpath_model::world::{Pose, Way};

/// The body's being in a pose from one tick, with the right to stay until another. In a pose that rolls, it can
/// come by at any of those ticks, and stay for none.
#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub pose: Pose,
    pub stage: Stage,
    pub tick: Tick,
    pub until: Tick,
    /// Whether its way has stood on a haven during the present lull, and so can be delayed.
    pub is_anchored: bool,
    /// The way of the run that it has ended by arriving, if it has ramps.
    pub halted: Option<Way>,
}

/// What repeats around a stay.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub phase: Phase,
    pub period: u64,
}

/// It stands for one safe interval, or for all that end at one phase within a lull or once the schedule repeats for good.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SafeInterval {
    /// The tick at which it ends, or the phase.
    end: u64,
    /// The tick since which the schedule repeats, or [`Tick::NEVER`].
    repeats_since: Tick,
}

#[derive(Clone, Copy)]
struct Rival {
    tick: Tick,
    time_left: u64,
    halted: Option<Way>,
}

impl Rival {
    const NONE: Self = Self { tick: Tick(u64::MAX), time_left: 0, halted: None };

    #[inline(always)]
    fn matches(&self, stay: &Stay) -> bool {
        let is_less_free = self.halted.is_some() && self.halted != stay.halted;
        self.tick <= stay.tick && self.time_left >= stay.time_left() + u64::from(is_less_free)
    }
}

/// For each pose, stage and interval, the arrival that has the most of the interval before it.
#[derive(Default)]
pub(super) struct Rivals(FxHashMap<(Packed, SafeInterval), Rival>);

impl Stay {
    pub fn situation(&self) -> Situation {
        Situation { pose: self.pose, stage: self.stage, due: None }
    }

    fn time_left(&self) -> u64 {
        self.until - self.tick
    }

    /// The interval that it stands for, and another whose arrival may also beat it.
    #[inline(always)]
    fn intervals(&self, rhythm: Recurrence) -> (SafeInterval, Option<SafeInterval>) {
        let own = SafeInterval { end: self.until.0, repeats_since: Tick::NEVER };
        let repeating = |repeats_since: Tick| SafeInterval { end: self.until % rhythm.period, repeats_since };
        match rhythm.phase {
            Phase::Unique => (own, None),
            Phase::Final(begins) => (repeating(begins), None),
            Phase::Lull(lull) => {
                let repeating = repeating(lull.begins);
                // Only a stay that can be delayed may stand for its later repeats.
                if self.is_anchored { (repeating, None) } else { (own, Some(repeating)) }
            }
        }
    }
}

impl Rivals {
    /// Notes a new stay, unless one that is known is as good.
    #[inline]
    pub fn admit(&mut self, stay: &Stay, rhythm: Recurrence) -> bool {
        let (own, other) = stay.intervals(rhythm);
        if other.is_some_and(|other| self.is_matched(stay, other)) {
            return false;
        }
        let best = self.0.entry((Packed::of(stay.pose, stay.stage), own)).or_insert(Rival::NONE);
        let is_admitted = !best.matches(stay);
        if is_admitted && stay.time_left() >= best.time_left {
            // Between them, two that tie can go every way.
            let is_a_tie = stay.time_left() == best.time_left && best.halted.is_some() && best.halted != stay.halted;
            *best = match is_a_tie {
                true => Rival { tick: stay.tick.max(best.tick), halted: None, ..*best },
                false => Rival { tick: stay.tick, time_left: stay.time_left(), halted: stay.halted },
            };
        }
        is_admitted
    }

    /// Whether a better stay has come since this one was admitted.
    #[inline]
    pub fn is_beaten(&self, stay: &Stay, rhythm: Recurrence) -> bool {
        let (own, other) = stay.intervals(rhythm);
        let is_better =
            |rival: &Rival| rival.matches(stay) && (rival.tick, rival.time_left) != (stay.tick, stay.time_left());
        self.0.get(&(Packed::of(stay.pose, stay.stage), own)).is_some_and(is_better)
            || other.is_some_and(|other| self.is_matched(stay, other))
    }

    fn is_matched(&self, stay: &Stay, interval: SafeInterval) -> bool {
        self.0.get(&(Packed::of(stay.pose, stay.stage), interval)).is_some_and(|rival| rival.matches(stay))
    }

    pub fn bytes(&self) -> usize {
        bytes_of_map(&self.0)
    }
}
