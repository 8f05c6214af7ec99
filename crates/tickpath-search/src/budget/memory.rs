//! Counts the bytes that searches hold, so that they stop before the system stops them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::host::{self, address_space};
use tickpath_model::plan::Limit;

/// Below this, the machine is not even asked how much memory it has.
const ALWAYS_AFFORDABLE: u64 = 16 << 20;
/// The address space is looked at whenever the total passes a multiple of this.
const LOOK_EVERY: u64 = 1 << 20;

/// The searches that have no memory limit of their own share the default one.
static SHARED_TOTAL: LazyLock<Arc<AtomicU64>> = LazyLock::new(Arc::default);

/// Half of what the process may use.
static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| host::memory_size() / 2);

/// A running total and its limit. Its clones share the total.
#[derive(Clone)]
pub(super) struct Memory {
    total: Arc<AtomicU64>,
    limit: Option<u64>,
}

impl Memory {
    pub fn new(limit: Option<u64>) -> Self {
        let total = if limit.is_some() { Arc::default() } else { SHARED_TOTAL.clone() };
        Self { total, limit }
    }

    pub fn bytes(&self) -> u64 {
        self.total.load(Relaxed)
    }

    fn allows(&self, total: u64) -> bool {
        match self.limit {
            // A count of bytes that has saturated is refused, whatever the limit.
            Some(limit) => total <= limit.min(isize::MAX as u64),
            None => total <= ALWAYS_AFFORDABLE || total <= *DEFAULT_LIMIT,
        }
    }
}

/// Memory that counts against the limit until this is dropped.
pub struct Lease {
    memory: Memory,
    bytes: u64,
}

impl Lease {
    pub(super) fn empty(memory: Memory) -> Self {
        Self { memory, bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes as usize
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        // A lease that shrinks adds a change that wraps around.
        let change = (bytes as u64).wrapping_sub(self.bytes);
        let growth = (bytes as u64).saturating_sub(self.bytes);
        self.bytes = bytes as u64;
        let total = self.memory.total.fetch_add(change, Relaxed).wrapping_add(change);
        if self.memory.allows(total) && fits_address_space(total, growth) { Ok(()) } else { Err(Limit::Memory) }
    }
}

/// Whether there is room for a growth that brings the leases to `total`, and for all that they hold to double: a vector
/// does that before its lease hears of it.
fn fits_address_space(total: u64, growth: u64) -> bool {
    let is_due = total / LOOK_EVERY > total.saturating_sub(growth) / LOOK_EVERY;
    !is_due || address_space::has_room_for(total.saturating_add(growth))
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.total.fetch_sub(self.bytes, Relaxed);
    }
}

/// The bytes that a vector holds.
pub fn bytes_of<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

/// While a hash table grows, it holds its old array and a new one of twice the size.
const WHILE_GROWING: usize = 3;

/// The bytes that a hash table holds, or is about to.
pub fn bytes_of_map<K, V>(map: &FxHashMap<K, V>) -> usize {
    /// A table keeps one slot in this many empty.
    const SLOTS_PER_SPARE: usize = 8;
    const CONTROL_BYTES: usize = 1;

    let spares = map.capacity() / (SLOTS_PER_SPARE - 1);
    let bytes = (map.capacity() + spares) * (size_of::<(K, V)>() + CONTROL_BYTES);
    let is_nearly_full = map.len() + spares > map.capacity();
    if is_nearly_full { bytes.saturating_mul(WHILE_GROWING) } else { bytes }
}

/// The same for a bare table, which may be about to grow.
pub fn bytes_of_table<T>(table: &hashbrown::HashTable<T>) -> usize {
    WHILE_GROWING * table.allocation_size()
}
