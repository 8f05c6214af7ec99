//! What an agent may not do, in one branch of the search.

use crate::fleet::path::{PathAct, PathStep};
use crate::fleet::roads::{CellId, Roads};
use crate::space::PoseId;
use tickpath_model::world::NEVER;

#[derive(Clone, Copy)]
pub(super) enum Constraint {
    /// To hold a cell at any tick from one to another.
    Cell {
        cell: CellId,
        from: u64,
        to: u64,
    },
    /// To begin a move into a pose at a tick.
    Move {
        motion: u16,
        to: PoseId,
        tick: u64,
    },
    /// To end its plan by a tick. No plan ends with a wait.
    EndingBy(u64),
    EndingAfter(u64),
}

/// Some constraints, ready to be looked up.
pub(super) struct ConstraintTable {
    /// For each cell of the map, whether it is among `cells`.
    is_marked: Vec<bool>,
    cells: Vec<(CellId, u64, u64)>,
    moves: Vec<(u16, PoseId, u64)>,
    /// No cell or move is barred outside these ticks.
    pub first_tick: u64,
    pub last_tick: u64,
    pub earliest_end: u64,
    pub latest_end: u64,
}

impl ConstraintTable {
    pub fn new(cell_count: usize) -> Self {
        Self {
            is_marked: vec![false; cell_count],
            cells: Vec::new(),
            moves: Vec::new(),
            first_tick: NEVER,
            last_tick: 0,
            earliest_end: 0,
            latest_end: NEVER,
        }
    }

    pub fn replace(&mut self, constraints: &[Constraint]) {
        self.cells.drain(..).for_each(|(cell, ..)| self.is_marked[cell as usize] = false);
        self.moves.clear();
        (self.earliest_end, self.latest_end) = (0, NEVER);
        for &constraint in constraints {
            match constraint {
                Constraint::Cell { cell, from, to } => {
                    self.is_marked[cell as usize] = true;
                    self.cells.push((cell, from, to));
                }
                Constraint::Move { motion, to, tick } => self.moves.push((motion, to, tick)),
                Constraint::EndingBy(tick) => self.earliest_end = self.earliest_end.max(tick + 1),
                Constraint::EndingAfter(tick) => self.latest_end = self.latest_end.min(tick),
            }
        }
        self.cells.sort_unstable();
        let of_moves = || self.moves.iter().map(|&(.., tick)| (tick, tick));
        let spans = || self.cells.iter().map(|&(_, from, to)| (from, to)).chain(of_moves());
        self.first_tick = spans().map(|(from, _)| from).min().unwrap_or(NEVER);
        self.last_tick = spans().map(|(_, to)| to).max().unwrap_or(0);
    }

    /// The stretches of ticks for which a cell is barred.
    #[inline]
    fn on(&self, cell: CellId) -> impl Iterator<Item = (u64, u64)> {
        let first = if self.is_marked[cell as usize] {
            self.cells.partition_point(|own| own.0 < cell)
        } else {
            self.cells.len()
        };
        self.cells[first..].iter().take_while(move |own| own.0 == cell).map(|&(_, from, to)| (from, to))
    }

    #[inline(always)]
    pub fn are_free(&self, cells: impl Iterator<Item = CellId>, first: u64, last: u64) -> bool {
        for cell in cells {
            if self.is_marked[cell as usize] && self.is_barred(cell, first, last) {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn is_barred(&self, cell: CellId, first: u64, last: u64) -> bool {
        self.on(cell).any(|(from, to)| first <= to && from <= last)
    }

    /// The first tick from which some cells are free for good.
    pub fn free_from(&self, cells: &[CellId]) -> u64 {
        cells.iter().flat_map(|&cell| self.on(cell)).map(|(_, to)| to + 1).max().unwrap_or(0)
    }

    /// Whether an act is allowed, from a pose that is allowed as it begins.
    #[inline(always)]
    pub fn allow(&self, roads: &Roads<'_>, from: PoseId, PathStep { act, pose, begins, ends, .. }: PathStep) -> bool {
        if ends < self.first_tick || begins > self.last_tick {
            return true;
        }
        let PathAct::Move(motion) = act else { return self.are_free(roads.covered(from), begins, ends) };
        self.are_free(roads.covered(pose), begins + 1, ends)
            && (ends == begins + 1 || self.are_free(roads.covered(from), begins, ends - 1))
            && self.are_free(roads.cells(from, &roads.stride(motion).swept), begins, ends)
            && !self.moves.contains(&(motion, pose, begins))
    }
}
