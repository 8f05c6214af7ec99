//! The [`Fleet`]: several bodies on one map, each as a world of its own.

use std::sync::Arc;

use super::checked_level::World;
use super::earlier::Earlier;
use crate::level::{Minimize, Par};

/// A level with agents that has been checked and can be solved. It is cheap to clone, and can be shared across threads.
/// See [`Level::build_fleet`](crate::Level::build_fleet).
#[derive(Clone)]
pub struct Fleet {
    pub name: Option<String>,
    /// There is at least one.
    pub agents: Arc<[Agent]>,
    pub gap: u64,
    pub minimize: Minimize,
    pub par: Option<Par>,
    pub earlier: Option<Arc<Earlier<Self>>>,
    pub warnings: Vec<String>,
}

pub struct Agent {
    pub name: Arc<str>,
    /// Agents with the same body share its `Arc`.
    pub world: World,
}

impl Fleet {
    /// The level's title, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The answer that the level says it has, if it says.
    pub fn par(&self) -> Option<Par> {
        self.par
    }

    /// What is legal in the level, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each agent's name, and the world that it would be in alone, in the level's order.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (&str, &World)> {
        self.agents.iter().map(|agent| (&*agent.name, &agent.world))
    }
}

impl std::fmt::Debug for Fleet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fleet").field("name", &self.name).field("agents", &self.agents.len()).finish_non_exhaustive()
    }
}
