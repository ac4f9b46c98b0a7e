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
//! Large tables wait on memory, so keys come in batches and their cache misses overlap. A table
//! never grows while it is shared: it says that it is [`Full`], and its owner resizes it.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use arrayvec::ArrayVec;
use lifeleap_engine::hardware::{Pages, prefetch};
use rayon::prelude::*;

use crate::node::Id;

/// The most keys in one call.
pub const MAX_KEYS: usize = 9 * crate::jump::BATCH;

/// The most records that ids can name.
pub const MAX_CAPACITY: usize = Id::LEAF as usize - 1;

/// Records that a thread takes at a time. More spare the shared counter, fewer waste less room.
const CHUNK: usize = 128;

/// There is no room for another record.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// Keeps what one thread writes out of the cache lines of others.
#[derive(Default)]
#[repr(align(128))]
pub struct Apart<T>(pub T);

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
    slots: Pages<AtomicU32>,
    /// The bits of a slot that hold a record's number.
    number_bits: u32,
    /// The records that threads have taken, not counting record 0. It may pass the capacity.
    taken: Apart<AtomicUsize>,
    /// One for each thread that there has been.
    chunks: Vec<Apart<Chunk>>,
    threads: usize,
}

#[inline(always)]
fn hash<const KEY: usize>(key: &[u64; KEY]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let salted = |i: usize| key[i] ^ ODD.wrapping_pow(i as u32 + 2);
    let pairs = (0..KEY / 2).map(|i| fold(salted(2 * i), salted(2 * i + 1)));
    fold(pairs.fold(0, u64::wrapping_add), ODD)
}

/// The slot at which the search for a hash begins.
#[inline(always)]
fn home(hash: u64, slots: &[AtomicU32]) -> usize {
    (((hash >> 32) * slots.len() as u64) >> 32) as usize
}

