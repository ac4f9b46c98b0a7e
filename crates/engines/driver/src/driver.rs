//! [`Driver`]: a pattern in motion.

use std::any::Any;
use std::sync::LazyLock;
use std::time::Duration;

use lifeleap_engine::{Control, Engine, check_generations};
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result, Rule};
use lifeleap_rule::check_state;
use lifeleap_tree::{BitPlanes, Fingerprint};

use crate::foreign::Foreign;
use crate::lineup::{Cells, Lineup};
use crate::periods::Skipper;
use crate::{Backend, Candidate, Cap, Context, Steps, Turn};

/// The control of work that cannot be stopped, such as loading. Nothing reports to it.
static UNCONTROLLED: LazyLock<Control> = LazyLock::new(|| Control::new().without_reports());

/// A pattern, the engines that step it, and any search for its period. It is the one adapter from a
/// [`Backend`] to an [`Engine`].
pub struct Driver {
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
    lineup: Lineup,
    /// It is taken out while it works, since it drives the rest.
    skipper: Option<Box<Skipper>>,
    /// The memory of the whole run, and the bytes of it that the skipper has set aside.
    cap: Cap,
    set_aside: usize,
}

impl Driver {
    fn new(lineup: Lineup) -> Self {
        Self {
            labels: Pattern::default(),
            generation: BigUint::ZERO,
            lineup,
            skipper: None,
            cap: Cap::default(),
            set_aside: 0,
        }
    }

    /// A driver of one engine, with an empty pattern.
    pub fn of(engine: impl Backend) -> Self {
        Self::new(Lineup::of_one(Box::new(engine)))
    }

    /// A driver of a user's own engine.
    pub fn of_foreign(engine: Box<dyn Engine>) -> Self {
        Self::of(Foreign::new(engine))
    }

    /// A driver that gives the pattern to whichever of the `candidates` is fastest just now.
    pub fn among(candidates: &[Candidate], steps: Steps) -> Self {
        assert!(!candidates.is_empty(), "a driver needs an engine");
        Self::new(Lineup::among(candidates.to_vec(), steps))
    }

    /// Makes it look for a period, and skip whole ones. `scout` makes an empty driver that is quick
    /// at short steps in a rule.
    #[must_use]
    pub fn skipping_periods(self, scout: fn(Rule) -> Self) -> Self {
        Self { skipper: Some(Box::new(Skipper::new(scout))), ..self }
    }

    /// The rule, with its board.
    pub fn rule(&self) -> Rule {
        self.labels.rule()
    }

    /// The generations after which every later state returns, once they are certain.
    pub fn period(&self) -> Option<&BigUint> {
        self.skipper.as_ref()?.period()
    }

    /// Caps the memory of the engines and the search for a period together.
    pub fn set_cap(&mut self, cap: Cap) {
        if cap == self.cap {
            return;
        }
        self.cap = cap;
        self.set_aside = 0;
        if let Some(skipper) = &mut self.skipper {
            skipper.forget_states();
        }
        self.with_lineup(&UNCONTROLLED, Lineup::shrink_to_cap);
    }

    /// The engine that has the cells, if one does and it is a `B`.
    pub fn engine<B: Backend>(&self) -> Option<&B> {
        let Cells::Engine(engine) = self.lineup.cells() else { return None };
        (engine as &dyn Any).downcast_ref()
    }

    /// Calls the engine, which must be a `B`. The `work` must leave the cells as they are.
    ///
    /// # Errors
    /// If the engine cannot take the cells.
    pub fn with_engine<B: Backend, T>(
        &mut self,
        work: impl FnOnce(&mut B, &mut Context) -> T,
    ) -> Result<T> {
        self.with_lineup(&UNCONTROLLED, |lineup, context| {
            lineup.call_current(context, |engine, context| {
                let engine = (engine as &mut dyn Any).downcast_mut();
                work(engine.expect("the caller has made this engine"), context)
            })
        })
    }

    /// Advances by exactly `generations`, after which `more` will follow. It looks for no period.
    ///
    /// # Errors
    /// As [`Engine::advance_with`].
    pub fn run(&mut self, generations: &BigUint, more: u32, control: &Control) -> Result<()> {
        let end = &self.generation + generations;
        while self.generation < end {
            let generations = &end - &self.generation;
            let turn = Turn { generations: &generations, remaining: &(&generations + more) };
            self.take_turn(turn, None, control)?;
        }
        Ok(())
    }

