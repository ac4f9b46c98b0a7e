//! The one kernel: it applies a rule to 4,096 cells at a time, a bit for each.
//!
//! Ten vectors of rows, each the one below the last, give the next generation of the middle
//! eight. A [`Window`] and a [`Band`] are two ways to feed it, and a circuit for Life and a
//! compiled program for any other rule are two ways to finish the sum.

mod circuit;
mod program;
mod rows;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Arc;

use lifeleap_pattern::Rule;

use crate::simd::InstructionSet;
use program::Program;
pub use rows::Band;
pub use window::{Trace, Window};

/// A rule, ready to run on this processor.
#[derive(Clone)]
pub struct Kernel {
    rule: Rule,
    set: InstructionSet,
    /// For even and for odd generations. Life needs none.
    programs: Option<Arc<[Program; 2]>>,
}

impl Kernel {
    /// The kernel for `rule`, whose board it ignores.
    pub fn new(rule: Rule) -> Self {
        let programs = (!rule.is_life()).then(|| {
            let even = Program::compile(|cells| rule.next(cells, false));
            let odd = match rule.blinks() {
                true => Program::compile(|cells| rule.next(cells, true)),
                false => even.clone(),
            };
            Arc::new([even, odd])
        });
        Self { rule: rule.with_board(None), set: InstructionSet::best(), programs }
    }

    /// Changes to `rule`, and tells whether that is a change.
    pub fn set_rule(&mut self, rule: Rule) -> bool {
        let changes = self.rule != rule.with_board(None);
        if changes {
            *self = Self::new(rule);
        }
        changes
    }

    /// The same kernel on another instruction set.
    #[must_use]
    pub fn on(self, set: InstructionSet) -> Self {
        Self { set, ..self }
    }

    /// The instruction set in use.
    pub fn instruction_set(&self) -> InstructionSet {
        self.set
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}
