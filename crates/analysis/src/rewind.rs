//! Running periodic objects backwards.

use lifeleap_base::HashMap;
use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Result};
use lifeleap_universe::Universe;
use num_integer::Integer;
use num_traits::{CheckedSub, ToPrimitive};

use crate::objects::{Cell, Separated};
use crate::{Identifier, Kind};

/// The pattern that becomes `pattern` after `generations`, if that is periodic as a whole or is made
/// of separate [`objects`](crate::objects), such as a salvo of gliders and its target.
///
/// The result is run forwards to check it. Its generation is that much less, but never under 0.
///
/// ```
/// use lifeleap::{Control, catalog, rewind};
///
/// let (glider, block) = (catalog::get("glider")?, catalog::get("block")?.shift(9, 9));
/// let earlier = rewind(&(&glider | &block), 400, &Control::new())?;
/// assert_eq!(earlier, glider.shift(-100, -100) | block);
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// If `generations` is negative, some part is not periodic, the objects would have met on their
/// way, or `control` stops the work.
pub fn rewind(
    pattern: &Pattern,
    generations: impl Into<BigInt>,
    control: &Control,
) -> Result<Pattern> {
    let invalid = |message: String| Error::new(ErrorKind::Invalid, message);
    let generations = BigUint::try_from(generations.into())
        .map_err(|_| invalid("the number of generations is negative".into()))?;
    if generations == BigUint::ZERO {
        return Ok(pattern.clone());
    }
    let cells = match Separated::at_origin(pattern, control) {
        Ok((separated, (x, y))) if separated.rest.is_empty() => {
            object_by_object(&separated, &generations).shift(x, y)
        }
        Ok((Separated { rest, .. }, (x, y))) => as_a_whole(pattern, &generations, control)?
            .ok_or_else(|| {
                let (x, y) = (x + rest[0].0, y + rest[0].1);
                invalid(format!(
                    "the cell ({x}, {y}) is in no periodic object, so it cannot be rewound"
                ))
            })?,
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Limit) => {
            as_a_whole(pattern, &generations, control)?.ok_or_else(|| {
                invalid(format!("the pattern is not periodic as a whole, and {error}"))
            })?
        }
        Err(error) => return Err(error),
    };
    // Where the background blinks, the generation tells what the cells mean.
    let parity = pattern.rule().blinks() && pattern.generation().bit(0) != generations.bit(0);
    let generation = pattern.generation().checked_sub(&generations).unwrap_or(parity.into());
    let earlier = pattern.with_tree(cells.tree().clone()).with_generation(generation);

    let mut universe = Universe::new(&earlier)?;
    universe.advance_with(generations.clone(), control)?;
    if universe.pattern() != *pattern {
        return Err(invalid(format!(
            "the objects would have met in the last {generations} generations"
        )));
    }
    Ok(earlier)
}

/// The whole periods that reach back by `generations` or more, and the generations too many.
fn laps(generations: &BigUint, period: u64) -> (BigInt, u64) {
    let (laps, ahead) = (-BigInt::from(generations.clone())).div_mod_floor(&period.into());
    (laps, ahead.to_u64().expect("a remainder is below its divisor"))
}

fn object_by_object(separated: &Separated, generations: &BigUint) -> Pattern {
    let mut fleets = HashMap::<(u64, Cell), Vec<Cell>>::default();
    for &((left, top), ref cluster) in &separated.clusters {
        let (orbit, period) = (&cluster.orbit, cluster.orbit.period());
        let cells = orbit.at(separated.time + laps(generations, period).1 as i64);
        let fleet = fleets.entry((period, orbit.displacement)).or_default();
        fleet.extend(cells.map(|(x, y)| (left + x, top + y)));
    }
    fleets.into_iter().fold(Pattern::default(), |all, ((period, (dx, dy)), cells)| {
        let (laps, _) = laps(generations, period);
        all | Pattern::from_cells(cells).shift(&laps * dx, laps * dy)
    })
}

fn as_a_whole(
    pattern: &Pattern,
    generations: &BigUint,
    control: &Control,
) -> Result<Option<Pattern>> {
    let identity = Identifier::new().control(control).run(pattern)?;
    control.check()?;
    let returns = matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
    let period = identity.period().filter(|_| returns).or(pattern.is_empty().then_some(2));
    let Some(period) = period else { return Ok(None) };
    let ((laps, ahead), (dx, dy)) =
        (laps(generations, period), identity.displacement().unwrap_or_default());
    let mut universe = Universe::new(pattern)?;
    universe.advance_with(ahead, control)?;
    Ok(Some(universe.pattern().shift(&laps * dx, laps * dy)))
}