#[inline(always)]
fn next_slot(at: usize, slots: &[AtomicU32]) -> usize {
    if at + 1 == slots.len() { 0 } else { at + 1 }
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
        self.records.len().saturating_sub(1).min(self.slots.len() / 2)
    }

    /// The highest number that may be in use.
    pub fn len(&self) -> usize {
        self.taken.0.load(Relaxed).min(self.capacity())
    }

    /// Whether a key has been turned away.
    pub fn is_full(&self) -> bool {
        self.taken.0.load(Relaxed) >= self.capacity() + CHUNK
    }

    /// Prepares for use by this many threads, which will number themselves from 0.
    pub fn share_among(&mut self, threads: usize) {
        self.chunks.resize_with(threads.max(self.chunks.len()), Apart::default);
        self.threads = threads;
    }

    /// Sets each of `ids` to the id of its key, adding the keys that are new.
    /// The key of all zeros has the id [`Id::EMPTY`].
    #[inline(always)]
    pub fn intern(&self, thread: usize, keys: &[[u64; KEY]], ids: &mut [Id]) -> Result<(), Full> {
        let (slots, records) = (&*self.slots, &*self.records);
        let mut searches = ArrayVec::<(u64, usize), MAX_KEYS>::new();
        for (i, (key, id)) in keys.iter().zip(&mut *ids).enumerate() {
            *id = Id::EMPTY;
            if !is_zero(key) {
                let hash = hash(key);
                prefetch(&slots[home(hash, slots)]);
                searches.push((hash, i));
            }
        }
        for &(hash, _) in &searches {
            // Nearly every record is in its home slot or the next. Record 0 stands for neither.
            let at = home(hash, slots);
            let [first, second] = [at, next_slot(at, slots)].map(|at| slots[at].load(Relaxed));
            let number = |slot| self.candidate(slot, hash).unwrap_or(0);
            prefetch_record(&records[number(first).max(number(second))]);
        }
        for &(hash, i) in &searches {
            ids[i] = Id(self.find_or_add(thread, &keys[i], hash, slots, records)? as u32 | MARK);
        }
        Ok(())
    }

    /// The record number in `slot`, if its tag is that of `hash`.
    #[inline(always)]
    fn candidate(&self, slot: u32, hash: u64) -> Option<usize> {
        let number = slot ^ (hash as u32 & !self.number_bits);
        (number <= self.number_bits).then_some(number as usize)
    }

    #[inline(always)]
    fn find_or_add(
        &self,
        thread: usize,
        key: &[u64; KEY],
        hash: u64,
        slots: &[AtomicU32],
        records: &[[AtomicU64; WORDS]],
    ) -> Result<usize, Full> {
        let mut at = home(hash, slots);
        loop {
            let slot = slots[at].load(Acquire);
            if slot == 0 {
                let chunk = &self.chunks[thread].0;
                let number = self.spare_number(chunk)?;
                for (i, word) in records[number].iter().enumerate() {
                    word.store(key.get(i).copied().unwrap_or(0), Relaxed);
                }
                if self.fill(&slots[at], hash, number) {
                    chunk.next.store(number + 1, Relaxed);
                    return Ok(number);
                }
                // Another thread came first, perhaps with the same key: look at the slot again.
                continue;
            }
            if let Some(number) = self.candidate(slot, hash) {
                let pairs = key.iter().zip(&records[number]);
                if pairs.fold(0, |differ, (word, stored)| differ | (word ^ stored.load(Relaxed)))
                    == 0
                {
                    return Ok(number);
                }
            }
            at = next_slot(at, slots);
        }
    }

    /// Points a slot that was seen empty to a record, unless another thread has filled it since.
    #[inline(always)]
    fn fill(&self, slot: &AtomicU32, hash: u64, number: usize) -> bool {
        let entry = (hash as u32 & !self.number_bits) | number as u32;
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
        let before = self.taken.0.fetch_add(CHUNK, Relaxed);
        if before >= self.capacity() {
            return Err(Full);
        }
        chunk.next.store(before + 1, Relaxed);
        chunk.end.store((before + CHUNK).min(self.capacity()) + 1, Relaxed);
        Ok(())
    }

    /// Makes room for `capacity` records, at least those in use, and rebuilds the index.
    /// Tells whether the system gave the memory; if not, the table is as large as it was.
    #[must_use]
    pub fn resize(&mut self, capacity: usize) -> bool {
        let len = self.len();
        let capacity = capacity.clamp(len.max(1), MAX_CAPACITY);
        let resized = self.records.resize(capacity + 1) && self.slots.resize(2 * capacity);
        *self.taken.0.get_mut() = len;
        self.number_bits = u32::MAX >> (self.capacity().max(1) as u32).leading_zeros();
        self.clear_spares();
        self.reindex();
        resized
    }

    /// Zeroes the records that threads have taken and not used, so that a scan passes over them.
    pub fn clear_spares(&mut self) {
        for Apart(chunk) in &mut self.chunks {
            for record in &mut self.records[*chunk.next.get_mut()..*chunk.end.get_mut()] {
                *record = std::array::from_fn(|_| AtomicU64::new(0));
            }
        }
    }

    fn reindex(&mut self) {
        /// Records that one task indexes.
        const SHARE: usize = 1 << 15;
        let clear = |slots: &mut [AtomicU32]| slots.iter_mut().for_each(|slot| *slot.get_mut() = 0);
        let len = self.len();
        if self.threads > 1 && len > SHARE {
            self.slots.par_chunks_mut(4 * SHARE).for_each(clear);
            let tasks = (1..len + 1).into_par_iter().step_by(SHARE);
            tasks.for_each(|first| self.index(first..(first + SHARE).min(len + 1)));
        } else {
            clear(&mut self.slots);
            self.index(1..len + 1);
        }
    }

    fn index(&self, numbers: std::ops::Range<usize>) {
        const AHEAD: usize = 32;
        let (slots, records) = (&*self.slots, &*self.records);
        for first in numbers.clone().step_by(AHEAD) {
            let mut entries = ArrayVec::<(u64, usize), AHEAD>::new();
            for (number, record) in (first..numbers.end).zip(&records[first..]).take(AHEAD) {
                let key = key_of::<KEY, WORDS>(record);
                if !is_zero(&key) {
                    let hash = hash(&key);
                    prefetch(&slots[home(hash, slots)]);
                    entries.push((hash, number));
                }
            }
            for (hash, number) in entries {
                let mut at = home(hash, slots);
                while slots[at].load(Relaxed) != 0 || !self.fill(&slots[at], hash, number) {
                    at = next_slot(at, slots);
                }
            }
        }
    }

    /// Keeps, in their order, the records for which `rewrite` gives new words.
    /// The index is wrong until the next [`resize`](Self::resize).
    pub fn compact(
        &mut self,
        mut rewrite: impl FnMut(usize, [u64; WORDS]) -> Option<[u64; WORDS]>,
    ) {
        let (len, mut kept) = (self.len(), 0);
        let records = &mut *self.records;
        for number in 1..=len {
            if let Some(words) = rewrite(number, key_of(&records[number])) {
                kept += 1;
                records[kept] = words.map(AtomicU64::new);
            }
        }
        *self.taken.0.get_mut() = kept;
        self.chunks.fill_with(Apart::default);
    }
}
