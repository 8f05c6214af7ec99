//! The prepared spaces of a planner.
//!
//! A space makes walls of the gates and guards that never open again, and which those are depends on the tick. So
//! beside the space of the level's own tick, there is that of the latest query that it did not suit.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Space;
use tickpath_model::world::World;

pub(super) struct Spaces {
    own: Arc<Space>,
    own_tick: u64,
    other: Mutex<Option<Arc<Space>>>,
}

impl Spaces {
    pub fn new(world: &World) -> Self {
        Self { own: Arc::new(Space::new(world)), own_tick: world.start_tick, other: Mutex::new(None) }
    }

    /// The space for the planner's world with another start.
    pub fn of(&self, world: &World) -> Arc<Space> {
        if world.start_tick == self.own_tick || self.own.suits(world) {
            return self.own.clone();
        }
        let mut other = self.other.lock().unwrap_or_else(PoisonError::into_inner);
        other.take_if(|space| !space.suits(world));
        other.get_or_insert_with(|| Arc::new(Space::new(world))).clone()
    }

    pub fn each(&mut self, mut change: impl FnMut(&mut Space)) {
        let other = self.other.get_mut().unwrap_or_else(PoisonError::into_inner);
        for space in other.iter_mut().chain([&mut self.own]) {
            change(Arc::get_mut(space).expect("no query outlives its call"));
        }
    }
}
