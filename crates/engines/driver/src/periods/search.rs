//! [`PeriodSearch`]: looking for a period during a run, at a small part of its cost.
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
use super::{Equivalence, Watch};
use crate::{Driver, approximately};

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

/// The watches together get one of so many parts of the cap at most, and the front one of so many
/// parts of what the engines leave.
const WATCH_PARTS: usize = 3;
const FRONT_PARTS: usize = 8;

/// Memory is tight if the watches take more than one of so many parts of the cap.
const TIGHT_PARTS: usize = 8;

/// The least and the most that a size has been.
#[derive(Clone, Copy)]
struct Extremes {
    least: f64,
    most: f64,
}

/// A watch, with the time that it has taken and the memory that it may take.
struct OpenWatch {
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

pub struct PeriodSearch {
    pub scout: fn(Rule) -> Driver,
    pub budget: Budget,
    pub is_review_due: bool,
    /// The state that the next watch starts from, once there is time to load it.
    start: Option<Pattern>,
    /// The front, while it is being run, and whether it has been since the last record.
    front: Option<Front>,
    has_tried_front: bool,
    /// The oldest watch, and then the newest.
    watches: Vec<OpenWatch>,
    /// Of the population and of the bounds' longer side, over all reviews.
    extremes: Option<[Extremes; 2]>,
    /// The shortest step that the engine has last called cheap.
    cheap_step: Option<u64>,
    suspect: Option<Suspect>,
}

/// Whether a scout's work succeeded. Running out of room ends the scout, and not the run.
fn had_room<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Limit) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn longer_side(run: &Driver) -> f64 {
    run.bounds().map_or(0.0, |bounds| approximately(&bounds.width().max(bounds.height())))
}

/// What `work` returns, and the seconds that it takes.
fn timed<T>(control: &Control, work: impl FnOnce() -> T) -> (T, f64) {
    let started = control.now();
    let outcome = work();
    (outcome, (control.now() - started).as_secs_f64())
}

impl PeriodSearch {
    /// A search whose first watch is for `start`.
    pub fn new(scout: fn(Rule) -> Driver, start: Option<Pattern>) -> Self {
        Self {
            scout,
            budget: Budget::default(),
            is_review_due: false,
            start,
            front: None,
            has_tried_front: false,
            watches: Vec::new(),
            extremes: None,
            cheap_step: None,
            suspect: None,
        }
    }

    /// Forgets the states seen so far, and gives back their memory.
    pub fn forget(&mut self) {
        self.start = None;
        self.front = None;
        self.has_tried_front = false;
        self.watches.clear();
        self.suspect = None;
    }

    /// The bytes that the scouts hold.
    pub fn memory(&self) -> usize {
        let watches: usize = self.watches.iter().map(|open| open.watch.memory()).sum();
        watches + self.front.as_ref().map_or(0, Front::memory)
    }

    /// The bytes that are kept from the run's engines for the scouts.
    pub fn reserved(&self) -> usize {
        let watches: usize = self.watches.iter().map(|open| open.bytes).sum();
        watches + self.front.as_ref().map_or(0, Front::memory)
    }

    /// The generations between which the run is expected to repeat. It must stop at the second.
    pub fn suspected(&self) -> Option<std::ops::Range<BigUint>> {
        self.suspect.as_ref().map(|suspect| suspect.earlier.generation()..suspect.at.clone())
    }

    /// The length of a giant step, if there is a watch wide enough for one and the time to look.
    pub fn stride(&self) -> Option<u64> {
        if self.budget.for_looks() <= 0.0 {
            return None;
        }
        let span = self.watches.first()?.watch.span();
        let cheap_step = self.cheap_step.filter(|&step| step <= 4 * span)?;
        Some(cheap_step.max(1 << span.checked_ilog2()?))
    }

