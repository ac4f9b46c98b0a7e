//! Entering the caller's rayon pool, and only once there is work enough for it.

use std::error::Error;
use std::sync::LazyLock;
use std::{io, thread};

use lifeleap_kernel::hardware::could_allocate;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// The memory that a thread needs to start: its stack of 2 MiB, and as much again.
const THREAD_BYTES: usize = 4 << 20;

/// A spawn handler for a pool of so many `threads`, where 0 is rayon's default. It starts none
/// unless there is room for all, since glibc aborts if a new thread finds no memory left.
pub fn spawner(threads: usize) -> impl FnMut(ThreadBuilder) -> io::Result<()> {
    move |worker| {
        if worker.index() == 0 && !could_allocate(pool_size(threads) * THREAD_BYTES) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        thread::Builder::new().spawn(|| worker.run()).map(drop)
    }
}

/// The threads that rayon gives a pool when it is asked for so many. This starts none.
fn pool_size(threads: usize) -> usize {
    let idle = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|_| Ok(())).build();
    idle.map_or(threads, |pool| pool.current_num_threads())
}

/// The threads of the current pool. If the system refuses to start any, the caller is a pool of one.
///
/// This starts rayon's global pool if the caller is in no other, so small work must not call it.
pub fn count() -> usize {
    // An error with no cause says that the pool has been started already.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        let started = ThreadPoolBuilder::new().spawn_handler(spawner(0)).build_global();
        started.is_err_and(|error| error.source().is_some())
    });
    if rayon::current_thread_index().is_none() && *IS_REFUSED {
        work_alone();
    }
    rayon::current_num_threads()
}

/// Makes the calling thread a pool of one for good, unless it is in a pool. This starts no thread.
pub fn work_alone() {
    if rayon::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Runs `work` on a thread of the current pool, where forks are cheap, and tells it their
/// [`count`]. A pool of one is not entered.
pub fn in_pool<T: Send>(work: impl FnOnce(usize) -> T + Send) -> T {
    match count() {
        1 => work(1),
        threads => rayon::scope(|_| work(threads)),
    }
}

/// Runs `work` in `pool`, or where the caller is if there is none.
pub fn run_in<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
