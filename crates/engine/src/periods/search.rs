//! [`Search`]: looking for a period during a run, at a small part of its cost.
//!
//! Each time that the running time has doubled, the run is *reviewed*. A pattern that sets a new
//! record of size cannot be repeating yet, and is left alone. Otherwise a [`Watch`] starts from the
//! present state. The oldest watch is kept as well, since it finds a long period soonest.

use lifeleap_pattern::{BigUint, ErrorKind, Pattern, Result, Rule};

use super::budget::Budget;
use super::period::Period;
use super::{TakesTurns, View, Watch};
use crate::memory::Cap;
use crate::{Clock, Control, approximately};

/// Only even generations are looked at, which halves the baby steps. An odd period is found doubled.
const SPACING: u64 = 2;

/// The widest span of a watch, which keeps its table to some megabytes.
const WIDEST: u64 = 1 << 19;

/// A size that passes all earlier ones by this factor is a record.
const RECORD: f64 = 1.125;

/// Roughly the seconds that it takes to copy a leaf of 32×32 cells from one engine to another.
const SECONDS_PER_LEAF: f64 = 5e-7;

/// The bytes that a scout may take for each leaf, and beyond them.
const SCOUT_BYTES: (usize, usize) = (4 << 10, 64 << 10);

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

#[derive(Default)]
pub struct Search {
    pub budget: Budget,
    rule: Rule,
    /// The state that the next watch starts from, once there is time to load it.
    start: Option<Pattern>,
    /// The oldest watch, and then the newest.
    watches: Vec<Funded>,
    /// Of the population and of the bounds' longer side, over all reviews.
    ranges: Option<[Range; 2]>,
    is_review_due: bool,
    suspect: Option<Suspect>,
}

/// A period that a look has suggested.
struct Suspect {
    watch: usize,
    /// The generation at which the run should have the cells that the watch's scout has now.
    at: BigUint,
}

