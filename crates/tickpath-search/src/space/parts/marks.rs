//! The barriers, switches, tokens, tolls and changing holes on each cell.
//!
//! Each token, toll and such hole has bits of its own in a level's setting. This says which.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease, Limit, bytes_of, bytes_of_map};
use tickpath_model::grid::{BitGrid, Cell, Rect, Region, Run};
use tickpath_model::level::Does;
use tickpath_model::world::{Flags, Gait, Mechanisms, Motion, Pose};

/// The number of a bit in a setting.
pub(crate) type Bit = u16;

/// The flags that must be on, and those that must be off, for some barriers to be open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub on: Flags,
    pub off: Flags,
}

impl Needs {
    #[inline]
    pub fn are_met(self, flags: Flags) -> bool {
        flags & self.on == self.on && flags & self.off == 0
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self { on: self.on | other.on, off: self.off | other.off }
    }
}

/// What lies on one cell.
#[derive(Default)]
pub(crate) struct Mark {
    pub needs: Needs,
    /// The flags that a crate or a piece there holds on.
    pub plates: Flags,
    pub switches: Vec<usize>,
    /// Each is set once it is taken.
    pub tokens: Vec<Bit>,
    pub toll: Option<Toll>,
    pub hole: Option<Hole>,
}

#[derive(Clone, Copy)]
pub(crate) struct Toll {
    pub paid: Bit,
    /// The number of the purse that pays it.
    pub purse: u16,
}

/// A cell that crumbles, or a hole that can be filled.
#[derive(Clone, Copy)]
pub(crate) struct Hole {
    /// It is set as soon as the body covers the cell, which is then a hole to all that comes later.
    pub opened: Bit,
    pub filled: Bit,
}

/// The bits of one `[[token]]` table.
pub(crate) struct Purse {
    pub tokens: Range<Bit>,
    pub tolls: Range<Bit>,
    pub held: u32,
}

/// What is under the body in a pose.
#[derive(Default)]
pub(crate) struct Underfoot {
    pub needs: Needs,
    /// The flags that the body holds on.
    pub plates: Flags,
    /// The numbers of the other switches that it presses, in order.
    pub pressed: Vec<usize>,
}

