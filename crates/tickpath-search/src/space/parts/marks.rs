//! The barriers, switches, tokens and tolls on each cell, summed up for a move or a pose.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease, Limit, bytes_of, bytes_of_map};
use tickpath_model::grid::{BitGrid, Cell, Rect, Region};
use tickpath_model::level::Does;
use tickpath_model::world::{Flags, Gait, Mechanisms, Motion, Pose};

/// A bit for each cell of a token or a toll.
pub(crate) type TokenCells = u128;

/// What lies on one cell, or on several together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// The flags that must be on, and those that must be off, for its barriers to be open.
    pub on: Flags,
    pub off: Flags,
    pub tolls: TokenCells,
    pub tokens: TokenCells,
    /// The flags that a crate there holds on; or under a pose, that the body does.
    pub plates: Flags,
}

impl Mark {
    #[inline]
    pub fn is_open(&self, flags: Flags) -> bool {
        flags & self.on == self.on && flags & self.off == 0
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self {
            on: self.on | other.on,
            off: self.off | other.off,
            tolls: self.tolls | other.tolls,
            tokens: self.tokens | other.tokens,
            plates: self.plates | other.plates,
        }
    }
}

/// The bits of one `[[token]]` table.
struct Purse {
    tokens: TokenCells,
    tolls: TokenCells,
    held: u32,
}

pub(crate) struct Marks {
    mechanisms: Arc<Mechanisms>,
    gait: Arc<Gait>,
    marked: BitGrid,
    /// Each with the numbers of the switches on its cell.
    marks: FxHashMap<Cell, (Mark, Vec<usize>)>,
    purses: Vec<Purse>,
    /// The cell of each bit of [`TokenCells`].
    token_cells: Vec<Cell>,
    /// What the lists of switches hold.
    list_bytes: usize,
    lease: Lease,
}

impl Marks {
    pub fn new(mechanisms: &Arc<Mechanisms>, gait: &Arc<Gait>, map: Rect, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut marks = Self {
            mechanisms: mechanisms.clone(),
            gait: gait.clone(),
            marked: BitGrid::new(map.size().x as usize, map.size().y as usize),
            marks: FxHashMap::default(),
            purses: Vec::new(),
            token_cells: Vec::new(),
            list_bytes: 0,
            lease: budget.empty_lease(),
        };
        for barrier in &mechanisms.circuit.barriers {
            marks.add(&barrier.cells, Mark { on: barrier.on, off: barrier.off, ..Mark::default() }, None, budget)?;
        }
        for (number, switch) in mechanisms.circuit.switches.iter().enumerate() {
            let plates = if switch.does == Does::Hold { switch.flag } else { 0 };
            marks.add(&switch.cells, Mark { plates, ..Mark::default() }, Some(number), budget)?;
        }
        for table in &mechanisms.tokens {
            let tokens = marks.number(&table.at, |tokens| Mark { tokens, ..Mark::default() }, budget)?;
            let tolls = marks.number(&table.tolls, |tolls| Mark { tolls, ..Mark::default() }, budget)?;
            marks.purses.push(Purse { tokens, tolls, held: table.held as u32 });
        }
        Ok(marks)
    }

    fn add(&mut self, cells: &Region, mark: Mark, switch: Option<usize>, budget: &Budget<'_>) -> Result<(), Limit> {
        self.marked.fill(cells, true);
        for run in cells.runs() {
            budget.check_time()?;
            self.lease.resize(bytes_of_map(&self.marks) + self.list_bytes)?;
            for x in run.from..run.to {
                let (known, switches) = self.marks.entry(Cell::new(x, run.y)).or_default();
                let bytes_before = bytes_of(switches);
                *known = known.and(mark);
                switches.extend(switch);
                self.list_bytes += bytes_of(switches) - bytes_before;
            }
        }
        Ok(())
    }

    /// Gives each of the cells the next bit, and returns them all.
    fn number(
        &mut self,
        cells: &Region,
        mark: fn(TokenCells) -> Mark,
        budget: &Budget<'_>,
    ) -> Result<TokenCells, Limit> {
        let mut bits = 0;
        for cell in cells.cells() {
            let bit = 1 << self.token_cells.len();
            self.token_cells.push(cell);
            self.add(&cell.into(), mark(bit), None, budget)?;
            bits |= bit;
        }
        Ok(bits)
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn on(&self, cell: Cell) -> Mark {
        if self.marked.get(cell) { self.marks[&cell].0 } else { Mark::default() }
    }

    #[inline]
    fn among<'a>(&'a self, offsets: &'a Region, at: Cell) -> impl Iterator<Item = &'a (Mark, Vec<usize>)> {
        let cells = offsets.runs().iter().flat_map(move |run| self.marked.cells_in(run.shifted(at)));
        cells.map(|cell| &self.marks[&cell])
    }

    /// What a move from a place enters or sweeps.
    #[inline]
    pub fn in_the_way(&self, motion: &Motion, at: Cell) -> Mark {
        let met = self.among(&motion.entered, at).chain(self.among(&motion.swept, at));
        met.fold(Mark::default(), |sum, (mark, _)| sum.and(*mark))
    }

    /// What is under the body, and the numbers of the switches that it presses, in order. Plates are not among those.
    #[inline]
    pub fn under(&self, pose: Pose) -> (Mark, Vec<usize>) {
        let mut sum = Mark::default();
        let mut pressed = Vec::new();
        for (mark, switches) in self.among(&self.gait.facings[pose.facing].shape, pose.at) {
            // A plate may ask the body for a facing.
            sum = sum.and(Mark { plates: 0, ..*mark });
            for &number in switches {
                let switch = &self.mechanisms.circuit.switches[number];
                match switch.does {
                    _ if switch.facing.is_some_and(|named| self.gait.merged[named] != pose.facing) => {}
                    Does::Hold => sum.plates |= switch.flag,
                    _ => pressed.push(number),
                }
            }
        }
        pressed.sort_unstable();
        pressed.dedup();
        (sum, pressed)
    }

    /// The flags once the switches that are pressed now, and were not before, have acted.
    pub fn after_switches(&self, mut flags: Flags, before: &[usize], now: &[usize]) -> Flags {
        for &number in now.iter().filter(|number| before.binary_search(number).is_err()) {
            let switch = &self.mechanisms.circuit.switches[number];
            match switch.does {
                Does::On => flags |= switch.flag,
                Does::Off => flags &= !switch.flag,
                _ => flags ^= switch.flag,
            }
        }
        flags
    }

    /// Whether the tokens among `used` pay for the tolls among them.
    pub fn can_pay(&self, used: TokenCells) -> bool {
        let count = |cells: TokenCells| (used & cells).count_ones();
        self.purses.iter().all(|purse| count(purse.tolls) <= purse.held + count(purse.tokens))
    }

    /// The tolls among some bits.
    pub fn toll_cells(&self, bits: TokenCells) -> impl Iterator<Item = Cell> {
        let tolls = self.purses.iter().fold(0, |all, purse| all | purse.tolls) & bits;
        (0..).zip(&self.token_cells).filter(move |(bit, _)| tolls >> bit & 1 == 1).map(|(_, &cell)| cell)
    }
}
