//! What a command line or a Python call lays over a level.

use serde::{Deserialize, Serialize};

use super::{MapOptions, Place, Where};

/// Changes to single keys of a level, which leave the rest as it is. See [`Level::overridden`](crate::Level::overridden).
///
/// ```
/// let mut flags = tickpath::Overrides::default();
/// flags.step = Some(3);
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
    /// Replaces `start.facing`.
    pub facing: Option<String>,
    /// Replaces `body.shape`. The start then keeps only its top-left cell.
    pub body: Option<String>,
    /// Replaces `body.step`.
    pub step: Option<u64>,
    /// Replaces `body.turn`.
    pub turn: Option<u64>,
    /// Replaces `body.diagonal`.
    pub diagonal: Option<u64>,
    /// Replaces the options of the map file.
    pub map: MapOptions,
}

/// [`Overrides`] as they are kept in a level's bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored([Option<Where>; 2], [Option<String>; 2], [Option<u64>; 3]);

impl Overrides {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.map.merge(&other.map);
        self.start = other.start.clone().or(self.start.take());
        self.goal = other.goal.clone().or(self.goal.take());
        self.facing = other.facing.clone().or(self.facing.take());
        self.body = other.body.clone().or(self.body.take());
        self.step = other.step.or(self.step);
        self.turn = other.turn.or(self.turn);
        self.diagonal = other.diagonal.or(self.diagonal);
    }

    /// Whether a key of the level has been replaced, so that the file is not to blame for it.
    pub(crate) fn replaces(&self, key: &str) -> bool {
        match key {
            "start.at" => self.start.is_some(),
            "goal.at" => self.goal.is_some(),
            "start.facing" => self.facing.is_some(),
            "body.shape" => self.body.is_some(),
            "body.step" => self.step.is_some(),
            "body.turn" => self.turn.is_some(),
            "body.diagonal" => self.diagonal.is_some(),
            _ => false,
        }
    }

    /// All but the map's options, which have done their work once the map is read.
    pub(crate) fn stored(&self) -> Stored {
        let Self { start, goal, facing, body, step, turn, diagonal, .. } = self.clone();
        Stored([start, goal].map(|place| Some(place?.0)), [facing, body], [step, turn, diagonal])
    }
}

impl From<Stored> for Overrides {
    fn from(Stored(places, [facing, body], [step, turn, diagonal]): Stored) -> Self {
        let [start, goal] = places.map(|place| place.map(Place));
        Self { start, goal, facing, body, step, turn, diagonal, map: MapOptions::default() }
    }
}
