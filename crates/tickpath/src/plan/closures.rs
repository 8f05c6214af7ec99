//! For the verifier: the first tick of a stretch at which a cell is closed, however long the stretch.

use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::world::{Clock, Gate, Guard};

pub(super) struct Closures<'a> {
    clock: &'a Clock,
    /// For each cell, the guards that come by and how far along their round.
    visits: FxHashMap<Cell, Vec<(&'a Guard, u64)>>,
    /// Filled as cells are asked about.
    gates: FxHashMap<Cell, Vec<&'a Gate>>,
}

impl<'a> Closures<'a> {
    pub fn new(clock: &'a Clock) -> Self {
        let mut visits: FxHashMap<Cell, Vec<_>> = FxHashMap::default();
        for guard in clock.guards.iter() {
            (0..)
                .zip(&guard.round)
                .for_each(|(position, &cell)| visits.entry(cell).or_default().push((guard, position)));
        }
        Self { clock, visits, gates: FxHashMap::default() }
    }

    pub fn guards_over(&self, cell: Cell) -> impl Iterator<Item = &'a Guard> {
        self.visits.get(&cell).into_iter().flatten().map(|&(guard, _)| guard)
    }

    /// The first tick from `first` to `last` at which the cell is closed, and by what.
    pub fn first_closed(&mut self, cell: Cell, first: u64, last: u64) -> Option<(u64, &'static str)> {
        if !self.clock.has_hazards() {
            return None;
        }
        let all_gates = &self.clock.gates;
        let gates = self
            .gates
            .entry(cell)
            .or_insert_with(|| all_gates.iter().filter(|gate| gate.cells.contains(cell)).collect());
        let by_gates = gates.iter().flat_map(|gate| {
            gate.closed
                .iter()
                .filter_map(|&closed| Some((next_within(closed, gate.period, gate.phase, first)?, "the gate is shut")))
        });
        let by_guards = self.visits.get(&cell).into_iter().flatten().filter_map(|&(guard, position)| {
            let stays = !guard.repeats && position + 1 == guard.round.len() as u64;
            let there = (position, if stays { u64::MAX } else { position });
            Some((next_within(there, guard.period(), guard.phase, first)?, "a guard stands"))
        });
        by_gates.chain(by_guards).min().filter(|&(tick, _)| tick <= last)
    }
}

/// The first tick from `tick` on at which `tick + phase`, modulo any period, is within the interval.
fn next_within((from, to): (u64, u64), period: Option<u64>, phase: u64, tick: u64) -> Option<u64> {
    let now = period.map_or(tick + phase, |period| (tick + phase) % period);
    if now <= to { Some(tick + from.saturating_sub(now)) } else { period.map(|period| tick + period - now + from) }
}
