//! One kind of body on the map, which all agents of that kind share. Cells and poses are numbers here.
//!
//! Nothing is stored for each pose: moves come from the board's graph, on demand.

use std::sync::Arc;

use super::step::{PathAct, PathStep};
use super::tuning::FleetTuning;
use crate::budget::{Budget, Lease, Limit};
use crate::request::Act;
use crate::space::pose_graph::{PoseGraph, PoseId, SearchDirection::Forward};
use crate::space::{Board, Space};
use crate::timed::{ClockSchedule, Schedule, Tick, Transit};
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Clock, Fleet, Motion, Way, World};

/// A cell's place in reading order, in rows as wide as the graph's.
pub(super) type CellId = u32;

/// A body, prepared as for a level of its own.
pub(super) struct BodyKind {
    /// That of its first agent, with no items, and with the facings that any of its agents names.
    world: World,
    space: Space,
    /// The gates and guards that the space has not made walls of.
    clock: Clock,
}

impl BodyKind {
    pub fn all(fleet: &Fleet) -> Vec<Self> {
        let mut worlds: Vec<World> = Vec::new();
        for own in fleet.agents.iter().map(|agent| &agent.world) {
            match worlds.iter_mut().find(|world| Arc::ptr_eq(&world.body, &own.body)) {
                Some(world) => world.told_apart = world.told_apart.union(own.told_apart),
                None => worlds.push(World { items: Arc::default(), ..own.clone() }),
            }
        }
        let prepare = |world: World| Self { space: Space::new(&world), clock: world.clock.changing_from(0), world };
        worlds.into_iter().map(prepare).collect()
    }

    /// The same, with some more cells as walls.
    pub fn closing(self, cells: &Region) -> Self {
        let mut space = Space::new(&self.world);
        space.closed = space.closed.union(cells);
        Self { space, ..self }
    }

    pub fn is_that_of(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.world.body, &world.body)
    }
}

/// A move, with its cells as differences from the number of the old `at`.
pub(super) struct Stride<'a> {
    pub motion: &'a Motion,
    pub entered: Vec<i32>,
    pub left: Vec<i32>,
    pub swept: Vec<i32>,
}

pub(super) struct Roads<'a> {
    /// The number of its kind.
    pub kind: usize,
    pub world: &'a World,
    pub space: &'a Space,
    pub clock: &'a Clock,
    has_clock: bool,
    pub board: &'a Board,
    pub graph: &'a PoseGraph,
    strides: Vec<Stride<'a>>,
    shapes: Vec<Vec<i32>>,
    _lease: Lease,
}

impl<'a> Roads<'a> {
    /// It fails if any has more poses than this.
    pub fn of_all(bodies: &'a [BodyKind], most_poses: u64, budget: &Budget<'_>) -> Result<Vec<Self>, Limit> {
        let kinds = budget.map(bodies.len(), true, |kind| Self::new(kind, &bodies[kind], budget))?;
        if kinds.iter().any(|roads| roads.graph.len() as u64 > most_poses) { Err(Limit::Memory) } else { Ok(kinds) }
    }

    fn new(kind: usize, BodyKind { world, space, clock }: &'a BodyKind, budget: &Budget<'_>) -> Result<Self, Limit> {
        let board = space.open_board(budget)?;
        let graph = board.graph(budget)?;
        let moves = &space.gait.moves;
        let cells_of_moves: u64 = moves.iter().map(|own| own.entered.len() + own.left.len() + own.swept.len()).sum();
        let lease = budget.lease(cells_of_moves as usize * size_of::<i32>())?;
        let numbers = |cells: &Region| cells.cells().map(|cell| cell.y * graph.width() as i32 + cell.x).collect();
        let stride = |motion: &'a Motion| {
            let [entered, left, swept] = [&motion.entered, &motion.left, &motion.swept].map(numbers);
            Stride { motion, entered, left, swept }
        };
        let strides = moves.iter().map(stride).collect();
        let shapes = space.gait.facings.iter().map(|facing| numbers(&facing.shape)).collect();
        Ok(Self {
            kind,
            world,
            space,
            clock,
            has_clock: !clock.is_empty(),
            board,
            graph,
            strides,
            shapes,
            _lease: lease,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.graph.width() as usize * self.world.height()
    }

    pub fn cell(&self, id: CellId) -> Cell {
        Cell::new((id % self.graph.width()) as i32, (id / self.graph.width()) as i32)
    }

    /// Calls `visit` with each move that walls allow, its new pose and its ticks.
    #[inline(always)]
    pub fn each_move(&self, pose: PoseId, mut visit: impl FnMut(u16, PoseId, u64)) {
        for link in self.graph.links(pose, Forward) {
            let to = pose.wrapping_add(link.shift);
            if let Act::Move(motion) = link.act
                && (to as usize) < self.graph.len()
                && let Some(ticks) = self.graph.ticks(link, to)
            {
                visit(motion, to, ticks);
            }
        }
    }

    #[inline(always)]
    pub fn stride(&self, motion: u16) -> &Stride<'a> {
        &self.strides[usize::from(motion)]
    }

