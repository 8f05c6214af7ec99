//! Which of some lists of poses a pose is in. Most poses are in none, and one bit says so.

use crate::budget::{Budget, Lease, Limit};
use crate::space::{PoseGraph, PoseId};
use crate::store::WORD_BITS;

/// Ends a chain of entries.
const NO_ENTRY: u32 = 0;

pub(crate) struct PoseIndex {
    is_listed: Vec<u64>,
    /// For each pose, the first of its chain of entries, counted from 1.
    first: Vec<u32>,
    entries: Vec<ChainEntry>,
    _lease: Lease,
}

struct ChainEntry {
    list: u32,
    next: u32,
}

impl PoseIndex {
    pub fn new<L: AsRef<[PoseId]>>(graph: &PoseGraph, lists: &[L], budget: &Budget<'_>) -> Result<Self, Limit> {
        let count: usize = lists.iter().map(|list| list.as_ref().len()).sum();
        let bytes = count.saturating_mul(size_of::<ChainEntry>()).saturating_add(graph.len() * size_of::<u32>());
        let mut index = Self {
            _lease: budget.lease(bytes)?,
            is_listed: vec![0; graph.len() / WORD_BITS],
            first: vec![NO_ENTRY; graph.len()],
            entries: Vec::with_capacity(count),
        };
        for (list, poses) in (0..).zip(lists) {
            budget.check_time()?;
            for pose in poses.as_ref().iter().map(|&pose| pose as usize) {
                index.is_listed[pose / WORD_BITS] |= 1 << (pose % WORD_BITS);
                index.entries.push(ChainEntry { list, next: index.first[pose] });
                index.first[pose] = index.entries.len() as u32;
            }
        }
        Ok(index)
    }

    #[inline(always)]
    pub fn lists_with(&self, pose: PoseId) -> impl Iterator<Item = usize> {
        let pose = pose as usize;
        let is_listed = self.is_listed[pose / WORD_BITS] >> (pose % WORD_BITS) & 1 == 1;
        let mut link = if is_listed { self.first[pose] } else { NO_ENTRY };
        std::iter::from_fn(move || {
            let entry = &self.entries[link.checked_sub(1)? as usize];
            link = entry.next;
            Some(entry.list as usize)
        })
    }
}
