//! The `[body]` table.

pub(super) mod lattice;

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::caps;
use super::{Amount, Lattice, Place, Ticks, Where};
use crate::grid::Cell;

/// The shape of what moves, and how it moves. By default it has the drawn shape and steps four ways in a tick.
///
/// ```
/// use tickpath::{Body, Level};
///
/// let cart = Body::new().shape("2x1").turn(3).sideways(None);
/// let world = Level::new("...\n...\n..!").body(cart).start((0, 0)).start_facing("east").build()?;
/// assert_eq!(world.solve().ticks(), Some(5));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { shape = \"2x1\" }")]
#[schemars(description = "The shape of what moves, and how it moves.")]
pub struct Body {
    /// "3x2" (3 long, 2 wide), "1.2m x 0.8m" or a drawing of # and ., as it looks facing east.
    #[doc(hidden)]
    pub shape: Option<String>,
    /// Cells, or a length such as "10cm", to add on every side of the shape.
    #[doc(hidden)]
    pub margin: Option<Amount>,
    /// A file of Nav2's motion primitives, relative to the level. They become the facings and the moves.
    #[doc(hidden)]
    pub lattice: Option<PathBuf>,
    /// That file, once it has been read.
    #[serde(skip)]
    #[doc(hidden)]
    pub decoded: Option<Arc<Lattice>>,
    /// With a lattice: a polygon in metres about the point that follows the primitives, with x ahead and y to the left.
    #[doc(hidden)]
    pub footprint: Option<Corners>,
    #[doc(hidden)]
    pub radius: Option<Radius>,
    /// With a lattice: false leaves out the shortest straight move that each heading is given beside the file's.
    #[doc(hidden)]
    pub straights: Option<bool>,
    /// With a lattice: false makes a primitive meet a zone only as a step does, and not all along it.
    #[doc(hidden)]
    pub sweeps_zones: Option<bool>,
    /// Ticks to shift one cell north, east, south or west, or a speed such as "1m/s". By default 1.
    #[doc(hidden)]
    pub step: Option<Ticks>,
    /// Ticks for a step the way that the body faces. By default `step`.
    #[doc(hidden)]
    pub forward: Option<Ticks>,
    /// Ticks for a step against the way that the body faces. By default `step`.
    #[doc(hidden)]
    pub backward: Option<Ticks>,
    /// Ticks for a step to the body's left or right. By default `step`.
    #[doc(hidden)]
    pub sideways: Option<Ticks>,
    /// Ticks to shift one cell diagonally, or true for the same as `step`. By default false.
    #[doc(hidden)]
    pub diagonal: Option<Diagonal>,
    /// Lets a body with real speeds step diagonally, though it cannot step sideways or backward.
    #[doc(hidden)]
    pub crab: Option<bool>,
    /// Lets a diagonal step pass a corner.
    #[doc(hidden)]
    pub cut_corners: Option<bool>,
    /// Ticks for a quarter turn either way, or a rate such as "45deg/s". By default false.
    #[doc(hidden)]
    pub turn: Option<Ticks>,
    #[doc(hidden)]
    pub pivot: Option<Pivot>,
    #[doc(hidden)]
    pub clearance: Option<Clearance>,
    /// Moves of your own.
    #[serde(rename = "move")]
    #[doc(hidden)]
    pub moves: Vec<Move>,
    /// Facings of your own, in place of the four.
    #[serde(rename = "facing")]
    #[doc(hidden)]
    pub facings: Vec<Facing>,
}

/// Setters for the keys that take a number of ticks or, as `None`, `false`.
macro_rules! tick_setters {
    ($($(#[$doc:meta])* $field:ident),*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, ticks: impl Into<Option<u64>>) -> Self {
            self.$field = Some(Ticks::from(ticks.into()));
            self
        }
    )*};
}

