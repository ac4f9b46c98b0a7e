//! The thread that runs the simulation, so that the one that draws never waits for it.
//!
//! Sending a command cancels the advance under way, which resumes cheaply if it is still wanted.

use std::mem::{replace, take};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lifeleap::{BigUint, Control};
use lifeleap_platform::workers::ThreadPool;
use lifeleap_platform::workers::run_in;

use super::{Command, Report, Simulation, Snapshot};

/// A long step shows its progress this often. More often would interrupt the engine more.
const GLIMPSE: Duration = Duration::from_millis(200);

/// A long step runs for this many times as long as it took to show, if that is longer.
const WORK_PER_GLIMPSE: u32 = 5;

/// Speed is averaged over at least this long. Shorter would make the figure flicker.
const SPEED_WINDOW: Duration = Duration::from_millis(500);

/// How a [`Worker`] works.
#[derive(Clone, Default)]
pub struct WorkerOptions {
    /// The engines' threads, in place of rayon's global pool.
    pub pool: Option<Arc<ThreadPool>>,
    /// A run is abandoned once the worker has not been called for this long.
    pub unwatched_limit: Option<Duration>,
}

struct Shared {
    /// When the worker was last sent a command or asked for a report.
    called: Instant,
    /// The control of the advance under way.
    control: Control,
    /// The latest report, until it is taken.
    report: Option<Report>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The handle of the thread, which ends soon after this is dropped.
pub struct Worker {
    commands: Sender<Command>,
    shared: Arc<Mutex<Shared>>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// Moves `simulation` to a new thread.
    pub fn spawn(simulation: Simulation, options: WorkerOptions) -> std::io::Result<Self> {
        let shared = Shared { called: Instant::now(), control: Control::new(), report: None };
        let (commands, inbox) = mpsc::channel();
        let shared = Arc::new(Mutex::new(shared));
        let outbox = Arc::clone(&shared);
        let work = move || work(simulation, &options, &inbox, &outbox);
        Ok(Self { commands, shared, thread: thread::Builder::new().spawn(work)? })
    }

    fn call(&self) -> MutexGuard<'_, Shared> {
        let mut shared = lock(&self.shared);
        shared.called = Instant::now();
        shared
    }

    /// Has `command` obeyed, and interrupts any step for it.
    pub fn send(&self, command: Command) {
        let shared = self.call();
        if self.commands.send(command).is_ok() {
            shared.control.cancel();
        }
    }

    /// The latest report, if there is a new one. It has the notices of those that it overtook.
    pub fn report(&self) -> Option<Report> {
        self.call().report.take()
    }

    /// Whether the thread has ended, which it should not do while this lives.
    pub fn has_panicked(&self) -> bool {
        self.thread.is_finished()
    }
}

fn work(
    mut simulation: Simulation,
    options: &WorkerOptions,
    inbox: &Receiver<Command>,
    shared: &Mutex<Shared>,
) {
    let mut last_step = Instant::now();
    let mut glimpse = GLIMPSE;
    let mut meter = Meter::new();
    let pool = options.pool.as_deref();
    let mut published = Vec::<Arc<Snapshot>>::new();
    let is_unwatched =
        || options.unwatched_limit.is_some_and(|it| lock(shared).called.elapsed() > it);
    loop {
        // A command that is sent too late to be read below finds this control to cancel.
        let control = Control::new();
        lock(shared).control = control.clone();
        let patience = match (simulation.is_midway(), simulation.is_running()) {
            (true, _) => Duration::ZERO,
            (false, true) => simulation.tempo().delay.saturating_sub(last_step.elapsed()),
            (false, false) => Duration::MAX,
        };
        match inbox.recv_timeout(patience) {
            Ok(command) => {
                simulation.obey(command);
                meter = Meter::new();
                // A quick step is reported once it is over, so that the status does not flicker.
                if simulation.is_midway() && glimpse == GLIMPSE {
                    continue;
                }
            }
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) if is_unwatched() => simulation.abandon(),
            Err(RecvTimeoutError::Timeout) => {
                if !simulation.is_midway() {
                    simulation.begin_step();
                    last_step = Instant::now();
                }
                meter.add(run_in(pool, || simulation.advance(&control.with_time_limit(glimpse))));
                let stopped = Instant::now();
                run_in(pool, || simulation.catch_up());
                glimpse = GLIMPSE.max(WORK_PER_GLIMPSE * stopped.elapsed());
            }
        }
        let mut report =
            Report { speed: meter.speed.clone(), ..run_in(pool, || simulation.report()) };
        // A large pattern is slow to free, so the last hold on it is let go here.
        published.retain(|it| Arc::strong_count(it) > 1 && !Arc::ptr_eq(it, &report.snapshot));
        published.push(report.snapshot.clone());
        let mut shared = lock(shared);
        if let Some(unread) = shared.report.take() {
            report.notices.splice(..0, unread.notices);
        }
        shared.report = Some(report);
    }
}

/// Measures generations a second.
struct Meter {
    since: Instant,
    generations: BigUint,
    speed: Option<BigUint>,
}

impl Meter {
    fn new() -> Self {
        Self { since: Instant::now(), generations: BigUint::ZERO, speed: None }
    }

    fn add(&mut self, generations: BigUint) {
        self.generations += generations;
        if self.since.elapsed() >= SPEED_WINDOW && self.generations != BigUint::ZERO {
            let micros = replace(&mut self.since, Instant::now()).elapsed().as_micros();
            self.speed = Some((take(&mut self.generations) * 1_000_000u32 + micros / 2) / micros);
        }
    }
}
