//! What is kept between questions about one world.

use std::sync::{Arc, OnceLock};

use super::board::Board;
use super::cut_off::Enclosures;
use super::estimate::{Bearing, BestRates, Shortcut};
use super::moves::act::Act;
use super::parts::Parts;
use super::pose_set::PoseSet;
use crate::budget::{Budget, Limit};
use crate::store::once;
use tickpath_model::grid::{Cell, Rect, Region};
use tickpath_model::world::{Doors, Gait, ItemSet, Items, Motion, Pose, Terrain, World};

/// All that does not depend on the start's pose, the goal's cells, or the gates and guards that ever open a cell.
pub struct Space {
    pub(crate) gait: Arc<Gait>,
    pub(crate) terrain: Terrain,
    pub(crate) doors: Option<Doors>,
    /// For their locks and releases.
    pub(crate) items: Arc<Items>,
    /// The cells that are closed from the start for good. They are walls on every board.
    pub(crate) closed: Region,
    pub(crate) parts: Option<Arc<Parts>>,
    shortcuts: OnceLock<Vec<Shortcut>>,
    shut_board: OnceLock<Board>,
    open_board: OnceLock<Board>,
    quiet_board: OnceLock<Board>,
    /// Of the open board.
    enclosures: Enclosures,
}

impl Space {
    pub fn new(world: &World) -> Self {
        let gait = world.gait();
        Self {
            parts: Parts::of(world, &gait).map(Arc::new),
            shortcuts: OnceLock::new(),
            gait,
            terrain: world.terrain.clone(),
            doors: world.clock.doors.clone(),
            items: world.items.clone(),
            closed: world.clock.closed_for_good(world.start_tick),
            shut_board: OnceLock::new(),
            open_board: OnceLock::new(),
            quiet_board: OnceLock::new(),
            enclosures: Enclosures::default(),
        }
    }

    /// Whether it serves the same world with another start tick too.
    pub fn suits(&self, world: &World) -> bool {
        world.clock.closed_for_good(world.start_tick) == self.closed
    }

    /// Holds another terrain until [`Space::patch`], so that its own can be changed in place.
    pub fn let_go_of_terrain(&mut self, other: &Terrain) {
        self.terrain = other.clone();
        let boards = [&mut self.shut_board, &mut self.open_board, &mut self.quiet_board];
        boards.into_iter().filter_map(OnceLock::get_mut).for_each(|board| board.let_go_of_terrain(other));
    }

    /// Takes on a terrain that differs from the last in these cells.
    pub fn patch(&mut self, terrain: &Terrain, cells: &[Cell], has_new_least_cost: bool) {
        self.terrain = terrain.clone();
        let has_locks = !self.items.locks.is_empty();
        let boards = [(&mut self.shut_board, !has_locks), (&mut self.open_board, true), (&mut self.quiet_board, false)];
        for (board, is_open) in boards {
            let Some(board) = board.get_mut() else { continue };
            for places in board.patch(terrain, cells, has_new_least_cost).into_iter().filter(|_| is_open) {
                self.enclosures.patch(board, places);
            }
        }
    }

    /// Whether an earlier failure shows that walls keep the body from a goal.
    pub(crate) fn is_cut_off(&self, start: Pose, goal: &PoseSet, budget: &Budget<'_>) -> Result<bool, Limit> {
        Ok(self.enclosures.separate(self.open_board(budget)?, start, goal))
    }

    pub(crate) fn has_failed_before(&self) -> bool {
        !self.enclosures.is_empty()
    }

    /// Learns what can be reached from the start of a search that found no plan.
    pub(crate) fn note_failure(&self, start: Pose, budget: &Budget<'_>) {
        if !self.has_shortcuts() {
            // At a limit nothing is learnt, and the answer still stands.
            _ = self.open_board(budget).and_then(|board| self.enclosures.learn(board, start, budget));
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.terrain.floor().bounds()
    }

    /// The move of an act from a facing. One in which the body stands still has none.
    #[inline(always)]
    pub(crate) fn motion(&self, act: Act, facing: usize) -> Option<&Motion> {
        match act {
            Act::Move(motion) => Some(&self.gait.moves[usize::from(motion)]),
            _ if act.stands_still() => None,
            _ => Some(self.parts.as_ref()?.floor.motion(act, facing)),
        }
    }

    /// The tick from which an item may be taken. The agents that share a space have items of their own, with no releases.
    pub(crate) fn release_of(&self, item: usize) -> u64 {
        self.items.all.get(item).map_or(0, |item| item.release)
    }

    /// Whether the floor can get the body anywhere sooner than its own moves could, or through a wall.
    pub(crate) fn has_shortcuts(&self) -> bool {
        self.parts.as_ref().is_some_and(|parts| parts.floor.has_shortcuts())
    }

    /// Lower bounds from geometry on the ticks to a box of centres.
    pub(crate) fn bearing(&self, target: Rect) -> Bearing {
        let all = || self.parts.as_ref().map_or_else(Vec::new, |parts| Shortcut::all(&parts.floor, &self.gait));
        Bearing::new(BestRates::new(&self.gait, self.terrain.least_cost), self.shortcuts.get_or_init(all), target)
    }

    /// The ticks after which the doors are as they were.
    pub(crate) fn door_period(&self) -> u64 {
        self.doors.as_ref().map_or(1, Doors::period)
    }

    /// A pose of the body, in the merged facing that stands for its own.
    pub fn merged(&self, pose: Pose) -> Pose {
        Pose { facing: self.gait.merged[pose.facing], ..pose }
    }

    /// The board on which every lock is a wall.
    pub(crate) fn shut_board(&self, budget: &Budget<'_>) -> Result<&Board, Limit> {
        once(&self.shut_board, || self.board_holding(ItemSet::EMPTY, budget))
    }

    /// The board on which every lock that has a key is floor.
    pub(crate) fn open_board(&self, budget: &Budget<'_>) -> Result<&Board, Limit> {
        if self.items.locks.is_empty() {
            return self.shut_board(budget);
        }
        once(&self.open_board, || self.board_holding(ItemSet::ALL, budget))
    }

    /// The board on which every lock and every part is a wall. A move that it allows changes nothing, crates aside.
    pub(crate) fn quiet_board(&self, budget: &Budget<'_>) -> Result<&Board, Limit> {
        let Some(parts) = &self.parts else { return self.shut_board(budget) };
        once(&self.quiet_board, || self.board_without(&parts.cells().union(&self.items.locks), budget))
    }

    /// A new board, on which the locks that `held` does not open are walls.
    pub(crate) fn board_holding(&self, held: ItemSet, budget: &Budget<'_>) -> Result<Board, Limit> {
        self.board_without(&self.items.shut_locks(held), budget)
    }

    /// A new board, on which these cells are walls too.
    pub(crate) fn board_without(&self, cells: &Region, budget: &Budget<'_>) -> Result<Board, Limit> {
        let mut board = Board::new(&self.gait, &self.terrain, self.doors.as_ref(), &cells.union(&self.closed), budget)?;
        board.parts = self.parts.clone();
        Ok(board)
    }

    /// Gives back the working memory of searches, when no more are to come.
    pub(crate) fn drop_spares(&self) {
        for board in [&self.shut_board, &self.open_board, &self.quiet_board].into_iter().filter_map(OnceLock::get) {
            board.spares.clear();
        }
    }
}
