//! The reservation table: who holds each cell, and when.

use std::sync::Arc;

use super::path::{Hold, Path};
use super::roads::CellId;
use tickpath_model::world::NEVER;

/// How some cells stand during some ticks.
#[derive(Clone, Copy)]
pub(super) enum Outlook {
    /// They are free, and stay so until this tick.
    Open(u64),
    /// One is taken at some of those ticks, and until this one.
    Closed(u64),
}

/// The holds before and after some ticks, on some cells.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// The cell that is the first to be taken afterwards, if any is.
    pub first_needed: Option<CellId>,
    /// Whether one is held until the very tick before.
    pub is_just_left: bool,
}

/// Two holds that break a rule. For a trade of places, they are those of the cell that `own` enters.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub own: Hold,
    pub other: Hold,
    pub is_trade: bool,
    /// When it begins.
    pub tick: u64,
}

impl Conflict {
    /// Whether one of the two has ended its plan there.
    pub fn is_with_parked(&self) -> bool {
        self.own.to.max(self.other.to) == NEVER
    }
}

#[derive(Clone)]
pub(super) struct ReservationTable {
    /// In the order in which they begin. So long as no two collide, they end in that order too.
    holds: Vec<Vec<Hold>>,
    /// For each cell, the number of its list. Most share the first, which stays empty and costs no memory.
    list_of: Vec<u32>,
    /// No path that was ever placed has changed after this tick.
    last_change: u64,
    pub paths: Vec<Option<Arc<Path>>>,
    gap: u64,
    hold_count: usize,
}

impl ReservationTable {
    pub fn new(cells: usize, agents: usize, gap: u64) -> Self {
        Self {
            holds: vec![Vec::new()],
            list_of: vec![0; cells],
            last_change: 0,
            paths: vec![None; agents],
            gap,
            hold_count: 0,
        }
    }

