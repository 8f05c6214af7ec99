//! Keeps a long loop within its limits, at the cost of a counter.

use super::ledger::Budget;
use super::memory::Lease;
use crate::plan::Limit;

const STEPS_BETWEEN_CHECKS: u32 = 1024;

pub(crate) struct Allowance<'a> {
    pub budget: &'a Budget<'a>,
    lease: Lease,
    steps_left: u32,
}

impl<'a> Allowance<'a> {
    /// The first step checks the limits.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, lease: budget.empty_lease(), steps_left: 0 }
    }

    /// Counts a step. Now and then it checks the limits, and leases what the loop holds by then.
    #[inline(always)]
    pub fn step(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Limit> {
        if let Some(left) = self.steps_left.checked_sub(1) {
            self.steps_left = left;
            return Ok(());
        }
        self.steps_left = STEPS_BETWEEN_CHECKS;
        self.budget.check()?;
        self.lease.resize(bytes())
    }

    /// The lease, for what outlives the loop.
    pub fn into_lease(self) -> Lease {
        self.lease
    }
}
