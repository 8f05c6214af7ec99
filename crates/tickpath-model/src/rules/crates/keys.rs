//! The `[crates]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::level::{Place, Where};

/// Things that the body pushes. A place converts into crates that go one cell at a time.
///
/// ```
/// use tickpath::{Crates, Level};
///
/// let level = Level::new("@o...x").crates(Crates::new('o').slide_everywhere()).goal_crates('x');
/// assert_eq!(level.build()?.solve().ticks(), Some(1));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(description = "Things that the body pushes.")]
pub struct Crates {
    /// There is one crate on each of these cells.
    pub(crate) at: Where,
    /// Lets a pushed crate push the next.
    #[serde(default)]
    pub(crate) chain: bool,
    /// Lets a crate fall into a hole, and fill it.
    #[serde(default)]
    pub(crate) fill: bool,
    pub(crate) slide: Option<Slide>,
}

/// Where a pushed crate goes on the same way: a place, or true for every cell.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Slide {
    Everywhere(bool),
    On(Where),
}

impl Slide {
    fn from_value(value: Value) -> Result<Self, String> {
        value.as_bool().map_or_else(|| Where::from_value(value).map(Self::On), |all| Ok(Self::Everywhere(all)))
    }
}

deserialize_from_value!(Slide);

impl Crates {
    /// One crate on each cell of a place.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { at: at.into().0, chain: false, fill: false, slide: None }
    }

    setters! {
        /// Lets a pushed crate push the next.
        fn chain(self, chain: bool) => self.chain = chain;
        /// Lets a crate fall into a hole, and fill it.
        fn fill(self, fill: bool) => self.fill = fill;
        /// Makes a pushed crate go on for as long as it is on this place.
        fn slide(self, on: impl Into<Place>) => self.slide = Some(Slide::On(on.into().0));
        /// Makes a pushed crate go on as far as it can.
        fn slide_everywhere(self) => self.slide = Some(Slide::Everywhere(true));
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &Where> {
        let slippery = if let Some(Slide::On(place)) = &self.slide { Some(place) } else { None };
        slippery.into_iter().chain([&self.at])
    }
}

impl<T: Into<Place>> From<T> for Crates {
    fn from(at: T) -> Self {
        Self::new(at)
    }
}
