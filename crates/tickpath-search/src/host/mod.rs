//! All that the searches ask of the machine: the time of day, threads, and the size of its memory.
//!
//! No other part of the crate touches these, so a host that lacks one needs a change only here.

pub mod address_space;
pub mod threads;

// In a browser the standard one panics. Elsewhere this is the standard one.
pub use web_time::Instant;

/// The bytes that the process may use: the least of the machine's memory, its container's, and `ulimit -v`.
pub fn memory_size() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
    let addressable = isize::MAX as u64;
    [machine, container, address_space::limit()].into_iter().flatten().fold(addressable, u64::min)
}
