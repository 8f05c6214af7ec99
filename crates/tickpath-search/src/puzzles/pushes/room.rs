//! A Sokoban room on bit boards, and how the player walks in it.

use crate::store::Bits;
use tickpath_model::grid::Direction;

pub(super) struct Room<const WORDS: usize> {
    pub width: usize,
    /// The cells of the board, with its walls.
    pub area: usize,
    /// All of it is joined up.
    pub floor: Bits<WORDS>,
    /// For each direction, the cells that have floor that way.
    pub can_step: [Bits<WORDS>; 4],
    pub targets: Bits<WORDS>,
    pub crates: Bits<WORDS>,
    pub player: usize,
    /// Whether there are more crates than targets.
    pub has_spares: bool,
}

/// The crates, and the first cell of the player's region. Where in the region it stands matters only to the count of steps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placing<const WORDS: usize> {
    pub crates: Bits<WORDS>,
    pub player: u16,
}

impl<const WORDS: usize> Placing<WORDS> {
    pub fn new(crates: Bits<WORDS>, region: Bits<WORDS>) -> Self {
        Self { crates, player: region.first().expect("the player stands somewhere") as u16 }
    }
}

impl<const WORDS: usize> Room<WORDS> {
    pub fn new(width: usize, floor: Bits<WORDS>, targets: Bits<WORDS>, crates: Bits<WORDS>, player: usize) -> Self {
        let area = floor.cells().last().map_or(0, |last| (last / width + 1) * width);
        let first_column: Bits<WORDS> = (0..area).step_by(width).collect();
        let has_floor_west = floor & (floor.later(1) - first_column);
        let can_step =
            [floor & floor.later(width), has_floor_west.earlier(1), floor & floor.earlier(width), has_floor_west];
        Self { width, area, floor, can_step, targets, crates, player, has_spares: crates.len() > targets.len() }
    }

    #[inline(always)]
    pub fn shifted(&self, cells: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        cells.shifted(way, self.width)
    }

    #[inline(always)]
    pub fn next_to(&self, cell: usize, way: Direction) -> usize {
        cell.wrapping_add([self.width.wrapping_neg(), 1, self.width, usize::MAX][way as usize])
    }

    pub fn step_from(&self, cell: usize, way: Direction) -> Option<usize> {
        self.can_step[way as usize].contains(cell).then(|| self.next_to(cell, way))
    }

    /// The floor that is one step from some cells, in one direction.
    #[inline(always)]
    pub fn stepped(&self, cells: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        self.shifted(cells & self.can_step[way as usize], way)
    }

    /// The same in any direction.
    #[inline(always)]
    pub fn around(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells.around(&self.can_step, self.width)
    }

    /// The seeds, and all that can be walked to from them over `open` cells.
    pub fn flood(&self, seeds: Bits<WORDS>, open: Bits<WORDS>) -> Bits<WORDS> {
        let mut reached = seeds;
        loop {
            let more = (self.around(reached) & open) - reached;
            if more.is_empty() {
                return reached;
            }
            reached = reached | more;
        }
    }

    /// Where the player can walk.
    pub fn region(&self, crates: Bits<WORDS>, player: usize) -> Bits<WORDS> {
        self.flood(Bits::only(player), self.floor - crates)
    }

    /// The parts that some cells fall into.
    pub fn regions(&self, mut open: Bits<WORDS>) -> impl Iterator<Item = Bits<WORDS>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::only(open.first()?), open);
            open = open - region;
            Some(region)
        })
    }

    /// The cells that are no steps from the seeds, then one step, and so on.
    pub fn fronts(&self, seeds: Bits<WORDS>, mut open: Bits<WORDS>) -> impl Iterator<Item = Bits<WORDS>> {
        std::iter::successors(Some(seeds), move |&front| {
            open = open - front;
            Some(self.around(front) & open).filter(|next| !next.is_empty())
        })
    }
}
