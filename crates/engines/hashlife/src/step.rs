//! [`JumpSize`]: the generations in one jump, and how a node divides them between its two rounds.

use lifeleap_pattern::BigUint;
use lifeleap_tree::Level;

use crate::node::Id;

/// `digits` × 2^`zeros` generations, where `digits` is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JumpSize {
    digits: u32,
    zeros: u32,
    /// Whether it starts from an odd generation, in a rule that tells odd from even.
    pub from_odd: bool,
}

impl JumpSize {
    pub const ONE_FROM_ODD: Self = Self { digits: 1, zeros: 0, from_odd: true };

    /// 2^`exponent` generations.
    pub fn new(exponent: u32) -> Self {
        Self { digits: 1, zeros: exponent, from_odd: false }
    }

    /// The first step towards `remaining` generations, of at most 2^`longest`. The lowest binary
    /// digits come first, while the tree is at its smallest.
    pub fn towards(remaining: &BigUint, longest: u32) -> Self {
        let zeros = remaining.trailing_zeros().unwrap_or(0) as u32;
        if zeros >= longest {
            return Self::new(longest);
        }
        let digit = |place: u32| u32::from(remaining.bit((zeros + place).into())) << place;
        Self { digits: (0..(longest - zeros).min(31)).map(digit).sum(), zeros, from_odd: false }
    }

    /// The exponent of the least power of two that is no shorter.
    pub fn exponent(self) -> u32 {
        self.zeros + self.digits.next_power_of_two().ilog2()
    }

    pub fn generations(self) -> BigUint {
        BigUint::from(self.digits) << self.zeros
    }

    /// The generations of a step that a window can take.
    pub fn in_window(self) -> u32 {
        self.digits << self.zeros
    }

    /// Whether nodes of this level could go further than the step.
    pub fn is_slow(self, level: Level) -> bool {
        self != Self::new(level.0 - 2)
    }

    /// The steps of the first round and the second, in a node of this level. The second takes as
    /// much as a child can, and the first whatever is left.
    pub fn rounds(self, level: Level) -> (Option<Self>, Self) {
        let most = Self::new(level.0 - 3);
        match self.digits {
            _ if self.exponent() <= most.zeros => (None, self),
            1 => (Some(most), most),
            digits => {
                // The highest binary digit is what the second round takes.
                let highest = 1 << digits.ilog2();
                (Some(Self { digits: digits ^ highest, ..self }), most)
            }
        }
    }

    /// The key under which a branch's result after this step is stored in the table of slow
    /// results.
    pub fn key(self, branch: Id) -> [u64; 2] {
        let length = u64::from(self.digits) << 32 | u64::from(self.zeros) << 1;
        [branch.0.into(), length | u64::from(self.from_odd)]
    }
}
