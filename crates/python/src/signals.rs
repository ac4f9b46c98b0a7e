//! Running work without the GIL, while still answering Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So long work goes to
//! another thread, and the caller waits and asks. Small work stays where it is and pays nothing.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use lifeleap::{Control, Pattern};
use lifeleap_text::Watched;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::convert::{OrRaise, Seconds, control};
use crate::threads::Pool;

/// How often signals are looked at. Each look takes the GIL from other threads.
const POLL: Duration = Duration::from_millis(50);

/// How long work may run on the calling thread. Moving it costs about a hundredth of this.
pub const BRIEF: Duration = Duration::from_millis(5);

/// Patterns with up to this many leaves take no longer than [`BRIEF`] to work on.
const FEW_LEAVES: u64 = 256;

/// Waits until `running` loses its sender, or a signal handler raises.
fn wait(running: &Receiver<()>) -> PyResult<()> {
    while running.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        // An interpreter that is shutting down has no handlers to run.
        Python::try_attach(|py| py.check_signals()).transpose()?;
    }
    Ok(())
}

/// Runs `work` in `pool`. If a signal handler raises, `control` is cancelled, and the exception
/// comes back beside whatever the work then returns.
pub fn watch<T: Send>(
    py: Python<'_>,
    pool: &Pool,
    control: &Control,
    work: impl FnOnce() -> T + Send,
) -> PyResult<(T, PyResult<()>)> {
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, running) = channel();
            let worker = Builder::new().spawn_scoped(scope, move || {
                let _sender = sender;
                pool.run(work)
            })?;
            let signal = wait(&running).inspect_err(|_| control.cancel());
            Ok((worker.join().unwrap_or_else(|panic| resume_unwind(panic)), signal))
        })
    })
}

/// As [`watch`], on so many `threads`, and `work` gets a function that calls `progress`. An exception
/// from there counts as one from a signal handler.
pub fn watch_reporting<T: Send, A: for<'py> PyCallArgs<'py>>(
    py: Python<'_>,
    threads: Option<isize>,
    control: &Control,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&mut dyn FnMut(A)) -> T + Send,
) -> PyResult<(T, PyResult<()>)> {
    let mut reported = Ok(());
    let mut report = |arguments| {
        if let (Some(progress), Ok(())) = (&progress, &reported) {
            let call = Python::try_attach(|py| progress.call1(py, arguments).map(drop));
            reported = call.unwrap_or(Ok(())).inspect_err(|_| control.cancel());
        }
    };
    let pool = if threads.is_some() { Pool::new(threads)? } else { Pool::current(py)? };
    let (outcome, signal) = watch(py, &pool, control, || work(&mut report))?;
    Ok((outcome, signal.and(reported)))
}

/// Runs `work` in the current pool, under a control that Ctrl-C or the `time_limit` stops.
pub fn controlled<T: Send>(
    py: Python<'_>,
    time_limit: Option<Seconds>,
    work: impl FnOnce(&Control) -> lifeleap::Result<T> + Send,
) -> PyResult<T> {
    let control = control(time_limit);
    let (outcome, signal) = watch(py, &Pool::current(py)?, &control, || work(&control))?;
    signal.and(outcome.or_raise())
}

/// Runs `work` that cannot be cancelled, and has no effect but its result. If a signal handler
/// raises, the work is left to finish alone.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let pool = Pool::current(py)?;
    py.detach(|| {
        let (sender, running) = channel();
        let worker = Builder::new().spawn(move || {
            let _sender = sender;
            pool.run(work)
        })?;
        wait(&running)?;
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Runs `work` whose time follows the size of `patterns`: in place if they are small, and
/// otherwise as [`abandonable`].
pub fn compute<const N: usize, T: Send + 'static>(
    py: Python<'_>,
    patterns: [&Pattern; N],
    work: impl FnOnce([&Pattern; N]) -> T + Send + 'static,
) -> PyResult<T> {
    if patterns.iter().all(|pattern| pattern.tree().root().leaves() <= FEW_LEAVES) {
        return Ok(work(patterns));
    }
    let patterns = patterns.map(Pattern::clone);
    abandonable(py, move || work(patterns.each_ref()))
}

/// Looks at signals between the reads or writes of a stream, and fails once a handler has raised.
pub struct SignalCheck {
    looked: Instant,
    signal: PyResult<()>,
}

impl SignalCheck {
    /// Runs `work` without the GIL. An exception from a signal handler replaces its result.
    pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&mut Self) -> T + Send) -> PyResult<T> {
        let mut signals = Self { looked: Instant::now(), signal: Ok(()) };
        let outcome = py.detach(|| work(&mut signals));
        signals.signal.map(|()| outcome)
    }

    pub fn over<S>(&mut self, stream: S) -> Watched<S, impl FnMut() -> bool> {
        Watched::new(stream, || self.is_quiet())
    }

    /// Whether no handler has raised.
    pub fn is_quiet(&mut self) -> bool {
        if self.signal.is_ok() && self.looked.elapsed() >= POLL {
            self.signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            self.looked = Instant::now();
        }
        self.signal.is_ok()
    }
}
