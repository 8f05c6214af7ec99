//! For one tick at a time, planes of the poses in which each move, a wait and each dwell can end then.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::request::Job;
use crate::space::Board;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::Limit;
use tickpath_model::world::Clock;

pub(super) struct LegalActs<'a> {
    clock: &'a Clock,
    board: &'a Board,
    door_masks: Option<&'a [u64]>,
    /// The ticks of the longest act.
    longest: u64,
    /// The tick that the planes are for.
    tick: Option<u64>,
    /// The open cells at that tick, and then at each of the few before it.
    open: VecDeque<Vec<u64>>,
    /// How far along its round each guard is at that tick.
    moments: Vec<u64>,
    /// By a guard's step in one tick.
    crossings: FxHashMap<Cell, Vec<GuardCrossing>>,
    /// A plane for each move.
    moves: Vec<u64>,
    /// From the shortest, which is a wait.
    pub stays: Vec<Pause>,
}

/// A move that would pass through a guard.
struct GuardCrossing {
    motion: usize,
    /// Where the move ends, from where the guard was.
    offset: Cell,
}

/// A wait or a dwell.
pub(super) struct Pause {
    pub ticks: u64,
    /// For each facing, a plane of the poses that have been safe for that long.
    pub safe: Vec<u64>,
}

/// For each step that a guard could make, the moves that would trade places with that guard.
///
/// The two trade places if the guard steps from a cell that the body enters to one that the body leaves.
fn crossings(board: &Board) -> FxHashMap<Cell, Vec<GuardCrossing>> {
    let mut by_step: FxHashMap<Cell, Vec<GuardCrossing>> = FxHashMap::default();
    for (index, motion) in board.gait.moves.iter().enumerate() {
        // A longer move is on both cells for a while, so the guard would simply run into it.
        if motion.ticks * board.terrain.least_cost > 1 {
            continue;
        }
        // These cells are counted from where the move begins, and so is `motion.by`, where it ends.
        for guard_from in motion.entered.cells() {
            for guard_to in motion.left.cells() {
                let crossing = GuardCrossing { motion: index, offset: motion.by - guard_from };
                by_step.entry(guard_to - guard_from).or_default().push(crossing);
            }
        }
    }
    by_step
}

impl<'a> LegalActs<'a> {
    pub fn most_bytes(board: &Board, longest: usize) -> usize {
        // For each tick of the longest act: the open cells then, and at most one length of stay.
        let planes = board.gait.moves.len() + (longest + 1) * (1 + board.gait.facings.len());
        planes.saturating_mul(board.layout.len * size_of::<u64>())
    }

    pub fn new(job: Job<'_>, clock: &'a Clock, board: &'a Board, longest: u64) -> Result<Self, Limit> {
        let errands = &job.request.errands;
        let dwells = errands.relevant.iter().map(|item| errands.items[item].dwell).filter(|&dwell| dwell > 0);
        let mut lengths: Vec<u64> = dwells.chain([1]).collect();
        lengths.sort_unstable();
        lengths.dedup();
        let planes = |count: usize| vec![0; count * board.layout.len];
        Ok(Self {
            clock,
            board,
            door_masks: board.doors.as_ref().map(|doors| board.door_masks(doors, job.budget)).transpose()?,
            longest,
            tick: None,
            open: VecDeque::new(),
            moments: Vec::new(),
            crossings: crossings(board),
            moves: planes(board.gait.moves.len()),
            stays: lengths.into_iter().map(|ticks| Pause { ticks, safe: planes(board.gait.facings.len()) }).collect(),
        })
    }

    pub fn of_move(&self, motion: usize) -> &[u64] {
        let len = self.board.layout.len;
        &self.moves[motion * len..][..len]
    }

    pub fn waits(&self) -> &[u64] {
        &self.stays[0].safe
    }

