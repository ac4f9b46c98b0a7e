//! Proving that a state is ash, with as much work as its size allows.

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{Pattern, Result};
use lifeleap_sparse::Sparse;
use num_traits::ToPrimitive;

use crate::objects::{Ash, Separator};

/// A horizon that holds the period of all common objects.
const SHORT_HORIZON: u64 = 16;

/// The most cells, summed over a horizon, that are spelled out in looking for ash. More would find
/// long periods in larger ash, and slow the search on all that is large and not ash.
const HORIZON_WORK: u64 = 1 << 22;

/// The widest pattern that is spelled out. Its coordinates are exact as floating-point numbers.
pub const MAX_SIDE: f64 = (1u64 << 44) as f64;

/// The ash that `state` is at its first even generation, and the 0 or 1 generations until then.
/// Periods are looked for up to `horizon`, as far as the size of the state allows.
pub fn prove_ash(
    state: &Pattern,
    horizon: u64,
    separator: &mut Separator,
    control: &Control,
) -> Result<Option<(u64, Ash)>> {
    let population = state.population().to_u64().filter(|&cells| cells <= HORIZON_WORK);
    let Some(population) = population.filter(|_| side(state) <= MAX_SIDE) else { return Ok(None) };
    let long = horizon.min(HORIZON_WORK / population.max(1));
    let (mut engine, delay) = (Sparse::new(), u64::from(state.generation().bit(0)));
    for horizon in [SHORT_HORIZON].into_iter().chain((long > SHORT_HORIZON).then_some(long)) {
        engine.load(state)?;
        engine.advance_with(&delay.into(), control)?;
        if let Some(ash) = separator.ash(&mut engine, horizon, control)? {
            return Ok(Some((delay, ash)));
        }
    }
    Ok(None)
}

/// The longer side of the bounds.
pub fn side(pattern: &Pattern) -> f64 {
    let side = pattern.bounds().map(|bounds| bounds.width().max(bounds.height()));
    side.unwrap_or_default().to_f64().unwrap_or(f64::INFINITY)
}
