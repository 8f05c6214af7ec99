//! What the user wrote, unchecked. The same types are read from a file, built in code, and give the JSON Schema.

/// Chainable setters that store their argument in the field of the same name.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $argument:ty),* $(,)?) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $field: $argument) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

/// Reads a type that has several spellings from a generic value, so that a mistake gets that type's own message.
macro_rules! deserialize_from_value {
    ($($name:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_value(serde_json::Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    )*};
}

mod body;
pub(crate) mod caps;
mod clock;
mod item;
mod lattice;
mod map;
mod overrides;
mod place;
pub(crate) mod quantity;
mod source;
mod speed_mask;
mod trip;
mod units;
mod updates;
mod zone;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use body::{Body, Clearance, Facing, Move};
pub(crate) use body::{Diagonal, Pivot, PivotRule, Radius};
pub(crate) use clock::{DoorGrid, Spin};
pub use clock::{Doors, Gate, Guard, Repeat};
pub use item::Item;
pub(crate) use item::Origin;
pub(crate) use lattice::{Lattice, Primitive};
pub(crate) use map::{Ground, Map, MapFile, Sheet, Surface};
pub use map::{MapOptions, Unknown};
pub use overrides::Overrides;
pub(crate) use overrides::Stored as StoredOverrides;
pub use place::Place;
pub(crate) use place::{InMetres, Where};
pub(crate) use source::{Source, Syntax};
pub use speed_mask::SpeedMask;
pub use trip::Trip;
pub use units::Units;
pub(crate) use units::{Amount, Ticks};
pub(crate) use updates::Edit;
pub use updates::{Change, Updates};
pub use zone::{Way, Zone};

/// A level as it was written: a map, a body, a clock and a task. [`Level::build`] checks it.
///
/// ```
/// use tickpath::{Body, Gate, Item, Level};
///
/// let level = Level::new("@...!\n..#..")
///     .body(Body::new().step(2))
///     .item(Item::new((2, 1)).name("parcel").reach(1).dwell(5))
///     .gate(Gate::new((1, 0)).closed(0, 9));
/// assert_eq!(level.build()?.solve().ticks(), Some(17));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) spec: Spec,
    pub(crate) overrides: Overrides,
    pub(crate) source: Option<Arc<Source>>,
    /// What the name of a map file is relative to.
    pub(crate) folder: PathBuf,
    pub(crate) updates: Option<Updates>,
}

/// A tickpath level, format 1.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with a `map`")]
#[schemars(rename = "Level")]
pub(crate) struct Spec {
    /// Where an editor finds this schema. It changes nothing.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The version of the file format.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<u64>,
    /// A title for reports and pictures.
    pub name: Option<String>,
    /// A drawing, or a table that names a map file.
    pub map: Map,
    /// Gives a symbol a new meaning: "wall", "floor" or a cost.
    #[serde(default)]
    pub legend: BTreeMap<String, Ground>,
    pub units: Option<Units>,
    #[serde(default)]
    pub zone: Vec<Zone>,
    #[serde(default)]
    pub body: Body,
    #[serde(default)]
    pub start: Start,
    #[serde(default)]
    pub goal: Goal,
    #[serde(default)]
    pub item: Vec<Item>,
    #[serde(default)]
    pub gate: Vec<Gate>,
    #[serde(default)]
    pub guard: Vec<Guard>,
    pub doors: Option<Doors>,
}

/// Where and when the body begins.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { at = [0, 0] }")]
pub(crate) struct Start {
    /// The top-left cell of the body, or exactly the cells that it covers. By default, the `@` cells.
    pub at: Option<Where>,
    /// By default, the first facing that fits.
    pub facing: Option<String>,
    /// The clock at the start.
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub tick: Amount,
}

/// Where the body must end.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { at = [4, 4] }")]
pub(crate) struct Goal {
    /// By default, the `!` cells if there are any, else anywhere.
    pub at: Option<Where>,
    /// By default, any facing.
    pub facing: Option<String>,
    pub cover: Cover,
    /// Ends the plan only where the body can stay for good.
    pub stay: bool,
    /// Makes the lettered keys required.
    pub keys: bool,
}

/// How much of the body must be on a goal or an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cover {
    /// Any one of its cells.
    #[default]
    Any,
    /// Every one of its cells.
    All,
    /// Its centre, which may be on the edge of a cell.
    Center,
}

impl From<Spec> for Level {
    fn from(spec: Spec) -> Self {
        Self { spec, overrides: Overrides::default(), source: None, folder: PathBuf::new(), updates: None }
    }
}

impl From<Map> for Spec {
    fn from(map: Map) -> Self {
        Self {
            schema: None,
            format: None,
            name: None,
            map,
            legend: BTreeMap::new(),
            units: None,
            zone: Vec::new(),
            body: Body::default(),
            start: Start::default(),
            goal: Goal::default(),
            item: Vec::new(),
            gate: Vec::new(),
            guard: Vec::new(),
            doors: None,
        }
    }
}

