//! The limits that can end a call.

use std::fmt;

/// What can stop a search, or the reading and building before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The search would pass tick 2^53 - 1.
    Ticks,
    /// The caller cancelled it.
    Cancelled,
    /// The best plan is proved as near to the fastest as `Limits::within` asks, or `Limits::any` takes any. This is a
    /// success: the stop always has that plan.
    Within,
    /// The limit on work: see `Limits::work`.
    Work,
}

/// The name used in JSON, such as `memory`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Limit {
    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::Time => "stopped at the time limit",
            Self::Memory => "stopped at the memory limit",
            Self::Work => "stopped at the limit on work",
            Self::Ticks => "stopped at tick 2^53 - 1",
            Self::Cancelled | Self::Within => "stopped on request",
        }
    }
}
