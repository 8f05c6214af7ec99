//! What is known of the answer while a search runs, and when the caller hears of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::host::threads::{self, REPORT_EVERY, ThreadId};

const NO_PLAN: u64 = u64::MAX;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// No plan takes fewer ticks than this.
    pub lower_bound: u64,
    /// The ticks of the best plan so far.
    pub best: Option<u64>,
    /// The bytes that it holds.
    pub memory: u64,
    /// In a shift, the tick that it has come to.
    pub tick: Option<u64>,
}

/// The answer lies between a lower bound and the best plan so far.
pub struct Scoreboard {
    bound: AtomicU64,
    best: AtomicU64,
    /// That of a shift. It is 0 for any other question.
    tick: AtomicU64,
}

impl Scoreboard {
    pub(super) fn new() -> Self {
        Self { bound: AtomicU64::new(0), best: AtomicU64::new(NO_PLAN), tick: AtomicU64::new(0) }
    }

    /// Notes that no plan takes fewer ticks, other than perhaps the best so far.
    pub fn raise_bound(&self, ticks: u64) {
        self.bound.fetch_max(ticks, Relaxed);
    }

    pub fn note_tick(&self, tick: u64) {
        self.tick.store(tick, Relaxed);
    }

    pub fn note_best(&self, ticks: u64) {
        self.best.fetch_min(ticks, Relaxed);
    }

    /// No plan takes fewer ticks than this.
    pub fn bound(&self) -> u64 {
        self.bound.load(Relaxed).min(self.best.load(Relaxed))
    }

    pub fn best(&self) -> Option<u64> {
        Some(self.best.load(Relaxed)).filter(|&best| best != NO_PLAN)
    }

    pub(super) fn progress(&self, elapsed: Duration, memory: u64) -> Progress {
        let tick = Some(self.tick.load(Relaxed)).filter(|&tick| tick > 0);
        Progress { elapsed, lower_bound: self.bound(), best: self.best(), memory, tick }
    }
}

/// Spaces a call's reports out, and keeps them on the caller's thread. Its clones share their turns.
#[derive(Clone)]
pub(super) struct Reporter {
    caller: ThreadId,
    last_turn: Arc<AtomicU64>,
}

impl Reporter {
    pub fn new() -> Self {
        Self { caller: threads::current().id(), last_turn: Arc::default() }
    }

    /// Whether a report is due, and this thread is the one to make it.
    pub fn claim_turn(&self, elapsed: Duration) -> bool {
        let turn = (elapsed.as_millis() / REPORT_EVERY.as_millis()) as u64;
        let is_due = turn > self.last_turn.load(Relaxed) && threads::current().id() == self.caller;
        if is_due {
            self.last_turn.store(turn, Relaxed);
        }
        is_due
    }
}
