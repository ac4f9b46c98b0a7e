//! [`FirstReturn`]: a run that is watched until it is back at its start.
//!
//! The [`Watch`] sees every generation, and its span is kept near the square root of the run's
//! length. So the least period is found, and which one it is does not depend on any clock.

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Result};
use lifeleap_runtime::periods::{Equivalence, Watch};
use lifeleap_universe::{Universe, engine_for_steps};
use num_traits::ToPrimitive;

/// What `pattern` is after `generations`, worked out in `universe`.
pub fn later(
    universe: &mut Universe,
    pattern: &Pattern,
    generations: u64,
    control: &Control,
) -> Result<Pattern> {
    universe.load(pattern)?;
    universe.advance_with(generations, control)?;
    Ok(universe.pattern())
}

/// A pattern's first return.
pub struct Return {
    pub period: u64,
    pub pattern: Pattern,
}

pub struct FirstReturn {
    equivalence: Equivalence,
    start: Pattern,
    watch: Watch,
    engine: Box<dyn Engine>,
    elapsed: u64,
    /// A state to go back to when a return has been passed, and the generations until it.
    saved: Pattern,
    saved_at: u64,
    peak: BigUint,
}

impl FirstReturn {
    pub fn new(pattern: &Pattern, equivalence: Equivalence) -> Result<Self> {
        let mut engine = engine_for_steps(pattern.rule());
        engine.load(pattern)?;
        Ok(Self {
            watch: Watch::new(pattern, equivalence.clone(), engine_for_steps(pattern.rule()), 1)?,
            equivalence,
            start: pattern.clone(),
            engine,
            elapsed: 0,
            saved: pattern.clone(),
            saved_at: 0,
            peak: pattern.population(),
        })
    }

    /// Runs until `end` generations have passed in all, or until the first return.
    pub fn run_to(&mut self, end: u64, control: &Control) -> Result<Option<Return>> {
        while self.elapsed < end {
            // Powers of two suit every engine.
            let stride = (end - self.elapsed).min(1 << (self.elapsed.max(1).ilog2() / 2));
            while self.watch.span() < stride {
                self.watch.widen(control)?;
            }
            self.engine.advance_with(&stride.into(), control)?;
            self.elapsed += stride;
            self.peak = self.engine.population().max(std::mem::take(&mut self.peak));
            if let Some(found) = self.look(stride, control)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The state that the run has reached.
    pub fn pattern(&self) -> Pattern {
        self.engine.pattern()
    }

    /// The highest population at any giant step.
    pub fn peak(&self) -> &BigUint {
        &self.peak
    }

    /// The return that happened in the last `stride` generations, if one did.
    fn look(&mut self, stride: u64, control: &Control) -> Result<Option<Return>> {
        let seen = self.watch.first_seen(self.equivalence.look(&*self.engine, self.start.rule()));
        let ago = seen.and_then(|then| (then - self.start.generation()).to_u64());
        let period = ago.filter(|&ago| ago < stride).map(|ago| self.elapsed - ago);
        if let Some(period) = period {
            let universe = &mut Universe::new(&self.saved)?;
            let pattern = later(universe, &self.saved, period - self.saved_at, control)?;
            if self.equivalence.offset(&self.start, &pattern).is_some() {
                return Ok(Some(Return { period, pattern }));
            }
        }
        // Saving more often would take more copies, and less often a longer way back.
        if period.is_some() || self.elapsed > self.saved_at + self.saved_at / 4 {
            (self.saved, self.saved_at) = (self.pattern(), self.elapsed);
        }
        Ok(None)
    }
}
