//! One jump: the result of the root, after one step.
//!
//! [`solve`] is the recursion. This file decides which nodes it gets, in which batches and on which
//! threads, and when it must stop. A jump that stops has changed nothing but the cache.

mod base;
mod drifts;
mod layers;
mod solve;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, AtomicU64, AtomicUsize};
use std::time::Duration;

use arrayvec::ArrayVec;
use crossbeam_utils::CachePadded;
use lifeleap_engine::Control;
use lifeleap_kernel::Kernel;
use lifeleap_platform::workers;
use lifeleap_tree::{Level, deep};
use smallvec::SmallVec;

use crate::leaf_format::LeafFormat;
use crate::memo::{Epoch, Memo};
use crate::node::Id;
use crate::root::Root;
use crate::step::JumpSize;
use crate::store::{MEMO, Store};
use crate::table::Full;

/// The nodes that are solved together. A larger batch overlaps more cache misses, but too large a
/// one no longer fits in the processor's cache.
const BATCH: usize = 64;

/// The most nodes that a batch asks about at once.
const LIST: usize = 9 * BATCH;

/// Up to this level, a batch and its lists are on the stack, which is 8% faster. Above it only short
/// ones are, since the recursion may be thousands of levels deep.
const SHALLOW: Level = Level(48);
const SHORT_BATCH: usize = 8;
const SHORT_LIST: usize = 36;

/// More unsolved nodes than this make full batches even when halved.
const LONG_LIST: usize = 128;

/// Fewer unsolved nodes than this mostly overlap, and two threads would do the same work. Pairs of
/// layers have less in common.
const FEWEST_SHARED: usize = 16;
const FEWEST_SHARED_PAIRS: usize = 3;

/// The nodes that must be expected below a short list to pay for sharing it.
const WORK_TO_SHARE: usize = 512;

/// Nodes that a thread solves between two looks at the clock and the control.
const WORK_PER_CHECK: usize = 256;

/// The nodes solved, and how many of them were *slow*: advanced by fewer generations than their
/// level allows, because the jump is shorter than that.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub all: usize,
    pub slow: usize,
    /// The highest level at which a node was solved at full speed.
    pub highest: u32,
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
    highest: AtomicU32,
    /// For each level, the work for each node in the last batch of plain nodes, and in the last
    /// batch of pairs. The highest levels all share the last entry.
    costs: [[AtomicUsize; 2]; 32],
}

impl Tally {
    fn cost(&self, level: Level, is_pair: bool) -> &AtomicUsize {
        &self.costs[(level.0 as usize).min(self.costs.len() - 1)][usize::from(is_pair)]
    }
}

/// A node to solve. Its result will replace it at the place `at` of the list that it came from.
struct Task<'a> {
    node: Id,
    at: u16,
    /// Whether it was claimed when its turn came, and so waits for the end of the list.
    is_deferred: bool,
    memo: &'a AtomicU64,
}

/// Up to `N` of them are on the stack.
type Tasks<'a, const N: usize> = SmallVec<[Task<'a>; N]>;

pub struct Jump<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    control: &'a Control,
    allowance: Allowance,
    started: Duration,
    tallies: Vec<CachePadded<Tally>>,
    epoch: AtomicU16,
    stopped: AtomicBool,
}

impl<'a> Jump<'a> {
    pub fn new(
        store: &'a Store,
        kernel: &'a Kernel,
        control: &'a Control,
        allowance: Allowance,
    ) -> Self {
        Self {
            store,
            kernel,
            control,
            allowance,
            started: control.now(),
            tallies: (0..store.threads()).map(|_| CachePadded::default()).collect(),
            epoch: store.epoch().0.into(),
            stopped: false.into(),
        }
    }

    /// The centre of `root`, one step on.
    pub fn result(
        &self,
        Root { mut layers, level }: Root,
        step: JumpSize,
    ) -> Result<Root, Stopped> {
        if self.store.is_layered && self.store.leaf_format == LeafFormat::Bits {
            self.advance_layers(level, step, &mut layers)?;
        } else {
            debug_assert!(layers[1].is_empty());
            self.advance(level, step, &mut layers[..1])?;
        }
        Ok(Root { layers, level: level.below() })
    }

