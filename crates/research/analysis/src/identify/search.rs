//! The order in which the questions are asked, and the work that each is allowed.

use lifeleap_driver::periods::{Equivalence, Offset};
use lifeleap_pattern::{BigUint, Error, ErrorKind, Pattern, Result};
use lifeleap_platform::clock;

use super::answers::Answers;
use super::ash::prove_ash;
use super::first_return::{FirstReturn, Return};
use super::growth::GrowthMeter;
use super::pacing::{LARGE, Pacing};
use super::source::{Moment, SourceFinder};
use super::torus::lap_of_torus;
use super::{Identifier, Identity, Kind, claim};
use crate::objects::{Separator, name_of_pattern, side};
use crate::{Bound, bound_of};

/// The first generation at which the run is examined.
const FIRST_LOOK: u64 = 16;

/// How often the population is counted in each doubling of the run.
const COUNTS_PER_DOUBLING: u64 = 8;

/// The longest run, which keeps sums of times and coordinates within 64 bits.
const MAX_GENERATIONS: u64 = 1 << 56;

/// A larger population is asked for the source of its growth only from this generation on.
const FIRST_LARGE_LOOK: u64 = 1 << 10;

/// What `pattern` is. The `separator` is kept from one call to the next, with all that it knows.
pub fn run(
    pattern: &Pattern,
    options: &Identifier,
    separator: &mut Option<Separator>,
) -> Result<Identity> {
    run_until(pattern, options, separator, None)
}

/// Whether to end a search at some state, given the longest period that is worth looking for in it.
/// The state has been moved as the start was to (0, 0).
pub type Stop<'a> = &'a mut dyn FnMut(&Pattern, u64) -> Result<bool>;

/// As [`run`], but a state at which `stop` ends the search is said to have settled.
pub fn run_until(
    pattern: &Pattern,
    options: &Identifier,
    separator: &mut Option<Separator>,
    stop: Option<Stop>,
) -> Result<Identity> {
    // The run and the work on the side each have half of the memory.
    let answers = Answers {
        start: Equivalence::Shape.of(pattern),
        origin: Equivalence::Shape.position(pattern),
        has_places: options.places,
        resources: options.resources.share(2).aside(),
    };
    let identity = match options.period {
        Some(period) => check_period(period, &answers, options)?,
        None => {
            if !separator.as_ref().is_some_and(|it| it.suits(pattern.rule())) {
                *separator = answers.has_objects().then(|| Separator::new(pattern.rule()));
            }
            Search::new(answers, separator.as_mut()).run(options, stop)?
        }
    };
    Ok(Identity { name: identity.name.or_else(|| name_of_pattern(pattern)), ..identity })
}

/// The bound that `error` stands for under these `options`, or else the error.
pub fn bound_in(options: &Identifier, error: Error) -> Result<Bound> {
    let is_answer = options.answers_if_cancelled && error.kind() == ErrorKind::Cancelled;
    if is_answer { Ok(Bound::Cancelled) } else { bound_of(error) }
}

fn check_period(period: u64, answers: &Answers, options: &Identifier) -> Result<Identity> {
    if !(1..=MAX_GENERATIONS).contains(&period) {
        let message = format!("a period to check is from 1 to 2^56 generations, not {period}");
        return Err(Error::new(ErrorKind::Invalid, message));
    } else if answers.start.is_empty() {
        return answers.death(0);
    }
    let start = &answers.start;
    let resources = &options.resources;
    let mut universe = resources.universe(start)?;
    let found = (universe.advance_with(period, &resources.control))
        .and_then(|()| claim::least_period(start, period, &mut universe, resources));
    let unknown = Identity::new(Kind::Unknown, &universe.pattern());
    drop(universe);
    let bound = match found
        .and_then(|it| it.map(|(period, by)| answers.periodic(period, &by)).transpose())
    {
        Ok(Some(identity)) => return Ok(identity),
        Ok(None) => Bound::Period,
        Err(error) => bound_in(options, error)?,
    };
    Ok(Identity { bound: Some(bound), ..unknown })
}

struct Search<'a> {
    answers: Answers,
    separator: Option<&'a mut Separator>,
    /// The state when the run was last examined.
    previous: Pattern,
    /// The highest population that had been counted by then, and that has been by now.
    previous_peak: BigUint,
    peak: BigUint,
    pacing: Pacing,
    sources: SourceFinder,
    growth_meter: GrowthMeter,
    /// Growth that is beyond doubt, while the search goes on for its source.
    measured: Option<Identity>,
}

impl<'a> Search<'a> {
    fn new(answers: Answers, separator: Option<&'a mut Separator>) -> Self {
        let start = &answers.start;
        Self {
            separator,
            previous: start.clone(),
            previous_peak: start.population(),
            peak: start.population(),
            pacing: Pacing::new(start.population()),
            sources: SourceFinder::new(start),
            growth_meter: GrowthMeter::new(side(start)),
            measured: None,
            answers,
        }
    }

