//! Noticing that a board's state has come round again.
//!
//! Brent's method keeps one fingerprint, and replaces it after twice as many looks each time.
//! When it comes back, the cells are copied; when they come back too, the period is certain.

use lifeleap_pattern::BigUint;
use lifeleap_pattern::tree::Tree;

#[derive(Default)]
pub struct Cycle {
    /// The fingerprint to wait for, and whether it was of an odd generation.
    awaited: Option<(u64, bool)>,
    looks: u64,
    patience: u64,
    /// The generation and cells at which the fingerprint last came back.
    suspect: Option<(BigUint, Tree)>,
    period: Option<BigUint>,
}

impl Cycle {
    /// An even number of generations after which every state from now on returns, if one is known.
    pub fn period(&self) -> Option<&BigUint> {
        self.period.as_ref()
    }

    /// Looks at a generation later than the last, and at its `cells` only if they seem familiar.
    pub fn observe(
        &mut self,
        fingerprint: u64,
        generation: &BigUint,
        cells: impl FnOnce() -> Tree,
    ) {
        // Where the background blinks, equal cells have equal futures only at equal parity.
        let seen = Some((fingerprint, generation.bit(0)));
        self.looks += 1;
        if seen == self.awaited {
            let cells = cells();
            match self.suspect.take() {
                Some((then, earlier)) if earlier == cells => self.period = Some(generation - then),
                Some(_) => self.awaited = None,
                None => (self.suspect, self.looks) = (Some((generation.clone(), cells)), 0),
            }
        } else if self.looks > self.patience {
            *self = Self { awaited: seen, patience: 2 * self.patience + 1, ..Self::default() };
        }
    }
}