impl Search {
    /// A search in a run of `rule`, whose first watch is for `start`.
    pub fn new(rule: Rule, start: Option<Pattern>) -> Self {
        Self { rule, start, ..Self::default() }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Forgets the states seen so far, and gives back their memory.
    pub fn forget(&mut self) {
        (self.start, self.suspect) = (None, None);
        self.watches.clear();
    }

    /// The bytes that the watches hold.
    pub fn memory(&self) -> usize {
        self.watches.iter().map(|funded| funded.watch.memory()).sum()
    }

    /// The bytes that are kept from the run's engine for the watches.
    pub fn reserved(&self) -> usize {
        self.watches.iter().map(|funded| funded.bytes).sum()
    }

    /// The generations until the run should next be looked at, if that matters.
    pub fn stride(&self, engine: &impl TakesTurns) -> Option<BigUint> {
        if let Some(suspect) = &self.suspect {
            return Some(&suspect.at - engine.generation());
        }
        let span = self.watches.first().filter(|_| self.budget.spare() > 0.0)?.watch.span();
        let cheap = engine.shortest_cheap_step().filter(|&cheap| cheap <= 4 * span)?;
        let stride = cheap.max(1 << span.checked_ilog2()?);
        Some(stride - engine.generation() % stride)
    }

    pub fn ask_for_review(&mut self) {
        self.is_review_due = true;
    }

    /// Does what there is time for, between two turns of `engine`.
    pub fn go_on(&mut self, engine: &mut impl TakesTurns, cap: Cap, clock: Clock, control: &Control) -> Result<Option<Period>> {
        if self.suspect.is_none() && self.budget.spare() > self.cost_of_start() {
            let started = clock.now();
            self.look(engine);
            if self.suspect.is_none() && std::mem::take(&mut self.is_review_due) {
                self.review(engine);
            }
            self.budget.looks += clock.now() - started;
        }
        if self.suspect.is_some() {
            return Ok(self.confirm(engine));
        }
        if self.ranges.is_some() && self.budget.spare() > self.cost_of_start() {
            let started = clock.now();
            self.open_watch(engine, cap);
            self.budget.babies += clock.now() - started;
            self.take_baby_steps(engine.shortest_cheap_step(), clock, control)?;
        }
        Ok(None)
    }

    /// The seconds that it would take to load the first watch.
    fn cost_of_start(&self) -> f64 {
        let start = self.start.as_ref().filter(|_| self.watches.is_empty());
        start.map_or(0.0, |start| start.tree().root().leaves() as f64 * SECONDS_PER_LEAF)
    }

    fn look(&mut self, engine: &impl TakesTurns) {
        let now = engine.generation();
        if self.watches.is_empty() || now.bit(0) {
            return;
        }
        let look = View::ShapeOnTorus.look(engine, self.rule);
        self.suspect = self.watches.iter().enumerate().find_map(|(index, Funded { watch, .. })| {
            let then = watch.first_seen(look).filter(|then| *then < now)?;
            Some(Suspect { watch: index, at: watch.scout().generation() + &now - then })
        });
    }

    /// Compares the cells, once the run has reached the suspect's generation.
    fn confirm(&mut self, engine: &impl TakesTurns) -> Option<Period> {
        let suspect = self.suspect.take_if(|suspect| suspect.at == engine.generation())?;
        let earlier = self.watches.remove(suspect.watch).watch.scout().pattern();
        let offset = View::ShapeOnTorus.offset(&earlier, &engine.pattern())?;
        Some(Period { generations: suspect.at - earlier.generation(), offset })
    }

    fn review(&mut self, engine: &impl TakesTurns) {
        let side = engine.bounds().map(|bounds| bounds.width().max(bounds.height()));
        let sizes = [engine.population(), side.unwrap_or_default()].map(|it| approximately(&it));
        let is_first = self.ranges.is_none();
        let ranges = self.ranges.get_or_insert(sizes.map(|size| Range { least: size, most: size }));
        let mut is_record = false;
        for (range, size) in ranges.iter_mut().zip(sizes) {
            is_record |= size > RECORD * range.most || RECORD * size < range.least;
            *range = Range { least: size.min(range.least), most: size.max(range.most) };
        }
        // A tile takes about a thousand bytes.
        let leaves = sizes[0].min(engine.memory() as f64 / 1000.0);
        if is_record {
            self.forget();
        } else if !is_first && self.budget.spare() > 4.0 * leaves * SECONDS_PER_LEAF {
            self.start = Some(engine.pattern());
        }
    }

    /// Starts a watch in place of the newest. All of them together get a third of the cap at most.
    fn open_watch(&mut self, engine: &mut impl TakesTurns, cap: Cap) {
        let Some(start) = self.start.take() else { return };
        self.watches.truncate(1);
        let leaves = usize::try_from(start.tree().root().leaves()).unwrap_or(usize::MAX);
        let mut bytes = leaves.saturating_mul(SCOUT_BYTES.0).saturating_add(SCOUT_BYTES.1);
        if !cap.allows(bytes.saturating_add(self.reserved()).saturating_mul(3)) {
            bytes = (cap.bytes() / 3).saturating_sub(self.reserved());
        }
        engine.set_cap(cap.less(self.reserved() + bytes));
        let mut scout = engine.scout();
        scout.set_max_memory(bytes);
        if let Ok(watch) = Watch::new(&start, View::ShapeOnTorus, scout, SPACING) {
            self.watches.push(Funded { watch, seconds: 0.0, bytes, is_full: false });
        }
        engine.set_cap(cap.less(self.reserved()));
    }

    /// Widens the watches, evenly, until they allow `cheap` giant steps and have taken as long as
    /// the looks at those.
    fn take_baby_steps(&mut self, cheap: Option<u64>, clock: Clock, control: &Control) -> Result<()> {
        while self.budget.spare() > 0.0 {
            let is_wanted = |it: &&mut Funded| {
                let is_short = cheap.is_none_or(|cheap| it.watch.span() < cheap);
                !it.is_full && (is_short || it.seconds < self.budget.looks)
            };
            let wanted = self.watches.iter_mut().filter(is_wanted);
            let Some(next) = wanted.min_by(|a, b| a.seconds.total_cmp(&b.seconds)) else { break };
            let started = clock.now();
            match next.watch.widen(control) {
                Ok(()) => next.is_full = next.watch.span() >= WIDEST || next.watch.memory() > next.bytes / 8 * 7,
                Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Limit) => next.is_full = true,
                Err(error) => return Err(error),
            }
            let seconds = clock.now() - started;
            next.seconds += seconds;
            self.budget.babies += seconds;
        }
        Ok(())
    }
}
