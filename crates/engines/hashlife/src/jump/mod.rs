//! One jump: the result of the root, after one step.
//!
//! [`solve`] is the recursion. This file recalls the results that are known, claims the other nodes,
//! and gives them to the recursion in batches. [`sharing`] spreads the batches over threads.

mod attempt;
mod base;
mod drifts;
mod layers;
mod offers;
mod sharing;
mod solve;

use std::sync::atomic::AtomicU64;

use arrayvec::ArrayVec;
use lifeleap_kernel::Kernel;
use lifeleap_platform::workers;
use lifeleap_tree::{Level, deep};
use smallvec::SmallVec;

use crate::leaf_format::LeafFormat;
use crate::memo::Memo;
use crate::node::Id;
use crate::root::Root;
use crate::step::JumpSize;
use crate::store::{MEMO, Store};
use crate::table::Full;
use attempt::Tally;
pub use attempt::{Allowance, Attempt, Work};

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

/// The jump was given up: a table is full, the allowance is spent, or the control says so.
#[derive(Clone, Copy)]
pub struct Stopped;

impl From<Full> for Stopped {
    fn from(_: Full) -> Self {
        Self
    }
}

/// A node that is to be solved, and the record whose memo is to have its result.
#[derive(Clone, Copy)]
struct Claimed {
    node: Id,
    record: Id,
}

/// A place in a list, and the record whose memo will have the result for it.
struct Pending {
    at: u32,
    record: Id,
}

/// The nodes of a list whose results are not known. Up to `N` of them are on the stack.
#[derive(Default)]
struct Unsolved<const N: usize> {
    pending: SmallVec<[Pending; N]>,
    /// Those that nobody had claimed before, each once.
    claimed: SmallVec<[Claimed; N]>,
}

/// One thread's part in an [`Attempt`].
struct Jump<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    attempt: &'a Attempt<'a>,
    thread: usize,
    tally: &'a Tally,
    call_helper: &'a dyn Fn(),
}

impl Jump<'_> {
    /// The centre of `root`, one step on.
    fn result(&self, Root { mut layers, level }: Root, step: JumpSize) -> Result<Root, Stopped> {
        self.or_stop_all(|| {
            if self.store.is_layered && self.store.leaf_format == LeafFormat::Bits {
                self.advance_layers(level, step, &mut layers)
            } else {
                debug_assert!(layers[1].is_empty());
                self.advance(level, step, &mut layers[..1])
            }
        })?;
        Ok(Root { layers, level: level.below() })
    }

    /// The records whose memos have the results of nodes of this `level`.
    #[inline(always)]
    fn records(&self, level: Level, step: JumpSize) -> &[[AtomicU64; 3]] {
        if step.is_slow(level) { self.store.slow.records() } else { self.store.branches.records() }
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
        workers::sync_point();
        let records = self.records(level, step);
        let mut unsolved = Unsolved::<N>::default();
        if step.is_slow(level) {
            self.recall_slow(step, nodes, &mut unsolved)?;
        } else {
            self.recall(nodes, records, |_, node| node, &mut unsolved);
        }
        let mut own = &unsolved.claimed[..];
        if self.store.threads() > 1 && own.len() > 1 {
            own = self.offer_some(level, step, own);
        }
        for batch in own.chunks(BATCH) {
            self.finish(level, step, batch)?;
        }
        for Pending { at, record } in &unsolved.pending {
            let memo = &records[record.index()][MEMO];
            nodes[*at as usize] = match Memo::load(memo).result() {
                Some(result) => result,
                None => self.await_result(level, memo)?,
            };
        }
        Ok(())
    }

    /// Replaces the nodes whose results are known, and lists the others.
    #[inline(always)]
    fn recall<const N: usize>(
        &self,
        nodes: &mut [Id],
        records: &[[AtomicU64; 3]],
        record_of: impl Fn(usize, Id) -> Id,
        Unsolved { pending, claimed }: &mut Unsolved<N>,
    ) {
        let now = self.attempt.epoch();
        let claim = self.store.claim;
        let is_shared = self.store.threads() > 1;
        for (at, node) in nodes.iter_mut().enumerate() {
            let record = record_of(at, *node);
            let word = &records[record.index()][MEMO];
            let memo = Memo::load(word);
            let Some(result) = memo.result() else {
                pending.push(Pending { at: at as u32, record });
                if claim.take(word, memo, is_shared) {
                    claimed.push(Claimed { node: *node, record });
                }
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
        unsolved: &mut Unsolved<N>,
    ) -> Result<(), Full> {
        let mut lookups = self.store.slow.lookups::<LIST>();
        for (at, &node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_empty()) {
            lookups.ask(step.key(node), at);
        }
        let mut entries = [Id::EMPTY; LIST];
        lookups.answer(self.thread, &mut entries)?;
        self.recall(nodes, self.store.slow.records(), |at, _| entries[at], unsolved);
        Ok(())
    }

    /// Solves a batch, and remembers its results.
    fn finish(&self, level: Level, step: JumpSize, batch: &[Claimed]) -> Result<(), Stopped> {
        let mut nodes = ArrayVec::<Id, BATCH>::new();
        nodes.extend(batch.iter().map(|claimed| claimed.node));
        // A batch has only pairs of layers, or none.
        if self.store.is_pair(nodes[0]) {
            deep(|| self.solve_pairs(level, step, &mut nodes))?;
        } else {
            deep(|| self.solve(level, step, &mut nodes))?;
        }
        workers::sync_point();
        let now = self.attempt.epoch();
        let records = self.records(level, step);
        for (claimed, &result) in batch.iter().zip(&nodes) {
            let word = &records[claimed.record.index()][MEMO];
            debug_assert!(Memo::load(word).result().is_none(), "a node was solved twice");
            Memo::solved(result, now).store(word);
        }
        self.tally.classify(level, step, nodes.len());
        self.attempt.count(self.tally, nodes.len())
    }
}
