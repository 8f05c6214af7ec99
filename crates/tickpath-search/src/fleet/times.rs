//! The time to somewhere from every pose. These are most of a large fleet's memory, so they are narrow where they can be.

use crate::budget::bytes_of;
use crate::space::{PoseId, UNREACHED};

#[derive(Clone)]
pub(super) enum Times {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

const NARROW_UNREACHED: u16 = UNREACHED as u16;

impl Times {
    pub const NONE: Self = Self::Narrow(Vec::new());

    pub fn new(times: Vec<u32>) -> Self {
        // It wraps, so that a pose that is not reached counts for nothing.
        let is_narrow = times.iter().map(|ticks| ticks.wrapping_add(1)).max() <= Some(NARROW_UNREACHED.into());
        if is_narrow { Self::Narrow(times.iter().map(|&ticks| ticks as u16).collect()) } else { Self::Wide(times) }
    }

    #[inline(always)]
    pub fn of(&self, pose: PoseId) -> u32 {
        match self {
            Self::Narrow(times) if times[pose as usize] == NARROW_UNREACHED => UNREACHED,
            Self::Narrow(times) => times[pose as usize].into(),
            Self::Wide(times) => times[pose as usize],
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Narrow(times) => bytes_of(times),
            Self::Wide(times) => bytes_of(times),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_time_comes_back() {
        for longest in [0, 65_534, 65_535, 65_536] {
            let times = Times::new(vec![longest, UNREACHED]);
            assert_eq!([times.of(0), times.of(1)], [longest, UNREACHED]);
            assert_eq!(matches!(times, Times::Narrow(_)), longest < 65_535);
        }
    }
}
