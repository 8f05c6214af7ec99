//! The `[body]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::caps;
use super::{Place, Where};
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
    /// "3x2" (3 long, 2 wide) or a drawing of # and ., as it looks facing east.
    pub(crate) shape: Option<String>,
    /// Ticks to shift one cell north, east, south or west. By default 1.
    pub(crate) step: Option<Ticks>,
    /// Ticks for a step the way that the body faces. By default `step`.
    pub(crate) forward: Option<Ticks>,
    /// Ticks for a step against the way that the body faces. By default `step`.
    pub(crate) backward: Option<Ticks>,
    /// Ticks for a step to the body's left or right. By default `step`.
    pub(crate) sideways: Option<Ticks>,
    /// Ticks to shift one cell diagonally, or true for the same as `step`. By default false.
    pub(crate) diagonal: Option<Diagonal>,
    /// Lets a diagonal step pass a corner.
    pub(crate) cut_corners: Option<bool>,
    /// Ticks for a quarter turn either way. By default false.
    pub(crate) turn: Option<Ticks>,
    pub(crate) pivot: Option<Pivot>,
    pub(crate) clearance: Option<Clearance>,
    /// Moves of your own.
    #[serde(rename = "move")]
    pub(crate) moves: Vec<Move>,
    /// Facings of your own, in place of the four.
    #[serde(rename = "facing")]
    pub(crate) facings: Vec<Facing>,
}

/// Setters for the keys that take a number of ticks or, as `None`, `false`.
macro_rules! tick_setters {
    ($($(#[$doc:meta])* $field:ident),*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, ticks: impl Into<Option<u64>>) -> Self {
            self.$field = Some(Ticks(ticks.into()));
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

    /// Allows diagonal steps of this many ticks.
    #[must_use]
    pub fn diagonal(mut self, ticks: impl Into<Option<u64>>) -> Self {
        self.diagonal = Some(Diagonal::Own(Ticks(ticks.into())));
        self
    }

    setters! {
        /// Lets a diagonal step pass a corner.
        cut_corners: bool,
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

/// A number of ticks, or `false` for never.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ticks(pub Option<u64>);

impl Ticks {
    fn from_value(value: Value) -> Result<Self, &'static str> {
        match value.as_u64() {
            None if value != false => Err("expected a whole number of ticks, such as 1, or false"),
            ticks => Ok(Self(ticks)),
        }
    }
}

impl Serialize for Ticks {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map_or(Value::Bool(false), Value::from).serialize(serializer)
    }
}

impl JsonSchema for Ticks {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Ticks".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let most = caps::SPAN.end();
        schemars::json_schema!({ "anyOf": [{ "type": "integer", "minimum": 1, "maximum": most }, { "const": false }] })
    }
}

/// The ticks of a diagonal step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Diagonal {
    /// Written `true`.
    AsStep,
    Own(Ticks),
}

impl Diagonal {
    fn from_value(value: Value) -> Result<Self, &'static str> {
        if value == true {
            return Ok(Self::AsStep);
        }
        Ticks::from_value(value).map(Self::Own).or(Err("expected a whole number of ticks, such as 1, or true or false"))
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
pub(crate) enum Pivot {
    Rule(PivotRule),
    Point([f64; 2]),
    Points(Vec<[f64; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PivotRule {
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

deserialize_from_value!(Ticks, Diagonal, Pivot);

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
    pub(crate) ticks: Option<u64>,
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

    setters! {
        /// Sets how long it takes.
        ticks: u64,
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
