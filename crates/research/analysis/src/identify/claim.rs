//! Checking a period that someone has claimed, in one jump.

use lifeleap_driver::periods::{Equivalence, Offset};
use lifeleap_pattern::{BigInt, Pattern, Result};
use lifeleap_universe::Universe;
use num_integer::Integer;

use crate::resources::Resources;

/// The least period of `start` and its move in that time, if it returns after `claimed` generations.
/// The `universe` has been run that far.
pub fn least_period(
    start: &Pattern,
    claimed: u64,
    universe: &mut Universe,
    resources: &Resources,
) -> Result<Option<(u64, Offset)>> {
    let offset_of = |state: &Pattern, period: u64| {
        let is_in_step = period.is_multiple_of(2) || !start.rule().blinks();
        Equivalence::Shape.offset(start, state).filter(|_| is_in_step)
    };
    let Some(mut offset) = offset_of(&universe.pattern(), claimed) else { return Ok(None) };
    let mut period = claimed;
    // A shorter period divides both this one and the move.
    for prime in prime_factors(claimed) {
        let divides = |cells: &BigInt| cells.is_multiple_of(&prime.into());
        while period.is_multiple_of(prime) && divides(&offset.0) && divides(&offset.1) {
            let state = resources.aside().later_in(universe, start, period / prime)?;
            let Some(shorter) = offset_of(&state, period / prime) else { break };
            period /= prime;
            offset = shorter;
        }
    }
    Ok(Some((period, offset)))
}

/// The distinct primes that divide `number`.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1 + divisor % 2;
    }
    if number > 1 {
        primes.push(number);
    }
    primes
}
