//! A Sokoban room on bit boards: how things move in it, and how far its crates are from home.

use super::bits::Bits;
use crate::store::matching::{self, UNMATCHABLE};
use tickpath_model::grid::Direction::{self, East, North, South, West};
use tickpath_model::grid::{BitGrid, Cell, Rect};
use tickpath_model::world::Mechanisms;

pub(super) struct Room<const WORDS: usize> {
    width: usize,
    pub floor: Bits<WORDS>,
    /// For each direction, the cells that have floor that way.
    can_step: [Bits<WORDS>; 4],
    /// For each direction, the cells from which a crate can be pushed that way, and still be of use.
    pub can_push: [Bits<WORDS>; 4],
    pub targets: Bits<WORDS>,
    target_count: usize,
    /// For each cell, and then each target, the fewest pushes between them.
    pushes: Vec<u32>,
    /// Whether there are more crates than targets.
    has_spares: bool,
    pub crates: Bits<WORDS>,
    pub player: usize,
}

impl<const WORDS: usize> Room<WORDS> {
    /// `floor` is the player's part of the map. There is no room if the targets plainly cannot all be filled.
    pub fn new(mechanisms: &Mechanisms, start: Cell, floor: &BitGrid, bounds: Rect) -> Option<Self> {
        let width = bounds.size().x as usize;
        let number = |cell: Cell| (cell.y - bounds.min.y) as usize * width + (cell.x - bounds.min.x) as usize;
        let is_out_of_reach = |target: Cell| !floor.get(target) && !mechanisms.crates.contains(&target);
        if mechanisms.targets.cells().any(is_out_of_reach) {
            return None;
        }
        let crates: Bits<WORDS> =
            mechanisms.crates.iter().copied().filter(|&cell| floor.get(cell)).map(number).collect();
        let targets: Bits<WORDS> = mechanisms.targets.cells().filter(|&cell| floor.get(cell)).map(number).collect();
        let target_count = targets.cells().count();
        let can_step = Direction::ALL
            .map(|way| floor.cells().filter(|&cell| floor.get(cell + way.offset())).map(number).collect());
        let mut room = Self {
            width,
            floor: floor.cells().map(number).collect(),
            can_step,
            can_push: Direction::ALL.map(|way| can_step[way as usize] & can_step[way.turned(2) as usize]),
            targets,
            target_count,
            pushes: Vec::new(),
            has_spares: crates.cells().count().checked_sub(target_count)? > 0,
            crates,
            player: number(start),
        };
        room.measure(bounds.area() as usize);
        Some(room)
    }

    /// Pulls a crate away from each target. A crate that is needed is then never pushed to where none can be pulled.
    fn measure(&mut self, area: usize) {
        self.pushes = vec![UNMATCHABLE; area * self.target_count];
        let mut live = Bits::EMPTY;
        for (index, target) in self.targets.cells().enumerate() {
            let mut front = Bits::only(target);
            let mut seen = front;
            let mut pushes = 0;
            while !front.is_empty() {
                front.cells().for_each(|cell| self.pushes[cell * self.target_count + index] = pushes);
                let pulled = |way: Direction| self.shifted(front, way.turned(2)) & self.can_push[way as usize];
                front = (pulled(North) | pulled(East) | pulled(South) | pulled(West)) - seen;
                seen = seen | front;
                pushes += 1;
            }
            live = live | seen;
        }
        if !self.has_spares {
            self.can_push = Direction::ALL.map(|way| self.can_push[way as usize] & self.shifted(live, way.turned(2)));
        }
    }

    /// A cell at the end of a row wraps round to the next, so the caller masks one side.
    #[inline(always)]
    pub fn shifted(&self, cells: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        match way {
            North => cells.earlier(self.width),
            East => cells.later(1),
            South => cells.later(self.width),
            West => cells.earlier(1),
        }
    }

    #[inline(always)]
    pub fn next_to(&self, cell: usize, way: Direction) -> usize {
        match way {
            North => cell - self.width,
            East => cell + 1,
            South => cell + self.width,
            West => cell - 1,
        }
    }

    /// The floor that is one step from some cells.
    #[inline(always)]
    pub fn around(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let stepped = |way: Direction| self.shifted(cells & self.can_step[way as usize], way);
        stepped(North) | stepped(East) | stepped(South) | stepped(West)
    }

    pub fn step_from(&self, cell: usize, way: Direction) -> Option<usize> {
        self.can_step[way as usize].contains(cell).then(|| self.next_to(cell, way))
    }

    /// The crates that walls, dead cells and one another hold in place for good.
    #[inline(always)]
    pub fn frozen(&self, crates: Bits<WORDS>) -> Bits<WORDS> {
        let across = self.can_push[East as usize] | self.can_push[West as usize];
        let along = self.can_push[North as usize] | self.can_push[South as usize];
        let mut frozen = crates;
        loop {
            let beside = |way: Direction| self.shifted(frozen, way) | self.shifted(frozen, way.turned(2));
            let still = frozen - (across - beside(East)) - (along - beside(South));
            if still == frozen {
                return frozen;
            }
            frozen = still;
        }
    }

    /// Whether a crate that is needed can never move again, and is on no target.
    #[inline(always)]
    pub fn is_jammed(&self, crates: Bits<WORDS>) -> bool {
        !self.has_spares && !(self.frozen(crates) - self.targets).is_empty()
    }

    /// A lower bound on the pushes that are left, or `None` if no matching of crates to targets is possible.
    pub fn pushes_left(&self, crates: Bits<WORDS>) -> Option<u32> {
        let mut cells = [0_u16; 64];
        let count = cells.iter_mut().zip(crates.cells()).map(|(slot, cell)| *slot = cell as u16).count();
        let pushes = |target: usize, own: usize| self.pushes[usize::from(cells[own]) * self.target_count + target];
        matching::cheapest(self.target_count, count, pushes).map(|pushes| pushes as u32)
    }
}
