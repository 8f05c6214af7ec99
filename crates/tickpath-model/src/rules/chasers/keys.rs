//! The `[[chaser]]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Axis, Place, Where, caps};

/// An enemy that steps towards the body after each of its actions.
///
/// ```
/// use tickpath::{Chaser, Level};
///
/// let level = Level::new("M.@..!");
/// assert_eq!(level.clone().chaser(Chaser::new('M')).build()?.solve().ticks(), Some(3));
/// assert_eq!(level.chaser(Chaser::new('M').steps(2)).build()?.solve().ticks(), None);
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(description = "An enemy that steps towards the body after each of its actions.")]
pub struct Chaser {
    /// What reports call it.
    pub(crate) name: Option<String>,
    /// One cell.
    pub(crate) at: Where,
    /// Its tries in each turn. By default 1.
    #[schemars(range(min = *caps::CHASER_STEPS.start(), max = *caps::CHASER_STEPS.end()))]
    pub(crate) steps: Option<u64>,
    /// The axis along which it looks first.
    #[serde(default)]
    pub(crate) first: Axis,
}

impl Chaser {
    /// A chaser that takes one step in each turn, and looks across first.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { name: None, at: at.into().0, steps: None, first: Axis::Horizontal }
    }

    setters! {
        /// Sets its tries in each turn.
        fn steps(self, steps: u64) => self.steps = Some(steps);
        /// Sets the axis along which it looks first.
        fn first(self, axis: Axis) => self.first = axis;
        /// Sets what reports call it.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
    }
}
