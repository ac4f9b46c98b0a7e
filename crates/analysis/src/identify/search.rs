//! The order in which the questions are asked, and the work that each is allowed.

use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Result};
use lifeleap_rule::Family;
use lifeleap_runtime::periods::Equivalence;
use lifeleap_universe::Universe;
use num_traits::ToPrimitive;

use super::ash::{MAX_SIDE, prove_ash, side};
use super::first_return::{FirstReturn, Return, later};
use super::growth::GrowthMeter;
use super::settle::{bisect, settling_time};
use super::torus::lap_of_torus;
use super::{Growth, Identity, Kind, gun};
use crate::objects::{
    BOARD_HORIZON, Orbit, Separator, name_of_apgcode, name_of_pattern, objects_on_board, orbit_of,
    split,
};
use crate::{Bound, ObjectCount, bound_of, count_objects};

/// The first generation at which the run is examined.
const FIRST_LOOK: u64 = 16;

/// The longest run, which keeps sums of times and coordinates within 64 bits.
const MAX_GENERATIONS: u64 = 1 << 56;

pub fn run(pattern: &Pattern, max_generations: u64, control: &Control) -> Result<Identity> {
    let start = Equivalence::Shape.of(pattern);
    let mut watch = FirstReturn::new(&start, Equivalence::Shape)?;
    let mut search = Search {
        separator: (Family::of(&start.rule()) == Family::LifeLike)
            .then(|| Separator::new(start.rule())),
        growth_meter: GrowthMeter::new(side(&start)),
        previous: start.clone(),
        previous_peak: start.population(),
        start,
        control,
    };
    let bound = match search.run(&mut watch, max_generations.min(MAX_GENERATIONS)) {
        Ok(Some(identity)) => {
            let name = identity.name.or_else(|| name_of_pattern(pattern));
            return Ok(Identity { name, ..identity });
        }
        Ok(None) => Bound::Generations,
        Err(error) => bound_of(error)?,
    };
    let name = name_of_pattern(pattern);
    Ok(Identity { name, bound: Some(bound), ..Identity::new(Kind::Unknown, &watch.pattern()) })
}

struct Search<'a> {
    start: Pattern,
    /// The state when the run was last examined, and the highest population until then.
    previous: Pattern,
    previous_peak: BigUint,
    /// Only in a rule of two states and range 1 can a pattern be taken apart into objects.
    separator: Option<Separator>,
    growth_meter: GrowthMeter,
    control: &'a Control,
}

