//! A level that has been [`Built`]: the world of one body, or a fleet of such worlds.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::checked_level::World;
use super::earlier::Earlier;
use super::parts::Part;
use crate::error::{Error, Result, error};
use crate::level::{Minimize, Par};
use crate::rules::shifts::checked::Shift;

#[derive(Clone)]
pub struct Built {
    pub bodies: Bodies,
    pub par: Option<Par>,
    /// The parts that every plan is meant to use.
    pub must_use: Vec<Part>,
    /// What each quantity became.
    pub conversions: Vec<String>,
    pub warnings: Vec<String>,
    pub earlier: Option<Arc<Earlier<Self>>>,
}

#[derive(Clone)]
pub enum Bodies {
    One(Box<World>),
    Fleet(Fleet),
}

/// Several bodies on one map, each in the world that it would be in alone.
#[derive(Clone)]
pub struct Fleet {
    /// There is at least one.
    pub agents: Arc<[Agent]>,
    pub gap: u64,
    pub minimize: Minimize,
    /// With one, the agents have no tasks of their own.
    pub shift: Option<Arc<Shift>>,
}

pub struct Agent {
    pub name: Arc<str>,
    /// Agents with the same body share its `Arc`.
    pub world: World,
}

impl Built {
    pub fn is_fleet(&self) -> bool {
        matches!(self.bodies, Bodies::Fleet(_))
    }

    /// The agents of a fleet. One body has none.
    pub fn agents(&self) -> &[Agent] {
        match &self.bodies {
            Bodies::One(_) => &[],
            Bodies::Fleet(fleet) => &fleet.agents,
        }
    }

    /// The world for a call that means nothing to a fleet. `what` names that call in the error.
    pub fn one_body(&self, what: &str) -> Result<&World> {
        match &self.bodies {
            Bodies::One(world) => Ok(world),
            Bodies::Fleet(_) => Err(only_for_one_body(what)),
        }
    }

    /// The same, for a call that takes a move at a time. How long one with ramps lasts depends on the next.
    pub fn one_body_without_ramps(&self, what: &str) -> Result<&World> {
        let world = self.one_body(what)?;
        if world.body.has_ramps {
            return Err(error!("{what} is for a body with no ramps").with_help("leave out `accel` or `ramp`"));
        }
        Ok(world)
    }

    /// A world in which to read only what all bodies share: the title, the walls, the clock and the scale.
    pub fn shared(&self) -> &World {
        match &self.bodies {
            Bodies::One(world) => world,
            Bodies::Fleet(fleet) => &fleet.agents[0].world,
        }
    }
}

pub(super) fn only_for_one_body(what: &str) -> Error {
    error!("{what} is for a level with one body, and this is a fleet")
}

/// A world that is no level's own, such as that of a trip or of one agent.
impl From<World> for Built {
    fn from(world: World) -> Self {
        let bodies = Bodies::One(world.into());
        let (par, must_use, conversions, warnings, earlier) = Default::default();
        Self { bodies, par, must_use, conversions, warnings, earlier }
    }
}

impl Fleet {
    /// Each agent's name and world, in the level's order.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, &World)> {
        self.agents.iter().map(|agent| (&*agent.name, &agent.world))
    }

    /// The world of the first agent with each body.
    pub fn bodies(&self) -> Vec<&World> {
        first_of_each_body(&self.agents)
    }
}

pub(super) fn first_of_each_body(agents: &[Agent]) -> Vec<&World> {
    let mut seen = FxHashSet::default();
    agents.iter().map(|agent| &agent.world).filter(|world| seen.insert(Arc::as_ptr(&world.body))).collect()
}
