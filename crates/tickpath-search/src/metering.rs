//! Reading and building within limits.

use std::cell::Cell;
use std::rc::Rc;

use crate::{Budget, Limits};
use tickpath_model::error::Result;
use tickpath_model::meter;

impl Limits {
    /// Holds all reading and building that `work` does on this thread to these limits: `Level::load`,
    /// `Level::info`, a scenario, a plan's file. If one comes, it is the error's
    /// `limit`. A small level is never stopped, and nor is a read that waits for its input. A search goes by the
    /// limits that it is given.
    ///
    /// ```
    /// use tickpath::{Level, Limits};
    ///
    /// let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tickpath/tests/files/robot.toml");
    /// let world = Limits::new().memory(1 << 30).apply(|| Level::load(path)?.build())?;
    /// assert_eq!(world.solve().ticks(), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let budget = Budget::owning(self.clone());
        let mut lease = budget.empty_lease();
        let verdict = Rc::new(Cell::new(Ok(())));
        let latest = verdict.clone();
        let may_go_on = move |bytes: usize| {
            latest.set(budget.check().and_then(|()| lease.resize(bytes)));
            latest.get().is_ok()
        };
        let done = meter::run(Some(Box::new(may_go_on)), work);
        verdict.get()?;
        done
    }
}
