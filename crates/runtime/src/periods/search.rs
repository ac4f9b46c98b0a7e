//! [`Search`]: looking for a period during a run, at a small part of its cost.
//!
//! Each time that the running time has doubled, the run is *reviewed*. A pattern that sets a new
//! record of size cannot be repeating yet, and is left alone. Otherwise a [`Watch`] starts from the
//! present state. The oldest watch is kept as well, since it finds a long period soonest. Before
//! any watch, the [`Front`] of a long pattern is tried, which costs far less.

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, ErrorKind, Pattern, Result, Rule};

use super::budget::Budget;
use super::front::{Front, Guess};
use super::period::Period;
use super::{Equivalence, TakesTurns, Watch};
use crate::memory::Cap;
use crate::{Clock, approximately};

/// Only even generations are looked at, which halves the baby steps. An odd period is found doubled.
const SPACING: u64 = 2;

/// A size that passes all earlier ones by this factor is a record.
const RECORD: f64 = 1.125;

/// Roughly the seconds that it takes to copy a leaf of 32×32 cells from one engine to another.
const SECONDS_PER_LEAF: f64 = 5e-7;

/// Roughly the bytes that a scout takes for each leaf.
const BYTES_PER_LEAF: usize = 1000;

/// The bytes that a watch may take beyond its scout's, which are for some 50,000 looks.
const TABLE_BYTES: usize = 2 << 20;

/// The least and the most that a size has been.
#[derive(Clone, Copy)]
struct Range {
    least: f64,
    most: f64,
}

/// A watch, and what it has been given.
struct Funded {
    watch: Watch,
    seconds: f64,
    bytes: usize,
    /// Whether its scout can take no more steps.
    is_full: bool,
}

/// A period that has been suggested.
struct Suspect {
    earlier: Pattern,
    /// The generation at which the run should have those cells again.
    at: BigUint,
}

/// What the search works with between two turns.
pub struct Means<'a, E> {
    pub engine: &'a mut E,
    pub cap: Cap,
    pub clock: Clock,
    pub control: &'a Control,
}

#[derive(Default)]
pub struct Search {
    pub budget: Budget,
    pub rule: Rule,
    pub is_review_due: bool,
    /// The state that the next watch starts from, once there is time to load it.
    start: Option<Pattern>,
    /// The front, while it is being run, and whether it has been since the last record.
    front: Option<Front>,
    has_tried_front: bool,
    /// The oldest watch, and then the newest.
    watches: Vec<Funded>,
    /// Of the population and of the bounds' longer side, over all reviews.
    ranges: Option<[Range; 2]>,
    /// The shortest step that the engine has last called cheap.
    cheap: Option<u64>,
    suspect: Option<Suspect>,
}

