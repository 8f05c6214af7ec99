//! A lower bound on the time to get a crate onto every target, for any body on any floor.

use std::collections::VecDeque;

use crate::budget::{Allowance, Budget, Lease, Limit};
use crate::request::Job;
use crate::store::matching::{self, UNMATCHABLE};
use tickpath_model::grid::{BitGrid, Cell, Direction};
use tickpath_model::level::caps;
use tickpath_model::world::{Mechanisms, Rules};

/// Under these, only a push moves a crate, and by one cell.
const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK, Rules::MECHANISMS]);

/// A distance is cut down to this, so that the sum for all crates is below [`UNMATCHABLE`].
const MOST_PUSHES: u32 = UNMATCHABLE / (2 * caps::CRATES as u32);

pub(super) struct CrateBound<'a> {
    floor: &'a BitGrid,
    targets: Vec<Cell>,
    /// For each target and cell, the fewest pushes from there.
    pushes: Vec<Vec<u32>>,
    /// The ticks of the quickest push, and the most crates that one moves.
    least_ticks: u64,
    most_at_once: u64,
    _lease: Lease,
}

impl<'a> CrateBound<'a> {
    pub fn new(Job { space, request, budget }: Job<'a>, mechanisms: &Mechanisms) -> Result<Self, Limit> {
        let floor = space.terrain.floor();
        // One target too many is enough to show that there are too few crates.
        let most_targets = if TAKES.contains(request.rules) { mechanisms.crates.len() + 1 } else { 0 };
        let targets: Vec<Cell> = mechanisms.targets.cells().take(most_targets).collect();
        let lease = budget.lease((targets.len() * size_of::<u32>()).saturating_mul(floor.bounds().area() as usize))?;
        let pushing = || space.gait.moves.iter().filter(|motion| motion.can_push());
        Ok(Self {
            floor,
            pushes: targets.iter().map(|&target| pushes_to(target, floor, budget)).collect::<Result<_, _>>()?,
            targets,
            least_ticks: pushing().map(|motion| motion.ticks).min().unwrap_or(0) * space.terrain.least_cost,
            most_at_once: pushing().map(|motion| motion.entered.len()).max().unwrap_or(1),
            _lease: lease,
        })
    }

    /// It gives `None` if the crates can never get there.
    pub fn ticks(&self, crates: &[Cell]) -> Option<u64> {
        if self.targets.is_empty() {
            return Some(0);
        }
        if self.targets.len() > crates.len() {
            return None;
        }
        let frozen = self.frozen(crates);
        let pushes = matching::cheapest(self.targets.len(), crates.len(), |target, own| {
            let cell = crates[own];
            let cannot_come = cell != self.targets[target] && frozen.contains(&cell);
            if cannot_come { UNMATCHABLE } else { self.pushes[target][index(cell, self.floor)] }
        })?;
        Some(pushes.div_ceil(self.most_at_once).saturating_mul(self.least_ticks))
    }

    /// The crates that walls and one another hold in place for good.
    fn frozen(&self, crates: &[Cell]) -> Vec<Cell> {
        let mut frozen = crates.to_vec();
        loop {
            let is_fixed = |cell: Cell| !self.floor.get(cell) || frozen.contains(&cell);
            let is_held = |cell: Cell, way: Direction| is_fixed(cell + way.offset()) || is_fixed(cell - way.offset());
            let can_move = |&cell: &Cell| !is_held(cell, Direction::East) || !is_held(cell, Direction::South);
            let Some(loose) = frozen.iter().position(can_move) else { return frozen };
            frozen.swap_remove(loose);
        }
    }
}

fn index(cell: Cell, floor: &BitGrid) -> usize {
    cell.y as usize * floor.width() + cell.x as usize
}

/// Pulls a crate away from the target. Whatever the body's shape, a push needs floor behind the crate.
fn pushes_to(target: Cell, floor: &BitGrid, budget: &Budget<'_>) -> Result<Vec<u32>, Limit> {
    let mut pushes = vec![UNMATCHABLE; floor.bounds().area() as usize];
    let mut open: VecDeque<Cell> = floor.get(target).then_some(target).into_iter().collect();
    pushes[index(target, floor)] = 0;
    let mut allowance = Allowance::new(budget);
    while let Some(cell) = open.pop_front() {
        allowance.step(|| 0)?;
        for way in Direction::ALL.map(Direction::offset) {
            let before = cell + way;
            if floor.get(before) && floor.get(before + way) && pushes[index(before, floor)] == UNMATCHABLE {
                pushes[index(before, floor)] = MOST_PUSHES.min(pushes[index(cell, floor)] + 1);
                open.push_back(before);
            }
        }
    }
    Ok(pushes)
}
