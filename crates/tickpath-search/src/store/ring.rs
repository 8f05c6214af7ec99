//! A queue of numbers for Dijkstra's search, which hands out a whole bucket at a time.
//!
//! The ring is long enough that even a slow turn lands in it. Only what lies further ahead waits in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::aligned::WORD_BITS;
use super::wheel::{clear_filled, empty_before_filled};
use crate::budget::bytes_of;

const BUCKETS: usize = 2048;

pub(crate) struct Ring {
    /// The last key taken.
    now: u32,
    /// The entries of key `k` are in bucket `k % BUCKETS`.
    buckets: Box<[Vec<u32>; BUCKETS]>,
    /// A bit for each bucket that has entries.
    filled: [u64; BUCKETS / WORD_BITS],
    /// Keys and their entries.
    far: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Default for Ring {
    fn default() -> Self {
        Self { now: 0, buckets: Box::new([const { Vec::new() }; _]), filled: [0; _], far: BinaryHeap::new() }
    }
}

impl Ring {
    pub fn clear(&mut self) {
        clear_filled(&mut self.buckets[..], &mut self.filled);
        self.far.clear();
        self.now = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, entry: u32) {
        debug_assert!(key >= self.now, "keys never fall");
        if ((key - self.now) as usize) < BUCKETS {
            let bucket = key as usize % BUCKETS;
            self.buckets[bucket].push(entry);
            self.filled[bucket / WORD_BITS] |= 1 << (bucket % WORD_BITS);
        } else {
            self.far.push(Reverse((key, entry)));
        }
    }

    /// Replaces `entries` by all those of the least key, and returns that key.
    pub fn take_least(&mut self, entries: &mut Vec<u32>) -> Option<u32> {
        let ahead = empty_before_filled(&self.filled, BUCKETS, self.now as usize);
        let in_ring = ahead.map(|ahead| self.now + ahead as u32);
        let in_heap = self.far.peek().map(|&Reverse((key, _))| key);
        self.now = in_ring.into_iter().chain(in_heap).min()?;
        entries.clear();
        if in_ring == Some(self.now) {
            let bucket = self.now as usize % BUCKETS;
            std::mem::swap(entries, &mut self.buckets[bucket]);
            self.filled[bucket / WORD_BITS] &= !(1 << (bucket % WORD_BITS));
        }
        while let Some(&Reverse((_, entry))) = self.far.peek().filter(|far| far.0.0 == self.now) {
            entries.push(entry);
            self.far.pop();
        }
        Some(self.now)
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(bytes_of).sum::<usize>() + self.far.capacity() * size_of::<(u32, u32)>()
    }
}