impl Search<'_> {
    fn run(&mut self, watch: &mut FirstReturn, max_generations: u64) -> Result<Option<Identity>> {
        if self.start.is_empty() {
            return self.death(0).map(Some);
        }
        if self.separator.is_some()
            && let Some(period) = lap_of_torus(&self.start, self.control)?
        {
            return self.periodic(period, (0, 0)).map(Some);
        }
        let mut elapsed = 0;
        while elapsed < max_generations {
            elapsed = (2 * elapsed).max(FIRST_LOOK).min(max_generations);
            if let Some(Return { period, pattern }) = watch.run_to(elapsed, self.control)? {
                let (x, y) = Equivalence::Shape.position(pattern.rule(), || pattern.bounds());
                let cells = |at: BigInt| at.to_i64().expect("nothing outruns light");
                return self.periodic(period, (cells(x), cells(y))).map(Some);
            }
            let state = watch.pattern();
            if let Some(identity) = self.examine(&state, elapsed, watch.peak())? {
                return Ok(Some(identity));
            }
            (self.previous, self.previous_peak) = (state, watch.peak().clone());
        }
        Ok(None)
    }

    fn examine(
        &mut self,
        state: &Pattern,
        elapsed: u64,
        peak: &BigUint,
    ) -> Result<Option<Identity>> {
        if state.is_empty() {
            return self.death(elapsed).map(Some);
        }
        let board = state.rule().board();
        let is_finite = board.is_some_and(|board| board.width() > 0 && board.height() > 0);
        let is_spreading = !is_finite && side(state) > 1.25 * side(&self.previous);
        // Long periods are dear to look for, and ash sets no new records of population.
        let horizon = if peak * 8u8 > &self.previous_peak * 9u8 { 0 } else { elapsed / 8 };
        if board.is_none()
            && let Some(identity) = self.ash(state, elapsed, horizon)?
        {
            return Ok(Some(identity));
        }
        // Where ash is looked for, this finds only what is too large or too slow to be seen as that.
        let max_period =
            if board.is_some() || self.separator.is_none() { elapsed } else { elapsed / 8 };
        if !is_spreading && let Some(identity) = self.cycle(state, elapsed, max_period)? {
            return Ok(Some(identity));
        }
        if board.is_none()
            && state.population() > self.previous.population()
            && let Some(identity) = self.gun(state, elapsed)?
        {
            return Ok(Some(identity));
        }
        if is_finite || !elapsed.is_power_of_two() {
            return Ok(None);
        }
        let growth = self.growth_meter.read(state, elapsed, peak, self.control)?;
        Ok(growth.map(|_| Identity { growth, ..Identity::new(Kind::Grows, state) }))
    }

    /// The answer for a start that returns after `period` generations.
    fn periodic(&self, period: u64, displacement: (i64, i64)) -> Result<Identity> {
        let kind = match (period, displacement) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        // On a board this only asks whether the plane has the same short orbit.
        let horizon =
            if self.start.rule().board().is_some() { period.min(BOARD_HORIZON) } else { period };
        let orbit = self.orbit(&self.start, horizon)?;
        let orbit = orbit.filter(|it| (it.period(), it.displacement) == (period, displacement));
        let apgcode = orbit.as_ref().and_then(Orbit::apgcode);
        Ok(Identity {
            period: Some(period),
            displacement: (kind == Kind::Spaceship).then_some(displacement),
            name: apgcode.as_ref().and_then(|code| name_of_apgcode(code, self.start.rule())),
            apgcode,
            objects: self.objects(&self.start, orbit)?,
            ..Identity::new(kind, &self.start)
        })
    }

    fn orbit(&self, state: &Pattern, period: u64) -> Result<Option<Orbit>> {
        if self.separator.is_none() || side(state) > MAX_SIDE {
            Ok(None)
        } else {
            orbit_of(state, period, self.control)
        }
    }

    /// The objects of a periodic `state`, which has this `orbit` on the plane.
    fn objects(&self, state: &Pattern, orbit: Option<Orbit>) -> Result<Option<Vec<ObjectCount>>> {
        let apgcodes = match state.rule().board() {
            Some(_) if self.separator.is_none() || side(state) > MAX_SIDE => None,
            Some(board) => objects_on_board(&Equivalence::Shape.of(state), board, self.control)?,
            None => orbit.map(|orbit| split(&orbit).iter().map(|it| it.label().into()).collect()),
        };
        Ok(apgcodes.map(|all| count_objects(all.iter().map(|it| (it, 1)), state.rule())))
    }

    fn death(&self, elapsed: u64) -> Result<Identity> {
        let is_dead = |_, [state]: &[Pattern; 1]| state.is_empty();
        let (_, [state]) = bisect([self.start.clone()], elapsed, self.control, is_dead)?;
        Ok(Identity { objects: Some(Vec::new()), ..Identity::new(Kind::Dies, &state) })
    }

    fn ash(&mut self, state: &Pattern, elapsed: u64, horizon: u64) -> Result<Option<Identity>> {
        let Some(separator) = &mut self.separator else { return Ok(None) };
        let found = prove_ash(state, horizon, separator, self.control)?;
        let Some((delay, ash)) = found else { return Ok(None) };
        let (settled, state) = settling_time(&self.start, &ash, elapsed + delay, self.control)?;
        let objects = Some(count_objects(ash.apgcodes().map(|it| (it, 1)), state.rule()));
        Ok(Some(match ash.recurrence() {
            Some((period, displacement)) if settled == 0 => {
                Identity { objects, ..self.periodic(period, displacement)? }
            }
            recurrence => {
                let period = recurrence.map(|(period, _)| period);
                let kind = if state.is_empty() { Kind::Dies } else { Kind::Settles };
                Identity { period, objects, ..Identity::new(kind, &state) }
            }
        }))
    }

    /// The answer if `state` returns as a whole within `max_period` generations.
    fn cycle(&self, state: &Pattern, elapsed: u64, max_period: u64) -> Result<Option<Identity>> {
        let found =
            FirstReturn::new(state, Equivalence::Shape)?.run_to(max_period, self.control)?;
        let Some(Return { period, .. }) = found else { return Ok(None) };
        let ahead = later(&mut Universe::new(&self.start)?, &self.start, period, self.control)?;
        let agree = |_, [a, b]: &[Pattern; 2]| Equivalence::Shape.of(a) == Equivalence::Shape.of(b);
        let (_, [state, _]) = bisect([self.start.clone(), ahead], elapsed, self.control, agree)?;
        let on_plane = state.rule().board().is_none();
        let orbit = if on_plane { self.orbit(&state, period)? } else { None };
        let objects = self.objects(&state, orbit)?;
        Ok(Some(Identity { period: Some(period), objects, ..Identity::new(Kind::Settles, &state) }))
    }

    fn gun(&mut self, state: &Pattern, elapsed: u64) -> Result<Option<Identity>> {
        let Some((bounds, separator)) = self.start.bounds().zip(self.separator.as_mut()) else {
            return Ok(None);
        };
        // The core grows with the run, so as to take in any debris, but slower than ships fly.
        let core = gun::padded(&bounds, elapsed / 32);
        let found = gun::prove(state, &core, elapsed / 16, separator, self.control)?;
        let Some(gun::Gun { period, output }) = found else { return Ok(None) };
        Ok(Some(Identity {
            period: Some(period),
            objects: Some(output),
            growth: Some(Growth::of_gun(state, period, self.control)?),
            ..Identity::new(Kind::Gun, &self.start)
        }))
    }
}
