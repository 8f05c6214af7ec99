//! The `[body]` table.

pub(super) mod lattice;

use std::path::PathBuf;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Amount, Lattice, Place, Ticks, Where, caps};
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
    /// Lets each step north, east, south or west go up to so many cells, in the same ticks. By default 1.
    #[doc(hidden)]
    #[schemars(range(min = *caps::STRIDE.start(), max = *caps::STRIDE.end()))]
    pub stride: Option<u64>,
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
    /// Ticks, or a time, by which the first move of each run lasts longer, and so does the last. By default 0.
    #[doc(hidden)]
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    pub ramp: Option<Amount>,
    /// How hard the body speeds up and brakes, such as "0.5m/s2". It sets the ramp of each way of driving.
    #[doc(hidden)]
    pub accel: Option<String>,
    /// The most load that it can carry at once. By default 1.
    #[doc(hidden)]
    #[schemars(range(min = *caps::LOAD.start(), max = *caps::LOAD.end()))]
    pub capacity: Option<u64>,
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

impl Body {
    /// The default body.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the shape as it looks facing east: `"3x2"`, or a drawing of `#` and `.`.
        fn shape(self, shape: impl Into<String>) => self.shape = Some(shape.into());
        /// Sets the ticks for a step in any of the four directions. `None` forbids it.
        fn step(self, ticks: impl Into<Option<u64>>) => self.step = Some(Ticks::from(ticks.into()));
        /// Sets the ticks for a step the way that the body faces. `None` forbids it.
        fn forward(self, ticks: impl Into<Option<u64>>) => self.forward = Some(Ticks::from(ticks.into()));
        /// Sets the ticks for a step against the way that the body faces. `None` forbids it.
        fn backward(self, ticks: impl Into<Option<u64>>) => self.backward = Some(Ticks::from(ticks.into()));
        /// Sets the ticks for a step to the body's left or right. `None` forbids it.
        fn sideways(self, ticks: impl Into<Option<u64>>) => self.sideways = Some(Ticks::from(ticks.into()));
        /// Lets each step north, east, south or west go up to so many cells, in the same ticks.
        fn stride(self, cells: u64) => self.stride = Some(cells);
        /// Allows quarter turns of this many ticks.
        fn turn(self, ticks: impl Into<Option<u64>>) => self.turn = Some(Ticks::from(ticks.into()));
        /// As [`Body::step`], with a speed such as `"1m/s"`. A body with any such speed has no step by default.
        fn step_speed(self, speed: impl Into<String>) => self.step = Some(Ticks::text(speed));
        /// As [`Body::forward`], with a speed.
        fn forward_speed(self, speed: impl Into<String>) => self.forward = Some(Ticks::text(speed));
        /// As [`Body::backward`], with a speed.
        fn backward_speed(self, speed: impl Into<String>) => self.backward = Some(Ticks::text(speed));
        /// As [`Body::sideways`], with a speed.
        fn sideways_speed(self, speed: impl Into<String>) => self.sideways = Some(Ticks::text(speed));
        /// As [`Body::turn`], with a rate such as `"45deg/s"` or a time.
        fn turn_speed(self, speed: impl Into<String>) => self.turn = Some(Ticks::text(speed));
        /// As [`Body::diagonal`], with a speed.
        fn diagonal_speed(self, speed: impl Into<String>) => self.diagonal = Some(Diagonal::Own(Ticks::text(speed)));
        /// Makes the first move of each run last so many ticks longer, and the last one too.
        fn ramp(self, ticks: u64) => self.ramp = Some(Amount::Count(ticks));
        /// Sets the ramp of each way of driving from an acceleration, such as `"0.5m/s2"`.
        fn accel(self, acceleration: impl Into<String>) => self.accel = Some(acceleration.into());
        /// Sets the most load that it can carry at once.
        fn capacity(self, load: u64) => self.capacity = Some(load);
        /// Adds so many cells on every side of the shape.
        fn margin(self, cells: u64) => self.margin = Some(Amount::Count(cells));
        /// The same with a length, such as `"10cm"`.
        fn margin_length(self, length: impl Into<String>) => self.margin = Some(Amount::Text(length.into()));
        /// Sets a vehicle's outline, in metres about the point that follows the primitives: x ahead, and y to the left.
        fn footprint(self, corners: impl IntoIterator<Item = [f64; 2]>) =>
            self.footprint = Some(Corners(corners.into_iter().collect()));
        /// Makes a vehicle round, with a radius in metres.
        fn radius(self, metres: f64) => self.radius = Some(Radius::Metres(metres));
        /// Allows diagonal steps of this many ticks.
        fn diagonal(self, ticks: impl Into<Option<u64>>) =>
            self.diagonal = Some(Diagonal::Own(Ticks::from(ticks.into())));
        /// Lets a diagonal step pass a corner.
        fn cut_corners(self, cut_corners: bool) => self.cut_corners = Some(cut_corners);
        /// Lets a body with real speeds step diagonally, though it cannot step sideways or backward.
        fn crab(self, crab: bool) => self.crab = Some(crab);
        /// Sets whether each heading of a lattice is given its shortest straight move. By default it is.
        fn straights(self, straights: bool) => self.straights = Some(straights);
        /// Sets whether a lattice's primitive meets every zone that it passes over. By default it does.
        fn sweeps_zones(self, sweeps_zones: bool) => self.sweeps_zones = Some(sweeps_zones);
        /// Sets what a turn must clear.
        fn clearance(self, clearance: Clearance) => self.clearance = Some(clearance);
        /// Turns about the centre of the bounding box.
        fn pivot_center(self) => self.pivot = Some(Pivot::Rule(PivotRule::Center));
        /// Turns about any cell of the shape.
        fn pivot_any(self) => self.pivot = Some(Pivot::Rule(PivotRule::Any));
        /// Turns about these points of the east-facing shape: `[1.0, 0.0]` is a cell's middle, `[0.5, 0.5]` a corner.
        fn pivots(self, points: impl IntoIterator<Item = [f64; 2]>) =>
            self.pivot = Some(Pivot::Points(points.into_iter().collect()));
        /// Adds a move of your own.
        fn own_move(self, own: Move) => self.moves.push(own);
        /// Adds a facing of your own. A body that has any has only its own moves.
        fn own_facing(self, own: Facing) => self.facings.push(own);
    }

    /// Makes it a vehicle that follows a file of Nav2's motion primitives. It needs a shape, a footprint or a radius.
    #[must_use]
    pub fn lattice(self, file: impl Into<PathBuf>) -> Self {
        Self { lattice: Some(file.into()), decoded: None, ..self }
    }

    /// Takes the speeds, the ramps, the stride and the margin that `other` sets.
    pub(crate) fn take_speeds(&mut self, other: &Self) {
        take_given!(self from other: margin, step, forward, backward, sideways, stride, diagonal, turn);
        (self.ramp, self.accel) = other.ramps_over(self);
    }

    /// Its `ramp` and `accel`, or else another's. They are two ways to say one thing, so they are never mixed.
    fn ramps_over(&self, other: &Self) -> (Option<Amount>, Option<String>) {
        let stating = if self.ramp.is_some() || self.accel.is_some() { self } else { other };
        (stating.ramp.clone(), stating.accel.clone())
    }

    pub(crate) fn has_shape(&self) -> bool {
        self.shape.is_some() || self.footprint.is_some() || self.radius.is_some() || !self.facings.is_empty()
    }

    /// An agent's body, given the level's. One with a shape of its own takes only the margin and the ramps.
    pub(crate) fn laid_over(&self, shared: &Self) -> Self {
        let (ramp, accel) = self.ramps_over(shared);
        let (own, shared) = (self.clone(), shared.clone());
        let margin = own.margin.clone().or(shared.margin);
        if own.has_shape() {
            return Self { margin, ramp, accel, ..own };
        }
        Self {
            margin,
            ramp,
            accel,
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
            stride: own.stride.or(shared.stride),
            diagonal: own.diagonal.or(shared.diagonal),
            crab: own.crab.or(shared.crab),
            cut_corners: own.cut_corners.or(shared.cut_corners),
            turn: own.turn.or(shared.turn),
            capacity: own.capacity.or(shared.capacity),
            pivot: own.pivot.or(shared.pivot),
            clearance: own.clearance.or(shared.clearance),
            moves: if own.moves.is_empty() { shared.moves } else { own.moves },
        }
    }
}

