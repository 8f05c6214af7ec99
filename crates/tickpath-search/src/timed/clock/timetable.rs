//! When some cells are closed. Each period keeps its own list, so unrelated periods are never multiplied out.

use std::collections::BTreeMap;

use crate::budget::bytes_of;
use crate::timed::tick::Tick;
use tickpath_model::world::{Gate, Guard, NEVER};

/// Ticks, or remainders of a period, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TickRange {
    pub from: u64,
    pub to: u64,
}

#[derive(Default)]
pub(super) struct Timetable {
    /// In order, and apart.
    once: Vec<TickRange>,
    cycles: Vec<Cycle>,
}

struct Cycle {
    period: u64,
    /// It closes nothing before this tick.
    since: u64,
    /// In order, apart, and never empty.
    closed: Vec<TickRange>,
}

/// Gathers closing times in any order.
#[derive(Default)]
pub(super) struct TimetableBuilder {
    once: Vec<TickRange>,
    /// By the period, and the tick from which it holds.
    by_period: BTreeMap<(u64, u64), Vec<TickRange>>,
}

impl TimetableBuilder {
    pub fn add_gate(&mut self, gate: &Gate) {
        for &(from, to) in &gate.closed {
            self.add(TickRange { from, to }, gate.period, gate.phase, gate.since);
        }
    }

    /// Closes the ticks at which a guard is so far along the round.
    pub fn add_visit(&mut self, guard: &Guard, position: u32) {
        let (from, to) = guard.stay(position as usize);
        self.add(TickRange { from, to }, guard.period(), guard.phase, 0);
    }

    /// Closes the ticks at which `tick + phase`, modulo any period, is in the stretch.
    fn add(&mut self, TickRange { from, to }: TickRange, period: Option<u64>, phase: u64, since: u64) {
        let Some(period) = period else {
            if to >= phase {
                let to = if to == NEVER { NEVER } else { to - phase };
                self.once.push(TickRange { from: from.saturating_sub(phase), to });
            }
            return;
        };
        debug_assert!(from <= to && to < period, "a stretch lies within its period");
        let closed = self.by_period.entry((period, since)).or_default();
        let first = (from + period - phase % period) % period;
        let last = first + (to - from);
        closed.push(TickRange { from: first, to: last.min(period - 1) });
        if last >= period {
            closed.push(TickRange { from: 0, to: last - period });
        }
    }

    pub fn finish(mut self) -> Timetable {
        let mut cycles = Vec::new();
        for ((period, since), closed) in self.by_period {
            let closed = merged(closed);
            if closed != [TickRange { from: 0, to: period - 1 }] {
                cycles.push(Cycle { period, since, closed });
            } else if since == 0 {
                return Timetable { once: vec![TickRange { from: 0, to: NEVER }], cycles: Vec::new() };
            } else {
                self.once.push(TickRange { from: since, to: NEVER });
            }
        }
        Timetable { once: merged(self.once), cycles }
    }
}

/// Sorts the stretches, and joins those that touch.
fn merged(mut stretches: Vec<TickRange>) -> Vec<TickRange> {
    stretches.sort_unstable();
    stretches.dedup_by(|next, kept| {
        let touches = next.from <= kept.to + 1;
        if touches {
            kept.to = kept.to.max(next.to);
        }
        touches
    });
    stretches
}

#[inline(always)]
fn first_unended(stretches: &[TickRange], tick: u64) -> Option<TickRange> {
    stretches.get(stretches.partition_point(|stretch| stretch.to < tick)).copied()
}

impl Cycle {
    #[inline(always)]
    fn next_closed(&self, tick: Tick) -> TickRange {
        let tick = tick.max(Tick(self.since));
        let phase = tick % self.period;
        let this_round = tick.0 - phase;
        let shifted =
            |stretch: TickRange, by: u64| TickRange { from: self.since.max(stretch.from + by), to: stretch.to + by };
        match first_unended(&self.closed, phase) {
            Some(stretch) => shifted(stretch, this_round),
            None => shifted(self.closed[0], this_round + self.period),
        }
    }
}

impl Timetable {
    pub fn repeats(&self) -> bool {
        !self.cycles.is_empty()
    }

    /// The first closed stretch that has not ended before `tick`. It may have begun before.
    #[inline]
    fn next_closed(&self, tick: Tick) -> TickRange {
        let once = first_unended(&self.once, tick.0).unwrap_or(TickRange { from: NEVER, to: NEVER });
        self.cycles.iter().map(|cycle| cycle.next_closed(tick)).fold(once, TickRange::min)
    }

    /// The last tick of the open stretch that `tick` is in.
    #[inline]
    pub fn open_until(&self, tick: Tick) -> Tick {
        let closes = Tick(self.next_closed(tick).from);
        debug_assert!(closes > tick, "the cells are open at the tick asked about");
        if closes >= Tick::NEVER { Tick::NEVER } else { closes - 1 }
    }

    /// A tick after which the cells are closed for good, or [`Tick::NEVER`].
    pub fn last_open(&self) -> Tick {
        let for_good = self.once.last().filter(|stretch| stretch.to == NEVER);
        for_good.map_or(Tick::NEVER, |stretch| Tick(stretch.from.saturating_sub(1)))
    }

    /// The last tick of a closed stretch that meets the ticks from `first` to `last`, if one does.
    #[inline]
    pub fn closed_during(&self, first: Tick, last: Tick) -> Option<Tick> {
        let closed = self.next_closed(first);
        (Tick(closed.from) <= last).then_some(Tick(closed.to))
    }

    pub fn bytes(&self) -> usize {
        let of_cycles: usize = self.cycles.iter().map(|cycle| bytes_of(&cycle.closed)).sum();
        bytes_of(&self.once) + bytes_of(&self.cycles) + of_cycles
    }
}
