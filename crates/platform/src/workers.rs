//! Entering the caller's rayon pool, and only once there is work enough for it.

use std::error::Error;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads of the current pool. If the system refuses to start any, the caller is a pool of one.
///
/// This starts rayon's global pool if the caller is in no other, so small work must not call it.
pub fn count() -> usize {
    // An error with no cause says that the pool has been started already.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        let started = ThreadPoolBuilder::new().build_global();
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
