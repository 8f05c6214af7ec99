//! The `[holes]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Place, Where};

/// Cells that the body may sweep, but not stand on.
///
/// ```
/// use tickpath::{Holes, Level};
///
/// let level = Level::new("$t@!\n.#.#\n...#").holes(Holes::new().crumbling('t'));
/// assert_eq!(level.build()?.solve().ticks(), Some(9));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table with `at`, `crumbling` or both")]
#[schemars(description = "Cells that the body may sweep, but not stand on.")]
pub struct Holes {
    /// The cells that are holes.
    pub(crate) at: Option<Where>,
    /// The cells that become holes when the body leaves them.
    pub(crate) crumbling: Option<Where>,
}

impl Holes {
    /// No holes yet.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the cells that are holes.
        fn at(self, at: impl Into<Place>) => self.at = Some(at.into().0);
        /// Sets the cells that become holes when the body leaves them.
        fn crumbling(self, at: impl Into<Place>) => self.crumbling = Some(at.into().0);
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &Where> {
        self.at.iter().chain(&self.crumbling)
    }
}
