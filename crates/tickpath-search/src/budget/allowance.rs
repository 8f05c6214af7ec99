//! Keeps a long loop within its limits, at the cost of a counter.

use super::ledger::Budget;
use super::memory::Lease;
use tickpath_model::plan::Limit;

/// A step can be thousands of times dearer than most, so the time and the memory get a glance between the checks.
const STEPS_BETWEEN_GLANCES: u32 = 127;
/// A check is a unit of work: about a thousand steps.
const GLANCES_BETWEEN_CHECKS: u32 = 7;
/// A glance leaves less growth than this to the next check.
const NOTABLE_BYTES: usize = 1 << 20;

pub struct Allowance<'a> {
    pub budget: &'a Budget<'a>,
    lease: Lease,
    steps_left: u32,
    glances_left: u32,
}

impl<'a> Allowance<'a> {
    /// The first step checks the limits.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, lease: budget.empty_lease(), steps_left: 0, glances_left: 0 }
    }

    /// Counts a step. Now and then it checks the limits, and leases what the loop holds by then.
    #[inline(always)]
    pub fn step(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Limit> {
        if let Some(left) = self.steps_left.checked_sub(1) {
            self.steps_left = left;
            return Ok(());
        }
        self.look(bytes())
    }

    /// What it has leased so far.
    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[cold]
    fn look(&mut self, bytes: usize) -> Result<(), Limit> {
        self.steps_left = STEPS_BETWEEN_GLANCES;
        let Some(left) = self.glances_left.checked_sub(1) else {
            self.glances_left = GLANCES_BETWEEN_CHECKS;
            self.budget.check()?;
            return self.lease.resize(bytes);
        };
        self.glances_left = left;
        self.budget.check_time()?;
        if bytes.saturating_sub(self.lease.bytes()) < NOTABLE_BYTES { Ok(()) } else { self.lease.resize(bytes) }
    }
}
