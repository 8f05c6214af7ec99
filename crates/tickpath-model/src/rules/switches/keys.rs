//! The `[[switch]]` and `[[barrier]]` tables.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Place, Where};

/// Cells that set a flag when the body covers one.
///
/// ```
/// use tickpath::{Barrier, Level, Switch};
///
/// let level = Level::new("s.@S!").switch(Switch::new('s', "red")).barrier(Barrier::new('S').on("red"));
/// assert_eq!(level.build()?.solve().ticks(), Some(6));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at` and `flag`")]
#[schemars(description = "Cells that set a flag when the body covers one.")]
pub struct Switch {
    /// What reports call it.
    pub(crate) name: Option<String>,
    pub(crate) at: Where,
    /// The name of the flag.
    pub(crate) flag: String,
    #[serde(default)]
    pub(crate) does: Does,
    /// The facing in which the body presses it. By default, any.
    pub(crate) facing: Option<String>,
}

/// What a switch does to its flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Does {
    /// Turns it over at each new press.
    #[default]
    Toggle,
    /// Turns it on.
    On,
    /// Turns it off.
    Off,
    /// Keeps it on while the body or a crate presses: a pressure plate.
    Hold,
}

impl Switch {
    /// A switch that toggles a flag.
    pub fn new(at: impl Into<Place>, flag: impl Into<String>) -> Self {
        Self { name: None, at: at.into().0, flag: flag.into(), does: Does::Toggle, facing: None }
    }

    setters! {
        /// Sets what it does to its flag.
        fn does(self, does: Does) => self.does = does;
        /// Lets the body press it only in this facing.
        fn facing(self, facing: impl Into<String>) => self.facing = Some(facing.into());
        /// Sets what reports call it.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
    }
}

/// Cells that are solid unless some flags are on and others off.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`, and `on` or `off`")]
pub struct Barrier {
    pub(crate) at: Where,
    /// The flags that must be on for it to be open.
    #[serde(default)]
    pub(crate) on: Vec<String>,
    /// The flags that must be off.
    #[serde(default)]
    pub(crate) off: Vec<String>,
}

impl Barrier {
    /// A barrier that still needs a flag.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { at: at.into().0, on: Vec::new(), off: Vec::new() }
    }

    setters! {
        /// Adds a flag that must be on for it to be open.
        fn on(self, flag: impl Into<String>) => self.on.push(flag.into());
        /// Adds a flag that must be off for it to be open.
        fn off(self, flag: impl Into<String>) => self.off.push(flag.into());
    }
}
