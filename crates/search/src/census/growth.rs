//! Soups that grow: their ash, and Catagolue's names for the parts that do not settle.
//!
//! Growth is not proved. The ash and the growing parts are seen to keep apart for a million
//! generations, and each part is named by its populations in that time.

use std::sync::Arc;

use lifeleap_analysis::{Ash, Separator};
use lifeleap_base::HashSet;
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{Pattern, Result};
use lifeleap_sparse::Sparse;
use lifeleap_tree::{Level, Node};
use lifeleap_universe::{EngineKind, Universe};
use num_traits::ToPrimitive;

use super::md5;
use super::runner::identified;

/// Linear growth is sought among the periods below this, in three times as many generations.
const PERIODS: usize = 4800;

/// Other growth is measured over so many steps, of so many generations. apgsearch takes sixteen
/// times as many steps over the same time, for nearly the same slopes.
const STEPS: usize = 500;
const STEP: u64 = 2048;

/// A part with more distinct nodes than this is chaotic, and would take too long to follow.
const MAX_NODES: usize = 1 << 13;

/// The names of the ash and the growing parts of `state`, if that is all that it is made of.
/// What they touch within `horizon` generations belongs to them.
pub fn objects(
    state: &Pattern,
    horizon: u64,
    separator: &mut Separator,
    control: &Control,
) -> Result<Option<Vec<Arc<str>>>> {
    let mut engine = Sparse::new();
    engine.load(state)?;
    let Some((ash, others)) = separator.ash_and_others(&mut engine, horizon, control)? else {
        return Ok(None);
    };
    let pattern = |cells: &[_]| Pattern::from_cells(cells.iter().copied()).with_rule(state.rule());
    let mut parts = Vec::from_iter(others.iter().map(|cells| pattern(cells)));
    // A replicator's copies are far apart for most of the time.
    if !keep_apart(state, &ash, &parts, control)? {
        parts = vec![pattern(&others.concat())];
        if others.len() < 2 || !keep_apart(state, &ash, &parts, control)? {
            return Ok(None);
        }
    }
    let mut names = Vec::from_iter(ash.labels().cloned());
    let mut grows = false;
    for part in &parts {
        if let Some(name) = name(part, control)? {
            names.push(name.into());
            grows = true;
        } else if let Some((_, objects)) = identified(part, 4 * horizon, control)? {
            // This is a puffer's latest debris, say.
            names.extend(objects);
        } else {
            return Ok(None);
        }
    }
    Ok(grows.then_some(names))
}

/// Whether `whole` is the `ash` and the `parts`, each as it would be alone, whenever it is looked at.
fn keep_apart(whole: &Pattern, ash: &Ash, parts: &[Pattern], control: &Control) -> Result<bool> {
    let (mut whole, mut now) = (Universe::new(whole)?, 0);
    let mut parts = parts.iter().map(Universe::new).collect::<Result<Vec<_>>>()?;
    for time in (10..=20).map(|exponent| 1u64 << exponent) {
        whole.advance_with(time - now, control)?;
        let mut sum = ash.at(time as i64);
        for part in &mut parts {
            part.advance_with(time - now, control)?;
            sum = &sum ^ &part.pattern();
        }
        if sum != whole.pattern() || is_chaotic(&sum) {
            return Ok(false);
        }
        now = time;
    }
    Ok(true)
}

fn is_chaotic(pattern: &Pattern) -> bool {
    let mut seen = HashSet::default();
    let mut unseen = pattern.tree().roots();
    while let Some(node) = unseen.pop().filter(|_| seen.len() <= MAX_NODES) {
        if node.level() > Some(Level::LEAF) && seen.insert(node.digest()) {
            unseen.extend(node.children().into_array().map(Node::clone));
        }
    }
    seen.len() > MAX_NODES
}

/// Catagolue's name for `part`, if it grows.
fn name(part: &Pattern, control: &Control) -> Result<Option<String>> {
    let mut universe = Universe::builder().engine(EngineKind::HashLife).build(part)?;
    let series = populations(&mut universe, STEPS, STEP, control)?;
    // Chaos that takes long to settle could pass the test of the slope.
    let (early, late) = series.split_at(STEPS / 4);
    if late.iter().max() <= early.iter().max() {
        return Ok(None);
    }
    // The test for linear growth is slow, and a population that halves has none.
    if late.windows(2).all(|pair| 2 * pair[1] > pair[0]) {
        // The debris that was cut off is missed for a while.
        let mut universe = Universe::new(part)?;
        universe.advance_with(PERIODS, control)?;
        let every = populations(&mut universe, 3 * PERIODS, 1, control)?;
        if let Some(name) = linear_name(&every) {
            return Ok(Some(name));
        }
    }
    Ok(other_name(&series).map(str::to_owned))
}

/// The populations after each of `count` steps.
fn populations(
    universe: &mut Universe,
    count: usize,
    step: u64,
    control: &Control,
) -> Result<Vec<u64>> {
    let next = |_| {
        universe.advance_with(step, control)?;
        Ok(universe.population().to_u64().unwrap_or(u64::MAX))
    };
    (0..count).map(next).collect()
}

/// The `yl` name, for the populations of successive generations, if they grow linearly.
fn linear_name(populations: &[u64]) -> Option<String> {
    let gain = |start: usize, span: usize| {
        i128::from(populations[start + span]) - i128::from(populations[start])
    };
    let repeats_after = |span: usize, period: usize| {
        (0..populations.len() - span - period).all(|i| gain(i, span) == gain(i + period, span))
    };
    let period = (1..PERIODS).find(|&period| repeats_after(period, period))?;
    let subperiod = (1..=period).find(|&shorter| repeats_after(period, shorter))?;
    let moment = |power| (0..period).map(|i| gain(i, subperiod).pow(power)).sum::<i128>();
    let hash = md5(&format!("{}#{}", moment(2), moment(3)));
    (moment(1) != 0).then(|| format!("yl{period}_{subperiod}_{}_{hash}", moment(1)))
}

/// The `zz` name, for the populations after each step, if they grow.
fn other_name(populations: &[u64]) -> Option<&'static str> {
    let totals = populations.iter().scan(0.0, |total, &population| {
        *total += population as f64;
        Some(total.ln())
    });
    let totals = Vec::from_iter(totals);
    if slope(|steps| steps.ln(), &totals) < 1.15 {
        return None;
    }
    Some(match slope(|steps| (PERIODS as f64 + steps * STEP as f64).ln(), &totals) {
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    })
}

/// The least-squares slope of `ys` against `x` of 1, 2, 3 and so on.
fn slope(x: impl Fn(f64) -> f64, ys: &[f64]) -> f64 {
    let xs = Vec::from_iter((1..=ys.len()).map(|steps| x(steps as f64)));
    let mean = xs.iter().sum::<f64>() / xs.len() as f64;
    let weighted =
        |values: &[f64]| xs.iter().zip(values).map(|(x, it)| (x - mean) * it).sum::<f64>();
    weighted(ys) / weighted(&xs)
}
