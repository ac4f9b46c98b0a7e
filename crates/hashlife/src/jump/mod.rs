//! One jump: the result of the root, after a power of two generations.
//!
//! [`solve`] is the recursion. This file decides which nodes it gets, in which batches and on which
//! threads, and when it must stop. A jump that stops has changed nothing but the cache.

mod solve;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use lifeleap_engine::Control;
use lifeleap_engine::kernel::Kernel;
use lifeleap_pattern::BigUint;
use lifeleap_pattern::tree::{Level, deep};

use crate::memo::{Epoch, Memo};
use crate::node::Id;
use crate::root::Root;
use crate::store::Store;
use crate::table::{Apart, Full, MAX_KEYS};

/// Nodes that are solved together. More overlap more cache misses, until they crowd the cache.
pub const BATCH: usize = 64;

/// The most unsolved nodes that one thread keeps to itself. Fewer make narrower batches.
const SHARE: usize = 64;

/// Nodes that a thread solves between two looks at the clock and the control.
const WORK_PER_CHECK: usize = 256;

/// A power of two generations.
#[derive(Clone, Copy)]
pub struct Step {
    exponent: u32,
    from_odd: bool,
}

impl Step {
    /// One generation, from an odd one, in a rule that tells odd from even.
    pub const ONE_FROM_ODD: Self = Self { exponent: 0, from_odd: true };

    pub fn new(exponent: u32) -> Self {
        Self { exponent, from_odd: false }
    }

    pub fn exponent(self) -> u32 {
        self.exponent
    }

    pub fn generations(self) -> BigUint {
        BigUint::from(1u8) << self.exponent
    }

    /// Whether nodes of this level could go further than the step.
    fn is_slow(self, level: Level) -> bool {
        level.0 - 2 > self.exponent
    }

    /// The key of a branch's slow result.
    fn key(self, branch: Id) -> [u64; 2] {
        let step = u64::from(self.exponent) << 1 | u64::from(self.from_odd);
        if branch.is_empty() { [0; 2] } else { [branch.0.into(), step] }
    }
}

/// The nodes solved, and how many of them were slow.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub all: usize,
    pub slow: usize,
}

/// What a jump may spend before it stops by itself.
pub struct Allowance {
    pub time: Option<Duration>,
    pub work: Option<usize>,
}

/// The jump was given up: a table is full, the allowance is spent, or the control says so.
#[derive(Clone, Copy)]
pub struct Stopped;

impl From<Full> for Stopped {
    fn from(_: Full) -> Self {
        Self
    }
}

/// One thread's [`Work`].
#[derive(Default)]
struct Tally {
    all: AtomicUsize,
    slow: AtomicUsize,
}

/// A node whose result is wanted, in place of `node`.
struct Task<'a> {
    node: &'a mut Id,
    memo: &'a AtomicU64,
}

pub struct Jump<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    step: Step,
    control: &'a Control,
    allowance: Allowance,
    started: Instant,
    tallies: Vec<Apart<Tally>>,
    epoch: AtomicU16,
    stopped: AtomicBool,
}

impl<'a> Jump<'a> {
    pub fn new(
        store: &'a Store,
        kernel: &'a Kernel,
        step: Step,
        control: &'a Control,
        allowance: Allowance,
    ) -> Self {
        Self {
            store,
            kernel,
            step,
            control,
            allowance,
            started: Instant::now(),
            tallies: (0..store.threads()).map(|_| Apart::default()).collect(),
            epoch: store.epoch().0.into(),
            stopped: false.into(),
        }
    }

    /// The centre of `root`, one step on.
    pub fn result(&self, root: Root) -> Result<Root, Stopped> {
        let mut ids = [root.id];
        self.advance(root.level, &mut ids)?;
        Ok(Root { id: ids[0], level: root.level.below() })
    }

    pub fn work(&self) -> Work {
        let total = |of: fn(&Tally) -> &AtomicUsize| {
            self.tallies.iter().map(|tally| of(&tally.0).load(Relaxed)).sum()
        };
        Work { all: total(|tally| &tally.all), slow: total(|tally| &tally.slow) }
    }

    /// This thread's number among those of the jump.
    #[inline]
    fn thread(&self) -> usize {
        if self.tallies.len() == 1 { 0 } else { rayon::current_thread_index().unwrap_or(0) }
    }

    #[inline]
    fn now(&self) -> Epoch {
        Epoch(self.epoch.load(Relaxed))
    }