    /// Advances by some of the `turn`, for about that much `time` unless it has a scheduler.
    pub(crate) fn take_turn(
        &mut self,
        turn: Turn,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<()> {
        self.with_lineup(control, |lineup, context| lineup.take_turn(turn, time, context))
    }

    /// Goes on with a `later` state of the same run. If that fails, nothing has changed.
    pub(crate) fn resume(&mut self, later: &Pattern, control: &Control) -> Result<()> {
        self.with_lineup(control, |lineup, context| lineup.resume(later, context))
    }

    /// The memory of the whole run.
    pub(crate) fn cap(&self) -> Cap {
        self.cap
    }

    /// Keeps so many `bytes` of the cap from the engines, in place of any that were kept before.
    pub(crate) fn set_aside(&mut self, bytes: usize) {
        let is_more = bytes > self.set_aside;
        self.set_aside = bytes;
        if is_more {
            self.with_lineup(&UNCONTROLLED, Lineup::shrink_to_cap);
        }
    }

    fn with_lineup<T>(
        &mut self,
        control: &Control,
        work: impl FnOnce(&mut Lineup, &mut Context) -> T,
    ) -> T {
        let cap = self.cap.less(self.set_aside);
        let mut context =
            Context { control, cap, generation: &mut self.generation, labels: &self.labels };
        work(&mut self.lineup, &mut context)
    }

    fn pattern_of(&self, cells: BitPlanes) -> Pattern {
        self.labels.with_tree(cells).with_generation(self.generation())
    }

    /// Starts the search for a period again, from `start` if that is the state.
    fn restart_search(&mut self, start: Option<&Pattern>) {
        self.set_aside = 0;
        if let Some(skipper) = &mut self.skipper {
            skipper.restart(start);
        }
    }
}

impl Engine for Driver {
    fn name(&self) -> &'static str {
        match self.lineup.cells() {
            Cells::Engine(engine) => engine.name(),
            Cells::Tree(_) => self.lineup.only_engine().map_or("auto", Backend::name),
        }
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        if let Some(engine) = self.lineup.only_engine() {
            engine.accept(pattern)?;
        }
        pattern.check_states()?;
        self.labels = pattern.with_tree(BitPlanes::default());
        self.generation = pattern.generation();
        self.restart_search(Some(pattern));
        let outcome =
            self.with_lineup(&UNCONTROLLED, |lineup, context| lineup.load(pattern, context));
        if outcome.is_err() {
            self.restart_search(None);
        }
        outcome
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let Some(mut skipper) = self.skipper.take() else {
            return self.run(generations, 0, control);
        };
        let outcome = skipper.advance(self, generations, control);
        self.skipper = Some(skipper);
        outcome
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.pattern_of(self.lineup.tree())
    }

    fn population(&self) -> BigUint {
        match self.lineup.cells() {
            Cells::Tree(tree) => tree.population(),
            Cells::Engine(engine) => engine.population(),
        }
    }

    fn bounds(&self) -> Option<Rect> {
        match self.lineup.cells() {
            Cells::Tree(tree) => tree.bounds(),
            Cells::Engine(engine) => engine.bounds(),
        }
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.pattern_of(match self.lineup.cells() {
            Cells::Tree(tree) => tree.crop(rect),
            Cells::Engine(engine) => engine.cells(Some(rect)),
        })
    }

    fn fingerprint(&self) -> Fingerprint {
        match self.lineup.cells() {
            Cells::Tree(tree) => tree.fingerprint(),
            Cells::Engine(engine) => engine.fingerprint(),
        }
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        match self.lineup.cells() {
            Cells::Tree(tree) => tree.cell(x, y),
            Cells::Engine(engine) => engine.is_alive(x, y),
        }
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        check_state(state.into(), self.rule().states())?;
        self.restart_search(None);
        self.with_lineup(&UNCONTROLLED, |lineup, context| lineup.set_state(x, y, state, context))
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        match self.lineup.cells() {
            Cells::Tree(_) => self.lineup.only_engine()?.shortest_cheap_step(),
            Cells::Engine(engine) => engine.shortest_cheap_step(),
        }
    }

    fn memory(&self) -> usize {
        self.lineup.memory() + self.skipper.as_ref().map_or(0, |skipper| skipper.memory())
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.set_cap(Cap::new(bytes));
    }
}
