//! The `[fences]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Place, Where};

/// Thin walls between cells.
///
/// ```
/// use tickpath::{Fences, Level};
///
/// let level = Level::new("@!\n..").fences(Fences::new().east((0, 0)));
/// assert_eq!(level.build()?.solve().ticks(), Some(3));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table with `east`, `south` or both")]
#[schemars(description = "Thin walls between cells.")]
pub struct Fences {
    /// The cells that have a fence on their east side.
    pub(crate) east: Option<Where>,
    /// The cells that have a fence on their south side.
    pub(crate) south: Option<Where>,
}

impl Fences {
    /// No fences yet.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the cells that have a fence on their east side.
        fn east(self, at: impl Into<Place>) => self.east = Some(at.into().0);
        /// Sets the cells that have a fence on their south side.
        fn south(self, at: impl Into<Place>) => self.south = Some(at.into().0);
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &Where> {
        self.east.iter().chain(&self.south)
    }
}
