//! Which threads the engines use.
//!
//! At first that is rayon's global pool, which starts when some work is large enough. But it cannot
//! be resized, and a forked child inherits it without its threads, so that it would wait for ever.
//! After [`set_threads`] or a fork the global pool is therefore never touched again: small work
//! runs with the calling thread as a pool of one, and all other work in a pool of this module's own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifeleap_platform::workers::{ThreadPool, new_pool, run_in, work_alone};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

static AVOIDS_GLOBAL_POOL: AtomicBool = AtomicBool::new(false);

struct Own {
    threads: Option<isize>,
    pool: Option<Arc<ThreadPool>>,
}

/// The lock is taken only under the GIL, so no other thread has it at a fork.
fn own(_: Python<'_>) -> MutexGuard<'static, Own> {
    static OWN: Mutex<Own> = Mutex::new(Own { threads: None, pool: None });
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where work forks: in a pool of our own, or else in the global one.
pub struct Pool(pub Option<Arc<ThreadPool>>);

impl Pool {
    /// The pool that the settings call for.
    pub fn current(py: Python<'_>) -> PyResult<Self> {
        let mut own = own(py);
        if own.pool.is_none() && AVOIDS_GLOBAL_POOL.load(Ordering::Relaxed) {
            own.pool = Self::new(own.threads)?.0;
        }
        Ok(Self(own.pool.clone()))
    }

    /// A new pool, by default with a thread for every core.
    pub fn new(threads: Option<isize>) -> PyResult<Self> {
        let threads = checked(threads)?;
        let pool = new_pool(threads);
        let refused = |error| PyRuntimeError::new_err(format!("cannot start threads: {error}"));
        Ok(Self(Some(Arc::new(pool.map_err(refused)?))))
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        run_in(self.0.as_deref(), work)
    }
}

/// Runs brief `work` on the calling thread, and starts no pool of our own for it.
pub fn here<T>(work: impl FnOnce() -> T) -> T {
    if AVOIDS_GLOBAL_POOL.load(Ordering::Relaxed) {
        work_alone();
    }
    work()
}

/// A number of threads as rayon takes it, where 0 is the default.
fn checked(threads: Option<isize>) -> PyResult<usize> {
    match threads {
        Some(threads @ ..1) => {
            Err(PyValueError::new_err(format!("threads is at least 1, not {threads}")))
        }
        _ => Ok(threads.map_or(0, isize::unsigned_abs)),
    }
}

/// Set how many threads later calls use. `None`, the default, is one for every core.
///
/// Results do not depend on the number. Small work runs on the calling thread.
#[pyfunction]
pub fn set_threads(py: Python<'_>, threads: Option<isize>) -> PyResult<()> {
    checked(threads)?;
    *own(py) = Own { threads, pool: None };
    AVOIDS_GLOBAL_POOL.store(true, Ordering::Relaxed);
    Ok(())
}

/// Abandon the parent's pools, in a forked child.
#[pyfunction]
pub fn after_fork(py: Python<'_>) {
    // Dropping a pool takes locks that its lost threads may hold.
    std::mem::forget(own(py).pool.take());
    AVOIDS_GLOBAL_POOL.store(true, Ordering::Relaxed);
}