pub(crate) struct Marks {
    mechanisms: Arc<Mechanisms>,
    gait: Arc<Gait>,
    marked: BitGrid,
    marks: FxHashMap<Cell, Mark>,
    pub purses: Vec<Purse>,
    /// The `opened` bits of the cells that crumble, and of those that are holes from the start.
    pub crumbling: Range<Bit>,
    pub open_holes: Range<Bit>,
    /// The cell of each bit.
    pub cells: Vec<Cell>,
    /// What the marks' lists hold.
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
            crumbling: 0..0,
            open_holes: 0..0,
            cells: Vec::new(),
            list_bytes: 0,
            lease: budget.empty_lease(),
        };
        for barrier in &mechanisms.circuit.barriers {
            let needs = Needs { on: barrier.on, off: barrier.off };
            marks.change(&barrier.cells, budget, |mark| mark.needs = mark.needs.and(needs))?;
        }
        for (number, switch) in mechanisms.circuit.switches.iter().enumerate() {
            marks.change(&switch.cells, budget, |mark| {
                mark.switches.push(number);
                mark.plates |= if switch.does == Does::Hold { switch.flag } else { 0 };
            })?;
        }
        for table in mechanisms.tokens.iter().filter(|table| !(table.at.is_empty() && table.tolls.is_empty())) {
            let purse = marks.purses.len() as u16;
            let tokens = marks.number(&table.at, budget, |mark, taken| mark.tokens.push(taken))?;
            let tolls = marks.number(&table.tolls, budget, |mark, paid| mark.toll = Some(Toll { paid, purse }))?;
            marks.purses.push(Purse { tokens, tolls, held: table.held as u32 });
        }
        marks.add_holes(budget)?;
        Ok(marks)
    }

    fn add_holes(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        let holes = self.mechanisms.holes.clone();
        let open = |mark: &mut Mark, opened: Bit| mark.hole = Some(Hole { opened, filled: opened });
        self.crumbling = self.number(&holes.crumbling, budget, open)?;
        self.open_holes = self.number(&holes.open, budget, open)?;
        let fill = |mark: &mut Mark, filled: Bit| mark.hole = mark.hole.map(|hole| Hole { filled, ..hole });
        self.number(&holes.crumbling.union(&holes.open), budget, fill).map(drop)
    }

    fn change(&mut self, cells: &Region, budget: &Budget<'_>, mut change: impl FnMut(&mut Mark)) -> Result<(), Limit> {
        self.marked.fill(cells, true);
        for run in cells.runs() {
            budget.check_time()?;
            self.lease.resize(bytes_of_map(&self.marks) + self.list_bytes)?;
            for x in run.from..run.to {
                let mark = self.marks.entry(Cell::new(x, run.y)).or_default();
                let bytes_before = bytes_of(&mark.switches);
                change(mark);
                self.list_bytes += bytes_of(&mark.switches) - bytes_before;
            }
        }
        Ok(())
    }

    /// Gives each of the cells the next bit, and returns them all.
    fn number(
        &mut self,
        cells: &Region,
        budget: &Budget<'_>,
        give: impl Fn(&mut Mark, Bit),
    ) -> Result<Range<Bit>, Limit> {
        let first = self.cells.len() as Bit;
        self.cells.extend(cells.cells());
        let mut next = first;
        self.change(cells, budget, |mark| {
            give(mark, next);
            next += 1;
        })?;
        Ok(first..next)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    #[inline(always)]
    pub fn on(&self, cell: Cell) -> Option<&Mark> {
        self.marked.get(cell).then(|| &self.marks[&cell])
    }

    /// Whether there is any on some cells, which are moved by `at`. As a rule there is none, and this is the quick test.
    #[inline(always)]
    pub fn meet(&self, offsets: &Region, at: Cell) -> bool {
        self.marked.meets(offsets, at)
    }

    /// The marks on some cells, which are moved by `at` and then lie on the map.
    #[inline(always)]
    pub fn among<'a>(&'a self, offsets: &'a Region, at: Cell) -> impl Iterator<Item = &'a Mark> {
        let (mut runs, mut rest) = (offsets.runs().iter(), Run { y: 0, from: 0, to: 0 });
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    while rest.from == rest.to {
                        // A large body has long runs, and nearly all of them are bare.
                        let run = runs.next()?.shifted(at);
                        rest = if run.len() == 1 || self.marked.has_any(run) { run } else { rest };
                    }
                    rest.from += 1;
                    if let Some(mark) = self.on(Cell::new(rest.from - 1, rest.y)) {
                        return Some(mark);
                    }
                }
            },
        )
    }

    /// The marks that a move from a place enters or sweeps.
    #[inline(always)]
    pub fn in_the_way<'a>(&'a self, motion: &'a Motion, at: Cell) -> impl Iterator<Item = &'a Mark> {
        self.among(&motion.entered, at).chain(self.among(&motion.swept, at))
    }

    /// What the barriers among those need.
    pub fn needs_of(&self, motion: &Motion, at: Cell) -> Needs {
        self.in_the_way(motion, at).fold(Needs::default(), |sum, mark| sum.and(mark.needs))
    }

    #[inline(always)]
    pub fn covered(&self, pose: Pose) -> impl Iterator<Item = &Mark> {
        self.among(&self.gait.facings[pose.facing].shape, pose.at)
    }

    /// The switches under the body that ask for no other facing. One may come several times.
    #[inline]
    pub fn switches_under(&self, pose: Pose) -> impl Iterator<Item = usize> {
        let switches = &self.mechanisms.circuit.switches;
        let suits =
            move |&number: &usize| switches[number].facing.is_none_or(|own| self.gait.merged[own] == pose.facing);
        self.covered(pose).flat_map(|mark| &mark.switches).copied().filter(suits)
    }

    #[inline(always)]
    pub fn under(&self, pose: Pose) -> Underfoot {
        let mut under = Underfoot::default();
        if !self.mechanisms.circuit.names.is_empty() && self.meet(&self.gait.facings[pose.facing].shape, pose.at) {
            self.sum_up(pose, &mut under);
        }
        under
    }

    fn sum_up(&self, pose: Pose, under: &mut Underfoot) {
        let Some(needs) = self.covered(pose).map(|mark| mark.needs).reduce(Needs::and) else { return };
        under.needs = needs;
        for number in self.switches_under(pose) {
            let switch = &self.mechanisms.circuit.switches[number];
            match switch.does {
                Does::Hold => under.plates |= switch.flag,
                _ => under.pressed.push(number),
            }
        }
        under.pressed.sort_unstable();
        under.pressed.dedup();
    }

    /// The flags once the switches that are pressed now, and were not before, have acted.
    #[inline]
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
}
