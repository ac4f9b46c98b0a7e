//! Many workers on one core, in virtual time, to measure how work would scale.
//!
//! Each worker is a coroutine with a clock of its own, which advances by the real time that it runs.
//! At every fork and [`sync_point`](crate::workers::sync_point), the worker with the earliest clock
//! goes on. So workers meet each other's work in about the order in which real ones would.
//!
//! ```text
//! worker 0  ━━━━━┳━━━━━━━━━━━━╌╌╌╌╌━━━━    a join ends at the later of its halves
//! worker 1  ╌╌╌╌╌╌┗━━━━━━━━━━━━━━━━┛╌╌╌    a stolen task starts a little after its fork
//! ```
//!
//! It knows nothing of contention for memory or cache lines, so its speed-ups are upper bounds. It
//! is compiled only with the feature `simulation`.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::time::{Duration, Instant};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};

/// From a fork until a worker that is looking for work has taken it.
const STEAL: Duration = Duration::from_micros(1);

/// An idle worker spins for this long, and then sleeps.
const SPIN: Duration = Duration::from_micros(50);

/// What it costs to wake a sleeper, and how much later that one starts.
const WAKING: Duration = Duration::from_micros(2);
const WAKE_UP: Duration = Duration::from_micros(25);

/// What a system takes for a yield, and how much longer than asked it lets a thread sleep.
const YIELD: Duration = Duration::from_nanos(500);
const OVERSLEEP: Duration = Duration::from_micros(50);

/// A worker may run this far ahead of the others. Less is more exact, and switches more often.
const LEAD: Duration = Duration::from_nanos(500);

/// A worker's stack, which is not extended.
const STACK_BYTES: usize = 256 << 20;

/// What a simulated task took, in virtual time.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From its start to its end.
    pub elapsed: Duration,
    /// The time that all the workers spent on it.
    pub work: Duration,
    /// The time in which only one was working.
    pub serial: Duration,
    /// The time that they spent spinning, with nothing to do.
    pub spinning: Duration,
}

type Task = Box<dyn FnOnce()>;

#[derive(Default)]
struct Worker {
    clock: Duration,
    /// The start of its present stretch of work, unless it is idle or waiting.
    working_since: Option<Duration>,
    offered: VecDeque<Task>,
    yielder: Option<*const Yielder<(), ()>>,
}

struct Machine {
    workers: Vec<Worker>,
    current: usize,
    /// The real time up to which the current worker has been charged.
    charged_until: Instant,
    /// The other workers that can run, by their clocks.
    ready: BinaryHeap<Reverse<(Duration, usize)>>,
    /// Those that have nothing to do, the latest last.
    idle: Vec<usize>,
    /// The moments at which a worker started or stopped working.
    changes: Vec<(Duration, i8)>,
    spinning: Duration,
    is_done: bool,
}

thread_local! {
    static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) };
    static CURRENT: Cell<Option<usize>> = const { Cell::new(None) };
}

fn with_machine<T>(work: impl FnOnce(&mut Machine) -> T) -> T {
    MACHINE.with_borrow_mut(|machine| work(machine.as_mut().expect("a simulation is running")))
}

impl Machine {
    fn worker(&mut self) -> &mut Worker {
        &mut self.workers[self.current]
    }

    /// Charges the current worker for the time that it has run, and returns its clock.
    fn now(&mut self) -> Duration {
        let real = Instant::now();
        let spent = real - std::mem::replace(&mut self.charged_until, real);
        self.worker().clock += spent;
        self.worker().clock
    }

    fn start_working(&mut self) {
        let worker = self.worker();
        worker.working_since.get_or_insert(worker.clock);
    }

    fn stop_working(&mut self) {
        let now = self.now();
        if let Some(since) = self.worker().working_since.take() {
            self.changes.extend([(since, 1), (now, -1)]);
        }
    }

    /// Lets the idle worker at this place of the list go on.
    fn wake(&mut self, place: usize) {
        let now = self.now();
        let index = self.idle.remove(place);
        let idle_since = self.workers[index].clock;
        let idle_time = now.saturating_sub(idle_since);
        self.spinning += idle_time.min(SPIN);
        let mut delay = STEAL;
        if idle_time > SPIN {
            self.worker().clock += WAKING;
            delay = WAKE_UP;
        }
        let start = idle_since.max(now + delay);
        self.workers[index].clock = start;
        self.ready.push(Reverse((start, index)));
    }