    /// Does what there is time for, between two turns of `run`.
    pub fn go_on(&mut self, run: &mut Driver, control: &Control) -> Result<Option<Period>> {
        self.cheap_step = run.shortest_cheap_step().or(self.cheap_step);
        // Waiting for the next review could starve a growing pattern into a state that barely fits.
        if self.reserved() > 0 && self.is_memory_tight(run) && self.has_outgrown_reviews(run) {
            self.forget();
        }
        let wants_look = self.suspect.is_none() && (self.is_review_due || self.is_watching());
        if wants_look && self.budget.for_looks() > self.cost_of_start() {
            let ((), seconds) = timed(control, || {
                self.look(run);
                if self.suspect.is_none() && std::mem::take(&mut self.is_review_due) {
                    self.review(run);
                }
            });
            self.budget.looking += seconds;
        }
        if self.suspect.is_none() {
            self.run_front(run, control)?;
        }
        if self.suspect.is_some() {
            return Ok(self.confirm(run));
        }
        if self.extremes.is_some() && self.budget.for_scouts() > self.cost_of_start() {
            if let Some(start) = self.start.take() {
                let ((), seconds) = timed(control, || self.open_watch(&start, run));
                self.budget.scouting += seconds;
            }
            self.take_baby_steps(control)?;
        }
        Ok(None)
    }

    /// The seconds that it would take to load the first watch.
    fn cost_of_start(&self) -> f64 {
        match &self.start {
            Some(start) if self.watches.is_empty() => {
                start.tree().root().leaves() as f64 * SECONDS_PER_LEAF
            }
            _ => 0.0,
        }
    }

    /// Whether the watches take, or the least one would take, a part of the cap that the run may miss.
    fn is_memory_tight(&self, run: &Driver) -> bool {
        let bytes = self.reserved().max(TABLE_BYTES);
        run.cap().chosen().is_some_and(|cap| cap / TIGHT_PARTS < bytes)
    }

    /// Whether the pattern is now so wide that a review would find a record.
    fn has_outgrown_reviews(&self, run: &Driver) -> bool {
        self.extremes.is_some_and(|[_, side]| longer_side(run) > RECORD * side.most)
    }

    fn is_watching(&self) -> bool {
        self.watches.iter().any(|open| open.watch.span() > 0)
    }

    fn look(&mut self, run: &Driver) {
        let now = run.generation();
        if !self.is_watching() || now.bit(0) {
            return;
        }
        let look = Equivalence::ShapeOnTorus.look(run, run.rule());
        self.suspect = self.watches.iter().find_map(|OpenWatch { watch, .. }| {
            let then = watch.first_seen(look).filter(|then| *then < now)?;
            let earlier = watch.scout().pattern();
            Some(Suspect { at: earlier.generation() + &now - then, earlier })
        });
    }

    /// Compares the cells, once the run has reached the suspect's generation.
    fn confirm(&mut self, run: &Driver) -> Option<Period> {
        let Suspect { earlier, at } =
            self.suspect.take_if(|suspect| suspect.at == run.generation())?;
        if earlier.population() != run.population() || at == earlier.generation() {
            return None;
        }
        let offset = Equivalence::ShapeOnTorus.offset(&earlier, &run.pattern())?;
        let since = earlier.generation();
        Some(Period { generations: at - &since, since, offset })
    }

    fn review(&mut self, run: &Driver) {
        let population = approximately(&run.population());
        let sizes = [population, longer_side(run)];
        let is_first = self.extremes.is_none();
        let extremes =
            self.extremes.get_or_insert(sizes.map(|size| Extremes { least: size, most: size }));
        let mut is_record = false;
        let mut has_grown = true;
        for (extremes, size) in extremes.iter_mut().zip(sizes) {
            is_record |= size > RECORD * extremes.most || RECORD * size < extremes.least;
            has_grown &= size > extremes.most;
            *extremes = Extremes { least: size.min(extremes.least), most: size.max(extremes.most) };
        }
        // A run that is short of memory may crawl, and so never grow enough for a record.
        if is_record || (has_grown && self.is_memory_tight(run)) {
            return self.forget();
        }
        // A start that has not had its watch yet is kept, since the oldest finds a long period soonest.
        let keeps_start = self.start.is_some() && (is_first || self.watches.is_empty());
        let leaves = population.min((run.memory() / BYTES_PER_LEAF) as f64);
        if !keeps_start && self.budget.for_scouts() > 4.0 * leaves * SECONDS_PER_LEAF {
            self.start = Some(run.pattern());
        }
    }

