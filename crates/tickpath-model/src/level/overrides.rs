//! What a command line or a Python call lays over a level.

use serde::{Deserialize, Serialize};

use super::{Body, Cover, MapOptions, Place, Units};

/// Changes to single keys of a level, which leave the rest as it is. See `Level::overridden`.
///
/// ```
/// let mut flags = tickpath::Overrides::default();
/// flags.speeds = tickpath::Body::new().step(3);
/// let level = tickpath::Level::new("@.!").overridden(&flags);
/// assert_eq!(level.build()?.solve().ticks(), Some(6));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces `start.at`.
    pub start: Option<Place>,
    /// Replaces `goal.at`.
    pub goal: Option<Place>,
    /// Replaces `goal.cover`.
    pub cover: Option<Cover>,
    /// Replaces `start.facing`.
    pub facing: Option<String>,
    /// Replaces `body.shape`. The start then keeps only its top-left cell.
    pub body: Option<String>,
    /// Replaces the margin, the stride, the ramps and those speeds of the body that it sets, which may have units.
    pub speeds: Body,
    /// Replaces those keys of `[units]` that it sets.
    pub units: Option<Units>,
    /// Replaces the options of the map file.
    // They have done their work once the map is read, so a level's bytes leave them out.
    #[serde(skip)]
    pub map: MapOptions,
}

impl Overrides {
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Self) {
        self.map.merge(&other.map);
        take_given!(self from other: start, goal, cover, facing, body);
        self.units = other.over_units(self.units.as_ref());
        self.speeds.take_speeds(&other.speeds);
    }

    /// Some units, with these laid over them.
    pub(crate) fn over_units(&self, own: Option<&Units>) -> Option<Units> {
        match (own, &self.units) {
            (Some(own), Some(units)) => Some(own.under(units)),
            (own, units) => own.or(units.as_ref()).cloned(),
        }
    }

    /// Whether a key of the level has been replaced, so that the file is not to blame for it.
    pub(crate) fn replaces(&self, key: &str) -> bool {
        let Self { speeds, map, .. } = self;
        match key.split_once('.') {
            Some(("start", "at")) => self.start.is_some(),
            Some(("goal", "at")) => self.goal.is_some(),
            Some(("start", "facing")) => self.facing.is_some(),
            Some(("body", "shape")) => self.body.is_some(),
            Some(("body", key)) => {
                given!(speeds: margin, step, forward, backward, sideways, stride, diagonal, turn, ramp, accel)
                    .any(|own| own == key)
            }
            Some(("units", key)) => self.units.iter().flat_map(|units| given!(units: cell, tick)).any(|own| own == key),
            Some(("map", key)) => given!(map: keepout, keepout_from, speed).any(|own| own == key),
            _ => false,
        }
    }
}
