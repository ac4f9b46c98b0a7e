//! The threads that share work: those of the caller's rayon pool.
//!
//! Every fork in lifeleap is a [`join`]. A pool is entered only once there is work enough for it.

use std::error::Error;
use std::io;
use std::sync::LazyLock;

pub use rayon_core::ThreadPool;
use rayon_core::ThreadPoolBuilder;

/// The threads of the current pool. If the system refuses to start any, the caller is a pool of one.
///
/// This starts rayon's global pool if the caller is in no other, so small work must not call it.
pub fn count() -> usize {
    // An error with no cause says that the pool has been started already.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        let started = ThreadPoolBuilder::new().build_global();
        started.is_err_and(|error| error.source().is_some())
    });
    if rayon_core::current_thread_index().is_none() && *IS_REFUSED {
        work_alone();
    }
    rayon_core::current_num_threads()
}

/// Makes the calling thread a pool of one for good, unless it is in a pool. This starts no thread.
pub fn work_alone() {
    if rayon_core::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Runs `work` on a thread of the current pool, where forks are cheap, and tells it their
/// [`count`]. A pool of one is not entered.
pub fn in_pool<T: Send>(work: impl FnOnce(usize) -> T + Send) -> T {
    match count() {
        1 => work(1),
        threads => rayon_core::scope(|_| work(threads)),
    }
}

/// Runs `work` in `pool`, or where the caller is if there is none.
pub fn run_in<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// A pool of so many `threads`, or for 0 of one for each core.
///
/// # Errors
/// If the system will not start them.
pub fn new_pool(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

/// Starts the global pool with so many `threads`.
///
/// # Errors
/// If it has been started already, or the system will not start them.
pub fn start_global_pool(threads: usize) -> io::Result<()> {
    ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(io::Error::other)
}

/// The calling thread's number in its pool, if it is in one.
#[inline]
pub fn index() -> Option<usize> {
    rayon_core::current_thread_index()
}

/// Whether the calling thread is in a pool, and has no task on offer to the others.
#[inline]
pub fn has_nothing_on_offer() -> bool {
    rayon_core::current_thread_has_pending_tasks() == Some(false)
}

/// Runs `left`, and meanwhile offers `right` to the other threads.
#[inline]
pub fn join<A: Send, B: Send>(
    left: impl FnOnce() -> A + Send,
    right: impl FnOnce() -> B + Send,
) -> (A, B) {
    rayon_core::join(left, right)
}

/// What `work` makes of each of the `items`, in their order. Any thread may take any item.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut slots = Vec::from_iter(items.into_iter().map(|item| (Some(item), None)));
    for_each(&mut slots, &|(item, result)| *result = item.take().map(&work));
    slots.into_iter().filter_map(|(_, result)| result).collect()
}

/// Does `work` on each of the `items`. Any thread may take any item.
pub fn for_each<T: Send>(items: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    match items {
        [] => {}
        [item] => work(item),
        _ => {
            let (left, right) = items.split_at_mut(items.len() / 2);
            join(|| for_each(left, work), || for_each(right, work));
        }
    }
}
