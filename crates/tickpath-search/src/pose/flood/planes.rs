//! The working memory of the floods by detour and by tick.

use std::ops::Range;

use super::awake_blocks::AwakeBlocks;
use crate::budget::{Lease, Limit};
use crate::pose::leg::Leg;
use crate::store::Aligned;

/// Bit planes that are reused. A search notes what it writes on, and the next one clears only that, so a short trip
/// on a large map is cheap.
#[derive(Default)]
pub(super) struct Planes {
    /// The planes, one after another.
    pub words: Aligned,
    /// Stretches of words that may be set, in each of the first `used` planes.
    pub written: Vec<Range<usize>>,
    used: usize,
    pub awake: AwakeBlocks,
}

impl Planes {
    /// Makes the first `count` planes zero. They count against the memory limit while the lease is held.
    pub fn prepare(&mut self, count: usize, leg: &Leg<'_>) -> Result<Lease, Limit> {
        let plane_len = leg.board.layout.len;
        let words = plane_len.saturating_mul(count);
        let lease = leg.budget.lease(words.saturating_mul(size_of::<u64>()))?;
        if self.words.len() < words {
            self.words = Aligned::zeros(words);
        } else {
            for plane in self.words.chunks_mut(plane_len).take(self.used) {
                for stretch in &self.written {
                    plane[stretch.clone()].fill(0);
                }
            }
        }
        self.written.clear();
        self.used = count;
        Ok(lease)
    }
}