    /// The worker's own newest task, or else the oldest of another's.
    fn find_task(&mut self) -> Option<Task> {
        if let Some(task) = self.worker().offered.pop_back() {
            return Some(task);
        }
        let count = self.workers.len();
        (1..count).find_map(|i| self.workers[(self.current + i) % count].offered.pop_front())
    }

    fn timing(mut self) -> Timing {
        self.changes.sort_unstable();
        let mut work = Duration::ZERO;
        let mut serial = Duration::ZERO;
        let mut working = 0;
        let mut last = Duration::ZERO;
        for (time, change) in self.changes {
            work += (time - last) * u32::try_from(working).unwrap_or(0);
            if working == 1 {
                serial += time - last;
            }
            working += i32::from(change);
            last = time;
        }
        Timing { elapsed: self.workers[0].clock, work, serial, spinning: self.spinning }
    }
}

/// Runs `task` with so many simulated `workers`. A panic in it ends the process.
pub fn simulate<T>(workers: usize, task: impl FnOnce() -> T) -> (T, Timing) {
    assert!(workers > 0 && current().is_none(), "a simulation has workers, and stands alone");
    let mut result = None;
    let first: Box<dyn FnOnce()> = Box::new(|| {
        result = Some(task());
        with_machine(|machine| {
            machine.is_done = true;
            machine
                .ready
                .extend(machine.idle.drain(..).map(|index| Reverse((Duration::MAX, index))));
        });
    });
    let mut machine = Machine {
        workers: (0..workers).map(|_| Worker::default()).collect(),
        current: 0,
        charged_until: Instant::now(),
        ready: BinaryHeap::from([Reverse((Duration::ZERO, 0))]),
        idle: (1..workers).rev().collect(),
        changes: Vec::new(),
        spinning: Duration::ZERO,
        is_done: false,
    };
    // SAFETY: the loop below does not end until every worker has.
    let mut first = Some(unsafe { unbounded(first) });
    let mut coroutines = Vec::from_iter((0..workers).map(|_| coroutine(first.take())));
    machine.start_working();
    MACHINE.set(Some(machine));
    while let Some(Reverse((_, index))) = with_machine(|machine| machine.ready.pop()) {
        with_machine(|machine| machine.current = index);
        CURRENT.set(Some(index));
        coroutines[index].resume(());
    }
    CURRENT.set(None);
    if !coroutines.iter().all(Coroutine::done) {
        eprintln!("the simulated workers all wait for each other");
        std::process::abort();
    }
    let machine = MACHINE.take().expect("a simulation is running");
    (result.expect("the task has ended"), machine.timing())
}

/// A worker that does its `first` task, and then those of others until the simulation is over.
fn coroutine(first: Option<Task>) -> Coroutine<(), (), ()> {
    let stack = DefaultStack::new(STACK_BYTES).expect("there is address space for a stack");
    Coroutine::with_stack(stack, |yielder, ()| {
        with_machine(|machine| {
            machine.worker().yielder = Some(ptr::from_ref(yielder));
            machine.charged_until = Instant::now();
        });
        if let Some(task) = first {
            or_abort(task);
        }
        work_until(|| with_machine(|machine| machine.is_done));
        with_machine(Machine::stop_working);
    })
}

/// Unwinding would free what the tasks of other workers borrow.
fn or_abort(task: Task) {
    if catch_unwind(AssertUnwindSafe(task)).is_err() {
        std::process::abort();
    }
}

