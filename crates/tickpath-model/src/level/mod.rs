//! What the user wrote, unchecked. The same types are read from a file, built in code, and give the JSON Schema.

mod agent;
mod body;
pub mod caps;
mod lattice;
mod map;
mod overrides;
mod par;
mod place;
mod place_names;
pub mod quantity;
mod source;
mod spec;
mod trip;
mod units;
mod updates;

use std::path::PathBuf;
use std::sync::Arc;

pub use crate::rules::clock::keys::{DoorGrid, Spin};
pub use crate::rules::clock::keys::{Doors, Gate, Guard, Repeat};
pub use crate::rules::crates::keys::Crates;
pub use crate::rules::items::keys::Item;
pub use crate::rules::items::keys::Origin;
pub use crate::rules::moving_floor::keys::{Belts, Ice, Portal};
pub use crate::rules::switches::keys::{Barrier, Does, Switch};
pub use crate::rules::tokens::keys::Token;
pub use crate::rules::zones::keys::{Way, Zone};
pub use crate::rules::zones::speed_mask::SpeedMask;
pub use agent::FleetRules;
pub use agent::{Agent, Minimize};
pub use body::{Body, Clearance, Facing, Move};
pub use body::{Diagonal, Pivot, PivotRule, Radius};
pub use lattice::{Lattice, Primitive};
pub use map::{Ground, Map, MapFile, Sheet, Surface};
pub use map::{MapOptions, Unknown};
pub use overrides::Overrides;
pub use overrides::Stored as StoredOverrides;
pub use par::{Par, meets_par};
pub use place::Place;
pub use place::{InMetres, Where};
pub use place_names::PlaceNames;
pub use source::{Source, Syntax};
pub use spec::Cover;
pub use spec::Spec;
pub use trip::Trip;
pub use units::Units;
pub use units::{Amount, Ticks};
pub use updates::Edit;
pub use updates::{Change, Updates};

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
