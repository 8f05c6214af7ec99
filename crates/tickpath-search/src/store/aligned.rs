//! Words that begin on a cache line. A block that straddles two lines takes two loads.

use std::ops::{Deref, DerefMut};

pub(crate) const WORD_BITS: usize = u64::BITS as usize;
const LINE_BYTES: usize = 64;
const LINE_WORDS: usize = LINE_BYTES / size_of::<u64>();

/// A slice of words, cut from a vector that is a little longer.
#[derive(Default)]
pub(crate) struct Aligned {
    words: Vec<u64>,
    /// The words before this one only serve to reach the start of a line.
    first: usize,
}

impl Aligned {
    /// A vector of an aligned type would be zeroed by hand. This one gets pages that cost nothing until they are used.
    pub fn zeros(len: usize) -> Self {
        let mut words = vec![0_u64; len + LINE_WORDS];
        // `align_offset` may decline to answer. The words are then slower to load, but still right.
        let first = words.as_ptr().align_offset(LINE_BYTES).min(LINE_WORDS);
        words.truncate(first + len);
        Self { words, first }
    }
}

impl Deref for Aligned {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.first..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.first..]
    }
}