    /// Makes the planes for acts that end at a tick after the start. It is quickest for the tick after the last one.
    pub fn set(&mut self, tick: u64) {
        if self.tick != Some(tick - 1) {
            self.rewind_to(tick - 1);
        }
        self.allow_by_walls_and_doors(tick);
        self.forbid_crossings();
        self.advance_guards();
        self.note_open_cells(tick);
        self.forbid_closed_cells();
    }

    fn rewind_to(&mut self, tick: u64) {
        let first = (tick + 1).saturating_sub(self.longest);
        self.moments = self.clock.guards.iter().map(|guard| guard.moment(first)).collect();
        self.open.clear();
        self.note_open_cells(first);
        for later in first + 1..=tick {
            self.advance_guards();
            self.note_open_cells(later);
        }
    }

    fn allow_by_walls_and_doors(&mut self, tick: u64) {
        let board = self.board;
        let len = board.layout.len;
        for (i, (motion, plane)) in board.gait.moves.iter().zip(self.moves.chunks_mut(len)).enumerate() {
            let begins = tick.saturating_sub(motion.ticks * board.terrain.least_cost);
            plane.copy_from_slice(match self.door_masks.zip(board.doors.as_ref()) {
                Some((masks, doors)) => &masks[(doors.turns(begins) * board.gait.moves.len() + i) * len..][..len],
                None => board.mask(i),
            });
        }
    }

    /// The guards must still be where they were a tick ago.
    fn forbid_crossings(&mut self) {
        let layout = self.board.layout;
        for (guard, &moment) in self.clock.guards.iter().zip(&self.moments).filter(|(guard, _)| !guard.swap) {
            let from = guard.cell(moment);
            let step = guard.cell(guard.next(moment)) - from;
            for crossing in self.crossings.get(&step).into_iter().flatten() {
                layout.clear(&mut self.moves[crossing.motion * layout.len..], from + crossing.offset);
            }
        }
    }

    fn advance_guards(&mut self) {
        for (guard, moment) in self.clock.guards.iter().zip(&mut self.moments) {
            *moment = guard.next(*moment);
        }
    }

    fn note_open_cells(&mut self, tick: u64) {
        let layout = self.board.layout;
        let has_spare = self.open.len() as u64 > self.longest;
        let mut open = if has_spare { self.open.pop_back().unwrap_or_default() } else { Vec::new() };
        open.clear();
        open.resize(layout.len, u64::MAX);
        for (guard, &moment) in self.clock.guards.iter().zip(&self.moments) {
            layout.clear(&mut open, guard.cell(moment));
        }
        for gate in self.clock.gates.iter().filter(|gate| gate.is_shut(tick)) {
            layout.words_of(&gate.cells).for_each(|(word, bits)| open[word] &= !bits);
        }
        self.open.push_front(open);
        self.tick = Some(tick);
    }

    /// The cells that the body covers as an act begins are known to be open then, so that tick is left out for them.
    fn forbid_closed_cells(&mut self) {
        let board = self.board;
        let layout = board.layout;
        let keep_open = |plane: &mut [u64], cells: &Region, by: Cell, ticks_ago: Range<u64>| {
            for open in self.open.iter().take(ticks_ago.end as usize).skip(ticks_ago.start as usize) {
                layout.erode(plane, open, cells.cells_at(-by));
            }
        };
        for (motion, plane) in board.gait.moves.iter().zip(self.moves.chunks_mut(layout.len)) {
            let ticks = motion.ticks * board.terrain.least_cost;
            keep_open(plane, &motion.left, motion.by, 1..ticks);
            keep_open(plane, &motion.kept, motion.by, 0..ticks);
            keep_open(plane, &motion.entered, motion.by, 0..ticks);
            keep_open(plane, &motion.swept, motion.by, 0..ticks + 1);
        }
        for stay in &mut self.stays {
            for (facing, plane) in board.gait.facings.iter().zip(stay.safe.chunks_mut(layout.len)) {
                plane.fill(u64::MAX);
                keep_open(plane, &facing.shape, Cell::default(), 0..stay.ticks);
            }
        }
    }
}
