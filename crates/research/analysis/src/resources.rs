//! [`Resources`]: the time and memory that a question may take.

use lifeleap_driver::Steps;
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{Pattern, Result, Rule};
use lifeleap_universe::{Universe, driver_for_steps};

/// Roughly the bytes that a cell takes when it is spelled out, sorted and grouped.
const BYTES_PER_CELL: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Resources {
    pub control: Control,
    /// The cap on each engine, and on each list of cells.
    pub max_memory: Option<usize>,
    /// Whether the cap is on the engines alone.
    pub spares_lists: bool,
}

impl Resources {
    pub fn new(control: &Control) -> Self {
        Self { control: control.clone(), ..Self::default() }
    }

    /// The same with one of so many `parts` of the memory.
    pub fn share(&self, parts: usize) -> Self {
        Self { max_memory: self.max_memory.map(|it| it / parts), ..self.clone() }
    }

    /// The same for work that is not the main run, and so reports no progress.
    pub fn aside(&self) -> Self {
        Self { control: self.control.without_reports(), ..*self }
    }

    pub fn universe(&self, pattern: &Pattern) -> Result<Universe> {
        let options = Universe::builder();
        self.max_memory.map_or(options, |bytes| options.max_memory(bytes)).build(pattern)
    }

    /// An empty engine that does not look for periods itself.
    pub fn engine(&self, rule: Rule, steps: Steps) -> Box<dyn Engine> {
        let mut driver = driver_for_steps(rule, steps);
        driver.set_cap(self.max_memory.into());
        Box::new(driver)
    }

    /// What `pattern` is after `generations`.
    pub fn later(&self, pattern: &Pattern, generations: u64) -> Result<Pattern> {
        self.later_in(&mut self.universe(pattern)?, pattern, generations)
    }

    /// The same, worked out in a `universe` that may remember some of it.
    pub fn later_in(
        &self,
        universe: &mut Universe,
        pattern: &Pattern,
        generations: u64,
    ) -> Result<Pattern> {
        universe.load(pattern)?;
        universe.advance_with(generations, &self.control)?;
        Ok(universe.pattern())
    }

    /// How many cells may be spelled out, if time allows the `most`.
    pub fn cells(&self, most: u64) -> u64 {
        match self.max_memory {
            Some(bytes) if !self.spares_lists => most.min((bytes / BYTES_PER_CELL) as u64),
            _ => most,
        }
    }
}