/// Setters for the same keys with units.
macro_rules! speed_setters {
    ($($(#[$doc:meta])* $name:ident: $field:ident),*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, speed: impl Into<String>) -> Self {
            self.$field = Some(Ticks::text(speed));
            self
        }
    )*};
}

impl Body {
    /// The default body.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the shape as it looks facing east: `"3x2"`, or a drawing of `#` and `.`.
    #[must_use]
    pub fn shape(mut self, shape: impl Into<String>) -> Self {
        self.shape = Some(shape.into());
        self
    }

    tick_setters! {
        /// Sets the ticks for a step in any of the four directions. `None` forbids it.
        step,
        /// Sets the ticks for a step the way that the body faces. `None` forbids it.
        forward,
        /// Sets the ticks for a step against the way that the body faces. `None` forbids it.
        backward,
        /// Sets the ticks for a step to the body's left or right. `None` forbids it.
        sideways,
        /// Allows quarter turns of this many ticks.
        turn
    }

    speed_setters! {
        /// As [`Body::step`], with a speed such as `"1m/s"`. A body with any such speed has no step by default.
        step_speed: step,
        /// As [`Body::forward`], with a speed.
        forward_speed: forward,
        /// As [`Body::backward`], with a speed.
        backward_speed: backward,
        /// As [`Body::sideways`], with a speed.
        sideways_speed: sideways,
        /// As [`Body::turn`], with a rate such as `"45deg/s"` or a time.
        turn_speed: turn
    }

    /// As [`Body::diagonal`], with a speed.
    #[must_use]
    pub fn diagonal_speed(self, speed: impl Into<String>) -> Self {
        Self { diagonal: Some(Diagonal::Own(Ticks::text(speed))), ..self }
    }

    /// Adds so many cells on every side of the shape.
    #[must_use]
    pub fn margin(self, cells: u64) -> Self {
        Self { margin: Some(Amount::Count(cells)), ..self }
    }

    /// The same with a length, such as `"10cm"`.
    #[must_use]
    pub fn margin_length(self, length: impl Into<String>) -> Self {
        Self { margin: Some(Amount::Text(length.into())), ..self }
    }

    /// Makes it a vehicle that follows a file of Nav2's motion primitives. It needs a shape, a footprint or a radius.
    #[must_use]
    pub fn lattice(self, file: impl Into<PathBuf>) -> Self {
        Self { lattice: Some(file.into()), decoded: None, ..self }
    }

    /// Sets a vehicle's outline, in metres about the point that follows the primitives: x ahead, and y to the left.
    #[must_use]
    pub fn footprint(self, corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { footprint: Some(Corners(corners.into_iter().collect())), ..self }
    }

    /// Makes a vehicle round, with a radius in metres.
    #[must_use]
    pub fn radius(self, metres: f64) -> Self {
        Self { radius: Some(Radius::Metres(metres)), ..self }
    }

    /// Takes the speeds and the margin that `other` sets.
    pub(crate) fn take_speeds(&mut self, other: &Self) {
        self.margin = other.margin.clone().or(self.margin.take());
        self.step = other.step.clone().or(self.step.take());
        self.forward = other.forward.clone().or(self.forward.take());
        self.backward = other.backward.clone().or(self.backward.take());
        self.sideways = other.sideways.clone().or(self.sideways.take());
        self.diagonal = other.diagonal.clone().or(self.diagonal.take());
        self.turn = other.turn.clone().or(self.turn.take());
    }

    pub(crate) fn has_shape(&self) -> bool {
        self.shape.is_some() || self.footprint.is_some() || self.radius.is_some() || !self.facings.is_empty()
    }

