//! What a command line or a Python call lays over a level.

use serde::{Deserialize, Serialize};

use super::{Body, Cover, MapOptions, Place, Units, Where};

/// Changes to single keys of a level, which leave the rest as it is. See `Level::overridden`.
///
/// ```
/// let mut flags = tickpath::Overrides::default();
/// flags.speeds = tickpath::Body::new().step(3);
/// let level = tickpath::Level::new("@.!").overridden(&flags);
/// assert_eq!(level.build()?.solve().ticks(), Some(6));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Replaces the margin and those speeds of the body that it sets, which may have units.
    pub speeds: Body,
    /// Replaces those keys of `[units]` that it sets.
    pub units: Option<Units>,
    /// Replaces the options of the map file.
    pub map: MapOptions,
}

/// [`Overrides`] as they are kept in a level's bytes.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    start: Option<Where>,
    goal: Option<Where>,
    cover: Option<Cover>,
    facing: Option<String>,
    body: Option<String>,
    speeds: Body,
    units: Option<Units>,
}

impl Overrides {
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Self) {
        self.map.merge(&other.map);
        self.start = other.start.clone().or(self.start.take());
        self.goal = other.goal.clone().or(self.goal.take());
        self.cover = other.cover.or(self.cover);
        self.facing = other.facing.clone().or(self.facing.take());
        self.body = other.body.clone().or(self.body.take());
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
        let speeds = &self.speeds;
        match key {
            "start.at" => self.start.is_some(),
            "goal.at" => self.goal.is_some(),
            "start.facing" => self.facing.is_some(),
            "body.shape" => self.body.is_some(),
            "body.margin" => speeds.margin.is_some(),
            "body.step" => speeds.step.is_some(),
            "body.forward" => speeds.forward.is_some(),
            "body.backward" => speeds.backward.is_some(),
            "body.sideways" => speeds.sideways.is_some(),
            "body.diagonal" => speeds.diagonal.is_some(),
            "body.turn" => speeds.turn.is_some(),
            "units.cell" => self.units.as_ref().is_some_and(|units| units.cell.is_some()),
            "units.tick" => self.units.as_ref().is_some_and(|units| units.tick.is_some()),
            "map.keepout" => self.map.keepout.is_some(),
            "map.keepout_from" => self.map.keepout_from.is_some(),
            "map.speed" => self.map.speed.is_some(),
            _ => false,
        }
    }

    /// All but the map's options, which have done their work once the map is read.
    #[doc(hidden)]
    pub fn stored(&self) -> Stored {
        let Self { start, goal, cover, facing, body, speeds, units, .. } = self.clone();
        Stored {
            start: start.map(|place| place.0),
            goal: goal.map(|place| place.0),
            cover,
            facing,
            body,
            speeds,
            units,
        }
    }
}

impl From<Stored> for Overrides {
    fn from(Stored { start, goal, cover, facing, body, speeds, units }: Stored) -> Self {
        Self { start: start.map(Place), goal: goal.map(Place), cover, facing, body, speeds, units, ..Self::default() }
    }
}
