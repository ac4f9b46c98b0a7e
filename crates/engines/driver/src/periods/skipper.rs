//! [`Skipper`]: cutting a run into turns with a search between them, and then skipping whole periods.

use std::time::Duration;

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, ErrorKind, Pattern, Result, Rule};
use num_traits::Zero;

use super::period::Period;
use super::search::PeriodSearch;
use crate::{Driver, Turn, approximately};

/// Fewer generations than this are quicker to run than to skip, which takes a copy of the pattern.
const WORTH_SKIPPING: u32 = 1024;

pub struct Skipper {
    search: PeriodSearch,
    period: Option<Period>,
    /// A state that was passed while a period was being confirmed, whole periods before the end.
    like_the_end: Option<Pattern>,
}

impl Skipper {
    pub fn new(scout: fn(Rule) -> Driver) -> Self {
        Self { search: PeriodSearch::new(scout, None), period: None, like_the_end: None }
    }

    /// Forgets all that it knows of the run, which now has other cells: those of `start`, if given.
    pub fn restart(&mut self, start: Option<&Pattern>) {
        self.search = PeriodSearch::new(self.search.scout, start.cloned());
        self.period = None;
        self.like_the_end = None;
    }

    /// Gives back the search's memory.
    pub fn forget_states(&mut self) {
        self.search.forget();
    }

    pub fn period(&self) -> Option<&BigUint> {
        self.period.as_ref().map(|period| &period.generations)
    }

    pub fn memory(&self) -> usize {
        self.search.memory()
    }

    /// Advances `driver` by exactly `generations`.
    pub fn advance(
        &mut self,
        driver: &mut Driver,
        generations: &BigUint,
        control: &Control,
    ) -> Result<()> {
        let end = driver.generation() + generations;
        loop {
            let remaining = &end - driver.generation();
            if remaining.is_zero() {
                return Ok(());
            }
            driver.set_aside(self.search.reserved());
            if let Some(period) = self.period.clone() {
                return self.skip(driver, &period, &remaining, control);
            }
            match self.take_turn(driver, &remaining, control) {
                Err(error)
                    if error.kind() == ErrorKind::OutOfMemory && self.search.reserved() > 0 =>
                {
                    // The engines need the search's memory more.
                    self.search.forget();
                    continue;
                }
                outcome => outcome?,
            }
            self.period = self.search.go_on(driver, control)?;
            if self.period.is_some() {
                self.search.forget();
            }
        }
    }

    /// The generations until the run must stop to confirm a period. On the way it stops at the
    /// phase that it will end in, and keeps that state, so that no part of the period is run twice.
    fn until_confirmation(&mut self, driver: &Driver, remaining: &BigUint) -> Option<BigUint> {
        let Some(lap) = self.search.suspected() else {
            self.like_the_end = None;
            return None;
        };
        let period = &lap.end - lap.start;
        let until_end_of_lap = lap.end - driver.generation();
        if period.is_zero() || *remaining < WORTH_SKIPPING.into() {
            return Some(until_end_of_lap);
        }
        let until_phase = remaining % period;
        if until_phase.is_zero() {
            self.like_the_end = Some(driver.pattern());
            return Some(until_end_of_lap);
        }
        Some(until_end_of_lap.min(until_phase))
    }

    /// Advances by some of `remaining`, as far as the search next wants to look.
    fn take_turn(
        &mut self,
        driver: &mut Driver,
        remaining: &BigUint,
        control: &Control,
    ) -> Result<()> {
        let started = control.now();
        let before = driver.generation();
        let stride = self.search.stride();
        let until_look = || stride.map(|stride| stride - &before % stride);
        let until_stop = self.until_confirmation(driver, remaining).or_else(until_look);
        let until_stop = until_stop.filter(|generations| generations < remaining);
        // Other engines are not worth trying for long, if the run is about to be skipped.
        let until_skip = self.search.suspected().map(|lap| lap.end - &before);
        let turn = Turn {
            generations: until_stop.as_ref().unwrap_or(remaining),
            remaining: until_skip
                .as_ref()
                .map_or(remaining, |generations| generations.min(remaining)),
        };
        if !turn.generations.is_zero() {
            let time = Duration::from_secs_f64(self.search.budget.until_review());
            driver.take_turn(turn, Some(time), control)?;
        }

        let seconds = (control.now() - started).as_secs_f64();
        let done = driver.generation() - before;
        let is_cheap =
            |stride: u64| driver.shortest_cheap_step().is_some_and(|cheap| cheap <= 2 * stride);
        let is_cut_too_short =
            until_stop.is_some() && stride.is_some_and(|stride| !is_cheap(stride));
        let budget = &mut self.search.budget;
        if is_cut_too_short {
            // That is the search's doing, so it pays.
            budget.looking += seconds;
        } else if budget.ran(seconds, approximately(&done), approximately(&(remaining - &done))) {
            self.search.is_review_due = true;
        }
        Ok(())
    }

    /// Advances by `generations`, of which only those that make no whole period are run.
    fn skip(
        &mut self,
        driver: &mut Driver,
        period: &Period,
        generations: &BigUint,
        control: &Control,
    ) -> Result<()> {
        let end = driver.generation() + generations;
        let rest = generations % &period.generations;
        let like_the_end = self.like_the_end.take();
        if generations - &rest < WORTH_SKIPPING.into() {
            return driver.run(generations, 0, control);
        }
        control.check()?;
        let state = match like_the_end.filter(|state| period.leads(state, &end)) {
            Some(state) => state,
            None => {
                driver.run(&rest, 0, control)?;
                driver.pattern()
            }
        };
        let laps = (end - state.generation()) / &period.generations;
        driver.resume(&period.repeat(&state, &laps)?, control)?;
        control.report(&driver.generation(), driver.memory());
        Ok(())
    }
}
