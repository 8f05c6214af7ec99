//! The `[[gate]]`, `[[guard]]` and `[doors]` tables.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::grid::{BitGrid, Cell};
use crate::level::{Amount, Place, Ticks, Way, Where, caps};

/// Cells that are shut at some ticks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at` and `closed`")]
pub struct Gate {
    /// What reports call it.
    pub(crate) name: Option<String>,
    pub(crate) at: Where,
    pub(crate) closed: Closed,
    /// Repeats the closing times every so many ticks.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) period: Option<Amount>,
    /// Is added to the clock before `closed` is consulted.
    #[serde(default)]
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub(crate) phase: Amount,
}

/// When a gate is shut: one interval or a list of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Closed {
    One(Interval),
    Many(Vec<Interval>),
}

/// Ticks with both ends included.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Interval {
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub from: Amount,
    /// By default, to the end.
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub to: Option<Amount>,
}

impl Closed {
    fn from_value(value: Value) -> Result<Self, String> {
        match &value {
            Value::Object(_) => Deserialize::deserialize(value).map(Self::One),
            Value::Array(parts) if parts.iter().all(Value::is_object) => {
                Deserialize::deserialize(value).map(Self::Many)
            }
            _ => return Err("`closed` is a table such as { from = 10, to = 29 }, or a list of those".into()),
        }
        .map_err(|error| error.to_string())
    }

    pub fn intervals(&self) -> &[Interval] {
        match self {
            Self::One(interval) => std::slice::from_ref(interval),
            Self::Many(intervals) => intervals,
        }
    }
}

deserialize_from_value!(Closed);

impl Gate {
    /// A gate that is open until it is given closing times.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { name: None, at: at.into().0, closed: Closed::Many(Vec::new()), period: None, phase: Amount::default() }
    }

    setters! {
        /// Sets what reports call it.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Repeats the closing times every so many ticks.
        fn period(self, ticks: u64) => self.period = Some(Amount::Count(ticks));
        /// The same with a time.
        fn period_time(self, time: impl Into<String>) => self.period = Some(Amount::Text(time.into()));
        /// Runs the gate's clock this many ticks ahead.
        fn phase(self, ticks: u64) => self.phase = Amount::Count(ticks);
        /// The same with a time.
        fn phase_time(self, time: impl Into<String>) => self.phase = Amount::Text(time.into());
    }

    /// Shuts it from one tick to another, both included, or with `None` to the end.
    #[must_use]
    pub fn closed(self, from: u64, to: impl Into<Option<u64>>) -> Self {
        self.closed_during(Interval { from: Amount::Count(from), to: to.into().map(Amount::Count) })
    }

    /// The same with times, such as `"5s"`. The closed time grows to whole ticks.
    #[must_use]
    pub fn closed_time(self, from: &str, to: Option<&str>) -> Self {
        let time = |text: &str| Amount::Text(text.into());
        self.closed_during(Interval { from: time(from), to: to.map(time) })
    }

    fn closed_during(self, interval: Interval) -> Self {
        Self { closed: Closed::Many([self.closed.intervals(), &[interval]].concat()), ..self }
    }
}

/// Someone who walks a route, and closes the cell that they stand on and those that they see.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `route`")]
pub struct Guard {
    /// What reports call the guard.
    pub(crate) name: Option<String>,
    pub(crate) route: Route,
    /// By default "bounce", but "loop" for a line of a Tiled map that ends where it begins.
    pub(crate) repeat: Option<Repeat>,
    /// How many ticks along the route the guard is at tick 0.
    #[serde(default)]
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub(crate) phase: Amount,
    /// Lets the body trade places with the guard.
    #[serde(default)]
    pub(crate) swap: bool,
    /// Ticks at each position, or a speed such as "1m/s". By default 1.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) pace: Option<Amount>,
    /// How many cells ahead the guard sees, or a length such as "3m".
    #[serde(default)]
    #[schemars(range(min = 0, max = caps::SIGHT))]
    pub(crate) sight: Amount,
    /// Also sees as far to either side as ahead.
    #[serde(default)]
    pub(crate) cone: bool,
    /// The way to look at each position, over and over. By default, the way of the latest step.
    pub(crate) look: Option<Vec<Way>>,
}

