//! A reading of the clock. A length of time is a plain `u64`, so the two cannot be mixed up.

use std::ops::{Add, Rem, Sub};

use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::NEVER;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tick(pub u64);

impl Tick {
    /// After every other tick, with room to add to it.
    pub const NEVER: Self = Self(NEVER);
    /// A search that would pass this tick is stopped.
    pub const LAST: Self = Self(LAST_TICK);

    /// So many ticks before it, unless it never comes.
    pub fn less(self, ticks: u64) -> Self {
        if self >= Self::NEVER { Self::NEVER } else { self - ticks }
    }
}

impl Add<u64> for Tick {
    type Output = Self;
    fn add(self, ticks: u64) -> Self {
        Self(self.0 + ticks)
    }
}

impl Sub<u64> for Tick {
    type Output = Self;
    fn sub(self, ticks: u64) -> Self {
        Self(self.0 - ticks)
    }
}

/// The time from an earlier tick to this one.
impl Sub for Tick {
    type Output = u64;
    fn sub(self, earlier: Self) -> u64 {
        self.0 - earlier.0
    }
}

/// The phase within a period.
impl Rem<u64> for Tick {
    type Output = u64;
    fn rem(self, period: u64) -> u64 {
        self.0 % period
    }
}