    pub fn work(&self) -> Work {
        let total = |of: fn(&Tally) -> &AtomicUsize| {
            self.tallies.iter().map(|tally| of(tally).load(Relaxed)).sum()
        };
        let highest =
            self.tallies.iter().map(|tally| tally.highest.load(Relaxed)).fold(0, u32::max);
        Work { all: total(|tally| &tally.all), slow: total(|tally| &tally.slow), highest }
    }

    /// This thread's number among those of the jump.
    #[inline]
    fn thread(&self) -> usize {
        if self.tallies.len() == 1 { 0 } else { workers::index().unwrap_or(0) }
    }

    #[inline]
    fn now(&self) -> Epoch {
        Epoch(self.epoch.load(Relaxed))
    }

    /// Replaces each of these nodes of one level by its result.
    #[inline]
    fn advance(&self, level: Level, step: JumpSize, nodes: &mut [Id]) -> Result<(), Stopped> {
        if level <= SHALLOW {
            self.advance_list::<LIST>(level, step, nodes)
        } else {
            self.advance_list::<SHORT_LIST>(level, step, nodes)
        }
    }

    #[inline(never)]
    fn advance_list<const N: usize>(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
    ) -> Result<(), Stopped> {
        debug_assert!(step.exponent() + 2 <= level.0, "a result cannot look so far ahead");
        debug_assert!(!nodes.iter().any(|node| node.is_leaf()), "a leaf has no result");
        let mut tasks = Tasks::<N>::new();
        if step.is_slow(level) {
            self.recall_slow(step, nodes, &mut tasks)?;
        } else {
            let records = self.store.branches.records();
            self.recall(nodes, |_, node| &records[node.index()][MEMO], &mut tasks);
        }
        if !tasks.is_empty() {
            self.fork(level, step, &mut tasks)?;
            for task in &tasks {
                nodes[task.at as usize] = task.node;
            }
        }
        Ok(())
    }

    /// Replaces the nodes whose results are known, and lists the others.
    #[inline(always)]
    fn recall<const N: usize>(
        &self,
        nodes: &mut [Id],
        memo_of: impl Fn(usize, Id) -> &'a AtomicU64,
        tasks: &mut Tasks<'a, N>,
    ) {
        let now = self.now();
        tasks.reserve(nodes.len());
        for (at, node) in nodes.iter_mut().enumerate() {
            let word = memo_of(at, *node);
            let memo = Memo::load(word);
            let Some(result) = memo.result() else {
                tasks.push(Task { node: *node, at: at as u16, is_deferred: false, memo: word });
                continue;
            };
            if memo.last_use() != now {
                Memo::solved(result, now).store(word);
            }
            *node = result;
        }
    }

    #[inline(never)]
    fn recall_slow<const N: usize>(
        &self,
        step: JumpSize,
        nodes: &mut [Id],
        tasks: &mut Tasks<'a, N>,
    ) -> Result<(), Full> {
        let mut lookups = self.store.slow.lookups::<LIST>();
        for (at, &node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_empty()) {
            lookups.ask(step.key(node), at);
        }
        let mut entries = [Id::EMPTY; LIST];
        let records = self.store.slow.records();
        lookups.answer(self.thread(), &mut entries)?;
        self.recall(nodes, |at, _| &records[entries[at].index()][MEMO], tasks);
        Ok(())
    }

    /// Does the tasks, and offers half of them to other threads if that is worth it.
    fn fork(&self, level: Level, step: JumpSize, tasks: &mut [Task]) -> Result<(), Stopped> {
        if self.tallies.len() == 1 || !self.is_worth_sharing(level, tasks) {
            let done = deep(|| self.work_through(level, step, tasks));
            if done.is_err() {
                self.stopped.store(true, Relaxed);
            }
            return done;
        }
        let (left, right) = tasks.split_at_mut(tasks.len() / 2);
        let (left, right) =
            workers::join(|| self.fork(level, step, left), || self.fork(level, step, right));
        left.and(right)
    }

    /// A long list is always shared. Halving a short one narrows all the batches below it, so that
    /// is done only if it is much work and this thread has nothing else on offer.
    fn is_worth_sharing(&self, level: Level, tasks: &[Task]) -> bool {
        let is_pair = self.store.is_pair(tasks[0].node);
        let work = || tasks.len() * self.tallies[self.thread()].cost(level, is_pair).load(Relaxed);
        if tasks.len() > LONG_LIST {
            return true;
        }
        let fewest = if is_pair { FEWEST_SHARED_PAIRS } else { FEWEST_SHARED };
        tasks.len() >= fewest && work() >= WORK_TO_SHARE && workers::has_nothing_on_offer()
    }

