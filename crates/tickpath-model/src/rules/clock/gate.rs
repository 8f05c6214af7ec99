//! Gates: cells that are closed at some ticks.

use std::sync::Arc;

use crate::error::{AtKey, Error, Result, error};
use crate::grid::Region;
use crate::level::{self, Amount, caps};
use crate::world::ground::places::Places;
use crate::world::ground::scale::Rounding;

/// A tick after every other, with room to add to it.
pub const NEVER: u64 = u64::MAX / 4;

/// A gate or a guard, by the number of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    Gate(usize),
    Guard(usize),
}

#[derive(Clone)]
pub struct Gate {
    /// What a guard sees is made of gates too, so that every engine knows it.
    pub owner: Hazard,
    pub name: Option<Arc<str>>,
    pub cells: Region,
    /// Intervals of `tick + phase`, both ends included.
    pub closed: Vec<(u64, u64)>,
    pub period: Option<u64>,
    pub phase: u64,
    /// It is open before this tick. Only one with a period has any but 0.
    pub since: u64,
}

impl Gate {
    pub(crate) fn new(spec: &level::Gate, places: &Places<'_>, i: usize) -> Result<Self> {
        const WRAPPING: &str = "write an interval that wraps as two: [{ from = 25 }, { from = 0, to = 5 }]";
        let cells = places.overlapped(&spec.at, "the gate").at_key(format_args!("gate[{i}].at"))?;
        let ruler = &places.ruler;
        let period_of =
            |period| ruler.time_within(period, Rounding::None, caps::SPAN, format_args!("gate[{i}].period"));
        let period = spec.period.as_ref().map(period_of).transpose()?;
        let phase = ruler.time_within(&spec.phase, Rounding::None, caps::TICK, format_args!("gate[{i}].phase"))?;
        let mut closed = Vec::new();
        for interval in spec.closed.intervals() {
            let key = format_args!("gate[{i}].closed");
            let from = ruler.time_within(&interval.from, Rounding::Down, caps::TICK, key)?;
            let mut to =
                interval.to.as_ref().map(|to| ruler.time_within(to, Rounding::Up, caps::TICK, key)).transpose()?;
            // The time at which one period ends is the first tick of the next.
            if to == period && interval.to.as_ref().is_some_and(Amount::has_unit) {
                closed.push((0, 0));
                to = None;
            }
            let last = to.unwrap_or(from);
            let refusal = |error: Error| Err(error.with_help(WRAPPING).at_key(key));
            if last < from {
                return refusal(error!("the gate is closed from {from} to {last}, which runs backwards"));
            }
            let end = period.map_or(NEVER, |period| period - 1);
            if let Some(period) = period.filter(|_| last > end) {
                let error = error!("the gate is closed at {last}, but its period of {period} ends at {end}");
                if interval.from.has_unit() && !spec.period.as_ref().is_some_and(Amount::has_unit) {
                    return Err(error.with_help("a period with no unit is in ticks").at_key(key));
                }
                return refusal(error);
            }
            closed.push((from, to.unwrap_or(end)));
        }
        let name = spec.name.as_deref().map(Arc::from);
        Ok(Self { owner: Hazard::Gate(i), name, cells, closed, period, phase, since: 0 })
    }

    /// Whether it stands for what a guard sees.
    pub fn is_sight(&self) -> bool {
        matches!(self.owner, Hazard::Guard(_))
    }

    pub fn is_shut(&self, tick: u64) -> bool {
        let own = self.period.map_or(tick + self.phase, |period| (tick + self.phase) % period);
        tick >= self.since && self.closed.iter().any(|&(from, to)| (from..=to).contains(&own))
    }

    /// Whether it is shut at every tick from this one on.
    pub(crate) fn is_shut_from(&self, tick: u64) -> bool {
        let mut intervals = self.closed.clone();
        intervals.sort_unstable();
        let mut first_open = if self.period.is_some() { 0 } else { tick + self.phase };
        for (from, to) in intervals {
            if from <= first_open {
                first_open = first_open.max(to + 1);
            }
        }
        tick >= self.since && first_open >= self.period.unwrap_or(NEVER)
    }

    /// For a gate with no period, the ticks of the world's clock at which it is shut.
    pub fn one_off_intervals(&self) -> impl Iterator<Item = (u64, u64)> {
        let shifted = |&(from, to): &(u64, u64)| {
            // One that is over before the clock starts is left out.
            let last = if to == NEVER { to } else { to.checked_sub(self.phase)? };
            Some((from.saturating_sub(self.phase), last))
        };
        self.closed.iter().filter_map(shifted)
    }
}
