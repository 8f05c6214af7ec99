//! What a level's author intends: its answer, and the parts that no plan can do without.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Amount;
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

impl From<Par> for Amount {
    fn from(par: Par) -> Self {
        match par {
            Par::Ticks(ticks) => Self::Count(ticks),
            Par::Unreachable => Self::Text(Par::UNREACHABLE.into()),
        }
    }
}

/// The parts that every plan must use: their names, or true for all. `tickpath check` holds the level to it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, or a list of names such as [\"portal[0]\", \"crate@2,4\"]")]
pub enum MustUse {
    All(bool),
    Named(Vec<String>),
}

/// Whether an answer meets a par, if that is settled. `least` is a lower bound on the answer, or `None` if there is no
/// plan. `found` is the ticks of the best plan.
pub fn meets_par(par: Option<Par>, least: Option<u64>, found: Option<u64>) -> Option<bool> {
    let Some(least) = least else { return Some(par == Some(Par::Unreachable)) };
    match par {
        None => found.map(|_| true),
        Some(Par::Unreachable) => found.map(|_| false),
        Some(Par::Ticks(par)) if least > par || found.is_some_and(|ticks| ticks < par) => Some(false),
        Some(Par::Ticks(par)) => (least == par && found == Some(par)).then_some(true),
    }
}
