//! The `[[agent]]` and `[fleet]` tables.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::task::{Goal, Start};
use super::{Amount, Body, Cover, Item, Place, Where, caps};

/// One of the bodies of a fleet, with a task of its own.
///
/// ```
/// use tickpath::{Agent, Level};
///
/// let level = Level::new(".....\n#.###").agent(Agent::new((0, 0)).goal((4, 0))).agent(Agent::new((4, 0)).goal((0, 0)));
/// assert_eq!(level.build()?.solve().ticks(), Some(11));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `start` and `goal`")]
#[schemars(description = "One of the bodies of a fleet, with a task of its own.")]
pub struct Agent {
    /// A unique name. By default, its number from 0.
    pub(crate) name: Option<String>,
    pub(crate) start: Start,
    #[serde(default)]
    pub(crate) goal: Goal,
    /// By default, the level's.
    #[doc(hidden)]
    pub body: Option<Box<Body>>,
    #[serde(default)]
    #[doc(hidden)]
    pub item: Vec<Item>,
}

impl Agent {
    /// An agent that starts here: at its body's top-left cell, or on exactly these cells.
    pub fn new(start: impl Into<Place>) -> Self {
        let start = Start { at: Some(start.into().0), ..Start::default() };
        Self { name: None, start, goal: Goal::default(), body: None, item: Vec::new() }
    }

    setters! {
        /// Sets its name, which no other may have.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Gives it a body other than the level's.
        fn body(self, body: Body) => self.body = Some(body.into());
        /// Sets its facing at the start.
        fn start_facing(self, facing: impl Into<String>) => self.start.facing = Some(facing.into());
        /// Sets its goal cells.
        fn goal(self, at: impl Into<Place>) => self.goal.at = Some(at.into().0);
        /// Sets the facing that it must end in.
        fn goal_facing(self, facing: impl Into<String>) => self.goal.facing = Some(facing.into());
        /// Sets how much of it must end on the goal.
        fn goal_cover(self, cover: Cover) => self.goal.cover = Some(cover);
        /// Makes its plan end only on cells that no gate or guard closes from then on.
        fn goal_stay(self) => self.goal.stay = true;
        /// Adds an item of its own.
        fn item(self, item: Item) => self.item.push(item);
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &Where> {
        let avoided = self.body.iter().flat_map(|body| &body.facings).flat_map(|facing| &facing.avoid);
        self.start.at.iter().chain(&self.goal.at).chain(self.item.iter().flat_map(|item| &item.at)).chain(avoided)
    }
}

/// What holds for all of a fleet.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { gap = 1 }")]
#[schemars(rename = "Fleet")]
pub struct FleetRules {
    /// Two agents may not hold one cell at ticks that are at most this far apart. It may be a time, such as "0.5s".
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    pub gap: Amount,
    pub minimize: Minimize,
    /// For a shift, in place of `[[agent]]` tables: so many with the level's body, which start spread over `park`.
    #[schemars(range(min = 1, max = caps::AGENTS))]
    pub robots: Option<u64>,
    /// Where the robots of a shift start, and may always rest.
    pub park: Option<Where>,
}

/// What the answer for a fleet is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Minimize {
    /// The sum of the ticks at which the agents' plans end.
    #[default]
    Sum,
    /// The tick at which the last of them ends.
    Makespan,
}

impl Minimize {
    #[doc(hidden)]
    pub fn total(self, ticks: impl Iterator<Item = u64>) -> u64 {
        match self {
            Self::Sum => ticks.fold(0, u64::saturating_add),
            Self::Makespan => ticks.max().unwrap_or(0),
        }
    }
}