    /// With the paths, and the room that lists have to spare.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.holds) + size_of_val(&*self.list_of) + 4 * self.hold_count * size_of::<Hold>()
    }

    /// The tick from which every cell is either free or taken for good.
    pub fn settles(&self) -> u64 {
        self.last_change + self.gap + 1
    }

    fn list_mut(&mut self, cell: CellId) -> &mut Vec<Hold> {
        let number = &mut self.list_of[cell as usize];
        if *number == 0 {
            *number = self.holds.len() as u32;
            self.holds.push(Vec::new());
        }
        &mut self.holds[*number as usize]
    }

    /// Puts a path in the place of its agent's last.
    pub fn place(&mut self, path: Arc<Path>) {
        let agent = path.agent;
        if self.paths[agent].as_ref().is_some_and(|known| Arc::ptr_eq(known, &path)) {
            return;
        }
        self.lift(agent);
        for &hold in &path.holds {
            self.last_change = self.last_change.max(if hold.to == NEVER { hold.from } else { hold.to });
            let list = self.list_mut(hold.cell);
            list.insert(list.partition_point(|other| (other.from, other.to) < (hold.from, hold.to)), hold);
        }
        self.hold_count += path.holds.len();
        self.paths[agent] = Some(path);
    }

    /// Takes an agent off the map.
    pub fn lift(&mut self, agent: usize) -> Option<Arc<Path>> {
        let path = self.paths[agent].take()?;
        for hold in &path.holds {
            let list = self.list_mut(hold.cell);
            let first = list.partition_point(|other| other.from < hold.from);
            let later = list[first..].iter().position(|other| other.agent == hold.agent).expect("the hold was placed");
            list.remove(first + later);
        }
        self.hold_count -= path.holds.len();
        Some(path)
    }

    /// For an agent that is on the map.
    pub fn path(&self, agent: usize) -> &Arc<Path> {
        self.paths[agent].as_ref().expect("the agent has been placed")
    }

    #[inline(always)]
    pub fn on(&self, cell: CellId) -> &[Hold] {
        &self.holds[self.list_of[cell as usize] as usize]
    }

    /// The hold of the agent that ends on a cell, if no two paths collide.
    pub fn parked_on(&self, cell: CellId) -> Option<Hold> {
        self.on(cell).last().copied().filter(|hold| hold.to == NEVER)
    }

    /// No two paths may collide.
    #[inline(always)]
    pub fn outlook(&self, cells: impl Iterator<Item = CellId>, first: u64, last: u64) -> Outlook {
        self.outlook_and_neighbours(cells, first, last).0
    }

    /// The same, with what more was seen on the way.
    #[inline(always)]
    pub fn outlook_and_neighbours(
        &self,
        cells: impl Iterator<Item = CellId>,
        first: u64,
        last: u64,
    ) -> (Outlook, Neighbours) {
        let (mut open_until, mut closed_until) = (NEVER, None);
        let mut neighbours = Neighbours { first_needed: None, is_just_left: false };
        for cell in cells {
            let list = self.on(cell);
            let place = list.partition_point(|hold| hold.to + self.gap < first);
            neighbours.is_just_left |= list[..place].last().is_some_and(|hold| hold.to + 1 == first);
            let Some(next) = list.get(place) else { continue };
            if next.from <= last + self.gap {
                closed_until = closed_until.max(Some(next.to + self.gap));
            } else if next.from - self.gap - 1 < open_until {
                open_until = next.from - self.gap - 1;
                neighbours.first_needed = Some(cell);
            }
        }
        (closed_until.map_or(Outlook::Open(open_until), Outlook::Closed), neighbours)
    }

    /// The first tick from which some cells are free for good, if no two paths collide.
    pub fn free_from(&self, cells: impl Iterator<Item = CellId>) -> u64 {
        cells.filter_map(|cell| self.on(cell).last()).map(|hold| hold.to + self.gap + 1).max().unwrap_or(0)
    }

    /// The holds that are too near to some ticks on a cell.
    #[inline]
    pub fn near(&self, cell: CellId, first: u64, last: u64) -> impl Iterator<Item = &Hold> {
        self.on(cell)
            .iter()
            .take_while(move |hold| hold.from <= last + self.gap)
            .filter(move |hold| hold.to + self.gap >= first)
    }

    /// The holds, on the cells that a move of one tick enters, of the agents that would trade places with it. Where the
    /// paths themselves collide, several can be on one cell.
    #[inline]
    pub fn oncoming(
        &self,
        entered: impl Iterator<Item = CellId>,
        left: impl Iterator<Item = CellId> + Clone,
        begins: u64,
    ) -> impl Iterator<Item = Hold> {
        let comes_here = move |agent: u16| {
            let mut holds = left.clone().flat_map(|cell| self.on(cell));
            holds.any(|hold| hold.agent == agent && hold.from == begins + 1 && hold.is_entered_at_once)
        };
        let leaving =
            entered.flat_map(|cell| self.on(cell)).filter(move |hold| hold.to == begins && hold.is_left_at_once);
        leaving.filter(move |hold| comes_here(hold.agent)).copied()
    }

    /// Those between a path and the other agents, earliest first.
    pub fn conflicts(&self, path: &Path) -> Vec<Conflict> {
        let mut all = Vec::new();
        for &own in &path.holds {
            for &other in self.near(own.cell, own.from, own.to).filter(|other| other.agent != own.agent) {
                all.push(Conflict { own, other, is_trade: false, tick: own.from.max(other.from) });
            }
            if self.gap == 0 && own.is_entered_at_once {
                let begins = own.from - 1;
                let left =
                    path.holds.iter().filter(|hold| hold.to == begins && hold.is_left_at_once).map(|hold| hold.cell);
                let others =
                    self.oncoming([own.cell].into_iter(), left, begins).filter(|other| other.agent != own.agent);
                all.extend(others.map(|other| Conflict { own, other, is_trade: true, tick: begins }));
            }
        }
        all.sort_by_key(|conflict| conflict.tick);
        all
    }
}
