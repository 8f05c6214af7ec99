//! Works through a stream of jobs on several threads, and hands over the results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::status::Result;

/// No thread runs further than this ahead of the output, so memory does not grow with the number of jobs.
const LEAD: usize = 64;

struct Output<T, E> {
    next: usize,
    early: BTreeMap<usize, T>,
    emit: E,
    result: Result<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `work` is told how many threads it may use itself: all of them, when its job is the only one under way.
pub fn in_order<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J, usize) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    if threads == 1 {
        return jobs.map(|job| work(job, 1)).try_for_each(&mut emit);
    }
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let busy = AtomicUsize::new(0);
    let has_failed = AtomicBool::new(false);
    let output = Mutex::new(Output { next: 0, early: BTreeMap::new(), emit, result: Ok(()) });
    let has_room = Condvar::new();
    let worker = || {
        while !has_failed.load(Relaxed) {
            let Some((index, job)) = lock(&jobs).next() else { return };
            let done = work(job, if busy.fetch_add(1, Relaxed) == 0 { threads } else { 1 });
            busy.fetch_sub(1, Relaxed);
            let mut guard = lock(&output);
            let (was_full, output) = (guard.early.len() >= LEAD, &mut *guard);
            output.early.insert(index, done);
            while let Some(done) = output.early.remove(&output.next) {
                output.next += 1;
                if output.result.is_ok() {
                    output.result = (output.emit)(done);
                }
            }
            has_failed.store(output.result.is_err(), Relaxed);
            if was_full {
                has_room.notify_all();
            }
            drop(has_room.wait_while(guard, |output| output.early.len() >= LEAD));
        }
    };
    std::thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    output.into_inner().unwrap_or_else(PoisonError::into_inner).result
}
