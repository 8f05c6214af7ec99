//! What a command line or a Python call lays over a level.

use serde::{Deserialize, Serialize};

use super::{Diagonal, MapOptions, Place, Ticks, Where};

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
    /// Replaces `body.diagonal` with `true`, for the same ticks as a step, or `false`. It gives way to `diagonal`.
    pub allow_diagonal: Option<bool>,
    /// Replaces the options of the map file.
    pub map: MapOptions,
}

/// [`Overrides`] as they are kept in a level's bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored([Option<Where>; 2], [Option<String>; 2], [Option<u64>; 3], Option<bool>);

impl Overrides {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.map.merge(&other.map);
        self.start = other.start.clone().or(self.start.take());
        self.goal = other.goal.clone().or(self.goal.take());
        self.facing = other.facing.clone().or(self.facing.take());
        self.body = other.body.clone().or(self.body.take());
        self.step = other.step.or(self.step);
        self.turn = other.turn.or(self.turn);
        if other.body_diagonal().is_some() {
            self.diagonal = other.diagonal;
            self.allow_diagonal = other.allow_diagonal;
        }
    }

    /// What replaces `body.diagonal`.
    pub(crate) fn body_diagonal(&self) -> Option<Diagonal> {
        match (self.diagonal, self.allow_diagonal) {
            (None, None) => None,
            (None, Some(true)) => Some(Diagonal::AsStep),
            (ticks, _) => Some(Diagonal::Own(Ticks(ticks))),
        }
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
            "body.diagonal" => self.body_diagonal().is_some(),
            _ => false,
        }
    }

    /// All but the map's options, which have done their work once the map is read.
    pub(crate) fn stored(&self) -> Stored {
        let Self { start, goal, facing, body, step, turn, diagonal, allow_diagonal, .. } = self.clone();
        Stored([start, goal].map(|place| Some(place?.0)), [facing, body], [step, turn, diagonal], allow_diagonal)
    }
}

impl From<Stored> for Overrides {
    fn from(Stored(places, [facing, body], [step, turn, diagonal], allow_diagonal): Stored) -> Self {
        let [start, goal] = places.map(|place| place.map(Place));
        Self { start, goal, facing, body, step, turn, diagonal, allow_diagonal, map: MapOptions::default() }
    }
}
