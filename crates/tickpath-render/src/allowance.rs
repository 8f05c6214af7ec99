//! Holds the drawing and writing of one output to the caller's limits.

use std::cell::Cell;
use std::io::{self, Write};

use tickpath_model::plan::Limit;
use tickpath_search::{Budget, Limits};

/// An output of fewer bytes takes no time or memory to speak of, so a search that a limit has ended still gets it.
pub(super) const SMALL_BYTES: usize = 1 << 20;
const BYTES_BETWEEN_CHECKS: usize = 1 << 17;

/// Counts the bytes that are drawn and written. Once a limit has come, every call fails.
pub(super) struct Allowance<'a> {
    /// There is none if nothing may stop the work.
    budget: Option<Budget<'a>>,
    bytes_to_next_check: Cell<usize>,
    held: Cell<usize>,
    limit: Cell<Option<Limit>>,
}

impl<'a> Allowance<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self::of(Some(Budget::new(limits)))
    }

    fn of(budget: Option<Budget<'a>>) -> Self {
        Self { budget, bytes_to_next_check: SMALL_BYTES.into(), held: 0.into(), limit: None.into() }
    }

    /// The limit that has come, if one has. A request to stop counts even for a small output.
    pub fn limit(&self) -> Option<Limit> {
        let is_cancelled = self.budget.as_ref().is_some_and(Budget::is_cancelled);
        if is_cancelled { Some(Limit::Cancelled) } else { self.limit.get() }
    }

    pub fn is_spent(&self) -> bool {
        self.limit.get().is_some()
    }

    /// Says how many bytes are now kept in memory, for the next check.
    pub fn holding(&self, bytes: usize) -> &Self {
        self.held.set(bytes);
        self
    }

    /// Counts the work on so many bytes, and checks the limits if that is due.
    pub fn spend(&self, bytes: usize) -> io::Result<()> {
        let Some(left) = self.bytes_to_next_check.get().checked_sub(bytes) else {
            self.bytes_to_next_check.set(BYTES_BETWEEN_CHECKS);
            return self.check();
        };
        self.bytes_to_next_check.set(left);
        self.verdict()
    }

    pub fn check(&self) -> io::Result<()> {
        if let Some(budget) = self.budget.as_ref().filter(|_| !self.is_spent()) {
            self.limit.set(budget.check_time().and_then(|()| budget.lease(self.held.get())).err());
        }
        self.verdict()
    }

    fn verdict(&self) -> io::Result<()> {
        if self.is_spent() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    }

    /// A writer that spends what passes through it.
    pub fn metered(&self, output: impl Write) -> impl Write {
        Metered { output, allowance: self }
    }
}

struct Metered<'a, W> {
    output: W,
    allowance: &'a Allowance<'a>,
}

impl<W: Write> Write for Metered<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.allowance.spend(bytes.len())?;
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// All that `write` writes, however long it takes.
pub(super) fn unlimited(write: impl FnOnce(&mut Vec<u8>, &Allowance<'_>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, &Allowance::of(None)).expect("there is no limit, and memory takes any write");
    bytes
}

/// The same as text.
pub(super) fn unlimited_text(write: impl FnOnce(&mut Vec<u8>, &Allowance<'_>) -> io::Result<()>) -> String {
    String::from_utf8(unlimited(write)).expect("it is written from strings")
}
