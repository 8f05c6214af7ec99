//! Finds the gates and guards that touch some cells, at a cost that follows how many do.

use super::timetable::{Timetable, TimetableBuilder};
use crate::budget::{Budget, Lease, Limit};
use crate::store::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell, Region, Run, low_bits};
use tickpath_model::world::{Clock, Motion};

/// Ends a list of visits.
const NO_VISIT: u32 = 0;

/// A cause of closed cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Closer {
    Gate(u32),
    /// Every guard who comes by the cell with this place among the guarded cells, in reading order.
    Guarded(u32),
}

pub(super) struct Hazards {
    /// For each row, the stretches of gates on it, from the left.
    gate_rows: Vec<Vec<GateRun>>,
    /// The cells that any guard stands on.
    guarded: BitGrid,
    /// For each word of that grid, the guarded cells before it.
    guarded_before: Vec<u32>,
    /// For each guarded cell, the first of its list of visits, counted from 1.
    first_visit: Vec<u32>,
    visits: Vec<Visit>,
    _lease: Lease,
}

#[derive(Clone)]
struct GateRun {
    from: i32,
    to: i32,
    gate: u32,
    /// The farthest `to` of this run and those before it, which tells a scan to the left when to stop.
    farthest: i32,
}

/// A guard's coming to a cell, so far along the round.
pub(super) struct Visit {
    pub guard: u32,
    pub position: u32,
    next: u32,
}

impl Hazards {
    pub fn new(clock: &Clock, size: Cell, budget: &Budget<'_>) -> Result<Self, Limit> {
        let width = size.x as usize;
        let rows_if = |is_needed: bool| if is_needed { size.y as usize } else { 0 };
        let guarded_rows = rows_if(!clock.guards.is_empty());
        let walked: usize = clock.guards.iter().map(|guard| guard.round.len()).sum();
        let runs: usize = clock.gates.iter().map(|gate| gate.cells.runs().len()).sum();
        let grid_bytes = width.div_ceil(WORD_BITS) * guarded_rows * (size_of::<u64>() + size_of::<u32>());
        let list_bytes = (size_of::<Visit>() + size_of::<u32>()) * walked + size_of::<GateRun>() * runs;
        let mut hazards = Self {
            _lease: budget.lease(grid_bytes + list_bytes)?,
            gate_rows: vec![Vec::new(); rows_if(!clock.gates.is_empty())],
            guarded: BitGrid::new(width, guarded_rows),
            guarded_before: Vec::new(),
            first_visit: Vec::new(),
            visits: Vec::with_capacity(walked),
        };
        hazards.index_gates(clock, budget)?;
        hazards.index_guards(clock);
        Ok(hazards)
    }

    fn index_gates(&mut self, clock: &Clock, budget: &Budget<'_>) -> Result<(), Limit> {
        // Lists that grew as they were filled would take up to twice what is leased.
        let mut lengths = vec![0; self.gate_rows.len()];
        clock.gates.iter().flat_map(|gate| gate.cells.runs()).for_each(|run| lengths[run.y as usize] += 1);
        self.gate_rows.iter_mut().zip(lengths).for_each(|(row, length)| row.reserve_exact(length));
        for (gate, own) in (0..).zip(clock.gates.iter()) {
            budget.check_time()?;
            for &Run { y, from, to } in own.cells.runs() {
                self.gate_rows[y as usize].push(GateRun { from, to, gate, farthest: to });
            }
        }
        for row in self.gate_rows.iter_mut().filter(|row| row.len() > 1) {
            budget.check_time()?;
            row.sort_unstable_by_key(|run| run.from);
            for i in 1..row.len() {
                row[i].farthest = row[i].to.max(row[i - 1].farthest);
            }
        }
        Ok(())
    }