    /// An agent's body, given the level's. One with a shape of its own takes only the margin.
    pub(crate) fn laid_over(&self, shared: &Self) -> Self {
        let (own, shared) = (self.clone(), shared.clone());
        let margin = own.margin.clone().or(shared.margin);
        if own.has_shape() {
            return Self { margin, ..own };
        }
        Self {
            margin,
            shape: shared.shape,
            footprint: shared.footprint,
            radius: shared.radius,
            facings: shared.facings,
            lattice: own.lattice.or(shared.lattice),
            decoded: own.decoded.or(shared.decoded),
            straights: own.straights.or(shared.straights),
            sweeps_zones: own.sweeps_zones.or(shared.sweeps_zones),
            step: own.step.or(shared.step),
            forward: own.forward.or(shared.forward),
            backward: own.backward.or(shared.backward),
            sideways: own.sideways.or(shared.sideways),
            diagonal: own.diagonal.or(shared.diagonal),
            crab: own.crab.or(shared.crab),
            cut_corners: own.cut_corners.or(shared.cut_corners),
            turn: own.turn.or(shared.turn),
            pivot: own.pivot.or(shared.pivot),
            clearance: own.clearance.or(shared.clearance),
            moves: if own.moves.is_empty() { shared.moves } else { own.moves },
        }
    }

    /// Allows diagonal steps of this many ticks.
    #[must_use]
    pub fn diagonal(mut self, ticks: impl Into<Option<u64>>) -> Self {
        self.diagonal = Some(Diagonal::Own(Ticks::from(ticks.into())));
        self
    }

    setters! {
        /// Lets a diagonal step pass a corner.
        cut_corners: bool,
        /// Lets a body with real speeds step diagonally, though it cannot step sideways or backward.
        crab: bool,
        /// Sets whether each heading of a lattice is given its shortest straight move. By default it is.
        straights: bool,
        /// Sets whether a lattice's primitive meets every zone that it passes over. By default it does.
        sweeps_zones: bool,
        /// Sets what a turn must clear.
        clearance: Clearance,
    }

    /// Turns about the centre of the bounding box.
    #[must_use]
    pub fn pivot_center(mut self) -> Self {
        self.pivot = Some(Pivot::Rule(PivotRule::Center));
        self
    }

    /// Turns about any cell of the shape.
    #[must_use]
    pub fn pivot_any(mut self) -> Self {
        self.pivot = Some(Pivot::Rule(PivotRule::Any));
        self
    }

    /// Turns about these points of the east-facing shape: `[1.0, 0.0]` is a cell's middle, `[0.5, 0.5]` a corner.
    #[must_use]
    pub fn pivots(mut self, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.pivot = Some(Pivot::Points(points.into_iter().collect()));
        self
    }

    /// Adds a move of your own.
    #[must_use]
    pub fn own_move(mut self, own: Move) -> Self {
        self.moves.push(own);
        self
    }

    /// Adds a facing of your own. A body that has any has only its own moves.
    #[must_use]
    pub fn own_facing(mut self, own: Facing) -> Self {
        self.facings.push(own);
        self
    }
}

/// The corners of a polygon. Nav2's parameters have the list in quotes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Corners(pub Vec<[f64; 2]>);

impl Corners {
    fn from_value(value: Value) -> Result<Self, &'static str> {
        let corners = match value {
            Value::String(quoted) => serde_json::from_str(&quoted),
            list => serde_json::from_value(list),
        };
        corners.map(Self).or(Err("a footprint is a list of corners, such as [[0.3, 0.2], [0.3, -0.2], [-0.3, 0]]"))
    }
}

impl JsonSchema for Corners {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Corners".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Vec<[f64; 2]>>(), { "type": "string" }] })
    }
}

/// In metres, or a length such as "30cm".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of metres, or a length such as \"30cm\"")]
pub enum Radius {
    Metres(f64),
    Text(String),
}

/// The ticks of a diagonal step.
#[derive(Clone, Debug, PartialEq)]
pub enum Diagonal {
    /// Written `true`.
    AsStep,
    Own(Ticks),
}

impl Diagonal {
    fn from_value(value: Value) -> Result<Self, &'static str> {
        if value == true {
            return Ok(Self::AsStep);
        }
        Ticks::from_value(value)
            .map(Self::Own)
            .or(Err("expected a whole number of ticks, such as 1, or true or false; or a speed in quotes"))
    }
}

