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
    /// Whether a whole number of periods leads from `state` to generation `end`.
    pub fn leads(&self, state: &Pattern, end: &BigUint) -> bool {
        let start = state.generation();
        let is_in_cycle = self.since <= start && start <= *end;
        is_in_cycle && (end - start).is_multiple_of(&self.generations)
    }

    /// What `pattern` is after this many periods.
    pub fn repeat(&self, pattern: &Pattern, periods: &BigUint) -> Result<Pattern> {
        let pattern = pattern.with_generation(pattern.generation() + periods * &self.generations);
        let periods = BigInt::from(periods.clone());
        let moved = pattern.shift(&self.offset.0 * &periods, &self.offset.1 * &periods);
        if moved.tree().level() > Level(MAX_LEVEL) {
            return Err(too_wide());
        }
        Ok(moved)
    }
}
