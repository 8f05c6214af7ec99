//! Gathers many runs into a region.

use super::{Region, Run};

const RUNS_WORTH_MERGING: usize = 1 << 16;

/// Runs are merged as they come, so that many large places which overlap are never held or sorted whole.
#[derive(Default)]
pub struct Union {
    /// The first `merged` of them are a region's.
    runs: Vec<Run>,
    merged: usize,
}

impl Union {
    pub fn add(&mut self, runs: &[Run]) {
        self.runs.extend_from_slice(runs);
        if self.runs.len() > self.merged + self.merged.max(RUNS_WORTH_MERGING) {
            Run::merge(&mut self.runs);
            self.merged = self.runs.len();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn finish(self) -> Region {
        self.runs.into_iter().collect()
    }

    /// The cells of all the regions.
    pub fn of<'a>(regions: impl IntoIterator<Item = &'a Region>) -> Region {
        let mut union = Self::default();
        regions.into_iter().for_each(|region| union.add(region.runs()));
        union.finish()
    }
}