impl Serialize for Diagonal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::AsStep => true.serialize(serializer),
            Self::Own(ticks) => ticks.serialize(serializer),
        }
    }
}

impl JsonSchema for Diagonal {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Diagonal".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Ticks>(), { "const": true }] })
    }
}

/// What the body turns about: "center", "any" of its cells, or points of the east-facing shape.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Pivot {
    Rule(PivotRule),
    Point([f64; 2]),
    Points(Vec<[f64; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PivotRule {
    Center,
    Any,
}

impl Pivot {
    fn from_value(value: Value) -> Result<Self, String> {
        if value.is_string() {
            return PivotRule::deserialize(value).map(Self::Rule).map_err(|error| error.to_string());
        }
        let point = Deserialize::deserialize(&value).map(Self::Point);
        point
            .or_else(|_| Deserialize::deserialize(&value).map(Self::Points))
            .map_err(|_| "a pivot is \"center\", \"any\", a point [x, y] or a list of points".into())
    }
}

deserialize_from_value!(Corners, Diagonal, Pivot);

/// What a turn must clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Clearance {
    /// One box around the poses before and after.
    #[default]
    Box,
    /// Every cell that the turning shape overlaps at any moment.
    Arc,
    /// Nothing but the pose after.
    None,
}

/// A move of your own. It jumps over whatever it is not told to clear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `name` and `by`")]
pub struct Move {
    /// What plans call it.
    pub(crate) name: String,
    /// The shift of the body's top-left cell, in map directions.
    #[schemars(with = "[i32; 2]")]
    pub(crate) by: Cell,
    /// By default 1.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) ticks: Option<Amount>,
    /// The facing that it is made from. By default, every facing.
    pub(crate) from: Option<String>,
    /// The facing that it leads to. By default, the same.
    pub(crate) to: Option<String>,
    /// Offsets from the old top-left cell that must be clear.
    #[serde(default)]
    #[schemars(with = "Vec<[i32; 2]>")]
    pub(crate) clear: Vec<Cell>,
}

impl Move {
    /// A move that shifts the body's top-left cell by an offset in one tick, in any facing.
    pub fn new(name: impl Into<String>, by: impl Into<Cell>) -> Self {
        Self { name: name.into(), by: by.into(), ticks: None, from: None, to: None, clear: Vec::new() }
    }

    /// Sets how long it takes.
    #[must_use]
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(Amount::Count(ticks)), ..self }
    }

    /// Allows it in this facing only.
    #[must_use]
    pub fn from(mut self, facing: impl Into<String>) -> Self {
        self.from = Some(facing.into());
        self
    }

    /// Makes it end in this facing.
    #[must_use]
    pub fn to(mut self, facing: impl Into<String>) -> Self {
        self.to = Some(facing.into());
        self
    }

    /// Adds an offset from the old top-left cell that must be clear.
    #[must_use]
    pub fn clear(mut self, offset: impl Into<Cell>) -> Self {
        self.clear.push(offset.into());
        self
    }
}

/// A facing of your own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `name` and `shape`")]
pub struct Facing {
    /// What moves and plans call it.
    pub(crate) name: String,
    /// "3x2" (3 across, 2 down) or a drawing of # and .
    pub(crate) shape: String,
    /// A place that this facing may not cover.
    pub(crate) avoid: Option<Where>,
}

impl Facing {
    /// A facing whose shape is `"3x2"` (3 across, 2 down), or a drawing of `#` and `.`.
    pub fn new(name: impl Into<String>, shape: impl Into<String>) -> Self {
        Self { name: name.into(), shape: shape.into(), avoid: None }
    }

    /// Sets a place that this facing may not cover.
    #[must_use]
    pub fn avoid(mut self, place: impl Into<Place>) -> Self {
        self.avoid = Some(place.into().0);
        self
    }
}