/// # Safety
/// What the task borrows must live until it has run.
unsafe fn unbounded<'a>(task: Box<dyn FnOnce() + 'a>) -> Task {
    // SAFETY: only the lifetime differs, and the caller answers for that.
    unsafe { std::mem::transmute::<Box<dyn FnOnce() + 'a>, Task>(task) }
}

/// Returns to the loop in [`simulate`]. The time until the worker is resumed is not charged.
fn suspend() {
    let yielder = with_machine(|machine| machine.worker().yielder).expect("the worker has started");
    // SAFETY: this code runs within the coroutine whose yielder that is.
    unsafe { &*yielder }.suspend(());
    with_machine(|machine| machine.charged_until = Instant::now());
}

/// Does tasks, or is idle, until `is_done`.
fn work_until(is_done: impl Fn() -> bool) {
    loop {
        sync_point();
        if is_done() {
            return;
        }
        if let Some(task) = with_machine(Machine::find_task) {
            with_machine(Machine::start_working);
            or_abort(task);
        } else {
            with_machine(|machine| {
                machine.stop_working();
                machine.idle.push(machine.current);
            });
            suspend();
        }
    }
}

/// The tasks that one worker has to wait for.
pub(crate) struct Scope {
    owner: usize,
    unfinished: Cell<usize>,
}

impl Scope {
    /// Runs `work`, and then waits for the tasks that have been offered in its scope.
    pub(crate) fn run<T>(work: impl FnOnce(&Self) -> T) -> T {
        let scope = Self { owner: with_machine(|machine| machine.current), unfinished: 0.into() };
        let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(&scope))) else {
            std::process::abort()
        };
        work_until(|| scope.unfinished.get() == 0);
        with_machine(Machine::start_working);
        result
    }

    /// # Safety
    /// What the task borrows must outlive the call of [`run`](Self::run).
    unsafe fn offer(&self, task: impl FnOnce()) {
        self.unfinished.update(|count| count + 1);
        let counted = Box::new(move || {
            task();
            self.finish_one();
        });
        sync_point();
        with_machine(|machine| {
            // SAFETY: `run` waits for the task, and the caller answers for the rest.
            machine.worker().offered.push_back(unsafe { unbounded(counted) });
            if let Some(latest) = machine.idle.len().checked_sub(1) {
                machine.wake(latest);
            }
        });
    }

    fn finish_one(&self) {
        sync_point();
        self.unfinished.update(|count| count - 1);
        with_machine(|machine| {
            let owners_place = machine.idle.iter().position(|&index| index == self.owner);
            if let Some(place) = owners_place
                && self.unfinished.get() == 0
            {
                machine.wake(place);
            }
        });
    }
}

pub(crate) fn join<A, B>(left: impl FnOnce() -> A, right: impl FnOnce() -> B) -> (A, B) {
    let mut second = None;
    let slot = &mut second;
    let first = Scope::run(|scope| {
        // SAFETY: the task borrows only from outside the scope.
        unsafe { scope.offer(move || *slot = Some(right())) };
        left()
    });
    (first, second.expect("the scope has waited for it"))
}

pub(crate) fn with_helpers<T>(help: &dyn Fn(&dyn Fn()), work: impl FnOnce(&dyn Fn()) -> T) -> T {
    fn call(scope: &Scope, help: &dyn Fn(&dyn Fn())) {
        // SAFETY: the task borrows only the scope, and `help`, which is from outside it.
        unsafe { scope.offer(move || help(&|| call(scope, help))) };
    }
    Scope::run(|scope| work(&|| call(scope, help)))
}

/// The number of the worker that is running, if this thread is in a simulation.
#[inline]
pub(crate) fn current() -> Option<usize> {
    CURRENT.get()
}

pub(crate) fn count() -> usize {
    with_machine(|machine| machine.workers.len())
}

pub(crate) fn now() -> Duration {
    with_machine(Machine::now)
}

pub(crate) fn sync_point() {
    let is_ahead = with_machine(|machine| {
        let Some(&Reverse((earliest, _))) = machine.ready.peek() else { return false };
        let now = machine.now();
        let is_ahead = now.saturating_sub(LEAD) > earliest;
        if is_ahead {
            machine.ready.push(Reverse((now, machine.current)));
        }
        is_ahead
    });
    if is_ahead {
        suspend();
    }
}

/// Sleeps for some time, or else yields. The worker is not working until it calls [`stop_waiting`].
pub(crate) fn pause(sleep: Option<Duration>) {
    with_machine(|machine| {
        let before = machine.worker().clock;
        let was_waiting = machine.worker().working_since.is_none();
        machine.stop_working();
        if was_waiting {
            let polling = machine.worker().clock - before;
            machine.spinning += polling;
        }
        machine.spinning += if sleep.is_some() { WAKING } else { YIELD };
        machine.worker().clock += sleep.map_or(YIELD, |time| time + OVERSLEEP);
    });
    sync_point();
}

pub(crate) fn stop_waiting() {
    with_machine(Machine::start_working);
}
