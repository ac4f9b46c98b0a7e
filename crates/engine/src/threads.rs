//! Entering the caller's rayon pool, and only once there is work enough for it.

/// Runs `work` on a thread of the current pool, where forks are cheap, and tells it how many
/// threads there are. A pool of one is not entered.
///
/// This starts rayon's global pool if the caller is in no other, so small work must not call it.
pub fn in_pool<T: Send>(work: impl FnOnce(usize) -> T + Send) -> T {
    match rayon::current_num_threads() {
        1 => work(1),
        threads => rayon::scope(|_| work(threads)),
    }
}