/// The corners of a polygon. Nav2's parameters have the list in quotes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(schema_with = "corners_schema", description = "")]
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

fn corners_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [generator.subschema_for::<Vec<[f64; 2]>>(), { "type": "string" }] })
}

/// In metres, or a length such as "30cm".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of metres, or a length such as \"30cm\"")]
pub enum Radius {
    Metres(f64),
    Text(String),
}

/// The ticks of a diagonal step.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(schema_with = "diagonal_schema", description = "")]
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
        let expected = "expected a whole number of ticks, such as 1, or true or false; or a speed in quotes";
        Ticks::from_value(value).map(Self::Own).or(Err(expected))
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

fn diagonal_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [generator.subschema_for::<Ticks>(), { "const": true }] })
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

    setters! {
        /// Sets how long it takes.
        fn ticks(self, ticks: u64) => self.ticks = Some(Amount::Count(ticks));
        /// Allows it in this facing only.
        fn from(self, facing: impl Into<String>) => self.from = Some(facing.into());
        /// Makes it end in this facing.
        fn to(self, facing: impl Into<String>) => self.to = Some(facing.into());
        /// Adds an offset from the old top-left cell that must be clear.
        fn clear(self, offset: impl Into<Cell>) => self.clear.push(offset.into());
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

    setters! {
        /// Sets a place that this facing may not cover.
        fn avoid(self, place: impl Into<Place>) => self.avoid = Some(place.into().0);
    }
}
