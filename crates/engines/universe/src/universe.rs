//! [`Universe`]: a pattern in motion, and its options.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use lifeleap_driver::{Cap, Driver};
use lifeleap_engine::{Control, Engine};
use lifeleap_kernel::simd::InstructionSet;
use lifeleap_long_range::LongRangeBackend;
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Rect, Result, Rule};

use crate::engines::{self, is_long_range};
use crate::{EngineKind, RunCheckpoint};

/// Options for a [`Universe`].
///
/// ```
/// use lifeleap::{EngineKind, Universe};
///
/// let glider = "bo$2bo$3o!".parse()?;
/// let options = Universe::builder().engine(EngineKind::HashLife).max_memory(64 << 20);
/// assert_eq!(options.build(&glider)?.engine(), EngineKind::HashLife);
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct UniverseBuilder {
    engine: EngineKind,
    cap: Cap,
}

impl UniverseBuilder {
    /// Chooses the engine.
    pub fn engine(self, engine: EngineKind) -> Self {
        Self { engine, ..self }
    }

    /// Caps the engine's memory, which it takes as needed. The default, `None`, is half of what
    /// the machine, its container or `ulimit -v` allows. Patterns that the caller holds are not counted.
    pub fn max_memory(self, bytes: impl Into<Option<usize>>) -> Self {
        Self { cap: bytes.into().into(), ..self }
    }

    /// A universe that starts from `pattern`.
    ///
    /// # Errors
    /// If the engine cannot run the pattern's rule or board, the rule lacks a state, cells lie off it, or the pattern is too large.
    pub fn build(self, pattern: &Pattern) -> Result<Universe> {
        let engine = if self.engine == EngineKind::Own { EngineKind::Auto } else { self.engine };
        self.engine(engine).start(engines::driver(engine, pattern.rule()), pattern)
    }

    /// A universe that starts from `pattern` on an `engine` of your own, in place of any that was
    /// chosen. It keeps that engine whatever it loads, and skips periods as `auto` does.
    ///
    /// # Errors
    /// If the engine refuses the pattern, or the rule lacks one of its states.
    pub fn build_on(self, engine: impl Engine + 'static, pattern: &Pattern) -> Result<Universe> {
        let driver = Driver::of_foreign(Box::new(engine)).skipping_periods(engines::scout);
        self.engine(EngineKind::Own).start(driver, pattern)
    }

    fn start(self, mut driver: Driver, pattern: &Pattern) -> Result<Universe> {
        InstructionSet::chosen()?;
        driver.set_cap(self.cap);
        driver.load(pattern).map_err(|error| self.with_advice(error, pattern.rule()))?;
        Ok(Universe { driver, options: self })
    }

    /// What `pattern` is after `generations`, in a run that is saved as macrocell at `path` after
    /// each `interval`, when it stops and at its end. The same call goes on from that file.
    ///
    /// A save that fails neither stops the run nor loses its result, and is reported to the
    /// [control](Control::on_failed_save).
    ///
    /// ```
    /// use std::time::Duration;
    /// use lifeleap::{Control, Universe, catalog};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("acorn.mc");
    /// let acorn = catalog::get("acorn")?;
    /// let minute = Duration::from_secs(60);
    /// let ash = Universe::builder().run_with_checkpoint(&acorn, 5206, &path, minute, &Control::new())?;
    /// assert_eq!(ash.population(), 633u32.into());
    /// # Ok::<(), lifeleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`build`](Self::build) and [`Universe::advance_with`], and if the file holds other work,
    /// or cannot be written at the start or after a stop.
    pub fn run_with_checkpoint(
        self,
        pattern: &Pattern,
        generations: impl Into<BigInt>,
        path: impl Into<PathBuf>,
        interval: Duration,
        control: &Control,
    ) -> Result<Pattern> {
        let end = pattern.generation() + forwards(generations.into())?;
        let (mut checkpoint, state) = RunCheckpoint::open(path, interval, pattern, &end)?;
        let mut universe = self.build(&state)?;
        drop(state);
        checkpoint.run(&mut universe, &end, control)
    }

    /// Tells whoever chose the sparse engine that another may get past `error`.
    fn with_advice(self, error: Error, rule: Rule) -> Error {
        let is_too_large = matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Limit);
        if self.engine != EngineKind::Sparse || !is_too_large || is_long_range(rule) {
            return error;
        }
        let advised =
            Error::new(error.kind(), format!("{error}. The hashlife engine may get further"));
        error.setting().into_iter().fold(advised, Error::with_setting)
    }
}

fn forwards(generations: BigInt) -> Result<BigUint> {
    let backwards = |_| Error::new(ErrorKind::Invalid, "the number of generations is negative");
    generations.try_into().map_err(backwards)
}

/// A pattern in motion.
///
/// Whatever a method returns, the universe is afterwards at a real generation, with the cells that
/// belong to it. Large steps run on the current rayon pool, and small ones on the calling thread.
pub struct Universe {
    driver: Driver,
    options: UniverseBuilder,
}

