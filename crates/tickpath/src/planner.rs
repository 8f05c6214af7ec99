//! One world, many questions.

use std::ops::{Deref, DerefMut};

use tickpath_model::error::Result;
use tickpath_model::level::Trip;
use tickpath_search::ask;

use crate::World;

/// A world that is prepared once and then answers many queries, from any number of threads. Between them, its map can
/// be changed.
///
/// A [`Trip`] has its own start and goals, and may have its own facing and tick. The goal's facing and cover, the items
/// and the clock are the level's.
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
#[derive(Debug)]
pub struct Planner(pub(crate) ask::Planner);

impl Planner {
    /// The world of a trip as the map is now, in which to verify or draw its plan. While it is kept, the next update
    /// has to copy the map.
    pub fn world(&self, trip: &Trip) -> Result<World> {
        Ok(World(self.0.world_of(trip)?.into()))
    }
}

impl World {
    /// Prepares this world for many queries. A fleet is refused.
    pub fn planner(&self) -> Result<Planner> {
        ask::Planner::new(&self.0, None).map(Planner)
    }
}

impl Deref for Planner {
    type Target = ask::Planner;

    fn deref(&self) -> &ask::Planner {
        &self.0
    }
}

impl DerefMut for Planner {
    fn deref_mut(&mut self) -> &mut ask::Planner {
        &mut self.0
    }
}
