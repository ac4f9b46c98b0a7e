//! [`Marks`]: the records of a table that survive a collection, and their numbers afterwards.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeleap_tree::ones;

pub struct Marks {
    bits: Vec<AtomicU64>,
    /// The survivors before each word of `bits`, and last their total.
    ranks: Vec<u32>,
}

impl Marks {
    /// No marks, for records up to the number `last`.
    pub fn new(last: usize) -> Self {
        Self { bits: bytemuck::zeroed_vec(last / 64 + 1), ranks: Vec::new() }
    }

    #[inline(always)]
    pub fn has(&self, number: usize) -> bool {
        self.bits[number / 64].load(Relaxed) >> (number % 64) & 1 == 1
    }

    /// Marks a record, and tells whether it was unmarked before.
    #[inline(always)]
    pub fn insert(&self, number: usize, is_shared: bool) -> bool {
        let word = &self.bits[number / 64];
        let bit = 1 << (number % 64);
        let before = word.load(Relaxed);
        if before & bit != 0 {
            return false;
        }
        if is_shared {
            return word.fetch_or(bit, Relaxed) & bit == 0;
        }
        word.store(before | bit, Relaxed);
        true
    }

    /// Ends the marking. The methods below need this.
    pub fn rank(&mut self) {
        let mut before = 0;
        self.ranks = Vec::with_capacity(self.bits.len() + 1);
        for word in &self.bits {
            self.ranks.push(before);
            before += word.load(Relaxed).count_ones();
        }
        self.ranks.push(before);
    }

    /// The count of survivors up to this one.
    #[inline(always)]
    pub fn new_number(&self, number: usize) -> u32 {
        // The shift drops the marks of the records after this one.
        let up_to_here = self.bits[number / 64].load(Relaxed) << (63 - number % 64);
        self.ranks[number / 64] + up_to_here.count_ones()
    }

    /// The number of words, each with the marks of 64 records.
    pub fn words(&self) -> usize {
        self.bits.len()
    }

    pub fn survivors_before(&self, word: usize) -> usize {
        self.ranks[word] as usize
    }

    /// Visits the numbers of the survivors in these `words`, in order.
    #[inline(always)]
    pub fn for_each(&self, words: Range<usize>, mut visit: impl FnMut(usize)) {
        for word in words {
            for bit in ones(self.bits[word].load(Relaxed)) {
                visit(64 * word + bit);
            }
        }
    }
}
