//! The one kernel: it applies a rule to 4,096 cells at a time, a bit for each.
//!
//! Ten vectors of rows, each the one below the last, give the next generation of the middle
//! eight. A [`Window`] and a [`Band`] are two ways to feed it. The commonest rules have a few
//! gates each, and all other totalistic rules share one circuit. The rest are looked up in a table
//! where the processor can do that, and elsewhere compiled to a program. Rules of more states
//! have a window for each bit plane.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

#[allow(unsafe_code)]
pub mod hardware;
pub mod simd;

mod circuit;
mod interpreter;
mod life;
mod named;
mod planes;
mod program;
mod rows;
#[cfg(target_arch = "x86_64")]
mod table;
#[cfg(test)]
mod tests;
mod totalistic;
mod window;

use std::sync::Arc;

use lifeleap_pattern::Rule;

use crate::simd::InstructionSet;
use circuit::Task;
use interpreter::Interpreter;
use life::Life;
use named::Named;
pub use planes::{Extras, Planes};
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
    #[cfg(target_arch = "x86_64")]
    Tables(table::Tables),
    Programs(Arc<[Program; 2]>),
}

impl Logic {
    fn of(rule: Rule, set: InstructionSet) -> Self {
        let rule = lifeleap_rule::base_of(&rule);
        if rule.is_life() {
            return Self::Life;
        }
        match [false, true].map(|odd| Masks::of(|cells| rule.next(cells, odd))) {
            [Some(even), Some(odd)] => {
                Named::of(rule).map_or(Self::Totalistic([even, odd]), Self::Named)
            }
            #[cfg(target_arch = "x86_64")]
            _ if let Some(tables) = table::Tables::of(rule, set) => Self::Tables(tables),
            _ => {
                let even = Program::compile(|cells| rule.next(cells, false));
                let odd = if rule.blinks() {
                    Program::compile(|cells| rule.next(cells, true))
                } else {
                    even.clone()
                };
                Self::Programs(Arc::new([even, odd]))
            }
        }
    }
}

impl Kernel {
    /// The kernel for `rule`, which has range 1. It ignores the board.
    pub fn new(rule: Rule) -> Self {
        let set = InstructionSet::best();
        Self { rule: rule.with_board(None), set, logic: Logic::of(rule, set) }
    }

    fn run(&self, task: impl Task) {
        match &self.logic {
            Logic::Life => vectorize!(self.set, |simd| task.run(simd, Life)),
            Logic::Named(named) => named.run(self.set, task),
            Logic::Totalistic(masks) => {
                vectorize!(self.set, |simd| task.run(simd, Totalistic { simd, masks }))
            }
            #[cfg(target_arch = "x86_64")]
            Logic::Tables(tables) => tables.run(task),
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
        Self { set, logic: Logic::of(self.rule, set), ..self }
    }

    /// The instruction set in use.
    #[inline]
    pub fn instruction_set(&self) -> InstructionSet {
        self.set
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}
