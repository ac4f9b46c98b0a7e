//! The one kernel: it applies a rule to 4,096 cells at a time, a bit for each.
//!
//! Ten vectors of rows, each the one below the last, give the next generation of the middle
//! eight. A [`Window`] and a [`Band`] are two ways to feed it. There are three ways to finish the
//! sum of the neighbours: a few gates for each of the commonest rules, one circuit for all other
//! totalistic rules, and a compiled program for the rest.

mod circuit;
mod interpreter;
mod life;
mod named;
mod program;
mod rows;
#[cfg(test)]
mod tests;
mod totalistic;
mod window;

use std::sync::Arc;

use lifeleap_pattern::Rule;

use crate::simd::InstructionSet;
use crate::vectorize;
use circuit::Task;
use interpreter::Interpreter;
use life::Life;
use named::Named;
use program::Program;
pub use rows::Band;
use totalistic::{Masks, Totalistic};
pub use window::{Trace, Window};

/// A rule, ready to run on this processor.
#[derive(Clone)]
pub struct Kernel {
    rule: Rule,
    set: InstructionSet,
    logic: Logic,
}

/// How a rule is computed. The pairs are for even and for odd generations.
#[derive(Clone)]
enum Logic {
    Life,
    Named(Named),
    Totalistic([Masks; 2]),
    Programs(Arc<[Program; 2]>),
}

impl Logic {
    fn of(rule: Rule) -> Self {
        if rule.is_life() {
            return Self::Life;
        }
        match [false, true].map(|odd| Masks::of(|cells| rule.next(cells, odd))) {
            [Some(even), Some(odd)] => {
                Named::of(rule).map_or(Self::Totalistic([even, odd]), Self::Named)
            }
            _ => {
                let even = Program::compile(|cells| rule.next(cells, false));
                let odd = match rule.blinks() {
                    true => Program::compile(|cells| rule.next(cells, true)),
                    false => even.clone(),
                };
                Self::Programs(Arc::new([even, odd]))
            }
        }
    }
}

impl Kernel {
    /// The kernel for `rule`, whose board it ignores.
    pub fn new(rule: Rule) -> Self {
        Self { rule: rule.with_board(None), set: InstructionSet::best(), logic: Logic::of(rule) }
    }

    fn run(&self, task: impl Task) {
        match &self.logic {
            Logic::Life => vectorize!(self.set, |simd| task.run(simd, Life)),
            Logic::Named(named) => named.run(self.set, task),
            Logic::Totalistic(masks) => {
                vectorize!(self.set, |simd| task.run(simd, Totalistic { simd, masks }))
            }
            Logic::Programs(programs) => {
                vectorize!(self.set, |simd| task.run(simd, Interpreter::new(simd, programs)))
            }
        }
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
