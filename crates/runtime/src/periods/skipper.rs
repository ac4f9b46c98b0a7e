//! [`Skipping`]: an engine that skips whole periods, once its state is known to return.

use std::time::Duration;

use lifeleap_engine::{Control, Engine, check_generations};
use lifeleap_pattern::{BigInt, BigUint, ErrorKind, Pattern, Rect, Result};
use lifeleap_tree::Fingerprint;
use num_traits::Zero;

use super::period::Period;
use super::search::{Means, Search};
use super::{TakesTurns, Turn};
use crate::memory::Cap;
use crate::{Clock, approximately};

/// Fewer generations than this are quicker to run than to skip, which takes a copy of the pattern.
const WORTH_SKIPPING: u32 = 1024;

/// An engine, and the search for its pattern's period.
#[derive(Default)]
pub struct Skipping<E> {
    engine: E,
    search: Search,
    period: Option<Period>,
    /// A state that was passed while a period was being confirmed, whole periods before the end.
    like_the_end: Option<Pattern>,
    cap: Cap,
    clock: Clock,
}

impl<E: TakesTurns> Skipping<E> {
    /// Wraps an empty `engine`. The `clock` decides how much is searched, and never the cells.
    pub fn new(engine: E, clock: Clock) -> Self {
        let (search, cap) = (Search::default(), Cap::default());
        Self { engine, search, period: None, like_the_end: None, cap, clock }
    }

    /// The generations after which every later state returns, once they are certain.
    pub fn period(&self) -> Option<&BigUint> {
        self.period.as_ref().map(|period| &period.generations)
    }

    fn forget_states(&mut self) {
        self.search.forget();
        self.engine.set_cap(self.cap);
    }

    /// Runs `work`, and again with the watches' memory if it runs out of its own.
    fn with_all_memory(&mut self, mut work: impl FnMut(&mut E) -> Result<()>) -> Result<()> {
        match work(&mut self.engine) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory && self.search.reserved() > 0 => {
                self.forget_states();
                work(&mut self.engine)
            }
            outcome => outcome,
        }
    }

    /// The generations until the run must stop to confirm a period. On the way it stops at the
    /// phase that it will end in, and keeps that state, so that no part of the period is run twice.
    fn until_stop(&mut self, remaining: &BigUint) -> Option<BigUint> {
        let Some(lap) = self.search.suspected() else {
            self.like_the_end = None;
            return None;
        };
        let (period, until_end_of_lap) = (&lap.end - lap.start, lap.end - self.generation());
        if period.is_zero() || *remaining < WORTH_SKIPPING.into() {
            return Some(until_end_of_lap);
        }
        let until_phase = remaining % period;
        if until_phase.is_zero() {
            self.like_the_end = Some(self.engine.pattern());
            return Some(until_end_of_lap);
        }
        Some(until_end_of_lap.min(until_phase))
    }

    /// Advances by some of `remaining`, counts that down, and searches a little.
    fn turn(&mut self, remaining: &mut BigUint, control: &Control) -> Result<()> {
        let (started, before) = (self.clock.now(), self.engine.generation());
        let stride = self.search.stride();
        let until_look = || stride.map(|stride| stride - &before % stride);
        let most = self.until_stop(remaining).or_else(until_look).filter(|it| it < remaining);
        let time = Duration::from_secs_f64(self.search.budget.until_review());
        // Other engines are not worth trying for long, if the run is about to be skipped.
        let lap = self.search.suspected().map(|lap| lap.end - &before);
        let expected = lap.filter(|it| it < remaining).unwrap_or_else(|| remaining.clone());
        self.with_all_memory(|engine| {
            let done = engine.generation() - &before;
            let (generations, remaining) =
                (most.as_ref().unwrap_or(remaining) - &done, &expected - done);
            engine
                .take_turn(Turn { generations: &generations, remaining: &remaining, time }, control)
        })?;
        let done = self.engine.generation() - before;
        *remaining -= &done;
        let (seconds, budget) = (self.clock.now() - started, &mut self.search.budget);
        // A step that was cut too short for the engine is the search's doing.
        let cheap = self.engine.shortest_cheap_step();
        if most.is_some() && stride.is_some_and(|it| cheap.is_none_or(|cheap| cheap > 2 * it)) {
            budget.looks += seconds;
        } else if budget.ran(seconds, approximately(&done), approximately(remaining)) {
            self.search.is_review_due = true;
        }
        let means =
            &mut Means { engine: &mut self.engine, cap: self.cap, clock: self.clock, control };
        self.period = self.search.go_on(means)?;
        if self.period.is_some() {
            self.forget_states();
        }
        Ok(())
    }

    /// Advances by `generations`, of which only those that make no whole period are run.
    fn skip(&mut self, period: &Period, generations: &BigUint, control: &Control) -> Result<()> {
        let (end, rest) = (self.generation() + generations, generations % &period.generations);
        let kept = self.like_the_end.take();
        if generations - &rest < WORTH_SKIPPING.into() {
            return self.engine.take_turns(generations, control);
        }
        control.check()?;
        let state = match kept.filter(|state| period.leads(state, &end)) {
            Some(state) => state,
            None => self.engine.take_turns(&rest, control).map(|()| self.engine.pattern())?,
        };
        let laps = (end - state.generation()) / &period.generations;
        self.engine.resume(&period.repeat(&state, &laps)?)?;
        control.report(&self.generation(), self.memory());
        Ok(())
    }

    fn restart(&mut self, search: Search) {
        (self.search, self.period, self.like_the_end) = (search, None, None);
        self.engine.set_cap(self.cap);
    }
}

impl<E: TakesTurns> Engine for Skipping<E> {
    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.restart(Search::default());
        let outcome = self.engine.load(pattern);
        let held = if outcome.is_ok() { pattern.clone() } else { self.engine.pattern() };
        self.search = Search::new(held.rule(), Some(held));
        outcome
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let mut remaining = generations.clone();
        while !remaining.is_zero() {
            match self.period.clone() {
                Some(period) => return self.skip(&period, &remaining, control),
                None => self.turn(&mut remaining, control)?,
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.engine.generation()
    }

    fn pattern(&self) -> Pattern {
        self.engine.pattern()
    }

    fn population(&self) -> BigUint {
        self.engine.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.engine.cells_in(rect)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.engine.fingerprint()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.engine.cell(x, y)
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        self.restart(Search::new(self.search.rule, None));
        self.engine.set_state(x, y, state)
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.engine.shortest_cheap_step()
    }

    fn memory(&self) -> usize {
        self.engine.memory() + self.search.memory()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.cap = Cap::new(bytes);
        self.forget_states();
    }
}
