//! [`StateSet`]: what a table's variable stands for.

use std::array::from_fn;

use lifeleap_tree::ones;

/// Some of the 256 states, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut words = [0; 4];
        states.into_iter().for_each(|state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }

    /// Every state of a rule that has so many.
    pub fn below(count: u16) -> Self {
        Self::of((0..=u8::MAX).take(count.into()))
    }

    pub fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn states(&self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(|word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// The states that are inside `other` and those that are outside it, if there are some of each.
    pub fn split(&self, other: &Self) -> Option<(Self, Self)> {
        let inside = Self(from_fn(|i| self.0[i] & other.0[i]));
        let outside = Self(from_fn(|i| self.0[i] & !other.0[i]));
        (inside != *self && outside != *self).then_some((inside, outside))
    }
}