    fn index_guards(&mut self, clock: &Clock) {
        for cell in clock.guards.iter().flat_map(|guard| &guard.round) {
            self.guarded.row_mut(cell.y as usize)[cell.x as usize / WORD_BITS] |= 1 << (cell.x as usize % WORD_BITS);
        }
        let mut count = 0;
        self.guarded_before.reserve_exact(self.guarded.words().len());
        for word in self.guarded.words() {
            self.guarded_before.push(count);
            count += word.count_ones();
        }
        self.first_visit = vec![NO_VISIT; count as usize];
        for (guard, own) in (0..).zip(clock.guards.iter()) {
            for (position, &cell) in (0..).zip(&own.round) {
                let place = self.place(cell) as usize;
                let next = std::mem::replace(&mut self.first_visit[place], self.visits.len() as u32 + 1);
                self.visits.push(Visit { guard, position, next });
            }
        }
    }

    /// The number of a guarded cell.
    fn place(&self, cell: Cell) -> u32 {
        let word = cell.y as usize * self.guarded.stride() + cell.x as usize / WORD_BITS;
        let earlier_in_word = self.guarded.words()[word] & low_bits(cell.x as usize % WORD_BITS);
        self.guarded_before[word] + earlier_in_word.count_ones()
    }

    /// Every cell that is ever closed.
    pub fn cells(&self) -> Region {
        let mut runs: Vec<Run> = self.guarded.runs().collect();
        for (y, row) in (0..).zip(&self.gate_rows) {
            let mut covered_to = 0;
            for run in row {
                if run.to > covered_to {
                    runs.push(Run { y, from: run.from, to: run.to });
                    covered_to = run.to;
                }
            }
        }
        runs.into_iter().collect()
    }

    /// Replaces `sources` by those that touch some cells of the map, in order.
    pub fn touching(&self, cells: &Region, at: Cell, sources: &mut Vec<Closer>) {
        sources.clear();
        for run in cells.runs().iter().map(|run| run.shifted(at)) {
            if let Some(row) = self.gate_rows.get(run.y as usize) {
                let to_the_left = &row[..row.partition_point(|gate| gate.from < run.to)];
                let in_reach = to_the_left.iter().rev().take_while(|gate| gate.farthest > run.from);
                sources.extend(in_reach.filter(|gate| gate.to > run.from).map(|gate| Closer::Gate(gate.gate)));
            }
            sources.extend(self.guarded.cells_in(run).map(|cell| Closer::Guarded(self.place(cell))));
        }
        sources.sort_unstable();
        sources.dedup();
    }

    /// When any of some sources closes its cells.
    pub fn timetable(&self, clock: &Clock, sources: &[Closer]) -> Timetable {
        let mut draft = TimetableBuilder::default();
        for &source in sources {
            match source {
                Closer::Gate(index) => draft.add_gate(&clock.gates[index as usize]),
                Closer::Guarded(place) => {
                    self.visits(place)
                        .for_each(|visit| draft.add_visit(&clock.guards[visit.guard as usize], visit.position));
                }
            }
        }
        draft.finish()
    }

    /// Whether a guard who allows no swap steps from a cell that a move enters to one that it leaves, from this tick.
    pub fn has_oncoming_guard(&self, clock: &Clock, motion: &Motion, at: Cell, tick: u64) -> bool {
        let guarded = motion.entered.runs().iter().flat_map(|run| self.guarded.cells_in(run.shifted(at)));
        guarded.flat_map(|cell| self.visits(self.place(cell))).any(|visit| {
            let guard = &clock.guards[visit.guard as usize];
            let moment = guard.moment(tick);
            !guard.swap
                && guard.position(moment) == visit.position as usize
                && motion.left.contains(guard.cell(guard.next(moment)) - at)
        })
    }

    /// The visits of guards to the cell of a [`Closer::Guarded`].
    pub fn visits(&self, place: u32) -> impl Iterator<Item = &Visit> {
        let visit = |link: u32| (link != NO_VISIT).then(|| &self.visits[link as usize - 1]);
        std::iter::successors(visit(self.first_visit[place as usize]), move |earlier| visit(earlier.next))
    }
}