impl Universe {
    /// A universe that starts from `pattern`, and picks its own engine.
    ///
    /// # Errors
    /// If cells lie off the pattern's board.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Self::builder().build(pattern)
    }

    /// The default options, to change.
    pub fn builder() -> UniverseBuilder {
        UniverseBuilder::default()
    }

    /// Starts again from `pattern`, with the same options. This is cheaper than a new universe.
    ///
    /// # Errors
    /// As [`UniverseBuilder::build`]. The universe then holds its earlier pattern or an empty one.
    pub fn load(&mut self, pattern: &Pattern) -> Result<()> {
        if self.options.engine == EngineKind::Own
            || engines::take_same_engines(pattern.rule(), self.rule())
        {
            return self.driver.load(pattern);
        }
        *self = self.options.build(pattern)?;
        Ok(())
    }

    /// Advances by exactly `generations`.
    ///
    /// # Errors
    /// If `generations` is negative, or memory or a stated [limit](lifeleap_pattern::limits) runs out.
    pub fn advance(&mut self, generations: impl Into<BigInt>) -> Result<()> {
        self.advance_with(generations, &Control::new())
    }

    /// Advances by exactly `generations`, under a `control` that can watch and stop the run.
    ///
    /// ```
    /// use lifeleap::{Control, ErrorKind, Universe};
    ///
    /// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
    /// let control = Control::new();
    /// control.cancel();
    /// let error = universe.advance_with(1103, &control).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// assert_eq!(universe.generation(), 0u8.into());
    /// # Ok::<(), lifeleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`advance`](Self::advance), and if `control` stops the run.
    /// [`generation`](Self::generation) tells how far it got, and another call goes on from there.
    pub fn advance_with(
        &mut self,
        generations: impl Into<BigInt>,
        control: &Control,
    ) -> Result<()> {
        let generations = forwards(generations.into())?;
        let outcome = self.driver.advance_with(&generations, control);
        outcome.map_err(|error| self.options.with_advice(error, self.rule()))
    }

    /// The current generation.
    pub fn generation(&self) -> BigUint {
        self.driver.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.driver.population()
    }

    /// The smallest rectangle around the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.bounds()
    }

    /// The current state, with the name and comments that it started with.
    pub fn pattern(&self) -> Pattern {
        self.driver.pattern()
    }

    /// The live cells in `rect`.
    pub fn cells_in(&self, rect: &Rect) -> Pattern {
        self.driver.cells_in(rect)
    }

    /// Whether the cell at `(x, y)` is alive.
    pub fn cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> bool {
        self.driver.cell(&x.into(), &y.into())
    }

    /// The state of the cell at `(x, y)`.
    pub fn state(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        let (x, y) = (x.into(), y.into());
        self.cells_in(&Rect::new(x.clone(), y.clone(), x.clone(), y.clone())).state(x, y)
    }

    /// Makes the cell at `(x, y)` alive, in state 1, or dead.
    ///
    /// # Errors
    /// If the cell is off the board or out of the engine's reach, or memory runs out.
    pub fn set_cell(
        &mut self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        alive: bool,
    ) -> Result<()> {
        self.driver.set_cell(&x.into(), &y.into(), alive)
    }

    /// Puts the cell at `(x, y)` in this state.
    ///
    /// # Errors
    /// As [`set_cell`](Self::set_cell), and if the rule lacks the state.
    pub fn set_state(
        &mut self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        state: u8,
    ) -> Result<()> {
        self.driver.set_state(&x.into(), &y.into(), state)
    }

    /// The rule, with its board.
    pub fn rule(&self) -> Rule {
        self.driver.rule()
    }

    /// The engine that has the pattern now. It is [`EngineKind::Auto`] until one has been chosen.
    pub fn engine(&self) -> EngineKind {
        match self.driver.name() {
            _ if self.options.engine == EngineKind::Own => EngineKind::Own,
            // Long-range rules have one engine, which is chosen under these names.
            LongRangeBackend::NAME if self.rule().board().is_some() => EngineKind::Bounded,
            LongRangeBackend::NAME => EngineKind::Sparse,
            name => name.parse().unwrap_or(EngineKind::Auto),
        }
    }

    /// The bytes that the engine holds.
    pub fn memory(&self) -> usize {
        self.driver.memory()
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &format_args!("{}", self.rule()))
            .field("generation", &self.generation())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}

/// What `pattern` is after `generations`. To go on in steps, a [`Universe`] is cheaper.
///
/// ```
/// let glider: lifeleap::Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(lifeleap::advance(&glider, 4)?, glider.shift(1, 1));
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// As [`Universe::new`] and [`Universe::advance`].
pub fn advance(pattern: &Pattern, generations: impl Into<BigInt>) -> Result<Pattern> {
    let mut universe = Universe::new(pattern)?;
    universe.advance(generations)?;
    Ok(universe.pattern())
}

/// The name of the instruction set that the engines use on this processor, such as `AVX2`.
///
/// The environment variable `LIFELEAP_SIMD` limits it to `sse2`, `avx2`, `avx512` or `neon`.
pub fn instruction_set() -> &'static str {
    InstructionSet::best().name()
}
