//! Measuring growth, and telling it from a methuselah that is still burning.
//!
//! Either of two things counts. The population follows an exact law, so many cells more in every
//! period, over a run many times as long as the one that suggested it. Or it has risen by half in
//! each of the last doublings of the run, to far more than any known methuselah reaches.

use std::fmt;

use lifeleap_pattern::{BigUint, Pattern, Result};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::resources::Resources;

/// An exact law must hold from at most a quarter of the run, and at least up to this generation.
pub const MIN_LAW_GENERATIONS: u64 = 1 << 16;

/// Without a law, growth must last for this many doublings and reach this population.
const DOUBLINGS: usize = 4;
const LARGE: f64 = 100_000.0;

/// The most cells, summed over the generations, that are counted in looking for a law.
const MAX_WORK: u64 = 1 << 26;

/// An exponent that is this near to 1 or 2 is taken to be that.
const TOLERANCE: f64 = 0.15;

/// One that is near neither may still be on its way, and is followed up to this population.
const HUGE: f64 = 2e6;

/// How a population grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    exponent: f64,
    rate: Option<(u64, u64)>,
    mean_rate: Option<(u64, u64)>,
}

impl Growth {
    pub(super) const LINEAR: Self = Self { exponent: 1.0, rate: None, mean_rate: None };

    /// The population grows as time to this power: exactly 1 for a gun or a puffer, and exactly 2
    /// for a breeder or an explosion. Any other power is an estimate.
    pub fn exponent(&self) -> f64 {
        self.exponent
    }

    /// `(cells, generations)`, if the population rises by exactly so many cells in every so many
    /// generations, from whichever one it is counted.
    pub fn rate(&self) -> Option<(u64, u64)> {
        self.rate
    }

    /// The same for the exact mean over all phases. A gun of lightweight spaceships may have only
    /// this, since all its ships have 9 cells in one generation and 12 in the next.
    pub fn mean_rate(&self) -> Option<(u64, u64)> {
        self.mean_rate
    }

    /// Linear growth by these `gains` in so many `generations`, counted from each of its phases. The
    /// mean is given for the fewest `period`s that make it whole.
    pub(super) fn of_gains(gains: &[u64], generations: u64, period: u64) -> Option<Self> {
        let cells = gains.iter().try_fold(0u64, |sum, &gain| sum.checked_add(gain))?;
        let periods = (generations / period).checked_mul(gains.len() as u64)?;
        let common = cells.gcd(&periods);
        let mean_rate = Some((cells / common, (periods / common).checked_mul(period)?));
        let rate = gains.iter().all(|&gain| gain == gains[0]).then_some((gains[0], generations));
        Some(Self { exponent: 1.0, rate, mean_rate })
    }
}

/// Prints as `by 5 cells every 30 generations`, `quadratically` or `as time to the power 1.5`.
impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on_average = if self.rate.is_some() { "" } else { " on average" };
        match self.rate.or(self.mean_rate) {
            Some((1, 1)) => write!(f, "by 1 cell a generation{on_average}"),
            Some((1, period)) => write!(f, "by 1 cell every {period} generations{on_average}"),
            Some((cells, 1)) => write!(f, "by {cells} cells a generation{on_average}"),
            Some((cells, period)) => {
                write!(f, "by {cells} cells every {period} generations{on_average}")
            }
            None if self.exponent == 1.0 => f.write_str("linearly"),
            None if self.exponent == 2.0 => f.write_str("quadratically"),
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
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let count = |population: BigUint| population.to_u64().unwrap_or(u64::MAX);
        let mut universe = resources.universe(state)?;
        let mut populations = vec![count(state.population())];
        for _ in 0..span.min(MAX_WORK / populations[0].max(1)) {
            universe.advance_with(1, &resources.control)?;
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

    fn growth(&self) -> Growth {
        let gains = Vec::from_iter(self.phases.iter().map(|&(_, gain)| gain));
        Growth::of_gains(&gains, self.period(), self.period()).unwrap_or(Growth::LINEAR)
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
        resources: &Resources,
    ) -> Result<Option<Growth>> {
        let peak = peak.to_f64().unwrap_or(f64::INFINITY);
        self.peaks.push(peak);
        self.law.take_if(|law| law.population(elapsed) != state.population());
        // Until ships have had time to cross the first bounds, something there may yet stop them.
        let has_crossed = elapsed as f64 >= 16.0 * self.side;
        if let Some(law) = &self.law {
            let is_sure = has_crossed && elapsed >= MIN_LAW_GENERATIONS.max(4 * law.since);
            return Ok(is_sure.then(|| law.growth()));
        }
        let has_outgrown = has_crossed || peak >= 4.0 * self.side * self.side;
        if peak >= LARGE && has_outgrown && self.has_risen(1.5, DOUBLINGS) {
            let exponent = self.exponent();
            let is_sure = exponent.fract() == 0.0 || peak >= HUGE;
            return Ok(is_sure.then_some(Growth { exponent, ..Growth::LINEAR }));
        }
        if elapsed >= 1024 && self.has_risen(1.25, 2) {
            self.law = Law::suggested_by(state, elapsed, elapsed / 4, resources)?;
        }
        Ok(None)
    }

    /// The power of time that the peaks follow.
    ///
    /// Lower powers hide it: a·t² + b·t + c looks like t^1.8 for a long time. The gains from one
    /// doubling to the next have no c, and what they exceed twice the last gain by has no b either.
    fn exponent(&self) -> f64 {
        let gains = Vec::from_iter(self.peaks.windows(2).map(|pair| pair[1] - pair[0]));
        let &[.., first, second, third] = &gains[..] else { return 1.0 };
        let of_gains = (third / first).log2() / 2.0;
        let of_excesses = ((third - 2.0 * second) / (second - 2.0 * first)).log2();
        let is_near = |power: f64, exponent: f64| (exponent - power).abs() <= TOLERANCE;
        if is_near(2.0, of_gains) || (of_gains > 1.5 && is_near(2.0, of_excesses)) {
            2.0
        } else if is_near(1.0, of_gains) && is_near(1.0, (third / second).log2()) {
            1.0
        } else {
            of_gains
        }
    }

    /// Whether the peak rose by `factor` in each of the last `doublings`.
    fn has_risen(&self, factor: f64, doublings: usize) -> bool {
        let rises = self.peaks.windows(2).rev().take_while(|pair| pair[1] >= factor * pair[0]);
        rises.count() >= doublings
    }
}
