//! `ulimit -v`, on Linux. It counts all that is mapped, used or not: code, the level, thread stacks and the allocator's
//! reserves. An allocation past it aborts the process, so searches must stop well short of it.

use std::sync::LazyLock;

/// Left free for what no lease counts, and for reporting the result.
const RESERVE: u64 = 4 << 20;
/// The allocator maps up to 128 MiB for a new thread, and keeps half. Threads may have a quarter of the space.
const SPACE_FOR_EACH_THREAD: u64 = 256 << 20;

static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| number_after("Max address space", "/proc/self/limits"));

fn number_after(label: &str, file: &str) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix(label))?;
    line.split_whitespace().next()?.parse().ok()
}

pub(super) fn limit() -> Option<u64> {
    *LIMIT
}

/// Whether so many more bytes can be mapped.
pub fn has_room_for(bytes: u64) -> bool {
    let Some(limit) = limit() else { return true };
    let mapped = number_after("VmSize:", "/proc/self/status").map_or(0, |kibibytes| kibibytes << 10);
    bytes <= limit.saturating_sub(mapped + RESERVE)
}

pub(super) fn most_threads() -> usize {
    limit().map_or(usize::MAX, |limit| (limit / SPACE_FOR_EACH_THREAD).max(1) as usize)
}
