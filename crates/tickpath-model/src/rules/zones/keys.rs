//! The `[[zone]]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::Direction;
use crate::level::{Amount, Place, Where, caps};

/// Cells with rules of their own, on any kind of map.
///
/// ```
/// use tickpath::{Level, Place, Way, Zone};
///
/// let hall = Place::rectangle((1, 0), (2, 0));
/// let level = Level::new("@...!").zone(Zone::new(hall).pace(5).oneway(Way::East));
/// assert_eq!(level.build()?.solve().ticks(), Some(12));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(description = "Cells with rules of their own.")]
pub struct Zone {
    pub(crate) at: Where,
    /// Makes its cells walls.
    pub(crate) wall: Option<bool>,
    /// Each of its floor cells costs at least this.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) cost: Option<u64>,
    /// A speed limit: the least ticks for each cell travelled, or a speed such as "0.5m/s".
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) pace: Option<Amount>,
    /// No move that begins or ends on it may go the opposite way.
    pub(crate) oneway: Option<Way>,
}

/// A point of the compass. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Way {
    /// Up the map.
    North,
    /// To the right.
    East,
    /// Down the map.
    South,
    /// To the left.
    West,
}

impl From<Way> for Direction {
    fn from(way: Way) -> Self {
        Self::ALL[way as usize]
    }
}

impl Zone {
    /// A zone that has no rule yet.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { at: at.into().0, wall: None, cost: None, pace: None, oneway: None }
    }

    setters! {
        /// Makes its cells walls.
        fn wall(self, wall: bool) => self.wall = Some(wall);
        /// Makes each of its floor cells cost at least this.
        fn cost(self, cost: u64) => self.cost = Some(cost);
        /// Bars each move that begins or ends on it, and goes the opposite way at all.
        fn oneway(self, oneway: Way) => self.oneway = Some(oneway);
        /// Makes a move that ends on it last at least so many ticks for each cell that the body's centre travels.
        fn pace(self, ticks: u64) => self.pace = Some(Amount::Count(ticks));
        /// The same as a speed limit, such as `"0.5m/s"`.
        fn speed(self, limit: impl Into<String>) => self.pace = Some(Amount::Text(limit.into()));
    }
}
