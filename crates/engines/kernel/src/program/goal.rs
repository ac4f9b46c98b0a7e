//! [`Goal`]: what is left for a part of a program to get right.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::simd::Logical;

/// A set of *cases*. A case stands for all the neighbourhoods that the signals cannot tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cases<const WORDS: usize>([u64; WORDS]);

macro_rules! case_by_case {
    ($($name:ident, $method:ident;)*) => {$(
        impl<const WORDS: usize> $name for Cases<WORDS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
case_by_case!(BitAnd, bitand; BitOr, bitor; BitXor, bitxor;);

impl<const WORDS: usize> Not for Cases<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl<const WORDS: usize> Logical for Cases<WORDS> {}

impl<const WORDS: usize> Cases<WORDS> {
    /// The cases whose `examples` have some property.
    pub fn of(examples: &[u16], has_it: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; WORDS];
        for (case, &cells) in examples.iter().enumerate() {
            words[case / 64] |= u64::from(has_it(cells)) << (case % 64);
        }
        Self(words)
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// The cases in which the outcome must be set, and those in which it must be clear.
#[derive(Clone, Copy)]
pub(super) struct Goal<const WORDS: usize> {
    pub set: Cases<WORDS>,
    pub clear: Cases<WORDS>,
}

impl<const WORDS: usize> Goal<WORDS> {
    pub fn within(self, cases: Cases<WORDS>) -> Self {
        Self { set: self.set & cases, clear: self.clear & cases }
    }

    pub fn flipped(self, cases: Cases<WORDS>) -> Self {
        let moved = (self.set | self.clear) & cases;
        Self { set: self.set ^ moved, clear: self.clear ^ moved }
    }

    /// The bits that it takes to say which of its cases are set.
    pub fn bits(self) -> f32 {
        static LOG_FACTORIALS: LazyLock<[f32; 513]> = LazyLock::new(|| {
            let mut sum = 0.0;
            std::array::from_fn(|n| {
                sum += (n.max(1) as f32).log2();
                sum
            })
        });
        let set = self.set.len();
        let clear = self.clear.len();
        LOG_FACTORIALS[set + clear] - LOG_FACTORIALS[set] - LOG_FACTORIALS[clear]
    }
}
