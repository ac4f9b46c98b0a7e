//! [`FirstReturn`]: a run that is watched until it is back at its start.
//!
//! The [`Watch`] sees every generation, so the least period is found. Its span is at least the
//! square root of the run's length, and more where giant steps are dear. The clock that decides
//! this cannot change the answer.
//!
//! A pattern that has spread far needs no watch. Each side moves by at most a cell in a generation,
//! so one that is 2k cells wider than its start has not been that start in the last k generations.

use std::time::Duration;

use lifeleap_driver::Steps;
use lifeleap_driver::periods::{Equivalence, Offset, Watch};
use lifeleap_engine::Engine;
use lifeleap_pattern::{BigUint, Pattern, Rect, Result};
use lifeleap_platform::clock;
use lifeleap_rule::Family;
use num_traits::{CheckedSub, ToPrimitive};

use crate::resources::Resources;

/// Baby steps beyond the square root may take one part of the time for so many that giant steps do.
const GIANT_PARTS: u32 = 2;

/// They go at least this far, since a shorter giant step costs nearly as much.
const NARROWEST_SPAN: u64 = 16;

/// They go no further than this, which keeps their table to a few megabytes.
const WIDEST_SPAN: u64 = 1 << 16;

/// A pattern's first return.
pub struct Return {
    pub period: u64,
    pub offset: Offset,
    pub pattern: Pattern,
}

pub struct FirstReturn {
    equivalence: Equivalence,
    start: Pattern,
    /// The start's bounds, if its spreading rules out a return.
    bounds: Option<Rect>,
    watch: Watch,
    engine: Box<dyn Engine>,
    resources: Resources,
    elapsed: u64,
    /// A state to go back to when a return has been passed, and the generations until it.
    saved: Pattern,
    saved_at: u64,
    /// Until this generation the pattern may shrink, and is watched however far it has spread.
    watched_until: u64,
    /// The generations after which a baby step has looked like the start, or else 0.
    baby_return: u64,
    baby_time: Duration,
    giant_time: Duration,
}

impl FirstReturn {
    pub fn new(pattern: &Pattern, equivalence: Equivalence, resources: &Resources) -> Result<Self> {
        Self::towards(0, pattern, equivalence, resources)
    }

    /// A run that is likely to last for so many `generations`. It takes three quarters of the memory,
    /// and its scout the rest.
    pub fn towards(
        generations: u64,
        pattern: &Pattern,
        equivalence: Equivalence,
        resources: &Resources,
    ) -> Result<Self> {
        let rule = pattern.rule();
        let scout = resources.share(4).engine(pattern.rule(), Steps::Single);
        let max_memory = resources.max_memory.map(|bytes| bytes / 4 * 3);
        let mut engine =
            Resources { max_memory, ..resources.clone() }.engine(rule, Steps::Towards(generations));
        engine.load(pattern)?;
        let may_leap = matches!(equivalence, Equivalence::Shape)
            && rule.board().is_none()
            && !matches!(Family::of(&rule), Family::LongRange(_));
        Ok(Self {
            watch: Watch::new(pattern, equivalence.clone(), scout, 1)?,
            equivalence,
            start: pattern.clone(),
            bounds: pattern.bounds().filter(|_| may_leap),
            engine,
            resources: resources.clone(),
            elapsed: 0,
            saved: pattern.clone(),
            saved_at: 0,
            watched_until: 0,
            baby_return: 0,
            baby_time: Duration::ZERO,
            giant_time: Duration::ZERO,
        })
    }

    /// Runs until `end` generations have passed in all, or until the first return.
    pub fn run_to(&mut self, end: u64) -> Result<Option<Return>> {
        while self.elapsed < end {
            // Powers of two suit every engine.
            let leap = (self.spread() / 2).checked_ilog2().map_or(0, |exponent| 1 << exponent);
            if leap > self.watch.span() && self.elapsed >= self.watched_until {
                self.leap(leap.min(end - self.elapsed))?;
            } else if let Some(found) = self.giant_step(end - self.elapsed)? {
                return Ok(Some(found));
            }
            // Saving more often would take more copies, and less often a longer way back.
            if self.elapsed > self.saved_at + self.saved_at / 4 {
                self.saved = self.engine.pattern();
                self.saved_at = self.elapsed;
            }
        }
        Ok(None)
    }

    /// The engine, at the state that the run has reached.
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// The generations in which there has been no return.
    pub fn ruled_out(&self) -> u64 {
        self.elapsed
    }

    /// The generations that it must have taken to spread from the start's size to the present one.
    fn spread(&self) -> u64 {
        let Some(first) = &self.bounds else { return 0 };
        let Some(now) = self.engine.bounds() else { return 0 };
        let gain = |side: fn(&Rect) -> BigUint| side(&now).checked_sub(&side(first));
        let cells = gain(Rect::width).max(gain(Rect::height)).unwrap_or_default();
        cells.to_u64().unwrap_or(u64::MAX) / 2
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.engine.advance_with(&generations.into(), &self.resources.control)
    }

    fn leap(&mut self, generations: u64) -> Result<()> {
        self.advance(generations)?;
        if self.spread() >= generations {
            self.elapsed += generations;
            return Ok(());
        }
        self.watched_until = self.elapsed + generations;
        self.go_back_to(self.elapsed)
    }

    fn go_back_to(&mut self, elapsed: u64) -> Result<()> {
        self.engine.load(&self.saved)?;
        self.advance(elapsed - self.saved_at)
    }

    /// Advances by at most `most` generations, and finds any return that happens in them.
    fn giant_step(&mut self, most: u64) -> Result<Option<Return>> {
        self.take_baby_steps(most)?;
        // A step must not pass two returns, as it might if the baby steps have passed one.
        let most = self.foreseen().unwrap_or(most).min(most);
        let stride = most.min(1 << self.watch.span().ilog2());
        let started = clock::now();
        self.advance(stride)?;
        let seen = self.watch.first_seen(self.equivalence.look(&*self.engine, self.start.rule()));
        self.giant_time += clock::now() - started;

        let ago = seen.and_then(|then| (then - self.start.generation()).to_u64());
        if let Some(ago) = ago.filter(|&ago| ago < stride) {
            let period = self.elapsed + stride - ago;
            if ago > 0 {
                self.go_back_to(period)?;
            }
            let pattern = self.engine.pattern();
            if let Some(offset) = self.equivalence.offset(&self.start, &pattern) {
                return Ok(Some(Return { period, offset, pattern }));
            }
            self.advance(ago)?;
        }
        self.elapsed += stride;
        Ok(None)
    }

    /// The generations until a return that the baby steps have come to.
    fn foreseen(&self) -> Option<u64> {
        Some(self.baby_return.saturating_sub(self.elapsed)).filter(|&it| it > 0)
    }

    fn take_baby_steps(&mut self, most: u64) -> Result<()> {
        let least = NARROWEST_SPAN.max(1 << (self.elapsed.max(1).ilog2() / 2));
        while self.foreseen().is_none() && self.watch.span() < most.min(WIDEST_SPAN) {
            if self.watch.span() >= least && self.baby_time * GIANT_PARTS >= self.giant_time {
                break;
            }
            let started = clock::now();
            if self.watch.widen(&self.resources.control)? {
                self.baby_return = self.watch.span() - 1;
            }
            self.baby_time += clock::now() - started;
        }
        Ok(())
    }
}