    fn run(mut self, options: &Identifier, stop: Option<Stop>) -> Result<Identity> {
        let start = &self.answers.start;
        let resources = options.resources.share(2);
        let end = options.max_generations.min(MAX_GENERATIONS);
        // Most small patterns have their answer long before the end.
        let outlook = if start.population() > LARGE.into() { end } else { 0 };
        let mut watch = FirstReturn::towards(outlook, start, Equivalence::Shape, &resources)?;
        let bound = match self.follow(&mut watch, end, stop) {
            Ok(Some(identity)) => return Ok(identity),
            Ok(None) => Bound::Generations,
            Err(error) => bound_in(options, error)?,
        };
        Ok(self.measured.unwrap_or_else(|| Identity {
            bound: Some(bound),
            ruled_out: Some(watch.ruled_out()),
            ..Identity::new(Kind::Unknown, &watch.engine().pattern())
        }))
    }

    fn follow(
        &mut self,
        watch: &mut FirstReturn,
        end: u64,
        mut stop: Option<Stop>,
    ) -> Result<Option<Identity>> {
        let Answers { start, resources, .. } = &self.answers;
        if start.is_empty() {
            return self.answers.death(0).map(Some);
        }
        if self.answers.has_objects()
            && let Some(period) = lap_of_torus(start, &resources.control)?
        {
            return self.answers.periodic(period, &Offset::default()).map(Some);
        }
        let mut elapsed = 0;
        while elapsed < end {
            let step = (elapsed / COUNTS_PER_DOUBLING).max(FIRST_LOOK);
            let next_look = (2 * elapsed).max(FIRST_LOOK).min(end);
            while elapsed < next_look {
                elapsed = next_look.min(elapsed + step);
                if let Some(Return { period, offset, .. }) = watch.run_to(elapsed)? {
                    return self.answers.periodic(period, &offset).map(Some);
                }
                let population = watch.engine().population();
                self.peak = (&self.peak).max(&population).clone();
                self.pacing.count(population);
            }
            let state = watch.engine().pattern();
            let is_large = state.population() > LARGE.into();
            if self.pacing.is_due(elapsed == end) {
                let started = clock::now();
                if let Some(stop) = &mut stop
                    && stop(&state, self.horizon(elapsed))?
                {
                    return Ok(Some(Identity::new(Kind::Settles, &state)));
                }
                if let Some(identity) = self.settled(&state, elapsed)? {
                    return Ok(Some(identity));
                }
                self.pacing.asked(clock::now() - started);
            }
            if let Some(identity) = self.growing(&state, elapsed, is_large && elapsed < end)? {
                return Ok(Some(identity));
            }
            self.previous = state;
            self.previous_peak = self.peak.clone();
        }
        Ok(None)
    }

    /// The longest period to look for in ash. Long ones are dear, and ash sets no new records of population.
    fn horizon(&self, elapsed: u64) -> u64 {
        if &self.peak * 8u8 > &self.previous_peak * 9u8 { 0 } else { elapsed / 8 }
    }

    /// The answer if `state` is empty, is ash, or returns as a whole.
    fn settled(&mut self, state: &Pattern, elapsed: u64) -> Result<Option<Identity>> {
        if state.is_empty() {
            return self.answers.death(elapsed).map(Some);
        }
        let board = state.rule().board();
        let resources = &self.answers.resources;
        let horizon = self.horizon(elapsed);
        let separator = self.separator.as_mut().filter(|_| board.is_none());
        // Where ash is looked for, a cycle is only what is too large or too slow to be seen as that.
        let max_period = if separator.is_some() { elapsed / 8 } else { elapsed };
        if let Some(separator) = separator
            && let Some((delay, ash)) = prove_ash(state, horizon, separator, resources)?
        {
            return self.answers.ash(&ash, elapsed + delay).map(Some);
        }
        if !is_finite(state) && side(state) > 1.25 * side(&self.previous) {
            return Ok(None);
        }
        let found = FirstReturn::new(state, Equivalence::Shape, resources)?.run_to(max_period)?;
        found.map(|it| self.answers.cycle(it.period, elapsed)).transpose()
    }

    /// The answer if the run has shown growth. A run that is `dear` to examine must set a record.
    fn growing(
        &mut self,
        state: &Pattern,
        elapsed: u64,
        is_dear: bool,
    ) -> Result<Option<Identity>> {
        let resources = &self.answers.resources;
        let to_beat = if is_dear { self.previous_peak.clone() } else { self.previous.population() };
        if state.population() > to_beat && !(is_dear && elapsed < FIRST_LARGE_LOOK) {
            let separator = self.separator.as_deref_mut();
            let moment = &mut Moment { state, elapsed, separator, resources };
            if let Some(source) = self.sources.examine(moment)? {
                return Ok(Some(self.answers.source(source, state)));
            }
        }
        if is_finite(state) || !elapsed.is_power_of_two() {
            return Ok(None);
        }
        let growth = self.growth_meter.read(state, elapsed, &self.peak, resources)?;
        self.measured = growth.map(|_| Identity { growth, ..Identity::new(Kind::Grows, state) });
        let awaits_source = growth.is_some_and(|it| it.exponent() == 1.0)
            && self.sources.may_find_source(state, resources);
        Ok(self.measured.take_if(|_| !awaits_source))
    }
}

fn is_finite(state: &Pattern) -> bool {
    state.rule().board().is_some_and(|board| board.width() > 0 && board.height() > 0)
}
