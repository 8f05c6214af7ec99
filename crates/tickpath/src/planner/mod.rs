//! One world, many questions.

mod batch;
mod late_reason;
mod many;
mod query;
mod spaces;

pub use query::Query;

use late_reason::LateReason;
use spaces::Spaces;

use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::level::{Change, Edit, Trip, Updates};
use tickpath_model::plan::{Outcome, Reason};
use tickpath_model::world::{Editor, Question, World};
use tickpath_search::{self as search, Budget, Limits};

/// A world that is prepared once and then answers many queries, from any number of threads. Between them, its map can
/// be changed.
///
/// A [`Trip`] has its own start and goals, and may have its own facing and tick. The goal's facing and cover, the items
/// and the clock are the level's. A [`Query`] is a plainer trip that is checked when it is made.
///
/// ```
/// use tickpath::{Change, Level, Limits, Trip};
///
/// let mut planner = Level::new("....\n.##.\n....").planner()?;
/// let trip = Trip::from((1, 0)).to((1, 2));
/// assert_eq!(planner.plan(&trip, &Limits::new())?.ticks(), Some(4));
///
/// planner.update([((1, 1), Change::Floor)])?;
/// assert_eq!(planner.plan(&trip, &Limits::new())?.ticks(), Some(2));
/// # Ok::<(), tickpath::Error>(())
/// ```
pub struct Planner {
    world: World,
    spaces: Spaces,
    editor: Editor,
    /// Kept apart from the world, which each query copies.
    warnings: Vec<String>,
}

impl crate::World {
    /// Prepares this world for many queries.
    pub fn planner(&self) -> Planner {
        Planner::new(self, None)
    }
}

impl Planner {
    /// `updates` are those that the world's level has had.
    pub(crate) fn new(world: &World, updates: Option<&Updates>) -> Self {
        let mut world = World { name: None, earlier: None, ..world.clone() };
        let editor = Editor::new(&mut world.terrain, updates);
        let warnings = std::mem::take(&mut world.warnings);
        Self { spaces: Spaces::new(&world), world, editor, warnings }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.world.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.world.height()
    }

    /// What is legal in the level, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// As [`World::is_wall`].
    pub fn is_wall(&self, cell: impl Into<Cell>) -> bool {
        self.world.is_wall(cell)
    }

    /// As [`World::is_closed`].
    pub fn is_closed(&self, cell: impl Into<Cell>, tick: u64) -> bool {
        self.world.is_closed(cell, tick)
    }

    /// As [`World::cells`].
    pub fn cells(&self, at: impl Into<Cell>, facing: &str) -> Result<Vec<Cell>> {
        self.world.cells(at, facing)
    }

    /// Changes the map, in time that follows the change and not the map. After an error, nothing has changed.
    pub fn update<C: Into<Cell>>(&mut self, changes: impl IntoIterator<Item = (C, Change)>) -> Result<()> {
        let changes = changes.into_iter().map(|(cell, change)| (cell.into(), change));
        let edits = self.editor.check(&self.world, changes)?;
        if edits.is_empty() {
            return Ok(());
        }
        if self.world.clock.has_sight() {
            return self.update_in_sight(&edits);
        }
        let least_cost = self.world.terrain.least_cost;
        self.spaces.each(|space| space.let_go_of_terrain(self.editor.original()));
        self.editor.apply(&mut self.world.terrain, &edits);
        let cells: Vec<Cell> = edits.iter().map(|edit| edit.cell).collect();
        let terrain = &self.world.terrain;
        self.spaces.each(|space| space.patch(terrain, &cells, terrain.least_cost != least_cost));
        Ok(())
    }

    /// Walls hide what is behind them, so the clock changes too, and nothing that was prepared still holds.
    fn update_in_sight(&mut self, edits: &[Edit]) -> Result<()> {
        let changed = self.world.terrain.clone().updated(&Updates::of(edits.into()))?;
        self.world.clock = self.world.clock.seeing(&changed)?;
        self.editor.apply(&mut self.world.terrain, edits);
        self.spaces = Spaces::new(&self.world);
        Ok(())
    }

    /// The changes so far, for [`Level::updated`](crate::Level::updated).
    pub fn updates(&self) -> Updates {
        self.editor.updates().clone()
    }

    /// The world of a trip as the map is now, in which to verify or draw its plan. While it is kept, the next update
    /// has to copy the map.
    pub fn world(&self, trip: &Trip) -> Result<crate::World> {
        Ok(crate::World(self.world.asking(&self.world.question(trip)?)))
    }

    /// A fastest plan for a trip. The error is for a trip that is bad input, such as one that starts in a wall.
    pub fn plan(&self, trip: &Trip, limits: &Limits) -> Result<Outcome> {
        Ok(self.answer(&self.world.question(trip)?, trip.nearest, limits))
    }

    fn answer(&self, question: &Question, wants_nearest: bool, limits: &Limits) -> Outcome {
        let world = self.world.asking(question);
        let space = self.spaces.of(&world);
        let budget = Budget::new(limits);
        match search::plan_again(&world, &space, &budget) {
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) => {
                let reason = Reason::on_demand(LateReason::new(&world, &self.editor, limits));
                crate::world::unreachable(reason, wants_nearest.then_some((&world, &space)), &budget)
            }
            Err(stop) => Outcome::Stopped(stop),
        }
    }
}

impl std::fmt::Debug for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Planner").field(&self.world).finish()
    }
}
