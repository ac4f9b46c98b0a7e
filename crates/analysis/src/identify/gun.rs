//! Proving that a pattern is a gun.
//!
//! ```text
//! ┌─────────────────┐      Take two states, one period apart. In both, all that is outside the core
//! │ ring            │      must be ships that move away, and never meet. In the core and a ring
//! │   ┌──────┐      │      around it, the two must have the same cells.
//! │   │ core │ ↘    │
//! │   └──────┘   ↘  │      The ring is wider than light travels in a period, so the core repeats once
//! └─────────────────┘ ↘    more. The ring does too, as its ships come only from further in.
//! ```
//!
//! Every later ship follows one that is in the ring now. So it is enough that ships with one
//! velocity keep apart there, and that the lanes of those with different ones do not cross.

use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Rect, Result};
use lifeleap_runtime::periods::Equivalence;

use super::ash::prove_ash;
use super::first_return::{FirstReturn, Return};
use crate::objects::{Ash, Course, Separator};
use crate::{ObjectCount, count_objects};

/// The most cells of a state that is examined, which bounds the pairs of ships.
const MAX_POPULATION: u64 = 1 << 20;

/// The longest period of a ship that is recognised. That of a Cordership is 96.
const SHIP_HORIZON: u64 = 128;

/// A proved gun.
pub struct Gun {
    pub period: u64,
    pub output: Vec<ObjectCount>,
}

/// The gun that `state` is, if it fits in `core` and has a period of at most `max_period`.
pub fn prove(
    state: &Pattern,
    core: &Rect,
    max_period: u64,
    separator: &mut Separator,
    control: &Control,
) -> Result<Option<Gun>> {
    if state.population() > MAX_POPULATION.into() {
        return Ok(None);
    }
    let found =
        FirstReturn::new(state, Equivalence::Inside(core.clone()))?.run_to(max_period, control)?;
    let Some(Return { period, pattern: next }) = found else { return Ok(None) };
    let agree_in_ring = |ship_side: u64| {
        let ring = padded(core, 3 * (period + ship_side));
        state.crop(&ring) == next.crop(&ring)
    };
    if !agree_in_ring(0) {
        return Ok(None);
    }
    let mut ships = |state| ships_leaving(state, core, separator, control);
    let Some(before) = ships(state)? else { return Ok(None) };
    let Some(after) = ships(&next)? else { return Ok(None) };

    let side = |it: Course| (it.high[0] - it.low[0]).max(it.high[1] - it.low[1]) as u64 + 4;
    if !agree_in_ring(after.courses().map(side).max().unwrap_or(0)) {
        return Ok(None);
    }
    let (mut gone, mut output) = (before.apgcodes().collect::<Vec<_>>(), Vec::new());
    for apgcode in after.apgcodes() {
        match gone.iter().position(|&old| old == apgcode) {
            Some(index) => drop(gone.swap_remove(index)),
            None => output.push((apgcode, 1)),
        }
    }
    let is_gun = gone.is_empty() && !output.is_empty();
    Ok(is_gun.then(|| Gun { period, output: count_objects(output, state.rule()) }))
}

/// `rect` with a margin on every side.
pub fn padded(rect: &Rect, margin: u64) -> Rect {
    let Rect { x_min, y_min, x_max, y_max } = rect;
    Rect::new(x_min - margin, y_min - margin, x_max + margin, y_max + margin)
}

/// What is wholly outside `core`, if that is ships that move away from it in separate lanes.
fn ships_leaving(
    state: &Pattern,
    core: &Rect,
    separator: &mut Separator,
    control: &Control,
) -> Result<Option<Ash>> {
    let Some([left, top, right, bottom]) = core.to_i64() else { return Ok(None) };
    // Only a ship's own width is left out with it, so that nothing large can hide on the border.
    let border = padded(core, 32);
    let touching = state.crop(&border).components(2)?.into_iter();
    let touching = touching.filter(|piece| !piece.crop(core).is_empty());
    let outside = touching.fold(state - state.crop(core), |rest, piece| rest - piece.crop(&border));
    let Some((_, ash)) = prove_ash(&outside, SHIP_HORIZON, separator, control)? else {
        return Ok(None);
    };

    let (low, high) = ([left as f64, top as f64], [right as f64, bottom as f64]);
    let approaches = |ship: &Course, axis: usize| {
        (ship.velocity[axis] > 0.0 && ship.high[axis] < low[axis])
            || (ship.velocity[axis] < 0.0 && ship.low[axis] > high[axis])
    };
    let mut ships: Vec<_> = ash.courses().collect();
    ships.sort_by_key(|ship| ship.velocity.map(f64::to_bits));
    let fleets: Vec<_> = ships.chunk_by(|a, b| a.velocity == b.velocity).collect();
    let are_apart =
        |a: &[Course], b: &[Course]| a.iter().all(|a| b.iter().all(|b| a.has_lane_apart_from(b)));
    let are_leaving = ships.iter().all(|it| it.moves() && !approaches(it, 0) && !approaches(it, 1))
        && (0..fleets.len()).all(|i| fleets[..i].iter().all(|other| are_apart(fleets[i], other)));
    Ok(are_leaving.then_some(ash))
}
