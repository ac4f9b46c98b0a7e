//! What only a table's owner may do, while no thread shares it: growing, shrinking and compacting.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;
use lifeleap_platform::workers;

use super::slots::{GROUP, Group, hash, home, probe};
use super::{MAX_CAPACITY, Marks, Table, is_zero, key_of};
use crate::sync::{AtomicU32, AtomicU64, prefetch};

impl<const KEY: usize, const WORDS: usize, const MARK: u32> Table<KEY, WORDS, MARK> {
    /// Makes room for `capacity` records, at least those in use. It then needs a new index.
    /// Tells whether the system gave the memory; if not, the table is as large as it was.
    #[must_use]
    pub fn resize(&mut self, capacity: usize) -> bool {
        let len = self.len();
        let capacity = capacity.clamp(len.max(1), MAX_CAPACITY);
        let resized =
            self.records.resize(capacity + 1) && self.groups.resize((2 * capacity).div_ceil(GROUP));
        self.taken.store(len, Relaxed);
        self.has_refused.store(false, Relaxed);
        // The fewest low bits that can hold the number of any record.
        self.number_bits = u32::MAX >> (self.capacity().max(1) as u32).leading_zeros();
        self.clear_spares();
        self.is_indexed = false;
        resized
    }

    /// Zeroes the records that threads have taken and not used, so that a scan passes over them.
    pub fn clear_spares(&mut self) {
        for chunk in &self.chunks {
            for record in &mut self.records[chunk.next.load(Relaxed)..chunk.end.load(Relaxed)] {
                *record = std::array::from_fn(|_| AtomicU64::new(0));
            }
        }
    }

    /// Rebuilds the index if it needs that, and tells whether it got there before it had to stop.
    #[inline]
    pub fn reindex(&mut self, stops: &(impl Fn() -> bool + Sync)) -> bool {
        if !self.is_indexed {
            self.is_indexed = self.rebuild(stops);
        }
        self.is_indexed
    }

    /// Clears the slots and enters every record, and tells whether it finished before it had to
    /// stop.
    #[cold]
    fn rebuild(&mut self, stops: &(impl Fn() -> bool + Sync)) -> bool {
        /// Records that one task indexes.
        const SHARE: usize = 1 << 12;
        let clear = |groups: &mut [Group]| {
            if stops() {
                return false;
            }
            groups.fill_with(Group::default);
            true
        };
        let end = self.len() + 1;
        let index = |table: &Self, first| {
            if stops() {
                return false;
            }
            table.index(first..end.min(first + SHARE));
            true
        };
        if self.threads > 1 && end > SHARE {
            let cleared = workers::map(self.groups.chunks_mut(SHARE), clear);
            if cleared.contains(&false) {
                return false;
            }
            let indexed = workers::map((1..end).step_by(SHARE), |first| index(self, first));
            !indexed.contains(&false)
        } else {
            self.groups.chunks_mut(SHARE).all(clear)
                && (1..end).step_by(SHARE).all(|first| index(self, first))
        }
    }

    fn index(&self, numbers: Range<usize>) {
        /// Records whose slots are on their way from memory while an earlier one is entered.
        const AHEAD: usize = 32;
        let groups = &*self.groups;
        let records = &*self.records;
        let enter = |(hash, number): (u64, usize)| {
            let slots = groups.as_flattened();
            let mut next = probe(hash, groups);
            let takes = |slot: &AtomicU32| slot.load(Relaxed) == 0 && self.fill(slot, hash, number);
            while !takes(&slots[next()]) {}
        };
        let mut waiting = [None; AHEAD];
        for (number, record) in numbers.clone().zip(&records[numbers]) {
            let key = key_of::<KEY, WORDS>(record);
            if !is_zero(&key) {
                let hash = hash(&key);
                prefetch(&groups[home(hash, groups)]);
                if let Some(earlier) = waiting[number % AHEAD].replace((hash, number)) {
                    enter(earlier);
                }
            }
        }
        for entry in waiting.into_iter().flatten() {
            enter(entry);
        }
    }

    /// Keeps the records that have `marks`, in order, and passes their words through `rewrite`.
    ///
    /// Threads can move several runs of records at once if these all land below the first of them.
    /// The gap below widens with every record that is dropped, and so do these waves:
    ///
    /// ```text
    /// │ moved │     gap     │  wave: its survivors fit in the gap  │ …
    /// ```
    pub fn compact(
        &mut self,
        marks: &Marks,
        is_shared: bool,
        rewrite: impl Fn([u64; WORDS]) -> [u64; WORDS] + Sync,
    ) {
        /// The words of marks in a run, each for 64 records.
        const RUN: usize = 16;
        let records = &*self.records;
        let slide = |words: Range<usize>| {
            let mut kept = marks.survivors_before(words.start);
            marks.for_each(words, |number| {
                kept += 1;
                for (word, new) in records[kept].iter().zip(rewrite(key_of(&records[number]))) {
                    word.store(new, Relaxed);
                }
            });
        };
        let run_from = |word: usize| word..marks.words().min(word + RUN);
        let mut start = 0;
        while start < marks.words() {
            let fits =
                |run: &Range<usize>| is_shared && marks.survivors_before(run.end) < 64 * start;
            let runs = (start..marks.words()).step_by(RUN).map(run_from);
            let mut wave = Vec::from_iter(runs.take_while(fits));
            if wave.is_empty() {
                slide(run_from(start));
            }
            workers::for_each(&mut wave, &|run| slide(run.clone()));
            start += RUN * wave.len().max(1);
        }
        self.taken.store(marks.survivors_before(marks.words()), Relaxed);
        self.has_refused.store(false, Relaxed);
        self.is_indexed = false;
        self.chunks.fill_with(CachePadded::default);
    }
}
