//! Looking up many keys at once, so that their cache misses overlap.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Acquire;

use arrayvec::ArrayVec;

use super::slots::{Group, hash, home, tag};
use super::{Full, Table, has_key, is_zero, prefetch_record};
use crate::node::Id;
use crate::sync::{AtomicU32, prefetch};

impl<const KEY: usize, const WORDS: usize, const MARK: u32> Table<KEY, WORDS, MARK> {
    /// An empty batch of keys to look up.
    #[inline(always)]
    pub fn lookups<const N: usize>(&self) -> Lookups<'_, N, KEY, WORDS, MARK> {
        debug_assert!(self.is_indexed);
        Lookups { table: self, groups: &self.groups, pending: ArrayVec::new() }
    }
}

struct Lookup<const KEY: usize> {
    key: [u64; KEY],
    hash: u64,
    /// Where the id is wanted.
    at: u32,
    /// The record that probably has the key, or 0.
    guess: u32,
}

/// Up to `N` keys that are looked up together, in three passes that each prefetch for the next.
pub struct Lookups<'a, const N: usize, const KEY: usize, const WORDS: usize, const MARK: u32> {
    table: &'a Table<KEY, WORDS, MARK>,
    groups: &'a [Group],
    pending: ArrayVec<Lookup<KEY>, N>,
}

impl<const N: usize, const KEY: usize, const WORDS: usize, const MARK: u32>
    Lookups<'_, N, KEY, WORDS, MARK>
{
    /// Asks for the id of `key` to be put `at` some place. For the key of all zeros nothing is put.
    #[inline(always)]
    pub fn ask(&mut self, key: [u64; KEY], at: usize) {
        if !is_zero(&key) {
            let hash = hash(&key);
            prefetch(&self.groups[home(hash, self.groups)]);
            self.pending.push(Lookup { key, hash, at: at as u32, guess: 0 });
        }
    }

    /// Puts the ids in their places, adding the keys that are new.
    #[inline(always)]
    pub fn answer(&mut self, thread: usize, ids: &mut [Id]) -> Result<(), Full> {
        let groups = self.groups;
        let records = self.table.records();
        let number_bits = self.table.number_bits;
        for Lookup { hash, guess, .. } in &mut self.pending {
            // A slot with the right tag leaves only its number, which is less than any other slot
            // leaves.
            let untagged = |slot: &AtomicU32| slot.load(Acquire) ^ tag(*hash, number_bits);
            let least = groups[home(*hash, groups)].iter().map(untagged).fold(u32::MAX, u32::min);
            *guess = select_unpredictable(least <= number_bits, least, 0);
            prefetch_record(&records[*guess as usize]);
        }
        for Lookup { key, hash, at, guess } in &self.pending {
            ids[*at as usize] = if has_key(&records[*guess as usize], key) {
                Id(guess | MARK)
            } else {
                self.table.find_or_add(thread, key, *hash, groups, records)?
            };
        }
        Ok(())
    }
}
