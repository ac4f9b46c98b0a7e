//! [`Period`]: a return that is certain, and what any number of them do to a pattern.

use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Result};
use lifeleap_tree::Level;
use num_integer::Integer;

use super::Offset;
use lifeleap_base::too_wide;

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
        let (dx, dy) = (&self.offset.0 * &laps, &self.offset.1 * &laps);
        let Some(board) = pattern.rule().board() else {
            let moved = pattern.shift(dx, dy);
            return if moved.tree().level() > Level(MAX_LEVEL) {
                Err(too_wide())
            } else {
                Ok(moved)
            };
        };
        // Only on a torus does a pattern move along a finite side. What passes the end comes round.
        let (width, height) = (board.width(), board.height());
        let within =
            |by: BigInt, side: u32| if side == 0 { by } else { by.mod_floor(&side.into()) };
        let moved = pattern.shift(within(dx, width), within(dy, height));
        let Some(on) = moved.bounds().map(|bounds| board.rect(&bounds)) else { return Ok(moved) };
        let past =
            [(width, 0), (0, height), (width, height)].map(|(x, y)| (-i64::from(x), -i64::from(y)));
        Ok(past.into_iter().fold(moved.crop(&on), |all, (x, y)| all | moved.shift(x, y).crop(&on)))
    }
}
