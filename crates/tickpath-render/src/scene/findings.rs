//! What a scene is made from: a finished result.

use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::World;

/// A body in its own world. A level with no fleet has one, with no name.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    pub name: Option<&'a str>,
    pub world: &'a World,
    pub plan: Option<&'a Plan>,
}

impl<'a> Role<'a> {
    pub fn alone(world: &'a World, plan: Option<&'a Plan>) -> Self {
        Self { name: None, world, plan }
    }
}

/// What the search, the verifier or the analysis has found.
#[derive(Default)]
pub struct Findings {
    /// The result, as a sentence.
    pub verdict: String,
    pub has_failed: bool,
    /// The number of the agent to pick out.
    pub picked: usize,
    /// For an unreachable level, the cells that the body can cover.
    pub reachable: Option<BitGrid>,
    /// What cannot be reached.
    pub target: Region,
    /// The cell that a reason or a violation points at.
    pub blame: Option<Cell>,
    /// The cells of the parts that make no difference.
    pub needless: Region,
    /// When a fleet breaks a rule, and the play ends.
    pub last_tick: Option<u64>,
    /// Why nobody should follow the plan, if that is so. That to the nearest place is sound, though the level has failed.
    pub misleads: Option<&'static str>,
}

/// What a picture says in place of a plan that a limit has kept out of it.
pub fn stopped(limit: Limit) -> String {
    format!("the {limit} limit came before the plan was drawn")
}

impl Findings {
    /// Whether the level cannot be solved, so that a plan only leads to the nearest place.
    pub(crate) fn falls_short(&self) -> bool {
        self.has_failed && self.misleads.is_none()
    }

    pub fn of(verdict: impl ToString) -> Self {
        Self { verdict: verdict.to_string(), ..Self::default() }
    }
}
