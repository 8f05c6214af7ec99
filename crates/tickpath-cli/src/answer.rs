//! The outcome of a level, together with the world that it is drawn in.

use tickpath::{Limits, Outcome, Scene, World};

use crate::inputs::Input;
use crate::status::{Failure, Result};
use crate::watchdog;

pub struct Answer {
    pub outcome: Outcome,
    /// There is none if a limit came while it was being built.
    pub world: Option<World>,
}

impl Answer {
    /// Builds a level and solves it. For the report, a limit in the building is one before the search has learnt anything.
    pub fn of(input: &Input, limits: &Limits, solve: impl FnOnce(&World) -> Result<Outcome>) -> Result<Self> {
        match input.build(limits) {
            Ok(world) => Ok(Self { outcome: solve(&world)?, world: Some(world) }),
            Err(Failure::Limit(limit)) => Ok(Self { outcome: Outcome::Stopped(limit.into()), world: None }),
            Err(failure) => Err(failure),
        }
    }

    pub fn warnings(&self) -> &[String] {
        self.world.as_ref().map_or(&[], World::warnings)
    }

    /// `picked` names the agent of a fleet to pick out.
    pub fn scene(&self, picked: Option<&str>, limits: &Limits) -> Result<Option<Scene>> {
        let Some(world) = &self.world else { return Ok(None) };
        Ok(Some(watchdog::phase(|| Scene::picking(world, &self.outcome, picked, limits))?))
    }
}

/// The search, as a phase that owes the outcome of the input in hand.
pub fn search(world: &World, wants_nearest: bool, limits: &Limits) -> Result<Outcome> {
    watchdog::answering(|| Ok(if wants_nearest { world.solve_nearest(limits)? } else { world.solve_with(limits) }))
}
