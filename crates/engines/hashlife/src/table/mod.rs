//! A set of keys that names each by a number, for many threads at once and without locks.
//!
//! Records lie in an arena, in the order of their making. The index is open-addressed and at most
//! half full. A slot holds a record's number and, in the bits left over, some of its hash:
//!
//! ```text
//! slots    │ 0 │ tag 2 │ 0 │ tag 1 │ 0 │ …
//! records  │ zeros │ key 1, rest │ key 2, rest │ …
//! ```
//!
//! A table never grows while it is shared: it says that it is [`Full`], and its owner resizes it.
//!
//! # Why the orderings are enough
//!
//! 1. A record's number is in one thread's chunk, so only that thread writes its key. It does so
//!    before it fills a slot, with `Release`, and never again.
//! 2. Any other thread learns the number from a slot, a [`Memo`](crate::memo::Memo) or a drift. All
//!    are loaded with `Acquire`, and were stored with `Release` by a thread that knew the number.
//!    So by induction the key's writes happen before its reads, which can be `Relaxed`.
//! 3. The ids within a key were known to its writer, so their records are visible too.
//! 4. A slot changes once, from 0, by a compare-and-swap. Threads with equal keys probe the same
//!    slots, and pass one only after reading what filled it. So they get the same number.
//! 5. All else needs `&mut`, and rayon's joins order that against the sharing.
//!
//! `tests/loom.rs` runs this code under the interleavings and stale reads that those orderings allow.

mod lookup;
mod marks;
mod resize;
mod slots;

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use crossbeam_utils::CachePadded;

use crate::node::Id;
use crate::sync::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Pages, prefetch};
pub use marks::Marks;
use slots::{GROUP, Group, hash, probe, tag};

/// The most records that ids can name.
pub const MAX_CAPACITY: usize = Id::LEAF as usize - 1;

/// The most records that a thread takes at a time. A larger chunk touches the shared counter less often,
/// and a smaller one wastes less room.
pub const CHUNK: usize = 128;

/// There is no room for another record.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// The numbers that one thread has taken and not yet used.
#[derive(Default)]
struct Chunk {
    next: AtomicUsize,
    end: AtomicUsize,
}

/// Records of `WORDS` words, of which the first `KEY` are the key. Their ids have the bits `MARK`.
#[derive(Default)]
pub struct Table<const KEY: usize, const WORDS: usize, const MARK: u32> {
    records: Pages<[AtomicU64; WORDS]>,
    groups: Pages<Group>,
    /// The bits of a slot that hold a record's number.
    number_bits: u32,
    /// The records that threads have taken, not counting record 0. It may pass the capacity.
    taken: CachePadded<AtomicUsize>,
    /// Whether a key has been turned away.
    has_refused: AtomicBool,
    /// One for each thread that there has been.
    chunks: Vec<CachePadded<Chunk>>,
    threads: usize,
    /// Whether the slots point to the records. They do not between a resize and a reindex.
    is_indexed: bool,
}

/// The key of a record.
#[inline(always)]
pub fn key_of<const KEY: usize, const WORDS: usize>(record: &[AtomicU64; WORDS]) -> [u64; KEY] {
    let mut key = [0; KEY];
    for (word, stored) in key.iter_mut().zip(record) {
        *word = stored.load(Relaxed);
    }
    key
}

/// Starts loading a record, which may lie in two cache lines.
#[inline(always)]
pub fn prefetch_record<const WORDS: usize>(record: &[AtomicU64; WORDS]) {
    prefetch(&record[0]);
    prefetch(&record[WORDS - 1]);
}

#[inline(always)]
fn has_key<const KEY: usize>(record: &[AtomicU64], key: &[u64; KEY]) -> bool {
    // All the words are compared, so that there is only one branch.
    let pairs = key.iter().zip(record);
    pairs.fold(0, |differ, (word, stored)| differ | (word ^ stored.load(Relaxed))) == 0
}

#[inline(always)]
fn is_zero<const KEY: usize>(key: &[u64; KEY]) -> bool {
    key.iter().fold(0, |any, word| any | word) == 0
}

impl<const KEY: usize, const WORDS: usize, const MARK: u32> Table<KEY, WORDS, MARK> {
    /// The bytes of one record.
    pub const RECORD: usize = 8 * WORDS;

