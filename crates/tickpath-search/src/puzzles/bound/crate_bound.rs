//! A lower bound on the time to get a crate onto each of some places, for any body on any floor.

use super::lines::{FewestMoves, OnTheLine};
use crate::budget::Limit;
use crate::request::Job;
use crate::space::{Bit, Parts, PoseSet, UNREACHED};
use crate::store::matching::{self, UNMATCHABLE};
use crate::timed::Setting;
use tickpath_model::grid::{BitGrid, Cell, Direction, Region, Union};
use tickpath_model::world::{Goal, NEVER, Usable};

/// With more crates than this, to match them would cost more than it saves. Each place then takes its nearest.
pub(super) const MOST_MATCHED: usize = 64;
/// A distance is cut down to this, so that the sum for all crates is below [`UNMATCHABLE`].
const MOST_PUSHES: u32 = UNMATCHABLE / (2 * MOST_MATCHED as u32);

/// Some cells, on one of which a crate is needed.
pub(super) struct Demand {
    pub cells: Region,
    /// If they are holes, it is met for good once one of these is set.
    pub filled: Vec<Bit>,
}

/// Its demands must all be met at one time, each by a crate of its own.
pub(super) struct CrateBound<'a> {
    floor: &'a BitGrid,
    parts: &'a Parts,
    demands: Vec<(Demand, FewestMoves)>,
    /// The ticks of the quickest push, and the most crates that one moves.
    least_ticks: u64,
    most_at_once: u64,
    /// The least ticks from the push that meets the last demand to the end of a plan.
    onward: u64,
}

/// Working memory.
#[derive(Default)]
pub(super) struct CrateLists {
    crates: Vec<Cell>,
    frozen: Vec<Cell>,
    unmet: Vec<usize>,
    pushes: Vec<u32>,
}

impl<'a> CrateBound<'a> {
    /// There are at most [`MOST_MATCHED`] demands.
    pub fn new(Job { space, budget, .. }: Job<'a>, parts: &'a Parts, demands: Vec<Demand>) -> Result<Self, Limit> {
        let (floor, mechanisms) = (space.terrain.floor(), &parts.mechanisms);
        let look = |cell: Cell, way: Direction, cells: u32| {
            let is_open = |from: Cell| parts.is_firm(from, floor) && !parts.floor.fencing.is_between(from, way);
            match () {
                // Something else may stop a slide anywhere.
                () if !is_open(cell) || (cells > 1 && !mechanisms.pushing.slippery.contains(cell + way.offset())) => {
                    OnTheLine::Blocked
                }
                // Whatever the body's shape, a push needs floor behind the crate.
                () if is_open(cell - way.offset()) => OnTheLine::Beginning,
                () => OnTheLine::Passed,
            }
        };
        let measure = |demand: Demand| {
            let ends = demand.cells.cells().filter(|&cell| parts.is_firm(cell, floor));
            FewestMoves::to(ends, space.bounds(), look, budget).map(|pushes| (demand, pushes))
        };
        let pushing = || space.gait.moves.iter().filter(|motion| motion.can_push());
        let most_entered = pushing().map(|motion| motion.entered.len()).max().unwrap_or(1);
        Ok(Self {
            floor,
            parts,
            demands: demands.into_iter().map(measure).collect::<Result<_, _>>()?,
            least_ticks: pushing().map(|motion| motion.ticks).min().unwrap_or(0) * space.terrain.least_cost,
            most_at_once: if mechanisms.pushing.chains { mechanisms.crates.len().max(1) as u64 } else { most_entered },
            onward: 0,
        })
    }

    /// Adds the way on from the last push. `to_goal` has the ticks from each pose of the open board's graph.
    pub fn with_the_way_on(mut self, Job { space, budget, .. }: Job<'_>, to_goal: &[u32]) -> Result<Self, Limit> {
        let pushing = &self.parts.mechanisms.pushing;
        // Otherwise the body may be far from where the crate ends.
        if !pushing.chains && pushing.slippery.is_empty() {
            let beside =
                Union::of(self.demands.iter().map(|(demand, _)| &demand.cells)).within(1).clipped(space.bounds());
            let poses =
                PoseSet::meeting(&Goal::on(beside), &space.gait, space.bounds(), |bytes| budget.check_room(bytes))?;
            let board = space.open_board(budget)?;
            let graph = board.graph(budget)?;
            let ticks = poses.poses().filter(|&pose| board.fits(pose)).map(|pose| to_goal[graph.id(pose) as usize]);
            self.onward = ticks.min().filter(|&ticks| ticks != UNREACHED).map_or(NEVER, u64::from);
        }
        Ok(self)
    }

    /// It gives [`NEVER`] if the crates can never get there.
    pub fn ticks(&self, setting: Setting<'_>, lists: &mut CrateLists) -> u64 {
        match self.pushes(setting, lists) {
            None => NEVER,
            Some(0) => 0,
            Some(pushes) => {
                NEVER.min(pushes.div_ceil(self.most_at_once).saturating_mul(self.least_ticks) + self.onward)
            }
        }
    }

    fn pushes(
        &self,
        setting: Setting<'_>,
        CrateLists { crates, frozen, unmet, pushes }: &mut CrateLists,
    ) -> Option<u64> {
        unmet.clear();
        unmet.extend(
            (0..self.demands.len()).filter(|&own| !self.demands[own].0.filled.iter().any(|&bit| setting.has(bit))),
        );
        crates.clear();
        crates.extend(setting.crates());
        if crates.len() > MOST_MATCHED {
            let nearest = |&own: &usize| crates.iter().filter_map(|&cell| self.demands[own].1.from(cell)).min();
            return unmet.iter().map(|own| nearest(own).map(u64::from)).sum();
        }
        if unmet.is_empty() || unmet.len() > crates.len() {
            return unmet.is_empty().then_some(0);
        }
        self.find_frozen(crates, frozen);
        let cost = |own: usize, cell: Cell| match self.demands[own].1.from(cell) {
            Some(pushes) if pushes == 0 || !frozen.contains(&cell) => pushes.min(MOST_PUSHES),
            _ => UNMATCHABLE,
        };
        pushes.clear();
        unmet.iter().for_each(|&own| pushes.extend(crates.iter().map(|&cell| cost(own, cell))));
        matching::cheapest(unmet.len(), crates.len(), |row, column| pushes[row * crates.len() + column])
    }

    /// The crates that walls, fences and one another hold in place for good.
    fn find_frozen(&self, crates: &[Cell], frozen: &mut Vec<Cell>) {
        let Parts { mechanisms, floor: moving_floor, .. } = self.parts;
        frozen.clear();
        frozen.extend_from_slice(crates);
        loop {
            let is_stopped = |cell: Cell, way: Direction| {
                let next = cell + way.offset();
                !self.parts.is_firm(next, self.floor)
                    || moving_floor.fencing.is_between(cell, way)
                    || (!mechanisms.pushing.chains && frozen.contains(&next))
            };
            let is_held = |cell: Cell, way: Direction| is_stopped(cell, way) || is_stopped(cell, way.turned(2));
            let can_move = |&cell: &Cell| {
                mechanisms.unused != Some(Usable::Crate(cell))
                    && !(is_held(cell, Direction::East) && is_held(cell, Direction::South))
            };
            let Some(loose) = frozen.iter().position(can_move) else { return };
            frozen.swap_remove(loose);
        }
    }
}
