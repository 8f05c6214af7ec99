//! The one handle that an engine holds on its call's deadline, memory, scoreboard and threads.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::deadline::Deadline;
use super::limits::{Cancel, Limits};
use super::memory::{Lease, Memory};
use super::scoreboard::{Reporter, Scoreboard};
use crate::host::threads;
use tickpath_model::plan::Limit;

/// Most levels are proved by then, and so a check reports their answer too.
const TIME_FOR_A_SPARE_PROOF: Duration = Duration::from_secs(1);

pub struct Budget<'a> {
    limits: Cow<'a, Limits>,
    deadline: Deadline,
    memory: Memory,
    reporter: Reporter,
    /// What is known of the answer so far.
    pub score: Scoreboard,
    /// On the side, the scoreboard of the caller's own question, which is the one to report.
    main_score: Option<&'a Scoreboard>,
    /// Whether a plan that is near enough to the fastest ends the search.
    may_settle: AtomicBool,
    /// Whether only the fastest plan will do, whatever margin the caller allows.
    is_exact: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self::with_limits(Cow::Borrowed(limits))
    }

    /// The same, for a budget that has to outlive the caller's own limits.
    pub fn owning(limits: Limits) -> Self {
        Self::with_limits(Cow::Owned(limits))
    }

    fn with_limits(limits: Cow<'a, Limits>) -> Self {
        Self {
            deadline: Deadline::new(&limits),
            memory: Memory::new(limits.memory),
            limits,
            reporter: Reporter::new(),
            score: Scoreboard::new(),
            main_score: None,
            may_settle: AtomicBool::new(false),
            is_exact: false,
        }
    }

    /// A budget for the search of another question: the same limits, and a scoreboard of its own.
    pub fn aside(&self) -> Budget<'_> {
        Budget {
            limits: Cow::Borrowed(&self.limits),
            deadline: self.deadline.with_fuel(self.deadline.fuel()),
            memory: self.memory.clone(),
            reporter: self.reporter.clone(),
            score: Scoreboard::new(),
            main_score: Some(self.reported_score()),
            may_settle: AtomicBool::new(false),
            is_exact: self.is_exact,
        }
    }

    /// The same, for a plan that must be the fastest.
    pub fn exact(&self) -> Budget<'_> {
        Budget { is_exact: true, ..self.aside() }
    }

    /// The same, for a search that is only worth so many checks.
    pub fn aside_for(&self, checks: u64) -> Budget<'_> {
        Budget { deadline: self.deadline.with_fuel(Some(checks)), ..self.aside() }
    }

    /// The same, for a search that is only worth so much time. No plan may depend on it, as machines differ.
    pub fn aside_within(&self, time: Duration) -> Budget<'_> {
        Budget { deadline: self.deadline.giving_up_in(time), ..self.aside() }
    }

    /// The time since the call began.
    pub fn elapsed(&self) -> Duration {
        self.deadline.elapsed()
    }

    fn reported_score(&self) -> &Scoreboard {
        self.main_score.unwrap_or(&self.score)
    }

    /// Runs a search for a plan, which [`Budget::check`] ends once the best is near enough to the fastest.
    pub fn settling<T>(&self, search: impl FnOnce() -> T) -> T {
        self.may_settle.store(true, Relaxed);
        let result = search();
        self.may_settle.store(false, Relaxed);
        result
    }

    /// Whether a plan of so many ticks is proved as near to the fastest as the caller asked, or settles a par.
    pub fn is_near_enough(&self, ticks: u64) -> bool {
        let bound = self.score.bound();
        let is_within = self.limits.any || self.limits.within.is_some_and(|margin| margin.covers(bound, ticks));
        let settles_par = |par: u64| (ticks < par || bound > par) && !self.is_worth_a_proof();
        !self.is_exact && (is_within || self.limits.par.is_some_and(settles_par))
    }

    /// Whether to go on for the fastest plan, though the caller could do without. Time may not steer a count of work.
    fn is_worth_a_proof(&self) -> bool {
        self.limits.work.is_none() && self.elapsed() < TIME_FOR_A_SPARE_PROOF
    }

    fn check_margin(&self) -> Result<(), Limit> {
        // A plan that meets the bound is the fastest, and the engine is about to say so.
        let will_do = |best: u64| self.is_near_enough(best) && self.score.bound() < best;
        if self.may_settle.load(Relaxed) && self.score.best().is_some_and(will_do) {
            Err(Limit::Within)
        } else {
            Ok(())
        }
    }

    /// Whether this is the budget of a short search on the side. See [`Budget::aside_for`].
    pub fn is_rationed(&self) -> bool {
        self.deadline.fuel().is_some()
    }

    /// Whether the search must do the same work on every run, so that neither threads nor the time may steer it.
    pub fn counts_work(&self) -> bool {
        self.is_rationed() || self.limits.work.is_some()
    }

    /// Whether nothing but the memory or the caller will end a search that has no proof.
    pub fn is_open_ended(&self) -> bool {
        self.limits.time.is_none() && self.limits.work.is_none() && self.limits.within.is_none() && !self.limits.any
    }

    /// The threads that [`Budget::map`] may use.
    pub fn threads(&self) -> usize {
        // On one thread, a ration runs out at the same point in every run.
        if self.counts_work() { 1 } else { threads::allowed(self.limits.threads) }
    }

    /// Reports progress, and fails if the call must end. Engines call this every thousand or so states.
    pub fn check(&self) -> Result<(), Limit> {
        self.check_time()?;
        self.check_margin()?;
        self.deadline.burn_fuel()
    }

    /// The same without using up a ration, for preparation that looks up far more often than a search does.
    pub fn check_time(&self) -> Result<(), Limit> {
        self.report();
        if self.deadline.has_passed(self.limits.time) {
            return Err(Limit::Time);
        }
        if self.is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    fn report(&self) {
        let Some(callback) = &self.limits.progress else { return };
        let elapsed = self.deadline.elapsed();
        if self.reporter.claim_turn(elapsed) {
            callback(&self.reported_score().progress(elapsed, self.memory.bytes()));
        }
    }

    /// Asks for memory before it is allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = self.empty_lease();
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Checks the time, and that so many bytes can be held for a moment.
    pub fn check_room(&self, bytes: usize) -> Result<(), Limit> {
        self.check_time()?;
        self.lease(bytes).map(drop)
    }

    /// A lease of nothing yet, which cannot fail.
    pub fn empty_lease(&self) -> Lease {
        Lease::empty(self.memory.clone())
    }

    /// Applies `work` to each index below `count`, on several threads if `is_long`.
    pub fn map<T: Send>(
        &self,
        count: usize,
        is_long: bool,
        work: impl Fn(usize) -> Result<T, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let threads = if is_long { self.threads() } else { 1 };
        threads::map(count, threads, work, || self.report())
    }

    /// Does two pieces of work, on two threads if it may.
    pub fn both<A: Send + Sync, B: Send + Sync>(
        &self,
        first: impl Fn() -> A + Sync,
        second: impl Fn() -> B + Sync,
    ) -> (A, B) {
        let (one, other) = (OnceLock::new(), OnceLock::new());
        _ = self.map(2, true, |job| {
            if job == 0 {
                _ = one.set(first())
            } else {
                _ = other.set(second())
            }
            Ok(())
        });
        one.into_inner().zip(other.into_inner()).expect("neither job meets a limit")
    }
}
