//! What lies on the cells, summed up for a move or a pose.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease, bytes_of, bytes_of_map};
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::level::Does;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Flags, ItemSet, Mechanisms, Motion, Pose, World};

/// A bit for each cell of a token or a toll.
pub(crate) type TokenCells = u128;

/// The flags under which some barriers are all open.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Opening {
    pub on: Flags,
    pub off: Flags,
}

impl Opening {
    #[inline]
    pub fn holds(self, flags: Flags) -> bool {
        flags & self.on == self.on && flags & self.off == 0
    }

    fn add(&mut self, other: Self) {
        self.on |= other.on;
        self.off |= other.off;
    }
}

/// What may block a move that the walls allow, crates aside.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Needs {
    pub opening: Opening,
    pub tolls: TokenCells,
    /// One item of each of these sets.
    pub keys: Vec<ItemSet>,
}

/// What is under the body in a pose.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Underfoot {
    pub opening: Opening,
    pub tokens: TokenCells,
    /// The numbers of the pressed switches, in order, but for those that hold.
    pub switches: Vec<usize>,
    /// The flags that the body holds on.
    pub plates: Flags,
    /// The relevant items that can be taken.
    pub items: ItemSet,
}

/// The bits of one `[[token]]` table.
pub(crate) struct Purse {
    pub tokens: TokenCells,
    pub tolls: TokenCells,
    pub held: u32,
}

/// What lies on one cell.
#[derive(Default)]
pub(crate) struct Mark {
    pub opening: Opening,
    pub toll: TokenCells,
    /// The flags that a crate here holds on.
    pub plates: Flags,
    tokens: TokenCells,
    switches: Vec<usize>,
}

pub(crate) struct CellMarks<'a> {
    world: &'a World,
    pub mechanisms: &'a Mechanisms,
    /// The cells that have a mark or a lock.
    marked: BitGrid,
    marks: FxHashMap<Cell, Mark>,
    /// The cells from which a relevant item is taken.
    by_items: BitGrid,
    relevant: ItemSet,
    pub purses: Vec<Purse>,
    /// The cell of each bit of [`TokenCells`].
    pub token_cells: Vec<Cell>,
    /// What the marks' lists of switches hold.
    list_bytes: usize,
    lease: Lease,
}

impl<'a> CellMarks<'a> {
    pub fn new(world: &'a World, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mechanisms = world.mechanisms_or_none();
        let blank = BitGrid::new(world.width(), world.height());
        let mut marks = Self {
            world,
            mechanisms,
            marked: blank.clone(),
            marks: FxHashMap::default(),
            by_items: blank,
            relevant: world.items.relevant(),
            purses: Vec::new(),
            token_cells: Vec::new(),
            list_bytes: 0,
            lease: budget.empty_lease(),
        };
        marks.marked.fill(&world.items.locks, true);
        for item in marks.relevant.iter() {
            budget.check_time()?;
            marks.by_items.fill(&world.items.all[item].cells, true);
        }
        for barrier in &mechanisms.circuit.barriers {
            let opening = Opening { on: barrier.on, off: barrier.off };
            marks.mark(&barrier.cells, budget, |mark| mark.opening.add(opening))?;
        }
        for (number, switch) in mechanisms.circuit.switches.iter().enumerate() {
            marks.mark(&switch.cells, budget, |mark| {
                mark.switches.push(number);
                mark.plates |= if switch.does == Does::Hold { switch.flag } else { 0 };
            })?;
        }
        for table in &mechanisms.tokens {
            let tokens = marks.number(&table.at, |mark| &mut mark.tokens);
            let tolls = marks.number(&table.tolls, |mark| &mut mark.toll);
            marks.purses.push(Purse { tokens, tolls, held: table.held as u32 });
        }
        Ok(marks)
    }

