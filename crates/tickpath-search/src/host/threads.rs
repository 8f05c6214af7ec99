//! Shares independent pieces of work among threads that are kept from call to call.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
pub use std::thread::{ThreadId, current};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::address_space;
use tickpath_model::plan::Limit;

/// How often a caller hears of a search's progress.
pub const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Fewer allocations than this are freed in a few milliseconds.
const MANY_ALLOCATIONS: usize = 1 << 15;

/// It is known at compile time, so that a browser's build has no code for them.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// A call borrows a whole pool, so that its limits never wait on another call's work.
static IDLE_POOLS: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct Pool {
    threads: ThreadPool,
    /// A forked process inherits the pool, but not its threads.
    process: u32,
}

impl Pool {
    /// Returns `None` if the system gives no more threads.
    fn borrow(threads: usize) -> Option<Self> {
        let process = std::process::id();
        let mut idle = IDLE_POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        let will_do = |pool: &Self| pool.process == process && pool.threads.current_num_threads() >= threads;
        if let Some(place) = idle.iter().position(will_do) {
            return Some(idle.swap_remove(place));
        }
        drop(idle);
        Some(Self { threads: ThreadPoolBuilder::new().num_threads(threads).build().ok()?, process })
    }

    fn give_back(self) {
        IDLE_POOLS.lock().unwrap_or_else(PoisonError::into_inner).push(self);
    }
}

/// Millions of small allocations take seconds to free, which would come on top of a time limit. Where no thread can be
/// started, they are freed here.
pub fn drop_in_background(allocations: usize, value: impl Send + 'static) {
    if HAS_THREADS && allocations >= MANY_ALLOCATIONS {
        _ = std::thread::Builder::new().spawn(move || drop(value));
    }
}

/// The threads that a call may use, given its limit, in which 0 stands for all cores.
pub fn allowed(limit: usize) -> usize {
    // A caller that is already on a pool's thread has its other threads busy.
    if !HAS_THREADS || rayon::current_thread_index().is_some() {
        return 1;
    }
    let wanted = if limit == 0 { *CORES } else { limit };
    wanted.min(address_space::most_threads())
}

/// Applies `work` to each index below `count`, and stops at the first limit. While other threads work, this one calls
/// `meanwhile` now and then.
pub fn map<T: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> Result<T, Limit> + Sync,
    meanwhile: impl Fn(),
) -> Result<Vec<T>, Limit> {
    let workers = threads.min(count);
    let pool = if HAS_THREADS && workers > 1 { Pool::borrow(workers.max(threads.min(*CORES))) } else { None };
    let Some(pool) = pool else { return (0..count).map(work).collect() };

    let next = AtomicUsize::new(0);
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count);
        let done: Result<Vec<(usize, T)>, Limit> = indices.map(|index| Ok((index, work(index)?))).collect();
        // After a limit, the others take no more work either.
        next.store(count, Relaxed);
        done
    };
    let (sender, receiver) = mpsc::channel();
    let mut shares = Vec::new();
    pool.threads.in_place_scope(|scope| {
        for sender in vec![sender; workers] {
            let worker = &worker;
            scope.spawn(move |_| drop(sender.send(worker())));
        }
        loop {
            match receiver.recv_timeout(REPORT_EVERY) {
                Ok(share) => shares.push(share),
                Err(mpsc::RecvTimeoutError::Timeout) => meanwhile(),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    pool.give_back();

    let mut done = Vec::with_capacity(count);
    for share in shares {
        done.extend(share?);
    }
    done.sort_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