    /// The body's own move that one of the gait stands for, if no facings are merged.
    pub fn own_move(&self, motion: u16) -> usize {
        let gait = &self.space.gait;
        gait.original(motion.into(), gait.at_rest(self.stride(motion).motion.from))
    }

    #[inline(always)]
    pub fn is_rolling(&self, pose: PoseId) -> bool {
        self.space.gait.is_rolling(self.graph.facing(pose))
    }

    /// The way of the run that an act ends, if it takes a ramp to do so.
    #[inline(always)]
    pub fn halted_by(&self, act: PathAct) -> Option<Way> {
        let PathAct::Move(motion) = act else { return None };
        if self.space.gait.has_ramps { self.space.gait.halted_by(motion.into()) } else { None }
    }

    /// The cells that the body covers, in order.
    #[inline(always)]
    pub fn covered(&self, pose: PoseId) -> impl ExactSizeIterator<Item = CellId> + Clone {
        self.cells(pose, &self.shapes[self.graph.facing(pose)])
    }

    pub fn first_covered(&self, pose: PoseId) -> CellId {
        self.covered(pose).next().expect("a body has a cell")
    }

    #[inline(always)]
    pub fn covers(&self, pose: PoseId, cell: CellId) -> bool {
        self.shapes[self.graph.facing(pose)].binary_search(&(cell.wrapping_sub(self.graph.cell(pose)) as i32)).is_ok()
    }

    /// Some cells of a move from a pose.
    #[inline(always)]
    pub fn cells<'b>(
        &self,
        pose: PoseId,
        differences: &'b [i32],
    ) -> impl ExactSizeIterator<Item = CellId> + Clone + use<'b> {
        let at = self.graph.cell(pose);
        differences.iter().map(move |&difference| at.wrapping_add_signed(difference))
    }

    /// In any facing.
    pub fn most_cells(&self) -> usize {
        self.shapes.iter().map(Vec::len).max().unwrap_or(1)
    }

    /// Whether the body is one cell in one facing, whose every move is a step of one tick on plain floor.
    pub fn only_steps(&self) -> bool {
        let is_a_step = |Stride { motion, swept, .. }: &Stride<'_>| {
            motion.ticks_on(1) == 1 && motion.can_push() && swept.is_empty()
        };
        self.shapes.len() == 1
            && self.most_cells() == 1
            && self.strides.iter().all(is_a_step)
            && self.space.terrain.paces.is_none()
    }

    /// Whether the clock lets a step be made from a pose that is safe as it begins.
    #[inline(always)]
    pub fn allow(&self, schedule: &mut ClockSchedule<'_>, from: PoseId, step: PathStep) -> bool {
        if !self.has_clock {
            return true;
        }
        let (from, begins) = (self.graph.pose(from), Tick(step.begins));
        let until = schedule.safe_until(from, begins);
        let PathAct::Move(motion) = step.act else { return Tick(step.ends) <= until };
        let is_in_time =
            |transit: Transit| transit.leaves_in_time(begins, until) && schedule.postponed(&transit, begins) == begins;
        Transit::new(self.board, from, motion.into()).is_some_and(is_in_time)
    }
}

/// The level's clock for each kind of body. It remembers what it is asked, so each search has its own.
pub(super) struct Clocks<'a> {
    of_kind: Vec<Option<ClockSchedule<'a>>>,
    tuning: &'a FleetTuning,
    budget: &'a Budget<'a>,
}

impl<'a> Clocks<'a> {
    pub fn new(tuning: &'a FleetTuning, budget: &'a Budget<'a>) -> Self {
        Self { of_kind: Vec::new(), tuning, budget }
    }

    pub fn of(&mut self, roads: &Roads<'a>) -> Result<&mut ClockSchedule<'a>, Limit> {
        self.of_kind.resize_with(self.of_kind.len().max(roads.kind + 1), || None);
        match &mut self.of_kind[roads.kind] {
            Some(schedule) => Ok(schedule),
            none => Ok(none.insert(ClockSchedule::new(roads.clock, roads.space, &self.tuning.zones, self.budget)?)),
        }
    }
}
