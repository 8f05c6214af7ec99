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

mod agent;
mod body;
pub(crate) mod caps;
mod clock;
mod item;
mod lattice;
mod map;
mod moving_floor;
mod overrides;
mod par;
mod place;
mod place_names;
pub(crate) mod quantity;
mod source;
mod spec;
mod speed_mask;
mod switch;
mod token;
mod trip;
mod units;
mod updates;
mod zone;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use agent::FleetRules;
pub use agent::{Agent, Minimize};
pub use body::{Body, Clearance, Facing, Move};
pub(crate) use body::{Diagonal, Pivot, PivotRule, Radius};
pub(crate) use clock::{DoorGrid, Spin};
pub use clock::{Doors, Gate, Guard, Repeat};
pub use item::Item;
pub(crate) use item::Origin;
pub(crate) use lattice::{Lattice, Primitive};
pub(crate) use map::{Ground, Map, MapFile, Sheet, Surface};
pub use map::{MapOptions, Unknown};
pub use moving_floor::{Belts, Ice, Portal};
pub use overrides::Overrides;
pub(crate) use overrides::Stored as StoredOverrides;
pub use par::Par;
pub use place::Place;
pub(crate) use place::{InMetres, Where};
pub(crate) use place_names::PlaceNames;
pub(crate) use source::{Source, Syntax};
pub use spec::Cover;
pub(crate) use spec::{Crates, Spec};
pub use speed_mask::SpeedMask;
pub use switch::{Barrier, Does, Switch};
pub use token::Token;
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
    /// The full paths of the files that have been read into it, which no output may replace.
    pub(crate) read_from: Arc<[PathBuf]>,
}

impl From<Spec> for Level {
    fn from(spec: Spec) -> Self {
        Self {
            spec,
            overrides: Overrides::default(),
            source: None,
            folder: PathBuf::new(),
            updates: None,
            read_from: Arc::default(),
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
        self.edit(|spec| spec.goal.cover = Some(Cover::All))
    }

    /// Sets how much of the body must end on the goal.
    #[must_use]
    pub fn goal_cover(self, cover: Cover) -> Self {
        self.edit(|spec| spec.goal.cover = Some(cover))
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

    /// Replaces the ice.
    #[must_use]
    pub fn ice(self, ice: Ice) -> Self {
        self.edit(|spec| spec.ice = Some(ice))
    }

    /// Replaces the belts.
    #[must_use]
    pub fn belts(self, belts: Belts) -> Self {
        self.edit(|spec| spec.belts = Some(belts))
    }

    /// Adds a portal.
    #[must_use]
    pub fn portal(self, portal: Portal) -> Self {
        self.edit(|spec| spec.portal.push(portal))
    }

    /// Adds a switch.
    #[must_use]
    pub fn switch(self, switch: Switch) -> Self {
        self.edit(|spec| spec.switch.push(switch))
    }

    /// Adds a barrier.
    #[must_use]
    pub fn barrier(self, barrier: Barrier) -> Self {
        self.edit(|spec| spec.barrier.push(barrier))
    }

    /// Turns a flag on at the start.
    #[must_use]
    pub fn start_flag(self, flag: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.flags.push(flag.into()))
    }

    /// Adds a kind of token, with its tolls.
    #[must_use]
    pub fn token(self, token: Token) -> Self {
        self.edit(|spec| spec.token.push(token))
    }

    /// Replaces the crates by one on each cell of a place.
    #[must_use]
    pub fn crates(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.crates = Some(Crates { at: at.into().0 }))
    }

    /// Makes the plan end only with a crate on every cell of a place.
    #[must_use]
    pub fn goal_crates(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.goal.crates = Some(at.into().0))
    }

    /// Adds an agent, which makes the level a fleet: see [`Level::build_fleet`].
    #[must_use]
    pub fn agent(self, agent: Agent) -> Self {
        self.edit(|spec| spec.agent.push(agent))
    }

    /// Keeps two agents of a fleet from holding one cell at ticks that are at most this far apart.
    #[must_use]
    pub fn fleet_gap(self, ticks: u64) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().gap = Amount::Count(ticks))
    }

    /// The same as a time, such as `"0.5s"`.
    #[must_use]
    pub fn fleet_gap_time(self, time: impl Into<String>) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().gap = Amount::Text(time.into()))
    }

    /// Sets what the answer for a fleet is.
    #[must_use]
    pub fn fleet_minimize(self, what: Minimize) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().minimize = what)
    }

    /// Whether it has agents.
    pub fn is_fleet(&self) -> bool {
        !self.spec.agent.is_empty()
    }

    /// States the intended answer.
    #[must_use]
    pub fn par(self, par: Par) -> Self {
        let written = match par {
            Par::Ticks(ticks) => Amount::Count(ticks),
            Par::Unreachable => Amount::Text(Par::UNREACHABLE.into()),
        };
        self.edit(|spec| spec.par = Some(written))
    }

    /// The level's `[meta]` table, as JSON.
    pub fn meta(&self) -> Option<String> {
        self.spec.meta.clone().map(|table| serde_json::Value::Object(table).to_string())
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
