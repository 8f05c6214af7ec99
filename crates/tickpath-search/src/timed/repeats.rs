//! When a schedule only repeats, so that a search need not look at the same phase twice.
//!
//! After the last one-off event, a later repeat of a safe interval is no use unless it is entered earlier within it.
//!
//! In a long lull between two events that is not enough, because the body may have to still be there when the lull
//! ends. But a way that has stood on a haven during the lull can be delayed there by any number of periods. So its
//! repeats are dropped too, and copies of it are put near the lull's end:
//!
//! ```text
//!     event                                                                    event
//!       |== searched ==|. . . . . . skipped . . . . . .|== copies ==|== searched ==|
//!     begins                                        folds_until
//! ```

use super::tick::Tick;
use tickpath_model::level::caps::LAST_TICK;

/// Off the havens, every pose is unsafe once in each period. So a wait there is shorter than a period, and so is an act
/// that begins or ends there: any way that is off the havens arrives somewhere within this many periods, a stride.
const PERIODS_IN_A_STRIDE: u64 = 2;
/// The copies take two strides, and two more keep their safe intervals clear of the event.
const STRIDES_OF_COPIES: u64 = 2;
const STRIDES_AFTER_THE_FOLD: u64 = 4;
/// A body on a haven has tried a move at every phase, and seen it through, after this many strides.
const STRIDES_OF_TRYING: u64 = 2;
/// A shorter lull leaves too little to skip.
const STRIDES_IN_A_LONG_LULL: u64 = 16;

pub(crate) struct Repeats {
    /// The ticks at which a lull begins, in order. Nothing repeats before the first.
    events: Vec<Tick>,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Nothing can be skipped.
    Unique,
    /// The schedule repeats for good since this tick.
    Final(Tick),
    Lull(Lull),
}

#[derive(Clone, Copy)]
pub(super) struct Lull {
    pub begins: Tick,
    folds_until: Tick,
    period: u64,
}

impl Lull {
    fn stride(self) -> u64 {
        PERIODS_IN_A_STRIDE * self.period
    }

    /// Every delay by whole periods that takes an arrival at `tick` in among the copies.
    pub fn delays(self, tick: Tick) -> impl Iterator<Item = u64> {
        debug_assert!(tick < self.folds_until, "only arrivals before the fold are copied");
        let first = (self.folds_until - tick).next_multiple_of(self.period);
        (0..STRIDES_OF_COPIES * PERIODS_IN_A_STRIDE).map(move |periods| first + periods * self.period)
    }
}

impl Repeats {
    pub fn new(mut events: Vec<Tick>) -> Self {
        events.sort_unstable();
        Self { events }
    }

    /// What can be skipped at a tick, where all that goes on has this period.
    #[inline]
    pub(super) fn phase(&self, tick: Tick, period: u64) -> Phase {
        let past = self.events.partition_point(|&event| event <= tick);
        if past == 0 || period > LAST_TICK {
            return Phase::Unique;
        }
        let begins = self.events[past - 1];
        let Some(&ends) = self.events.get(past) else { return Phase::Final(begins) };
        let stride = PERIODS_IN_A_STRIDE * period;
        if ends - begins < STRIDES_IN_A_LONG_LULL * stride {
            return Phase::Unique;
        }
        let folds_until = ends - STRIDES_AFTER_THE_FOLD * stride;
        if tick < folds_until { Phase::Lull(Lull { begins, folds_until, period }) } else { Phase::Unique }
    }

    /// The next tick from `tick` on at which a body that has been on a haven since `since` need try a move.
    #[inline]
    pub(super) fn next_useful(&self, tick: Tick, since: Tick, period: u64) -> Tick {
        match self.phase(tick, period) {
            Phase::Final(begins) if tick >= since.max(begins) + period => Tick::NEVER,
            Phase::Lull(lull) if tick >= since.max(lull.begins) + STRIDES_OF_TRYING * lull.stride() => {
                // A move that begins any earlier ends before the fold, where the copies stand for it.
                tick.max(lull.folds_until - lull.stride())
            }
            _ => tick,
        }
    }
}