/// Whether a scout's work succeeded. Running out of room ends the scout, and not the run.
fn had_room<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Limit) => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Search {
    /// A search in a run of `rule`, whose first watch is for `start`.
    pub fn new(rule: Rule, start: Option<Pattern>) -> Self {
        Self { rule, start, ..Self::default() }
    }

    /// Forgets the states seen so far, and gives back their memory.
    pub fn forget(&mut self) {
        (self.start, self.front, self.suspect) = (None, None, None);
        self.has_tried_front = false;
        self.watches.clear();
    }

    /// The bytes that the scouts hold.
    pub fn memory(&self) -> usize {
        let watches: usize = self.watches.iter().map(|funded| funded.watch.memory()).sum();
        watches + self.front.as_ref().map_or(0, Front::memory)
    }

    /// The bytes that are kept from the run's engine for the scouts.
    pub fn reserved(&self) -> usize {
        let watches: usize = self.watches.iter().map(|funded| funded.bytes).sum();
        watches + self.front.as_ref().map_or(0, Front::memory)
    }

    /// The generations between which the run is expected to repeat. It must stop at the second.
    pub fn suspected(&self) -> Option<std::ops::Range<BigUint>> {
        self.suspect.as_ref().map(|suspect| suspect.earlier.generation()..suspect.at.clone())
    }

    /// The length of a giant step, if there is a watch wide enough for one and the time to look.
    pub fn stride(&self) -> Option<u64> {
        let span = self.watches.first().filter(|_| self.budget.for_looks() > 0.0)?.watch.span();
        let cheap = self.cheap.filter(|&cheap| cheap <= 4 * span)?;
        Some(cheap.max(1 << span.checked_ilog2()?))
    }

    /// Does what there is time for, between two turns.
    pub fn go_on(&mut self, means: &mut Means<impl TakesTurns>) -> Result<Option<Period>> {
        let clock = means.clock;
        self.cheap = means.engine.shortest_cheap_step().or(self.cheap);
        let has_work = self.suspect.is_none() && (self.is_review_due || self.is_watching());
        if has_work && self.budget.for_looks() > self.cost_of_start() {
            let started = clock.now();
            self.look(means.engine);
            if self.suspect.is_none() && std::mem::take(&mut self.is_review_due) {
                self.review(means.engine);
            }
            self.budget.looks += clock.now() - started;
        }
        if self.suspect.is_none() {
            self.run_front(means)?;
        }
        if self.suspect.is_some() {
            return Ok(self.confirm(means.engine));
        }
        if self.ranges.is_some() && self.budget.for_scouts() > self.cost_of_start() {
            if let Some(start) = self.start.take() {
                let started = clock.now();
                self.open_watch(&start, means);
                self.budget.babies += clock.now() - started;
            }
            self.take_baby_steps(means)?;
        }
        Ok(None)
    }

    /// The seconds that it would take to load the first watch.
    fn cost_of_start(&self) -> f64 {
        let start = self.start.as_ref().filter(|_| self.watches.is_empty());
        start.map_or(0.0, |start| start.tree().root().leaves() as f64 * SECONDS_PER_LEAF)
    }

    fn is_watching(&self) -> bool {
        self.watches.iter().any(|it| it.watch.span() > 0)
    }

    fn look(&mut self, engine: &impl Engine) {
        let now = engine.generation();
        if !self.is_watching() || now.bit(0) {
            return;
        }
        let look = Equivalence::ShapeOnTorus.look(engine, self.rule);
        self.suspect = self.watches.iter().find_map(|Funded { watch, .. }| {
            let then = watch.first_seen(look).filter(|then| *then < now)?;
            let earlier = watch.scout().pattern();
            Some(Suspect { at: earlier.generation() + &now - then, earlier })
        });
    }

    /// Compares the cells, once the run has reached the suspect's generation.
    fn confirm(&mut self, engine: &impl Engine) -> Option<Period> {
        let Suspect { earlier, at } = self.suspect.take_if(|it| it.at == engine.generation())?;
        if earlier.population() != engine.population() || at == earlier.generation() {
            return None;
        }
        let offset = Equivalence::ShapeOnTorus.offset(&earlier, &engine.pattern())?;
        let since = earlier.generation();
        Some(Period { generations: at - &since, since, offset })
    }

    fn review(&mut self, engine: &impl Engine) {
        let side = engine.bounds().map(|bounds| bounds.width().max(bounds.height()));
        let sizes = [engine.population(), side.unwrap_or_default()].map(|it| approximately(&it));
        let is_first = self.ranges.is_none();
        let ranges = self.ranges.get_or_insert(sizes.map(|size| Range { least: size, most: size }));
        let mut is_record = false;
        for (range, size) in ranges.iter_mut().zip(sizes) {
            is_record |= size > RECORD * range.most || RECORD * size < range.least;
            *range = Range { least: size.min(range.least), most: size.max(range.most) };
        }
        let leaves = sizes[0].min((engine.memory() / BYTES_PER_LEAF) as f64);
        let is_wanted = self.start.is_none() || !(is_first || self.watches.is_empty());
        if is_record {
            self.forget();
        } else if is_wanted && self.budget.for_scouts() > 4.0 * leaves * SECONDS_PER_LEAF {
            self.start = Some(engine.pattern());
        }
    }

    /// Runs the front for as long as there is time. Its guess becomes the suspect.
    fn run_front(
        &mut self,
        Means { engine, cap, clock, control }: &mut Means<impl TakesTurns>,
    ) -> Result<()> {
        let has_time = self.budget.for_scouts() > self.cost_of_start() / 16.0;
        if let Some(start) = self.start.as_ref().filter(|_| has_time && !self.has_tried_front) {
            let mut scout = engine.scout();
            if let Some(bytes) = cap.chosen() {
                scout.set_max_memory(bytes.saturating_sub(engine.memory()) / 8);
            }
            (self.front, self.has_tried_front) = (Front::new(start, scout), true);
        }
        while let Some(mut front) = self.front.take_if(|_| self.budget.for_scouts() > 0.0) {
            let started = clock.now();
            let guess = had_room(front.step(control))?;
            self.budget.babies += clock.now() - started;
            match guess {
                Some(Guess::NotYet) => self.front = Some(front),
                Some(Guess::Period(period)) => {
                    let is_past = front.pattern.generation() + period < engine.generation();
                    let earlier = if is_past { engine.pattern() } else { front.pattern };
                    self.suspect = Some(Suspect { at: earlier.generation() + period, earlier });
                }
                Some(Guess::None) | None => {}
            }
        }
        Ok(())
    }

    /// Starts a watch in place of the newest. All of them together get a third of the cap at most.
    fn open_watch(
        &mut self,
        start: &Pattern,
        Means { engine, cap, .. }: &mut Means<impl TakesTurns>,
    ) {
        self.watches.truncate(1);
        let mut scout = engine.scout();
        let leaves = usize::try_from(start.tree().root().leaves()).unwrap_or(usize::MAX);
        let expected = leaves.saturating_mul(BYTES_PER_LEAF);
        let mut most = expected.saturating_mul(4).saturating_add(TABLE_BYTES);
        if !cap.allows(most.saturating_add(self.reserved()).saturating_mul(3)) {
            most = (cap.bytes() / 3).saturating_sub(self.reserved());
        }
        // The run's engine may have to make room first, since the scout cannot ask it to.
        let expected = expected.min(most);
        engine.set_cap(cap.less(self.reserved() + expected));
        scout.set_max_memory(most);
        if cap.allows(engine.memory() + self.reserved() + expected)
            && let Ok(watch) = Watch::new(start, Equivalence::ShapeOnTorus, scout, SPACING)
        {
            let bytes = most.min(watch.memory() / 2 * 3 + TABLE_BYTES);
            self.watches.push(Funded { watch, seconds: 0.0, bytes, is_full: false });
        }
        engine.set_cap(cap.less(self.reserved()));
    }

    /// Widens the watches, the oldest first, until they allow cheap giant steps and have taken as
    /// long as the looks at those.
    fn take_baby_steps(
        &mut self,
        Means { clock, control, .. }: &Means<impl TakesTurns>,
    ) -> Result<()> {
        while self.budget.for_scouts() > 0.0 {
            let is_wanted = |it: &&mut Funded| {
                let is_short = self.cheap.is_none_or(|cheap| it.watch.span() < cheap);
                !it.is_full && (is_short || it.seconds < self.budget.looks)
            };
            let wanted = self.watches.iter_mut().filter(is_wanted);
            let Some(next) = wanted.min_by_key(|it| it.watch.span() > 0) else { break };
            let started = clock.now();
            next.is_full = had_room(next.watch.widen(control))?.is_none()
                || next.watch.memory() > next.bytes / 8 * 7;
            let seconds = clock.now() - started;
            next.seconds += seconds;
            self.budget.babies += seconds;
        }
        Ok(())
    }
}
