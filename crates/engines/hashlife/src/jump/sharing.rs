//! Which batches a thread offers to the others, and what it does while it waits for them.
//!
//! Cutting a short list in two narrows all the batches below it, and narrow batches overlap fewer
//! cache misses. So a list is cut finer than full batches only for threads that are idle, and never
//! very fine. A narrow pattern then calls few helpers, and the other threads sleep.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeleap_platform::workers;
use lifeleap_tree::Level;

use super::offers::{Next, Offers};
use super::{BATCH, Claimed, Jump, Stopped};
use crate::node::Id;
use crate::step::JumpSize;

/// The fewest nodes in a batch that is cut for an idle thread. Fewer keep more threads busy, but
/// add to the work and the waiting. A pair of layers is several times the work of a plain node.
const NARROWEST: usize = 12;
const NARROWEST_OF_PAIRS: usize = 3;

/// Claimed nodes of one level, on offer.
pub struct Batch {
    step: JumpSize,
    nodes: Vec<Claimed>,
}

/// Stops the attempt when it is dropped, so that nobody waits for a thread that has failed or
/// panicked.
struct StopOnDrop<'a>(&'a Offers<Batch>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Jump<'_> {
    /// Does this thread's `work`, and stops the others unless it succeeds.
    pub(super) fn or_stop_all(
        &self,
        work: impl FnOnce() -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let guard = StopOnDrop(&self.attempt.offers);
        work()?;
        std::mem::forget(guard);
        Ok(())
    }

    /// Solves offers until there are none.
    pub(super) fn help(&self) {
        let offers = &self.attempt.offers;
        let _ = self.or_stop_all(|| {
            workers::sync_point();
            while !offers.is_stopped()
                && let Some((level, batch)) = offers.take(self.thread, Level(u32::MAX - 1))
            {
                self.finish(level, batch.step, &batch.nodes)?;
            }
            Ok(())
        });
        self.attempt.helpers.fetch_sub(1, Relaxed);
    }

    /// Offers some of the `claimed` nodes to other threads, and returns the rest.
    #[inline(never)]
    pub(super) fn offer_some<'c>(
        &self,
        level: Level,
        step: JumpSize,
        claimed: &'c [Claimed],
    ) -> &'c [Claimed] {
        let is_pair = self.store.is_pair(claimed[0].node);
        let most_batches = claimed.len() / if is_pair { NARROWEST_OF_PAIRS } else { NARROWEST };
        if most_batches < 2 {
            return claimed;
        }
        let absent = (self.store.threads() - 1).saturating_sub(self.attempt.helpers.load(Relaxed));
        let idle = absent + self.attempt.waiting.load(Relaxed);
        let batches = most_batches.min(idle + 1).max(claimed.len().div_ceil(BATCH));
        if batches < 2 {
            return claimed;
        }
        let size = claimed.len().div_ceil(batches);
        let (own, offered) = claimed.split_at(size);
        let batch = |nodes: &[Claimed]| Batch { step, nodes: nodes.to_vec() };
        self.attempt.offers.add(self.thread, level, offered.chunks(size).rev().map(batch));
        for _ in 0..offered.len().div_ceil(size).min(absent) {
            self.attempt.helpers.fetch_add(1, Relaxed);
            (self.call_helper)();
        }
        own
    }

    /// The result in the `memo` of a claimed node of this `level`, once it is there.
    #[inline(never)]
    pub(super) fn await_result(&self, level: Level, memo: &AtomicU64) -> Result<Id, Stopped> {
        let offers = &self.attempt.offers;
        loop {
            let next = offers.poll(self.thread, level, memo).unwrap_or_else(|| {
                self.attempt.waiting.fetch_add(1, Relaxed);
                let next = offers.wait(self.thread, level, memo);
                self.attempt.waiting.fetch_sub(1, Relaxed);
                next
            });
            match next {
                Next::Result(result) => return Ok(result),
                Next::Solve(level, batch) => self.finish(level, batch.step, &batch.nodes)?,
                Next::Stop => return Err(Stopped),
            }
        }
    }
}
