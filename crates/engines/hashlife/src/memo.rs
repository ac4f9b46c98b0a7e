//! What is known of a node's future, in one word that all threads share.
//!
//! Threads may overwrite each other here. Results are determined by the node, so the worst that
//! can come of it is work done twice. A result is an id, so it is stored with `Release` and loaded with
//! `Acquire`: see the [table](crate::table).

use std::sync::atomic::Ordering;

use crate::node::Id;
use crate::sync::AtomicU64;

/// A coarse clock that ticks as the tables fill, by which the collector knows what is in use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(pub u16);

/// ```text
/// │ solved │ claimed │ … │ epoch of last use: 16 bits │ result: 32 bits │
/// ```
#[derive(Clone, Copy, Default)]
pub struct Memo(pub u64);

impl Memo {
    const SOLVED: u64 = 1 << 63;
    const CLAIMED: u64 = 1 << 62;

    #[inline(always)]
    pub fn solved(result: Id, now: Epoch) -> Self {
        Self(Self::SOLVED | u64::from(now.0) << 32 | u64::from(result.0))
    }

    /// Some batch has set out to solve the node. A claim is a hint, and may outlive its batch.
    #[inline(always)]
    pub fn claimed() -> Self {
        Self(Self::CLAIMED)
    }

    #[inline(always)]
    pub fn result(self) -> Option<Id> {
        (self.0 & Self::SOLVED != 0).then_some(Id(self.0 as u32))
    }

    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.0 & Self::CLAIMED != 0
    }

    #[inline(always)]
    pub fn last_use(self) -> Epoch {
        Epoch((self.0 >> 32) as u16)
    }

    #[inline(always)]
    pub fn load(word: &AtomicU64) -> Self {
        Self(word.load(Ordering::Acquire))
    }

    #[inline(always)]
    pub fn store(self, word: &AtomicU64) {
        word.store(self.0, Ordering::Release);
    }
}
