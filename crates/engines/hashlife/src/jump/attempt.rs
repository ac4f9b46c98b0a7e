//! [`Attempt`]: what the threads of a jump share, and when it must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicUsize};
use std::time::Duration;

use crossbeam_utils::CachePadded;
use lifeleap_engine::Control;
use lifeleap_kernel::Kernel;
use lifeleap_platform::workers;
use lifeleap_tree::Level;

use super::offers::Offers;
use super::sharing::Batch;
use super::{Jump, Stopped};
use crate::memo::Epoch;
use crate::root::Root;
use crate::step::JumpSize;
use crate::store::Store;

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

/// One thread's [`Work`]. Only that thread writes it.
#[derive(Default)]
pub(super) struct Tally {
    all: AtomicUsize,
    slow: AtomicUsize,
    highest: AtomicU32,
}

impl Tally {
    /// Notes what kind of nodes have been `solved`.
    pub fn classify(&self, level: Level, step: JumpSize, solved: usize) {
        if step.is_slow(level) {
            self.slow.store(self.slow.load(Relaxed) + solved, Relaxed);
        } else if level.0 > self.highest.load(Relaxed) {
            self.highest.store(level.0, Relaxed);
        }
    }
}

/// One attempt at a jump. If it stops, it has changed nothing but the cache.
pub struct Attempt<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    control: &'a Control,
    allowance: Allowance,
    started: Duration,
    tallies: Vec<CachePadded<Tally>>,
    epoch: AtomicU16,
    pub(super) offers: Offers<Batch>,
    /// The threads that have been called to help, and have not left.
    pub(super) helpers: CachePadded<AtomicUsize>,
    /// The threads that wait for a result, and have nothing to do.
    pub(super) waiting: CachePadded<AtomicUsize>,
}

impl<'a> Attempt<'a> {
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
            offers: Offers::among(store.threads()),
            helpers: CachePadded::default(),
            waiting: CachePadded::default(),
        }
    }

    /// The centre of `root`, one step on.
    pub fn result(&self, root: Root, step: JumpSize) -> Result<Root, Stopped> {
        if self.store.threads() == 1 {
            return self.on_this_thread(&|| {}).result(root, step);
        }
        workers::with_helpers(
            &|call_helper| self.on_this_thread(call_helper).help(),
            |call_helper| self.on_this_thread(call_helper).result(root, step),
        )
    }

    fn on_this_thread<'b>(&'b self, call_helper: &'b dyn Fn()) -> Jump<'b> {
        let thread = self.store.thread();
        Jump {
            store: self.store,
            kernel: self.kernel,
            attempt: self,
            thread,
            tally: &self.tallies[thread],
            call_helper,
        }
    }

    pub fn work(&self) -> Work {
        let mut work = Work::default();
        for tally in &self.tallies {
            work.all += tally.all.load(Relaxed);
            work.slow += tally.slow.load(Relaxed);
            work.highest = work.highest.max(tally.highest.load(Relaxed));
        }
        work
    }

    #[inline]
    pub(super) fn epoch(&self) -> Epoch {
        Epoch(self.epoch.load(Relaxed))
    }

    /// Adds `solved` nodes to a thread's `tally`, and now and then asks whether to go on.
    pub(super) fn count(&self, tally: &Tally, solved: usize) -> Result<(), Stopped> {
        let work = tally.all.load(Relaxed) + solved;
        tally.all.store(work, Relaxed);
        let has_passed_a_check = work % WORK_PER_CHECK < solved;
        if !has_passed_a_check {
            return Ok(());
        }
        let now = self.store.epoch();
        if now != self.epoch() {
            self.epoch.store(now.0, Relaxed);
        }
        if self.offers.is_stopped()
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