/// Places of one cell, each in the same row or column as the one before; one named twice is a pause. Or the name of
/// a polyline on a Tiled map.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Route {
    Stops(Vec<Where>),
    Line(#[schemars(with = "String")] Where),
}

impl Route {
    fn from_value(value: Value) -> Result<Self, String> {
        match value {
            Value::String(name) => Ok(Self::Line(Where::Name(name))),
            Value::Array(stops) if !stops.first().is_some_and(Value::is_number) => {
                stops.into_iter().map(Where::from_value).collect::<Result<_, _>>().map(Self::Stops)
            }
            _ => Err("a route is a list of cells, such as [[1, 0], [4, 0]], or the name of a polyline".into()),
        }
    }

    pub fn places(&self) -> &[Where] {
        match self {
            Self::Stops(stops) => stops,
            Self::Line(line) => std::slice::from_ref(line),
        }
    }
}

deserialize_from_value!(Route);

/// What a guard does at the end of the route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Repeat {
    /// Walks back the same way.
    #[default]
    Bounce,
    /// Walks straight on to the first cell.
    Loop,
    /// Jumps to the first cell.
    Wrap,
    /// Stays for good.
    Once,
}

impl Guard {
    /// A guard who walks straight between these cells and back again.
    pub fn new(route: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self::along(route.into_iter().map(|cell| Place::from(cell.into())))
    }

    /// The same between places of one cell each, or along a polyline of a Tiled map.
    pub fn along(route: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self {
            name: None,
            route: Route::Stops(route.into_iter().map(|stop| stop.into().0).collect()),
            pace: None,
            sight: Amount::default(),
            cone: false,
            look: None,
            repeat: None,
            phase: Amount::default(),
            swap: false,
        }
    }

    setters! {
        /// Sets what the guard does at the end of the route.
        fn repeat(self, repeat: Repeat) => self.repeat = Some(repeat);
        /// Lets the body trade places with the guard.
        fn swap(self, swap: bool) => self.swap = swap;
        /// Lets the guard see as far to either side as ahead.
        fn cone(self, cone: bool) => self.cone = cone;
        /// Sets what reports call the guard.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Sets the ticks at each position.
        fn pace(self, ticks: u64) => self.pace = Some(Amount::Count(ticks));
        /// Sets how many cells ahead the guard sees.
        fn sight(self, cells: u64) => self.sight = Amount::Count(cells);
        /// Sets the way to look at each position, over and over.
        fn look(self, ways: impl IntoIterator<Item = Way>) => self.look = Some(ways.into_iter().collect());
        /// Puts the guard this many ticks along the route at tick 0.
        fn phase(self, ticks: u64) => self.phase = Amount::Count(ticks);
    }
}

/// Doors, which the body may only leave the way that they point.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `map`")]
pub struct Doors {
    /// A drawing of the map's size in N, E, S, W and . (no door), at tick 0.
    #[doc(hidden)]
    pub map: String,
    /// Ticks between quarter turns, or false for a one-way floor. By default 1.
    #[doc(hidden)]
    pub every: Option<Ticks>,
    #[serde(default)]
    #[doc(hidden)]
    pub spin: Spin,
    /// Stands in for `map` where a reader went straight to bits.
    #[serde(skip)]
    #[doc(hidden)]
    pub decoded: Option<Arc<DoorGrid>>,
}

/// For north, east, south and west, the doors that point that way at tick 0.
pub type DoorGrid = [BitGrid; 4];

/// The way that doors turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    Clockwise,
    Counterclockwise,
}

impl Doors {
    /// Doors drawn in `N`, `E`, `S`, `W` and `.`, which turn a quarter clockwise each tick.
    pub fn new(drawing: impl Into<String>) -> Self {
        Self { map: drawing.into(), every: None, spin: Spin::Clockwise, decoded: None }
    }

    setters! {
        /// Sets the ticks between quarter turns. With `None` they never turn.
        fn every(self, ticks: impl Into<Option<u64>>) => self.every = Some(Ticks::from(ticks.into()));
        /// Makes them turn the other way.
        fn counterclockwise(self) => self.spin = Spin::Counterclockwise;
    }
}