    /// Runs the front for as long as there is time. Its guess becomes the suspect.
    fn run_front(&mut self, run: &Driver, control: &Control) -> Result<()> {
        let has_time = self.budget.for_scouts() > self.cost_of_start() / 16.0;
        if has_time
            && !self.has_tried_front
            && let Some(start) = &self.start
        {
            let mut scout = (self.scout)(run.rule());
            if let Some(bytes) = run.cap().chosen() {
                scout.set_max_memory(bytes.saturating_sub(run.memory()) / FRONT_PARTS);
            }
            self.front = Front::new(start, Box::new(scout));
            self.has_tried_front = true;
        }
        while self.budget.for_scouts() > 0.0
            && let Some(mut front) = self.front.take()
        {
            let (guess, seconds) = timed(control, || front.step(control));
            self.budget.scouting += seconds;
            match had_room(guess)? {
                Some(Guess::NotYet) => self.front = Some(front),
                Some(Guess::Period(period)) => {
                    let is_past = front.pattern.generation() + period < run.generation();
                    let earlier = if is_past { run.pattern() } else { front.pattern };
                    self.suspect = Some(Suspect { at: earlier.generation() + period, earlier });
                }
                Some(Guess::None) | None => {}
            }
        }
        Ok(())
    }

    /// Starts a watch in place of the newest.
    fn open_watch(&mut self, start: &Pattern, run: &mut Driver) {
        self.watches.truncate(1);
        let cap = run.cap();
        let leaves = usize::try_from(start.tree().root().leaves()).unwrap_or(usize::MAX);
        let expected = leaves.saturating_mul(BYTES_PER_LEAF);
        let mut most = expected.saturating_mul(4).saturating_add(TABLE_BYTES);
        if !cap.allows(most.saturating_add(self.reserved()).saturating_mul(WATCH_PARTS)) {
            most = (cap.bytes() / WATCH_PARTS).saturating_sub(self.reserved());
        }
        // The run's engine may have to make room first, since the scout cannot ask it to.
        let needed = self.reserved() + expected.min(most);
        run.set_aside(needed);
        let mut scout = (self.scout)(run.rule());
        scout.set_max_memory(most);
        if cap.allows(run.memory() + needed)
            && let Ok(watch) =
                Watch::new(start, Equivalence::ShapeOnTorus, Box::new(scout), SPACING)
        {
            let bytes = most.min(watch.memory() / 2 * 3 + TABLE_BYTES);
            self.watches.push(OpenWatch { watch, seconds: 0.0, bytes, is_full: false });
        }
        run.set_aside(self.reserved());
    }

    /// Widens the watches, the oldest first, until they allow cheap giant steps and have taken as
    /// long as the looks at those.
    fn take_baby_steps(&mut self, control: &Control) -> Result<()> {
        while self.budget.for_scouts() > 0.0 {
            let is_wanted = |open: &&mut OpenWatch| {
                let is_narrow = self.cheap_step.is_none_or(|step| open.watch.span() < step);
                !open.is_full && (is_narrow || open.seconds < self.budget.looking)
            };
            let wanted = self.watches.iter_mut().filter(is_wanted);
            let Some(next) = wanted.min_by_key(|open| open.watch.span() > 0) else { break };
            let (widened, seconds) = timed(control, || next.watch.widen(control));
            next.is_full = had_room(widened)?.is_none() || next.watch.memory() > next.bytes / 8 * 7;
            next.seconds += seconds;
            self.budget.scouting += seconds;
        }
        Ok(())
    }
}
