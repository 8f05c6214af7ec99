//! A priority queue for keys that never fall: a ring of buckets for the next 64, and a heap for those beyond.
//!
//! One word says which buckets are filled, so the least key is found without a loop. With a ring of 8, and 13 as the
//! last key taken:
//!
//! ```text
//!     bucket    0  1  2  3  4  5  6  7
//!     its key  16 17 18 19 20 13 14 15
//!     filled    0  1  0  1  0  0  0  0      from bucket 5, four empty ones come first: the least key is 13 + 4
//! ```

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::wheel::clear_filled;
use crate::budget::bytes_of;

/// One for each bit of `Queue::filled`.
const BUCKETS: usize = u64::BITS as usize;

pub(crate) struct Queue<T> {
    /// The last key taken. A lower one is raised to it.
    now: u64,
    /// Each holds the entries of one key, and gives the newest first.
    buckets: [Vec<T>; BUCKETS],
    /// A bit for each bucket that has entries.
    filled: u64,
    /// The entries that were beyond the ring when they came. They stay here until they are taken.
    far: BinaryHeap<Far<T>>,
}

/// An entry of the heap, ordered so that the least key is on top.
struct Far<T> {
    key: u64,
    entry: T,
}

#[inline(always)]
fn bucket_of(key: u64) -> usize {
    (key % BUCKETS as u64) as usize
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { now: 0, buckets: [const { Vec::new() }; BUCKETS], filled: 0, far: BinaryHeap::new() }
    }
}

impl<T> Queue<T> {
    /// Empties the queue, and keeps its memory.
    pub fn clear(&mut self) {
        clear_filled(&mut self.buckets, std::slice::from_mut(&mut self.filled));
        self.far.clear();
        self.now = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, entry: T) {
        let key = key.max(self.now);
        if key - self.now < BUCKETS as u64 {
            self.buckets[bucket_of(key)].push(entry);
            self.filled |= 1 << bucket_of(key);
        } else {
            self.far.push(Far { key, entry });
        }
    }

    /// Takes an entry of the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        let empty_buckets = self.filled.rotate_right(bucket_of(self.now) as u32).trailing_zeros();
        let least_in_ring = self.now + u64::from(empty_buckets);
        if self.filled == 0 || self.far.peek().is_some_and(|far| far.key < least_in_ring) {
            let Far { key, entry } = self.far.pop()?;
            debug_assert!(key >= self.now, "keys never fall");
            self.now = key;
            return Some((key, entry));
        }

        let bucket = &mut self.buckets[bucket_of(least_in_ring)];
        debug_assert!(!bucket.is_empty(), "`filled` matches the buckets");
        let is_last_entry = bucket.len() == 1;
        self.filled ^= u64::from(is_last_entry) << bucket_of(least_in_ring);
        self.now = least_in_ring;
        bucket.pop().map(|entry| (least_in_ring, entry))
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(bytes_of).sum::<usize>() + self.far.capacity() * size_of::<Far<T>>()
    }
}

impl<T> Ord for Far<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl<T> PartialOrd for Far<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Far<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Far<T> {}
