//! A queue for each kind of position, served in turn, so that no one measure of progress can lead a search astray.
//!
//! A round goes from the worst kind to the best. So a move that makes progress is followed up within the same round.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub(super) struct Rota<K, T> {
    /// None is empty. The least kind is the best.
    queues: BTreeMap<K, BinaryHeap<Reverse<T>>>,
    served: Option<K>,
    len: usize,
}

impl<K: Copy + Ord, T: Ord> Rota<K, T> {
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), served: None, len: 0 }
    }

    pub fn extend(&mut self, kind: K, entries: impl ExactSizeIterator<Item = T>) {
        self.len += entries.len();
        if entries.len() > 0 {
            self.queues.entry(kind).or_default().extend(entries.map(Reverse));
        }
    }

    /// Passes the turn to the next kind.
    pub fn turn(&mut self) {
        self.served = self.served.and_then(|last| Some(*self.queues.range(..last).next_back()?.0));
    }

    /// The least entry of the kind whose turn it is.
    pub fn pop(&mut self) -> Option<T> {
        let due = self.served.and_then(|kind| self.queues.range(..=kind).next_back());
        let kind = *due.or(self.queues.last_key_value())?.0;
        self.served = Some(kind);
        let queue = self.queues.get_mut(&kind)?;
        let Reverse(entry) = queue.pop()?;
        if queue.is_empty() {
            self.queues.remove(&kind);
        }
        self.len -= 1;
        Some(entry)
    }

    /// A queue may have room for twice its entries.
    pub fn bytes(&self) -> usize {
        2 * self.len * size_of::<T>()
    }
}
