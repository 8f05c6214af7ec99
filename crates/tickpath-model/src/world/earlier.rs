//! What it takes to check a plan that an earlier release saved, on a level whose defaults have changed since.

use std::sync::{Arc, OnceLock};

use super::ground::scale::Ruler;
use super::ground::tick::USUAL_TICK;
use crate::error::Result;
use crate::level::{Level, Sheet};

/// `Built` is what the level is built into.
pub struct Earlier<Built> {
    /// The lines that restore those defaults.
    lines: Vec<String>,
    /// The level, if it has been given a finer tick than the usual one.
    level: Option<Level>,
    at_usual_tick: OnceLock<Option<Built>>,
}

impl<Built> Earlier<Built> {
    /// There is none if no default that the level uses has changed. `refined` is the level, if its tick is one of them.
    pub(super) fn new(sheet: &Sheet, ruler: &Ruler, refined: Option<Level>) -> Option<Arc<Self>> {
        let mut lines = [&sheet.restoring[..], &ruler.restoring.borrow()].concat();
        lines.dedup();
        let level = refined.map(|mut level| {
            level.overrides.units = Some(level.overrides.units.unwrap_or_default().tick(USUAL_TICK));
            level
        });
        (level.is_some() || !lines.is_empty()).then(|| Arc::new(Self { lines, level, at_usual_tick: OnceLock::new() }))
    }

    /// The level with the usual tick, if that is not its own.
    pub fn at_usual_tick(&self, build: impl FnOnce(&Level) -> Result<Built>) -> Option<&Built> {
        let level = self.level.as_ref()?;
        self.at_usual_tick.get_or_init(|| build(level).ok()).as_ref()
    }

    /// What to add to the message about an illegal plan.
    pub fn advice(&self) -> Option<String> {
        let lines = self.lines.join("; ");
        (!lines.is_empty()).then(|| format!(" (a plan from an earlier release may need one or more of: {lines})"))
    }
}
