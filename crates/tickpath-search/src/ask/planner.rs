//! One world, many questions.

use super::late_reason::LateReason;
use super::outcome::outcome_of;
use super::spaces::Spaces;
use crate::{Budget, Limits, Space, solving};
use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::level::{Change, Edit, Trip, Updates};
use tickpath_model::plan::{Outcome, Reason};
use tickpath_model::world::{Built, Editor, World};

/// A world that is prepared once and then answers many queries. Between them, its map can be changed.
pub struct Planner {
    pub(super) world: World,
    pub(super) spaces: Spaces,
    editor: Editor,
    warnings: Vec<String>,
}

impl Planner {
    /// `updates` are those that the world's level has had.
    #[doc(hidden)]
    pub fn new(built: &Built, updates: Option<&Updates>) -> Result<Self> {
        let mut world = World { name: None, ..built.one_body("a planner")?.clone() };
        let editor = Editor::new(&mut world.terrain, updates);
        Ok(Self { spaces: Spaces::new(&world), world, editor, warnings: built.warnings.clone() })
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

    /// The changes so far, for `Level::updated`.
    pub fn updates(&self) -> Updates {
        self.editor.updates().clone()
    }

    #[doc(hidden)]
    pub fn world_of(&self, trip: &Trip) -> Result<World> {
        Ok(self.world.asking(&self.world.question(trip)?))
    }

    /// A fastest plan for a trip. The error is for a trip that is bad input, such as one that starts in a wall.
    pub fn plan(&self, trip: &Trip, limits: &Limits) -> Result<Outcome> {
        let world = &self.world_of(trip)?;
        Ok(self.outcome_in(world, &self.spaces.of(world), trip.nearest, limits, &Budget::new(limits)))
    }

    pub(super) fn outcome_in(
        &self,
        world: &World,
        space: &Space,
        nearest: bool,
        limits: &Limits,
        budget: &Budget<'_>,
    ) -> Outcome {
        let found = solving::plan_again(world, space, budget);
        let reason = || Reason::on_demand(LateReason::new(world, &self.editor, limits));
        outcome_of(found, reason, nearest.then_some((world, space)), budget)
    }
}

impl std::fmt::Debug for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Planner").field(&self.world).finish()
    }
}
