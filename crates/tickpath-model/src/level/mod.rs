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
pub mod caps;
mod clock;
mod item;
mod lattice;
mod map;
mod moving_floor;
mod overrides;
mod par;
mod place;
mod place_names;
pub mod quantity;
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

pub use agent::FleetRules;
pub use agent::{Agent, Minimize};
pub use body::{Body, Clearance, Facing, Move};
pub use body::{Diagonal, Pivot, PivotRule, Radius};
pub use clock::{DoorGrid, Spin};
pub use clock::{Doors, Gate, Guard, Repeat};
pub use item::Item;
pub use item::Origin;
pub use lattice::{Lattice, Primitive};
pub use map::{Ground, Map, MapFile, Sheet, Surface};
pub use map::{MapOptions, Unknown};
pub use moving_floor::{Belts, Ice, Portal};
pub use overrides::Overrides;
pub use overrides::Stored as StoredOverrides;
pub use par::{Par, meets_par};
pub use place::Place;
pub use place::{InMetres, Where};
pub use place_names::PlaceNames;
pub use source::{Source, Syntax};
pub use spec::Cover;
pub use spec::{Crates, Spec};
pub use speed_mask::SpeedMask;
pub use switch::{Barrier, Does, Switch};
pub use token::Token;
pub use trip::Trip;
pub use units::Units;
pub use units::{Amount, Ticks};
pub use updates::Edit;
pub use updates::{Change, Updates};
pub use zone::{Way, Zone};

/// A level as it was written, with where it came from and what was laid over it.
#[derive(Clone, Debug)]
pub struct Level {
    pub spec: Spec,
    pub overrides: Overrides,
    pub source: Option<Arc<Source>>,
    /// What the name of a map file is relative to.
    pub folder: PathBuf,
    pub updates: Option<Updates>,
    /// The full paths of the files that have been read into it, which no output may replace.
    pub read_from: Arc<[PathBuf]>,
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
    pub fn on(map: Map) -> Self {
        Spec::from(map).into()
    }

    pub fn is_fleet(&self) -> bool {
        !self.spec.agent.is_empty()
    }
}