    /// Does the tasks in batches, first those that nobody has claimed.
    ///
    /// A claimed node is mostly a repeat within the list, and is solved by the time that its turn
    /// comes again. If not, another thread is at it, and this one joins in: it finds the parts that
    /// are done and claims those that are not begun. So no thread ever waits on a node.
    fn work_through(
        &self,
        level: Level,
        step: JumpSize,
        tasks: &mut [Task],
    ) -> Result<(), Stopped> {
        let mut batch = ArrayVec::<&mut Task, BATCH>::new();
        for task in tasks.iter_mut() {
            let memo = Memo::load(task.memo);
            match memo.result() {
                Some(result) => task.node = result,
                None if memo.is_claimed() => task.is_deferred = true,
                None => {
                    Memo::claimed().store(task.memo);
                    batch.push(task);
                    if batch.is_full() {
                        self.finish(level, step, &mut batch)?;
                    }
                }
            }
        }
        self.finish(level, step, &mut batch)?;
        drop(batch);
        let mut batch = ArrayVec::<&mut Task, BATCH>::new();
        for task in tasks.iter_mut().filter(|task| task.is_deferred) {
            match Memo::load(task.memo).result() {
                Some(result) => task.node = result,
                None => batch.push(task),
            }
            if batch.is_full() {
                self.finish(level, step, &mut batch)?;
            }
        }
        self.finish(level, step, &mut batch)
    }

    /// Solves a batch, remembers its results, and empties it.
    fn finish(
        &self,
        level: Level,
        step: JumpSize,
        batch: &mut ArrayVec<&mut Task, BATCH>,
    ) -> Result<(), Stopped> {
        if batch.is_empty() {
            return Ok(());
        }
        let mut nodes: ArrayVec<Id, BATCH> = ArrayVec::new();
        nodes.extend(batch.iter().map(|task| task.node));
        let tally = &self.tallies[self.thread()];
        let work_before = tally.all.load(Relaxed);
        // A batch has only pairs of layers, or none.
        let is_pair = self.store.is_pair(nodes[0]);
        let solved = if is_pair {
            self.solve_pairs(level, step, &mut nodes)
        } else {
            self.solve(level, step, &mut nodes)
        };
        if let Err(stopped) = solved {
            for task in batch.iter().filter(|task| Memo::load(task.memo).is_claimed()) {
                Memo::default().store(task.memo);
            }
            return Err(stopped);
        }
        let now = self.now();
        for (task, &result) in batch.drain(..).zip(&nodes) {
            debug_assert!(
                Memo::load(task.memo).result().is_none_or(|other| other == result)
                    || self.store.is_layered,
                "two threads found different results for one node"
            );
            Memo::solved(result, now).store(task.memo);
            task.node = result;
        }
        if self.tallies.len() > 1 {
            let below = (tally.all.load(Relaxed) - work_before) as u32 / nodes.len() as u32;
            tally.cost(level, is_pair).store(below as usize + 1, Relaxed);
        }
        if step.is_slow(level) {
            tally.slow.store(tally.slow.load(Relaxed) + nodes.len(), Relaxed);
        } else if level.0 > tally.highest.load(Relaxed) {
            tally.highest.store(level.0, Relaxed);
        }
        self.count(tally, nodes.len())
    }

    /// Counts solved nodes, and now and then asks whether to go on.
    fn count(&self, tally: &Tally, solved: usize) -> Result<(), Stopped> {
        let work = tally.all.load(Relaxed) + solved;
        tally.all.store(work, Relaxed);
        let has_passed_a_check = work % WORK_PER_CHECK < solved;
        if !has_passed_a_check {
            return Ok(());
        }
        let now = self.store.epoch();
        if now != self.now() {
            self.epoch.store(now.0, Relaxed);
        }
        if self.stopped.load(Relaxed)
            || self.has_spent_allowance(work)
            || self.control.check().is_err()
        {
            return Err(Stopped);
        }
        Ok(())
    }

    /// Whether the jump's time is up, or a thread that has done this much `work` may do no more.
    #[inline]
    fn has_spent_allowance(&self, work: usize) -> bool {
        if self.allowance.work.is_some_and(|allowed| work >= allowed) {
            return true;
        }
        self.allowance.time.is_some_and(|allowed| self.control.now() - self.started >= allowed)
    }
}
