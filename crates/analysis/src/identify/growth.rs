//! Measuring growth, and telling it from a methuselah that is still burning.
//!
//! Either of two things counts. The population follows an exact law, so many cells more in every
//! period, over a run many times as long as the one that suggested it. Or it has risen by half in
//! each of the last doublings of the run, to far more than any known methuselah reaches.

use std::fmt;

use lifeleap_engine::Control;
use lifeleap_pattern::{BigUint, Pattern, Result};
use lifeleap_universe::Universe;
use num_traits::ToPrimitive;

/// An exact law must hold from at most a quarter of the run, and at least up to this generation.
const LAWFUL_UNTIL: u64 = 1 << 16;

/// Without a law, growth must last for this many doublings and reach this population.
const DOUBLINGS: usize = 4;
const LARGE: f64 = 100_000.0;

/// The most cells, summed over the generations, that are counted in looking for a law.
const MAX_WORK: u64 = 1 << 26;

/// How a population was measured to grow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    exponent: f64,
    rate: Option<(u64, u64)>,
}

impl Growth {
    /// The population grows as time to this power: 1 for a gun or a puffer, and about 2 for a
    /// breeder or an explosion.
    pub fn exponent(&self) -> f64 {
        self.exponent
    }

    /// `(cells, generations)`, if the population rises by exactly so many cells in every so many
    /// generations, from whichever one it is counted.
    pub fn rate(&self) -> Option<(u64, u64)> {
        self.rate
    }

    /// The growth of a gun in `state`, whose ships may change population with their phase.
    pub(super) fn of_gun(state: &Pattern, period: u64, control: &Control) -> Result<Self> {
        let law = Law::suggested_by(state, 0, 16 * period, control)?;
        let is_in_step = |other: u64| other.is_multiple_of(period) || period.is_multiple_of(other);
        let law = law.filter(|law| is_in_step(law.period()));
        Ok(Self { exponent: 1.0, rate: law.and_then(|law| law.rate()) })
    }
}

/// Prints as `by 5 cells every 30 generations` or `as time to the power 2.0`.
impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rate {
            Some((cells, 1)) => write!(f, "by {cells} cells a generation"),
            Some((cells, period)) => write!(f, "by {cells} cells every {period} generations"),
            None => write!(f, "as time to the power {:.1}", self.exponent),
        }
    }
}

/// A population that rises in a straight line, if it is always counted at the same phase.
struct Law {
    since: u64,
    /// Each phase's first population, and its gain in every period.
    phases: Vec<(u64, u64)>,
}

impl Law {
    /// The law that `state`, reached after `since` generations, follows thrice in the next `span`.
    fn suggested_by(
        state: &Pattern,
        since: u64,
        span: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        let count = |population: BigUint| population.to_u64().unwrap_or(u64::MAX);
        let mut universe = Universe::new(state)?;
        let mut populations = vec![count(state.population())];
        for _ in 0..span.min(MAX_WORK / populations[0].max(1)) {
            universe.advance_with(1, control)?;
            populations.push(count(universe.population()));
        }
        let repeats = |&period: &usize| {
            let gains =
                || populations[period..].iter().zip(&populations).map(|(a, b)| a.wrapping_sub(*b));
            gains().skip(period).zip(gains()).all(|(a, b)| a == b)
        };
        let Some(period) = (1..=populations.len() / 3).find(repeats) else { return Ok(None) };
        let gain = |phase: usize| populations[period + phase].saturating_sub(populations[phase]);
        let phases: Vec<_> = (0..period).map(|phase| (populations[phase], gain(phase))).collect();
        Ok(phases.iter().all(|&(_, gain)| gain > 0).then_some(Self { since, phases }))
    }

    fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    fn rate(&self) -> Option<(u64, u64)> {
        let (_, first) = self.phases[0];
        self.phases.iter().all(|&(_, gain)| gain == first).then_some((first, self.period()))
    }

    fn population(&self, elapsed: u64) -> BigUint {
        let (periods, phase) = num_integer::div_rem(elapsed - self.since, self.period());
        let (first, gain) = self.phases[phase as usize];
        BigUint::from(periods) * gain + first
    }
}

/// Follows a population from one doubling of the run to the next.
pub(super) struct GrowthMeter {
    /// The longer side of the first bounds.
    side: f64,
    /// The highest population so far, at each doubling.
    peaks: Vec<f64>,
    law: Option<Law>,
}

impl GrowthMeter {
    pub fn new(side: f64) -> Self {
        Self { side, peaks: Vec::new(), law: None }
    }

    /// Notes the `state` after `elapsed` generations, and tells the growth once it is beyond doubt.
    pub fn read(
        &mut self,
        state: &Pattern,
        elapsed: u64,
        peak: &BigUint,
        control: &Control,
    ) -> Result<Option<Growth>> {
        let peak = peak.to_f64().unwrap_or(f64::INFINITY);
        self.peaks.push(peak);
        self.law.take_if(|law| law.population(elapsed) != state.population());
        // Until ships have had time to cross the first bounds, something there may yet stop them.
        let has_crossed = elapsed as f64 >= 16.0 * self.side;
        if let Some(law) = &self.law {
            let is_sure = has_crossed && elapsed >= LAWFUL_UNTIL.max(4 * law.since);
            return Ok(is_sure.then(|| Growth { exponent: 1.0, rate: law.rate() }));
        }
        let has_outgrown = has_crossed || peak >= 4.0 * self.side * self.side;
        if peak >= LARGE && has_outgrown && self.has_risen(1.5, DOUBLINGS) {
            let exponent = (peak / self.peaks[self.peaks.len() - 3]).log2() / 2.0;
            return Ok(Some(Growth { exponent, rate: None }));
        }
        if elapsed >= 1024 && self.has_risen(1.25, 2) {
            self.law = Law::suggested_by(state, elapsed, elapsed / 4, control)?;
        }
        Ok(None)
    }

    /// Whether the peak rose by `factor` in each of the last `doublings`.
    fn has_risen(&self, factor: f64, doublings: usize) -> bool {
        let rises = self.peaks.windows(2).rev().take_while(|pair| pair[1] >= factor * pair[0]);
        rises.count() >= doublings
    }
}
