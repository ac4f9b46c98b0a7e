//! Following something periodic round its [`Orbit`], on the sparse engine.

use lifeleap_driver::periods::Equivalence;
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Result, Rule};
use lifeleap_sparse::Sparse;
use lifeleap_tree::ones;

use super::{Cell, Orbit};

/// The most cells in all the phases of an orbit, which keeps one to about a hundred megabytes.
pub const MAX_CELLS: u64 = 1 << 23;

/// With more cells than this, spelling out every phase costs far more than a first run to see if
/// they return at all.
const MANY_CELLS: usize = 256;

/// The orbit of `cells` alone on the plane, if they return within `horizon` generations.
pub fn trace(
    cells: &[Cell],
    rule: Rule,
    horizon: u64,
    engine: &mut Sparse,
    control: &Control,
) -> Result<Option<Orbit>> {
    let start = Pattern::from_cells(cells.iter().copied()).with_rule(rule);
    if cells.len() > MANY_CELLS && !seems_to_return(&start, horizon, engine, control)? {
        return Ok(None);
    }
    engine.load(&start)?;
    let mut total = 0;
    Orbit::trace(cells.to_vec(), rule, |phases| {
        if phases.len() as u64 > horizon {
            return Ok(None);
        }
        engine.advance_with(&BigUint::from(1u8), control)?;
        let mut phase = Vec::with_capacity(cells.len());
        engine.for_each_row(|x, y, bits| phase.extend(ones(bits).map(|i| (x + i as i64, y))));
        total += phase.len() as u64;
        Ok((total <= MAX_CELLS).then_some(phase))
    })
}

fn seems_to_return(
    start: &Pattern,
    horizon: u64,
    engine: &mut Sparse,
    control: &Control,
) -> Result<bool> {
    engine.load(start)?;
    let look = |engine: &Sparse| Equivalence::Shape.look(engine, start.rule());
    let population = start.population();
    let first = look(engine);
    for _ in 0..horizon {
        engine.advance_with(&BigUint::from(1u8), control)?;
        match engine.population() {
            now if now == population && look(engine) == first => return Ok(true),
            now if now > MAX_CELLS.into() => break,
            _ => {}
        }
    }
    Ok(false)
}

/// The orbit of a pattern near the origin that has this `period` on the plane, unless it is too
/// large to spell out.
pub fn orbit_of(pattern: &Pattern, period: u64, control: &Control) -> Result<Option<Orbit>> {
    if pattern.population() * period > MAX_CELLS.into() {
        return Ok(None);
    }
    let rule = pattern.rule().with_board(None);
    let mut engine = Sparse::new();
    engine.load(&pattern.with_rule(rule))?;
    engine.advance(&(pattern.generation() % 2u8))?;
    trace(&engine.pattern().cells()?, rule, period, &mut engine, control)
}

/// The orbit of the object that `apgcode` spells, if it has the period that the code says in `rule`.
pub fn orbit_of_apgcode(apgcode: &str, rule: Rule) -> Option<Orbit> {
    let (class, _) = apgcode.split_once('_')?;
    let period = if class.starts_with("xs") { 1 } else { class.get(2..)?.parse().ok()? };
    let pattern = Pattern::from_apgcode(apgcode).ok()?.with_rule(rule);
    orbit_of(&pattern, period, &Control::new()).ok()?
}
