//! [`Offers`]: claimed batches that any thread may solve, and waiting for a claimed node.
//!
//! A node is solved by the one thread that has its claim. Another that needs its result takes
//! offers meanwhile, but only those of the node's level or lower.
//!
//! # Why waiting always ends
//!
//! 1. A batch of one level waits only for nodes of the level below. So the levels on a thread's
//!    stack fall towards the top, and it waits only below every batch that it has begun.
//! 2. Take a waiting thread whose node has the lowest level. If that node is on offer, the thread
//!    may take it.
//! 3. If not, another thread has begun it or will do so next. By 1, that thread could be waiting
//!    only at a lower level, and none is. So it is working.
//! 4. A thread that gives up sets `stopped`, which ends all waits. Its claims are void in the next
//!    attempt.

use std::collections::VecDeque;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;
use lifeleap_tree::Level;

use crate::memo::Memo;
use crate::node::Id;
use crate::sync::{AtomicBool, AtomicU32, AtomicU64, Mutex, wait_for};

/// What a waiting thread does next.
pub enum Next<B> {
    /// Its node has this result.
    Result(Id),
    /// It solves this batch of this level, and asks again.
    Solve(Level, B),
    Stop,
}

/// One thread's offers, the highest levels first.
struct Shelf<B> {
    batches: Mutex<VecDeque<(Level, B)>>,
    /// The level of the last batch, or `u32::MAX`. It lets others pass by without locking.
    lowest: AtomicU32,
}

impl<B> Shelf<B> {
    fn change<T>(&self, change: impl FnOnce(&mut VecDeque<(Level, B)>) -> T) -> T {
        let mut batches = self.batches.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = change(&mut batches);
        self.lowest.store(batches.back().map_or(u32::MAX, |(level, _)| level.0), Relaxed);
        outcome
    }

    fn has_up_to(&self, highest: Level) -> bool {
        self.lowest.load(Relaxed) <= highest.0
    }
}

pub struct Offers<B> {
    shelves: Vec<CachePadded<Shelf<B>>>,
    stopped: AtomicBool,
}

impl<B> Offers<B> {
    pub fn among(threads: usize) -> Self {
        let shelf = |_| Shelf { batches: Mutex::default(), lowest: AtomicU32::new(u32::MAX) };
        let shelves = (0..threads).map(shelf).map(CachePadded::new).collect();
        Self { shelves, stopped: AtomicBool::new(false) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Offers `batches`. This `thread` will take them back from the last to the first.
    pub fn add(&self, thread: usize, level: Level, batches: impl Iterator<Item = B>) {
        self.shelves[thread].change(|shelf| shelf.extend(batches.map(|batch| (level, batch))));
    }

    /// A batch of at most the `highest` level. A thread takes its own newest, whose nodes are in its
    /// cache, or else the highest of another, which is the most work.
    pub fn take(&self, thread: usize, highest: Level) -> Option<(Level, B)> {
        let is_low_enough = |(level, _): &(Level, B)| *level <= highest;
        let own = &self.shelves[thread];
        if own.has_up_to(highest)
            && let Some(offer) = own.change(|shelf| shelf.pop_back_if(|offer| is_low_enough(offer)))
        {
            return Some(offer);
        }
        let others = self.shelves[thread + 1..].iter().chain(&self.shelves[..thread]);
        others.filter(|other| other.has_up_to(highest)).find_map(|other| {
            other.change(|shelf| shelf.remove(shelf.iter().position(is_low_enough)?))
        })
    }

    /// What a `thread` can do now, that needs the result in the `memo` of a node of this `level`.
    pub fn poll(&self, thread: usize, level: Level, memo: &AtomicU64) -> Option<Next<B>> {
        if let Some(result) = Memo::load(memo).result() {
            return Some(Next::Result(result));
        }
        if self.is_stopped() {
            return Some(Next::Stop);
        }
        let (level, batch) = self.take(thread, level)?;
        Some(Next::Solve(level, batch))
    }

    /// The same, once there is something to do.
    pub fn wait(&self, thread: usize, level: Level, memo: &AtomicU64) -> Next<B> {
        wait_for(|| self.poll(thread, level, memo))
    }
}
