//! When a call must end: at its time limit, or when its ration of work is used up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::limits::Limits;
use crate::host::Instant;
use tickpath_model::plan::Limit;

pub(super) struct Deadline {
    began: Instant,
    /// How many more checks may pass. Unlike time, it bounds work the same way on every machine.
    fuel: Option<AtomicU64>,
    /// The time after `began` at which a search on the side is given up.
    gives_up: Option<Duration>,
    /// What is left of the caller's limit on work. Searches on the side draw on it too.
    work: Option<Arc<AtomicU64>>,
}

impl Deadline {
    pub fn new(limits: &Limits) -> Self {
        let work = limits.work.map(|units| Arc::new(AtomicU64::new(units)));
        Self { began: Instant::now(), fuel: None, gives_up: None, work }
    }

    pub fn with_fuel(&self, fuel: Option<u64>) -> Self {
        Self { began: self.began, fuel: fuel.map(AtomicU64::new), gives_up: self.gives_up, work: self.work.clone() }
    }

    pub fn giving_up_in(&self, time: Duration) -> Self {
        Self { gives_up: Some(self.elapsed() + time), ..self.with_fuel(self.fuel()) }
    }

    pub fn fuel(&self) -> Option<u64> {
        self.fuel.as_ref().map(|fuel| fuel.load(Relaxed))
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// `limit` is the caller's own limit on time.
    pub fn has_passed(&self, limit: Option<Duration>) -> bool {
        limit.into_iter().chain(self.gives_up).any(|limit| self.elapsed() >= limit)
    }

    /// Counts one check against the limit on work and the ration, where there are such.
    pub fn burn_fuel(&self) -> Result<(), Limit> {
        take_one(self.work.as_deref(), Limit::Work)?;
        take_one(self.fuel.as_ref(), Limit::Time)
    }
}

fn take_one(stock: Option<&AtomicU64>, when_out: Limit) -> Result<(), Limit> {
    let Some(stock) = stock else { return Ok(()) };
    stock.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).map(drop).map_err(|_| when_out)
}
