//! A level's intended answer.

use std::fmt;

use super::caps::counted;

/// The answer that a level's author intends. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Par {
    /// The fastest plan takes so many ticks.
    Ticks(u64),
    /// There is no plan.
    Unreachable,
}

impl Par {
    /// How a level file writes [`Par::Unreachable`].
    pub(crate) const UNREACHABLE: &str = "unreachable";
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ticks(ticks) => f.pad(&counted(ticks, "tick")),
            Self::Unreachable => f.pad(Self::UNREACHABLE),
        }
    }
}
