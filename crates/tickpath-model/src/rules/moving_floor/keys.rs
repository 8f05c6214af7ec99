//! The `[ice]`, `[belts]` and `[[portal]]` tables: floor that moves the body.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Amount, Place, Way, Where, caps};

/// Floor on which a move is repeated until it is blocked, or the body is off it.
///
/// ```
/// use tickpath::{Ice, Level};
///
/// let level = Level::new("@~~~#\n###!#").ice(Ice::new('~').ticks(0));
/// assert_eq!(level.build()?.solve().ticks(), Some(2));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(description = "Floor on which a move is repeated until it is blocked, or the body is off it.")]
pub struct Ice {
    pub(crate) at: Where,
    /// Ticks for each slide. By default 1; with 0 the answer counts key presses.
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    pub(crate) ticks: Option<Amount>,
}

impl Ice {
    /// Ice on which each slide takes a tick.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { at: at.into().0, ticks: None }
    }

    setters! {
        /// Sets the ticks for each slide. With 0 the answer counts key presses.
        fn ticks(self, ticks: u64) => self.ticks = Some(Amount::Count(ticks));
    }
}

/// Floor that carries the body one cell at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { east = \">\" }")]
pub struct Belts {
    pub(crate) north: Option<Where>,
    pub(crate) east: Option<Where>,
    pub(crate) south: Option<Where>,
    pub(crate) west: Option<Where>,
    /// Ticks for each cell, or a speed such as "0.5m/s". By default 1.
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    pub(crate) ticks: Option<Amount>,
}

impl Belts {
    /// No belts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cells that run one way.
    #[must_use]
    pub fn running(mut self, way: Way, at: impl Into<Place>) -> Self {
        let place = match way {
            Way::North => &mut self.north,
            Way::East => &mut self.east,
            Way::South => &mut self.south,
            Way::West => &mut self.west,
        };
        *place = Some(at.into().0);
        self
    }

    setters! {
        /// Sets the ticks for each cell.
        fn ticks(self, ticks: u64) => self.ticks = Some(Amount::Count(ticks));
    }

    /// Clockwise from north.
    pub(crate) fn places(&self) -> [Option<&Where>; 4] {
        [&self.north, &self.east, &self.south, &self.west].map(Option::as_ref)
    }
}

/// A place from which the body jumps to another of the same shape.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `from` and `to`")]
pub struct Portal {
    /// What reports call it.
    pub(crate) name: Option<String>,
    pub(crate) from: Where,
    pub(crate) to: Where,
    /// Ticks for the jump, or a time such as "20s". By default 1.
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    pub(crate) ticks: Option<Amount>,
    /// Adds the same portal from `to` to `from`.
    #[serde(default)]
    pub(crate) back: bool,
    /// By default true. If false, the body may choose to jump: a lift, or stairs.
    pub(crate) forced: Option<bool>,
}

impl Portal {
    /// A portal that takes a body which moves onto it, in one tick.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self { name: None, from: from.into().0, to: to.into().0, ticks: None, back: false, forced: None }
    }

    setters! {
        /// Adds the same portal the other way.
        fn back(self, back: bool) => self.back = back;
        /// With `false`, the body may choose to jump: a lift, or stairs.
        fn forced(self, forced: bool) => self.forced = Some(forced);
        /// Sets the ticks for the jump.
        fn ticks(self, ticks: u64) => self.ticks = Some(Amount::Count(ticks));
        /// Sets what reports call it.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
    }
}
