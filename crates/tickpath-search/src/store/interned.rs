//! Gives each different value a small number, so that a state can name it in a few bytes.

use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::budget::{bytes_of, bytes_of_map};

/// The numbers count from 0, in the order in which the values first came.
pub(crate) struct Interned<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Interned<T> {
    #[inline]
    pub fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Without what the values hold on the heap.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.values) + bytes_of_map(&self.numbers)
    }
}

impl<T> Index<u32> for Interned<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}
