//! [`Watch`]: recognising a state that returns, without looking at every generation.
//!
//! A second engine, the *scout*, takes baby steps through the first s generations, and each is
//! looked at. The run itself is looked at only every s generations. If it returns during such a
//! giant step, the step ends on a state that the scout has seen:
//!
//! ```text
//! scout   0 1 2 3
//! run     0 · · · 4 · · · 8 · · · 12     12 looks like 2, so the period is 10
//! ```
//!
//! So a period of a million takes a few thousand looks. A look only suggests a period, which is
//! then confirmed on cells with [`Equivalence::offset`].

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Result, Rule};
use lifeleap_platform::HashMap;

use super::{Equivalence, Look};

/// The looks of a run's first states, by which a return to any of them is recognised.
pub struct Watch {
    equivalence: Equivalence,
    rule: Rule,
    scout: Box<dyn Engine>,
    /// The generations in a baby step.
    spacing: u64,
    /// For each look, the generations from the start to the first baby step that had it.
    seen: HashMap<Look, u64>,
    start: BigUint,
    span: u64,
}

impl Watch {
    /// A watch for the return of `pattern`, or of a state that follows it. It sees the generations
    /// that are multiples of `spacing`.
    ///
    /// # Errors
    /// If `scout` cannot load the pattern.
    pub fn new(
        pattern: &Pattern,
        equivalence: Equivalence,
        mut scout: Box<dyn Engine>,
        spacing: u64,
    ) -> Result<Self> {
        scout.load(pattern)?;
        // The first generation, from the pattern's own on, that is a multiple of `spacing`.
        let start = (pattern.generation() + (spacing - 1)) / spacing * spacing;
        Ok(Self {
            equivalence,
            rule: pattern.rule(),
            scout,
            spacing,
            seen: HashMap::default(),
            start,
            span: 0,
        })
    }

    /// The longest giant step that cannot miss a return.
    pub fn span(&self) -> u64 {
        self.span
    }

    /// The engine that takes the baby steps. It is at the last of them.
    pub fn scout(&self) -> &dyn Engine {
        &*self.scout
    }

    /// The bytes that the watch holds.
    pub fn memory(&self) -> usize {
        self.scout.memory() + self.seen.capacity() * size_of::<(Look, u64)>()
    }

    /// Takes one more baby step, and tells whether it has led to a state that looks like the first.
    ///
    /// # Errors
    /// If `control` or a limit stops the scout.
    pub fn widen(&mut self, control: &Control) -> Result<bool> {
        let step = &self.start + self.span - self.scout.generation();
        self.scout.advance_with(&step, &control.without_reports())?;
        let look = self.equivalence.look(&*self.scout, self.rule);
        let first_seen = *self.seen.entry(look).or_insert(self.span);
        let has_returned = first_seen == 0 && self.span > 0;
        self.span += self.spacing;
        Ok(has_returned)
    }

    /// The first generation that had this look.
    pub fn first_seen(&self, look: Look) -> Option<BigUint> {
        self.seen.get(&look).map(|&since_start| &self.start + since_start)
    }
}