    #[inline(always)]
    pub fn records(&self) -> &[[AtomicU64; WORDS]] {
        &self.records
    }

    /// The most records that there is room for, not counting record 0.
    pub fn capacity(&self) -> usize {
        self.records.len().saturating_sub(1).min(self.groups.len() * GROUP / 2)
    }

    /// The highest number that may be in use.
    pub fn len(&self) -> usize {
        self.taken.load(Relaxed).min(self.capacity())
    }

    /// Whether a key has been turned away.
    pub fn is_full(&self) -> bool {
        self.has_refused.load(Relaxed)
    }

    /// Prepares for use by this many threads, which will number themselves from 0.
    pub fn share_among(&mut self, threads: usize) {
        self.chunks.resize_with(threads.max(self.chunks.len()), CachePadded::default);
        self.threads = threads;
    }

    /// The group of slots at which the search for `key` begins.
    #[cfg(test)]
    #[allow(dead_code, reason = "the model in `tests/loom.rs` uses it")]
    pub fn home_of(&self, key: [u64; KEY]) -> usize {
        slots::home(hash(&key), &self.groups)
    }

    /// The id of one key, which is added if it is new.
    pub fn intern(&self, thread: usize, key: [u64; KEY]) -> Result<Id, Full> {
        debug_assert!(self.is_indexed);
        if is_zero(&key) {
            return Ok(Id::EMPTY);
        }
        self.find_or_add(thread, &key, hash(&key), &self.groups, &self.records)
    }

    #[inline(always)]
    fn find_or_add(
        &self,
        thread: usize,
        key: &[u64; KEY],
        hash: u64,
        groups: &[Group],
        records: &[[AtomicU64; WORDS]],
    ) -> Result<Id, Full> {
        let slots = groups.as_flattened();
        let mut next = probe(hash, groups);
        loop {
            let slot = &slots[next()];
            if slot.load(Relaxed) == 0 {
                let chunk = &self.chunks[thread];
                let number = self.spare_number(chunk)?;
                for (i, word) in records[number].iter().enumerate() {
                    word.store(key.get(i).copied().unwrap_or(0), Relaxed);
                }
                if self.fill(slot, hash, number) {
                    chunk.next.store(number + 1, Relaxed);
                    return Ok(Id(number as u32 | MARK));
                }
                // Another thread came first, perhaps with the same key.
            }
            // If the tags match they cancel, and only a number is left. If not, a higher bit stays
            // set.
            let number = slot.load(Acquire) ^ tag(hash, self.number_bits);
            if number <= self.number_bits && has_key(&records[number as usize], key) {
                return Ok(Id(number | MARK));
            }
        }
    }

    /// Points a slot that was seen empty to a record, unless another thread has filled it since.
    #[inline(always)]
    fn fill(&self, slot: &AtomicU32, hash: u64, number: usize) -> bool {
        debug_assert!((1..=self.number_bits as usize).contains(&number));
        let entry = tag(hash, self.number_bits) | number as u32;
        if self.threads > 1 {
            return slot.compare_exchange(0, entry, AcqRel, Relaxed).is_ok();
        }
        slot.store(entry, Release);
        true
    }

    #[inline(always)]
    fn spare_number(&self, chunk: &Chunk) -> Result<usize, Full> {
        if chunk.next.load(Relaxed) == chunk.end.load(Relaxed) {
            self.refill(chunk)?;
        }
        Ok(chunk.next.load(Relaxed))
    }

    #[cold]
    fn refill(&self, chunk: &Chunk) -> Result<(), Full> {
        // However many threads there are, their chunks hold back only a small part of the room.
        let room = self.capacity() - self.len();
        let size = if self.threads == 1 { CHUNK } else { room / (16 * self.threads) };
        let size = size.clamp(1, CHUNK);
        let before = self.taken.fetch_add(size, Relaxed);
        if before >= self.capacity() {
            self.has_refused.store(true, Relaxed);
            return Err(Full);
        }
        chunk.next.store(before + 1, Relaxed);
        chunk.end.store((before + size).min(self.capacity()) + 1, Relaxed);
        Ok(())
    }
}
