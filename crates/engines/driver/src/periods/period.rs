//! [`Period`]: a return that is certain, and what any number of them do to a pattern.

use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Result};
use lifeleap_tree::Level;
use num_integer::Integer;

use super::Offset;
use lifeleap_errors::too_wide;

/// Every state from generation `since` on returns after `generations`, moved by `offset`.
#[derive(Clone)]
pub struct Period {
    pub since: BigUint,
    pub generations: BigUint,
    pub offset: Offset,
}

impl Period {
    /// Whether the state at generation `end` is `state`, some periods on.
    pub fn leads(&self, state: &Pattern, end: &BigUint) -> bool {
        let start = state.generation();
        (&self.since..=end).contains(&&start) && (end - start).is_multiple_of(&self.generations)
    }

    /// What `pattern` is after this many periods.
    pub fn repeat(&self, pattern: &Pattern, laps: &BigUint) -> Result<Pattern> {
        let pattern = pattern.with_generation(pattern.generation() + laps * &self.generations);
        let laps = BigInt::from(laps.clone());
        let moved = pattern.shift(&self.offset.0 * &laps, &self.offset.1 * &laps);
        if moved.tree().level() > Level(MAX_LEVEL) {
            return Err(too_wide());
        }
        Ok(moved)
    }
}