    fn mark(&mut self, cells: &Region, budget: &Budget<'_>, change: impl Fn(&mut Mark)) -> Result<(), Limit> {
        self.marked.fill(cells, true);
        for run in cells.runs() {
            budget.check_time()?;
            self.lease.resize(bytes_of_map(&self.marks) + self.list_bytes)?;
            for x in run.from..run.to {
                let mark = self.marks.entry(Cell::new(x, run.y)).or_default();
                let before = bytes_of(&mark.switches);
                change(mark);
                self.list_bytes += bytes_of(&mark.switches) - before;
            }
        }
        Ok(())
    }

    /// Gives each of the cells the next bit, and returns them all.
    fn number(&mut self, cells: &Region, field: impl Fn(&mut Mark) -> &mut TokenCells) -> TokenCells {
        self.marked.fill(cells, true);
        let mut bits = 0;
        for cell in cells.cells() {
            let bit = 1 << self.token_cells.len();
            self.token_cells.push(cell);
            *field(self.marks.entry(cell).or_default()) |= bit;
            bits |= bit;
        }
        bits
    }

    pub fn on(&self, cell: Cell) -> Option<&Mark> {
        self.marked.get(cell).then(|| self.marks.get(&cell)).flatten()
    }

    fn marked_cells(&self, offsets: &'a Region, at: Cell) -> impl Iterator<Item = Cell> {
        offsets.runs().iter().flat_map(move |run| self.marked.cells_in(run.shifted(at)))
    }

    /// What a move on the map needs, unless it is nothing.
    pub fn needs(&self, motion: &Motion, at: Cell) -> Option<Needs> {
        let mut needs = Needs::default();
        let runs = motion.entered.runs().iter().chain(motion.swept.runs());
        for cell in runs.flat_map(|run| self.marked.cells_in(run.shifted(at))) {
            if let Some(mark) = self.marks.get(&cell) {
                needs.opening.add(mark.opening);
                needs.tolls |= mark.toll;
            }
            needs.keys.extend(self.world.items.keys_to(cell));
            needs.keys.dedup();
        }
        (needs != Needs::default()).then_some(needs)
    }

    /// What is under a pose on the map, unless it is nothing.
    pub fn underfoot(&self, pose: Pose) -> Option<Underfoot> {
        let shape = &self.world.body.facings[pose.facing].shape;
        let is_by_item = self.is_by_item(pose);
        if !is_by_item && self.marked_cells(shape, pose.at).next().is_none() {
            return None;
        }
        let mut under = Underfoot::default();
        for mark in self.marked_cells(shape, pose.at).filter_map(|cell| self.marks.get(&cell)) {
            under.opening.add(mark.opening);
            under.tokens |= mark.tokens;
            for &number in &mark.switches {
                let switch = &self.mechanisms.circuit.switches[number];
                match switch.does {
                    _ if switch.facing.is_some_and(|facing| facing != pose.facing) => {}
                    Does::Hold => under.plates |= switch.flag,
                    _ => under.switches.push(number),
                }
            }
        }
        under.switches.sort_unstable();
        under.switches.dedup();
        if is_by_item {
            let is_here = |item: &usize| self.world.items.all[*item].goal().is_met(pose, &self.world.body.facings);
            under.items = self.relevant.iter().filter(is_here).collect();
        }
        (under != Underfoot::default()).then_some(under)
    }

    fn is_by_item(&self, pose: Pose) -> bool {
        if self.relevant.is_empty() {
            return false;
        }
        let facing = &self.world.body.facings[pose.facing];
        // The centre of a hollow shape is on none of its cells.
        let middle = facing.middle();
        let corners =
            [middle.min, middle.max, Cell::new(middle.min.x, middle.max.y), Cell::new(middle.max.x, middle.min.y)];
        corners.into_iter().any(|corner| self.by_items.get(pose.at + corner))
            || facing.shape.runs().iter().any(|run| self.by_items.cells_in(run.shifted(pose.at)).next().is_some())
    }
}
