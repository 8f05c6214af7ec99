//! A queue for Dijkstra's search where no move is very long: a bucket for each tick, in a circle.
//!
//! The circle is only as long as the longest move, so that the same few buckets are used again and again, and stay in
//! the processor's cache.

use super::aligned::WORD_BITS;
use crate::budget::bytes_of;
use tickpath_model::grid::ones;

pub(crate) struct Wheel<T> {
    /// The last tick taken.
    now: u64,
    /// A power of two of them. The entries of a tick are in the bucket that its low bits name.
    buckets: Vec<Vec<T>>,
    /// A bit for each bucket that has entries.
    filled: Vec<u64>,
}

impl<T> Default for Wheel<T> {
    fn default() -> Self {
        Self { now: 0, buckets: Vec::new(), filled: Vec::new() }
    }
}

impl<T> Wheel<T> {
    /// Empties it, and goes back to tick 0. No entry may then be more than `span` ticks after the last that was taken.
    pub fn reset(&mut self, span: usize) {
        clear_filled(&mut self.buckets, &mut self.filled);
        let len = (span + 1).next_power_of_two();
        self.buckets.resize_with(len, Vec::new);
        self.filled.resize(len.div_ceil(WORD_BITS), 0);
        self.now = 0;
    }

    /// What an inner loop pushes through, so that the wheel's own fields stay in registers.
    #[inline(always)]
    pub fn pusher(&mut self) -> impl FnMut(u64, T) {
        let buckets = &mut self.buckets[..];
        let filled = &mut self.filled[..];
        #[inline(always)]
        move |tick, entry| {
            let place = tick as usize & (buckets.len() - 1);
            let bucket = &mut buckets[place];
            if bucket.is_empty() {
                filled[place / WORD_BITS] |= 1 << (place % WORD_BITS);
            }
            bucket.push(entry);
        }
    }

    /// Replaces `entries` by all those of the earliest tick, and returns that tick.
    pub fn take_earliest(&mut self, entries: &mut Vec<T>) -> Option<u64> {
        let len = self.buckets.len();
        self.now += empty_before_filled(&self.filled, len, self.now as usize)? as u64;
        let place = self.now as usize & (len - 1);
        self.filled[place / WORD_BITS] &= !(1 << (place % WORD_BITS));
        entries.clear();
        std::mem::swap(entries, &mut self.buckets[place]);
        Some(self.now)
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.buckets) + self.buckets.iter().map(bytes_of).sum::<usize>()
    }
}

/// Empties the buckets that have a bit in `filled`, and clears those bits.
pub(super) fn clear_filled<T>(buckets: &mut [Vec<T>], filled: &mut [u64]) {
    for (word, bits) in filled.iter_mut().enumerate() {
        ones(std::mem::take(bits)).for_each(|bit| buckets[word * WORD_BITS + bit].clear());
    }
}

/// In a circle of `len` buckets, a power of two, how many from that of `now` on are empty. `None` if all are.
#[inline(always)]
pub(super) fn empty_before_filled(filled: &[u64], len: usize, now: usize) -> Option<usize> {
    let mut ahead = 0;
    while ahead < len {
        let from = (now + ahead) & (len - 1);
        let rest_of_word = filled[from / WORD_BITS] >> (from % WORD_BITS);
        if rest_of_word != 0 {
            return Some(ahead + rest_of_word.trailing_zeros() as usize);
        }
        ahead += len.min(WORD_BITS) - from % WORD_BITS;
    }
    None
}
