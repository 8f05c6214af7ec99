//! For the verifier: the first tick of a stretch at which a cell is closed, however long the stretch.

use rustc_hash::FxHashMap;

use crate::grid::{BitGrid, Cell, Region};
use crate::world::{Clock, Gate, Guard};

pub(crate) struct Closures<'a> {
    clock: &'a Clock,
    /// For each cell, the guards that come by and how far along their round.
    visits: FxHashMap<Cell, Vec<(&'a Guard, u64)>>,
    /// The cells of every gate and every guard's round, if there are any.
    hazards: Option<BitGrid>,
    /// The gates with a cell in each row. Filled as rows are asked about.
    gates_in_row: FxHashMap<i32, Vec<&'a Gate>>,
    /// Filled as cells are asked about.
    gates: FxHashMap<Cell, Vec<&'a Gate>>,
}

impl<'a> Closures<'a> {
    pub fn new(clock: &'a Clock, floor: &BitGrid) -> Self {
        let mut visits: FxHashMap<Cell, Vec<_>> = FxHashMap::default();
        for guard in clock.guards.iter() {
            for (position, &cell) in (0..).zip(&guard.round) {
                visits.entry(cell).or_default().push((guard, position));
            }
        }
        let hazards = clock.has_hazards().then(|| {
            let mut cells = BitGrid::new(floor.width(), floor.height());
            clock.gates.iter().for_each(|gate| cells.fill(&gate.cells, true));
            visits.keys().for_each(|&cell| cells.set(cell, true));
            cells
        });
        Self { clock, visits, hazards, gates_in_row: FxHashMap::default(), gates: FxHashMap::default() }
    }

    /// Those of some cells on the map that can ever be closed, in reading order.
    pub fn at_risk(&self, offsets: &Region, at: Cell) -> Vec<Cell> {
        let Some(hazards) = &self.hazards else { return Vec::new() };
        offsets.runs().iter().flat_map(|run| hazards.cells_in(run.shifted(at))).collect()
    }

    pub fn guards_over(&self, cell: Cell) -> impl Iterator<Item = &'a Guard> {
        self.visits.get(&cell).into_iter().flatten().map(|&(guard, _)| guard)
    }

    /// The first tick from `first` to `last` at which the cell is closed, and by what.
    pub fn first_closed(&mut self, cell: Cell, first: u64, last: u64) -> Option<(u64, &'static str)> {
        let by_guards = self.first_visit(cell, first).map(|tick| (tick, "a guard stands"));
        let by_gates = self.gates_on(cell).iter().flat_map(|gate| {
            let what = if gate.is_sight() { "a guard's eyes are" } else { "the gate is shut" };
            let next = |&closed| next_within(closed, gate.period, gate.phase, first.max(gate.since));
            gate.closed.iter().filter_map(next).map(move |tick| (tick, what))
        });
        by_gates.chain(by_guards).min().filter(|&(tick, _)| tick <= last)
    }

    /// The first tick from `first` on at which a guard stands on the cell.
    fn first_visit(&self, cell: Cell, first: u64) -> Option<u64> {
        let next_visit = |&(guard, position): &(&Guard, u64)| {
            let stays = !guard.repeats && position + 1 == guard.round.len() as u64;
            let arrives = position * guard.pace;
            let last_there = if stays { u64::MAX } else { arrives + guard.pace - 1 };
            next_within((arrives, last_there), guard.period(), guard.phase, first)
        };
        self.visits.get(&cell)?.iter().filter_map(next_visit).min()
    }

    fn gates_on(&mut self, cell: Cell) -> &[&'a Gate] {
        self.gates.entry(cell).or_insert_with(|| {
            let is_in_row = |gate: &&Gate| gate.cells.runs().binary_search_by_key(&cell.y, |run| run.y).is_ok();
            let all_in_row = || self.clock.gates.iter().filter(is_in_row).collect();
            let in_row = self.gates_in_row.entry(cell.y).or_insert_with(all_in_row);
            in_row.iter().copied().filter(|gate| gate.cells.contains(cell)).collect()
        })
    }
}

/// The first tick from `tick` on at which `tick + phase`, modulo any period, is within the interval.
fn next_within((from, to): (u64, u64), period: Option<u64>, phase: u64, tick: u64) -> Option<u64> {
    let now = period.map_or(tick + phase, |period| (tick + phase) % period);
    if now <= to { Some(tick + from.saturating_sub(now)) } else { period.map(|period| tick + period - now + from) }
}
