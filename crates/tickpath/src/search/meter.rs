//! Holds one call to its limits, and shares its work among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock, mpsc};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use super::{Limits, Progress};
use crate::plan::Limit;

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Below this, the machine is not even asked how much memory it has.
const ALWAYS_AFFORDABLE: u64 = 16 << 20;

/// The searches that have no memory limit of their own share the default one.
static SHARED_BYTES: LazyLock<Arc<AtomicU64>> = LazyLock::new(Arc::default);

pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    began: Instant,
    caller: ThreadId,
    bytes: Arc<AtomicU64>,
    bound: AtomicU64,
    best: AtomicU64,
    reports: Arc<AtomicU64>,
    /// How many more checks may pass. It bounds work the same way on every machine.
    fuel: Option<AtomicU64>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            began: Instant::now(),
            caller: std::thread::current().id(),
            bytes: if limits.memory.is_some() { Arc::default() } else { SHARED_BYTES.clone() },
            bound: 0.into(),
            best: u64::MAX.into(),
            reports: Arc::default(),
            fuel: None,
        }
    }

    /// A meter for a search of another world, under the same limits and perhaps for so many checks only.
    pub fn aside(&self, fuel: Option<u64>) -> Self {
        let reports = self.reports.clone();
        let fuel = fuel.or(self.fuel.as_ref().map(|own| own.load(Relaxed))).map(AtomicU64::new);
        Self {
            began: self.began,
            caller: self.caller,
            bytes: self.bytes.clone(),
            reports,
            fuel,
            ..Self::new(self.limits)
        }
    }

    pub fn has_fuel_limit(&self) -> bool {
        self.fuel.is_some()
    }

    /// Engines call this every thousand or so states.
    pub fn check(&self) -> Result<(), Limit> {
        let Limits { time, progress, cancel, .. } = self.limits;
        if time.is_some() || progress.is_some() {
            let elapsed = self.began.elapsed();
            self.report(elapsed);
            if time.is_some_and(|limit| elapsed >= limit) {
                return Err(Limit::Time);
            }
        }
        if self
            .fuel
            .as_ref()
            .is_some_and(|fuel| fuel.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err())
        {
            return Err(Limit::Time);
        }
        if cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) { Err(Limit::Cancelled) } else { Ok(()) }
    }

    fn report(&self, elapsed: Duration) {
        let due = (elapsed.as_millis() / REPORT_EVERY.as_millis()) as u64;
        let Some(callback) = self.limits.progress.as_ref().filter(|_| due > self.reports.load(Relaxed)) else { return };
        if std::thread::current().id() == self.caller {
            self.reports.store(due, Relaxed);
            let best = Some(self.best.load(Relaxed)).filter(|&best| best < u64::MAX);
            callback(&Progress { elapsed, lower_bound: self.bound(), best, memory: self.bytes.load(Relaxed) });
        }
    }

    /// Notes that no plan takes fewer ticks.
    pub fn raise_bound(&self, ticks: u64) {
        self.bound.fetch_max(ticks, Relaxed);
    }

    pub fn note_best(&self, ticks: u64) {
        self.best.fetch_min(ticks, Relaxed);
    }

    pub fn bound(&self) -> u64 {
        self.bound.load(Relaxed).min(self.best.load(Relaxed))
    }

    /// Asks for memory before it is allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = Lease { total: self.bytes.clone(), limit: self.limits.memory, bytes: 0 };
        lease.resize(bytes).map(|()| lease)
    }

    /// Applies `work` to each index below `count`, on several threads if `is_long`.
    pub fn map<T: Send>(
        &self,
        count: usize,
        is_long: bool,
        work: impl Fn(usize) -> Result<T, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&i| i < count);
            let done: Result<Vec<_>, Limit> = indices.map(|i| Ok((i, work(i)?))).collect();
            next.store(count, Relaxed);
            done
        };
        // A caller that is already on a pool's thread has its other threads busy.
        let is_shared = is_long && self.fuel.is_none() && rayon::current_thread_index().is_none();
        let threads = if is_shared { self.threads().min(count) } else { 1 };
        let Some(pool) =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten()
        else {
            return Ok(worker()?.into_iter().map(|(_, result)| result).collect());
        };
        let (sender, receiver) = mpsc::channel();
        let mut parts = Vec::new();
        pool.in_place_scope(|scope| {
            for sender in vec![sender; threads] {
                let worker = &worker;
                scope.spawn(move |_| drop(sender.send(worker())));
            }
            loop {
                match receiver.recv_timeout(REPORT_EVERY) {
                    Ok(part) => parts.push(part),
                    Err(mpsc::RecvTimeoutError::Timeout) => self.report(self.began.elapsed()),
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        let mut done: Vec<_> = parts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        done.sort_by_key(|&(i, _)| i);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    fn threads(&self) -> usize {
        match self.limits.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }
}

/// Memory that counts against the limit until this is dropped.
pub(crate) struct Lease {
    total: Arc<AtomicU64>,
    limit: Option<u64>,
    bytes: u64,
}

impl Lease {
    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        let change = (bytes as u64).wrapping_sub(std::mem::replace(&mut self.bytes, bytes as u64));
        let total = self.total.fetch_add(change, Relaxed).wrapping_add(change);
        let is_over =
            self.limit.map_or_else(|| total > ALWAYS_AFFORDABLE && total > default_memory(), |limit| total > limit);
        if is_over { Err(Limit::Memory) } else { Ok(()) }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes, Relaxed);
    }
}

/// The bytes that a vector may hold once it has grown again.
pub(crate) fn bytes_of<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

/// The same for a table, which holds its old and new arrays at once while it grows.
pub(crate) fn bytes_of_map<K, V>(map: &rustc_hash::FxHashMap<K, V>) -> usize {
    let is_nearly_full = map.len() > map.capacity() / 8 * 7;
    map.capacity() * (size_of::<(K, V)>() + 1) * 8 / 7 * if is_nearly_full { 3 } else { 1 }
}

/// Half of what the process may use: the least of the machine's memory, its container's, and `ulimit -v`.
fn default_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
        let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
        let ulimit = limits
            .lines()
            .find_map(|line| line.strip_prefix("Max address space")?.split_whitespace().next()?.parse().ok());
        [machine, container, ulimit].into_iter().flatten().min().unwrap_or(u64::MAX) / 2
    })
}