impl Level {
    /// A level whose map is a drawing: `#` wall, `.` floor, `@` start, `!` goal, `$` treasure, `a` key, `A` lock.
    pub fn new(drawing: impl Into<String>) -> Self {
        Self::on(Map::Drawing(drawing.into()))
    }

    pub(crate) fn on(map: Map) -> Self {
        Spec::from(map).into()
    }

    /// Once code has changed a level, its errors name keys: the file's lines may no longer be to blame.
    fn edit(mut self, change: impl FnOnce(&mut Spec)) -> Self {
        change(&mut self.spec);
        self.source = None;
        self
    }

    /// Sets the title for reports and pictures.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        self.edit(|spec| spec.name = Some(name.into()))
    }

    /// Makes a symbol of the drawing a wall.
    #[must_use]
    pub fn legend_wall(self, symbol: char) -> Self {
        self.edit(|spec| _ = spec.legend.insert(symbol.into(), Ground::Named(Surface::Wall)))
    }

    /// Makes a symbol of the drawing floor of this cost; plain floor costs 1.
    #[must_use]
    pub fn legend_cost(self, symbol: char, cost: u64) -> Self {
        self.edit(|spec| _ = spec.legend.insert(symbol.into(), Ground::Cost(cost)))
    }

    /// Replaces the body.
    #[must_use]
    pub fn body(self, body: Body) -> Self {
        self.edit(|spec| spec.body = body)
    }

    /// Sets the start: the body's top-left cell, or exactly the cells that it covers.
    #[must_use]
    pub fn start(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.start.at = Some(at.into().0))
    }

    /// Sets the facing at the start.
    #[must_use]
    pub fn start_facing(self, facing: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.facing = Some(facing.into()))
    }

    /// Sets the clock at the start.
    #[must_use]
    pub fn start_tick(self, tick: u64) -> Self {
        self.edit(|spec| spec.start.tick = Amount::Count(tick))
    }

    /// The same as a time, such as `"5s"`.
    #[must_use]
    pub fn start_time(self, time: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.tick = Amount::Text(time.into()))
    }

    /// Sets the goal cells.
    #[must_use]
    pub fn goal(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.goal.at = Some(at.into().0))
    }

    /// Sets the facing that the body must end in.
    #[must_use]
    pub fn goal_facing(self, facing: impl Into<String>) -> Self {
        self.edit(|spec| spec.goal.facing = Some(facing.into()))
    }

    /// Makes the body end on goal cells only, where one would otherwise do.
    #[must_use]
    pub fn goal_cover_all(self) -> Self {
        self.edit(|spec| spec.goal.cover = Cover::All)
    }

    /// Sets how much of the body must end on the goal.
    #[must_use]
    pub fn goal_cover(self, cover: Cover) -> Self {
        self.edit(|spec| spec.goal.cover = cover)
    }

    /// Makes the plan end only on cells that are open at every tick from then on.
    #[must_use]
    pub fn goal_stay(self) -> Self {
        self.edit(|spec| spec.goal.stay = true)
    }

    /// Makes the lettered keys required.
    #[must_use]
    pub fn goal_keys(self) -> Self {
        self.edit(|spec| spec.goal.keys = true)
    }

    /// Sets the real size of a cell and of a tick.
    #[must_use]
    pub fn units(self, units: Units) -> Self {
        self.edit(|spec| spec.units = Some(units))
    }

    /// Adds a zone.
    #[must_use]
    pub fn zone(self, zone: Zone) -> Self {
        self.edit(|spec| spec.zone.push(zone))
    }

    /// Adds an item.
    #[must_use]
    pub fn item(self, item: Item) -> Self {
        self.edit(|spec| spec.item.push(item))
    }

    /// Adds a gate.
    #[must_use]
    pub fn gate(self, gate: Gate) -> Self {
        self.edit(|spec| spec.gate.push(gate))
    }

    /// Adds a guard.
    #[must_use]
    pub fn guard(self, guard: Guard) -> Self {
        self.edit(|spec| spec.guard.push(guard))
    }

    /// Replaces the doors.
    #[must_use]
    pub fn doors(self, doors: Doors) -> Self {
        self.edit(|spec| spec.doors = Some(doors))
    }

    /// Lays the command line's flags over the level's keys. Those that are `None` change nothing.
    #[must_use]
    pub fn overridden(mut self, overrides: &Overrides) -> Self {
        self.overrides.merge(overrides);
        self
    }

    /// The level with its map as a planner that was made from it had changed it.
    #[must_use]
    pub fn updated(self, updates: &Updates) -> Self {
        Self { updates: Some(updates.clone()), ..self }
    }

    /// The JSON Schema of a level file.
    pub fn schema() -> String {
        // Draft 7 is the newest that every editor reads.
        let schema = schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Spec>();
        format!("{:#}", schema.as_value())
    }
}
