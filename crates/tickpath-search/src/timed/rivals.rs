//! Which arrivals in poses that are not calm are worth keeping.
//!
//! Within one safe interval, the earliest arrival is the best. Where the schedule repeats, intervals that are whole
//! periods apart count as one, and an arrival is beaten by one that is no later and has no less of its interval left.

use rustc_hash::FxHashMap;

use super::actions::Stage;
use super::repeats::Phase;
use super::tick::Tick;
use crate::budget::bytes_of_map;
use tickpath_model::world::Pose;

/// The body's being in a pose from one tick, with the right to stay until another.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub pose: Pose,
    pub stage: Stage,
    pub tick: Tick,
    pub until: Tick,
    /// Whether its way has stood on a haven during the present lull, and so can be delayed.
    pub is_anchored: bool,
}

/// What repeats around a stay.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub phase: Phase,
    pub period: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SafeInterval {
    Ending(Tick),
    /// Those that end at this phase, once the schedule repeats for good.
    Final {
        phase: u64,
    },
    /// The same within one lull.
    Lull {
        begins: Tick,
        phase: u64,
    },
}

#[derive(Clone, Copy)]
struct Rival {
    tick: Tick,
    time_left: u64,
}

/// For each pose, stage and interval, the arrival that has the most of the interval before it.
#[derive(Default)]
pub(super) struct Rivals(FxHashMap<(Pose, Stage, SafeInterval), Rival>);

impl Stay {
    fn time_left(&self) -> u64 {
        self.until - self.tick
    }

    /// The interval that it stands for, and another whose arrival may also beat it.
    fn intervals(&self, rhythm: Recurrence) -> (SafeInterval, Option<SafeInterval>) {
        let own = SafeInterval::Ending(self.until);
        match rhythm.phase {
            Phase::Unique => (own, None),
            Phase::Final(_) => (SafeInterval::Final { phase: self.until % rhythm.period }, None),
            Phase::Lull(lull) => {
                let repeating = SafeInterval::Lull { begins: lull.begins, phase: self.until % rhythm.period };
                // Only a stay that can be delayed may stand for its later repeats.
                if self.is_anchored { (repeating, None) } else { (own, Some(repeating)) }
            }
        }
    }
}

impl Rivals {
    /// Notes a new stay, unless one that is known is as good.
    pub fn admit(&mut self, stay: &Stay, rhythm: Recurrence) -> bool {
        let (own, other) = stay.intervals(rhythm);
        if self.is_matched(stay, own) || other.is_some_and(|other| self.is_matched(stay, other)) {
            return false;
        }
        let new = Rival { tick: stay.tick, time_left: stay.time_left() };
        let best = self.0.entry((stay.pose, stay.stage, own)).or_insert(new);
        if new.time_left >= best.time_left {
            *best = new;
        }
        true
    }

    /// Whether a better stay has come since this one was admitted.
    pub fn is_beaten(&self, stay: &Stay, rhythm: Recurrence) -> bool {
        let (own, other) = stay.intervals(rhythm);
        let is_itself = |rival: &Rival| rival.tick == stay.tick && rival.time_left == stay.time_left();
        let is_replaced = self.0.get(&(stay.pose, stay.stage, own)).is_some_and(|rival| !is_itself(rival));
        (is_replaced && self.is_matched(stay, own)) || other.is_some_and(|other| self.is_matched(stay, other))
    }

    fn is_matched(&self, stay: &Stay, interval: SafeInterval) -> bool {
        let rival = self.0.get(&(stay.pose, stay.stage, interval));
        rival.is_some_and(|rival| rival.tick <= stay.tick && rival.time_left >= stay.time_left())
    }

    pub fn bytes(&self) -> usize {
        bytes_of_map(&self.0)
    }
}
