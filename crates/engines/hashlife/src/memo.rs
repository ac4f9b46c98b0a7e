//! What is known of a node's future, in one word that all threads share.
//!
//! One thread [claims](Claim) the node, and only that claim leads to a result. Afterwards threads may
//! overwrite each other's epochs, which does no harm. A result is an id, so it is stored with
//! `Release` and loaded with `Acquire`: see the [table](crate::table).

use std::sync::atomic::Ordering;

use crate::node::Id;
use crate::sync::AtomicU64;

/// A coarse clock that ticks as the tables fill, by which the collector knows what is in use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(pub u16);

/// ```text
/// │ 1 │ … │ epoch of last use: 16 bits │ result: 32 bits │    solved
/// │ 0 │ the last claim on it, or 0                       │    not solved
/// ```
#[derive(Clone, Copy, Default)]
pub struct Memo(pub u64);

impl Memo {
    const SOLVED: u64 = 1 << 63;

    #[inline(always)]
    pub fn solved(result: Id, now: Epoch) -> Self {
        Self(Self::SOLVED | u64::from(now.0) << 32 | u64::from(result.0))
    }

    #[inline(always)]
    pub fn result(self) -> Option<Id> {
        (self.0 & Self::SOLVED != 0).then_some(Id(self.0 as u32))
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

/// The mark of the nodes that an attempt has set out to solve.
#[derive(Clone, Copy)]
pub struct Claim(u64);

impl Claim {
    pub const FIRST: Self = Self(1);

    /// The claim for the next attempt, in which those of the earlier ones are void.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Claims a node whose `word` was `seen` to have no result, and tells whether this call was the
    /// first to do so.
    #[inline(always)]
    pub fn take(self, word: &AtomicU64, seen: Memo, is_shared: bool) -> bool {
        if seen.0 == self.0 {
            return false;
        }
        if is_shared {
            return word
                .compare_exchange(seen.0, self.0, Ordering::Relaxed, Ordering::Relaxed)
                .is_ok();
        }
        word.store(self.0, Ordering::Relaxed);
        true
    }
}