    /// Replaces each of these nodes of one level by its result.
    fn advance(&self, level: Level, nodes: &mut [Id]) -> Result<(), Stopped> {
        let mut entries: ArrayVec<Id, MAX_KEYS> = ArrayVec::new();
        entries.try_extend_from_slice(nodes).expect("a batch has room for nine nodes each");
        let table = if self.step.is_slow(level) {
            self.slow_entries(&mut entries)?;
            &self.store.slow
        } else {
            &self.store.branches
        };
        let (records, now) = (table.records(), self.now());
        let mut tasks = ArrayVec::<Task, MAX_KEYS>::new();
        for (node, entry) in nodes.iter_mut().zip(&entries).filter(|(node, _)| !node.is_empty()) {
            let word = &records[entry.index()][2];
            let memo = Memo::load(word);
            match memo.result() {
                Some(result) => {
                    if memo.last_use() != now {
                        Memo::solved(result, now).store(word);
                    }
                    *node = result;
                }
                None => tasks.push(Task { node, memo: word }),
            }
        }
        if tasks.is_empty() { Ok(()) } else { self.fork(level, &mut tasks) }
    }

    /// Replaces each node by the record for its result after this step.
    #[inline(never)]
    fn slow_entries(&self, nodes: &mut [Id]) -> Result<(), Full> {
        let keys: ArrayVec<_, MAX_KEYS> = nodes.iter().map(|&node| self.step.key(node)).collect();
        self.store.slow.intern(self.thread(), &keys, nodes)
    }

    /// Does the tasks, and offers half of a long list to other threads.
    fn fork(&self, level: Level, tasks: &mut [Task]) -> Result<(), Stopped> {
        if self.tallies.len() == 1 || tasks.len() <= SHARE {
            let done = deep(|| self.work_through(level, tasks));
            return done.inspect_err(|_| self.stopped.store(true, Relaxed));
        }
        let (left, right) = tasks.split_at_mut(tasks.len() / 2);
        let (left, right) = rayon::join(|| self.fork(level, left), || self.fork(level, right));
        left.and(right)
    }

    /// Does the tasks in batches, first those that nobody has claimed.
    ///
    /// A claimed node is mostly a repeat within the list, and is solved by the time that its turn
    /// comes again. If not, another thread is at it, and this one joins in: it finds the parts that
    /// are done and claims those that are not begun. So no thread ever waits on a node.
    fn work_through(&self, level: Level, tasks: &mut [Task]) -> Result<(), Stopped> {
        let mut batch = ArrayVec::<&mut Task, BATCH>::new();
        let mut later = ArrayVec::<&mut Task, MAX_KEYS>::new();
        for task in tasks {
            let memo = Memo::load(task.memo);
            match memo.result() {
                Some(result) => *task.node = result,
                None if memo.is_claimed() => later.push(task),
                None => {
                    Memo::claimed().store(task.memo);
                    batch.push(task);
                    if batch.is_full() {
                        self.finish(level, &mut batch)?;
                    }
                }
            }
        }
        self.finish(level, &mut batch)?;
        for task in later.drain(..) {
            match Memo::load(task.memo).result() {
                Some(result) => *task.node = result,
                None => batch.push(task),
            }
            if batch.is_full() {
                self.finish(level, &mut batch)?;
            }
        }
        self.finish(level, &mut batch)
    }

    /// Solves a batch, remembers its results, and empties it.
    fn finish(&self, level: Level, batch: &mut ArrayVec<&mut Task, BATCH>) -> Result<(), Stopped> {
        if batch.is_empty() {
            return Ok(());
        }
        let mut nodes: ArrayVec<Id, BATCH> = ArrayVec::new();
        nodes.extend(batch.iter().map(|task| *task.node));
        if let Err(stopped) = self.solve(level, &mut nodes) {
            for task in batch.iter().filter(|task| Memo::load(task.memo).is_claimed()) {
                Memo::default().store(task.memo);
            }
            return Err(stopped);
        }
        let now = self.now();
        for (task, &result) in batch.drain(..).zip(&nodes) {
            Memo::solved(result, now).store(task.memo);
            *task.node = result;
        }
        self.count(level, nodes.len())
    }

    /// Counts solved nodes, and now and then asks whether to go on.
    fn count(&self, level: Level, solved: usize) -> Result<(), Stopped> {
        let Apart(tally) = &self.tallies[self.thread()];
        let work = tally.all.load(Relaxed) + solved;
        tally.all.store(work, Relaxed);
        if self.step.is_slow(level) {
            tally.slow.store(tally.slow.load(Relaxed) + solved, Relaxed);
        }
        if work % WORK_PER_CHECK >= solved {
            return Ok(());
        }
        let now = self.store.epoch();
        if now != self.now() {
            self.epoch.store(now.0, Relaxed);
        }
        let stops = self.stopped.load(Relaxed)
            || self.allowance.work.is_some_and(|allowed| work >= allowed)
            || self.allowance.time.is_some_and(|allowed| self.started.elapsed() >= allowed)
            || self.control.check().is_err();
        if stops { Err(Stopped) } else { Ok(()) }
    }
}
