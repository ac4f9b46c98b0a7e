//! What only a table's owner may do, while no thread shares it: growing, shrinking and compacting.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use arrayvec::ArrayVec;
use lifeleap_engine::hardware::prefetch;
use rayon::prelude::*;

use super::slots::{GROUP, Group, hash, home, probe};
use super::{Apart, MAX_CAPACITY, Table, is_zero, key_of};

impl<const KEY: usize, const WORDS: usize, const MARK: u32> Table<KEY, WORDS, MARK> {
    /// Makes room for `capacity` records, at least those in use, and rebuilds the index.
    /// Tells whether the system gave the memory; if not, the table is as large as it was.
    #[must_use]
    pub fn resize(&mut self, capacity: usize) -> bool {
        let len = self.len();
        let capacity = capacity.clamp(len.max(1), MAX_CAPACITY);
        let resized =
            self.records.resize(capacity + 1) && self.groups.resize((2 * capacity).div_ceil(GROUP));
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
        let clear = |groups: &mut [Group]| groups.fill_with(Group::default);
        let len = self.len();
        if self.threads > 1 && len > SHARE {
            self.groups.par_chunks_mut(SHARE).for_each(clear);
            let tasks = (1..len + 1).into_par_iter().step_by(SHARE);
            tasks.for_each(|first| self.index(first..(first + SHARE).min(len + 1)));
        } else {
            clear(&mut self.groups);
            self.index(1..len + 1);
        }
    }

    fn index(&self, numbers: std::ops::Range<usize>) {
        const AHEAD: usize = 32;
        let (groups, records) = (&*self.groups, &*self.records);
        for first in numbers.clone().step_by(AHEAD) {
            let mut entries = ArrayVec::<(u64, usize), AHEAD>::new();
            for (number, record) in (first..numbers.end).zip(&records[first..]).take(AHEAD) {
                let key = key_of::<KEY, WORDS>(record);
                if !is_zero(&key) {
                    let hash = hash(&key);
                    prefetch(&groups[home(hash, groups)]);
                    entries.push((hash, number));
                }
            }
            for (hash, number) in entries {
                let (slots, mut next) = (groups.as_flattened(), probe(hash, groups));
                let takes =
                    |slot: &AtomicU32| slot.load(Relaxed) == 0 && self.fill(slot, hash, number);
                while !takes(&slots[next()]) {}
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
