//! The one kernel: it applies a rule to 4,096 cells at a time, a bit for each.
//!
//! Ten vectors of rows, each the one below the last, give the next generation of the middle
//! eight. A [`Window`] and a [`Band`] are two ways to feed it. The commonest rules have a few
//! gates each, and all other totalistic rules share one circuit for each neighbourhood. The rest are
//! looked up in a table where the processor can do that, and elsewhere compiled to a program. Rules
//! of more states have a window for each bit plane.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

#[allow(unsafe_code)]
pub mod hardware;
pub mod simd;

mod circuit;
mod counts;
mod life;
mod named;
mod outcomes;
mod planes;
mod program;
mod rows;
#[cfg(target_arch = "x86_64")]
mod table;
#[cfg(test)]
mod tests;
mod totalistic;
mod window;

use lifeleap_pattern::Rule;

use crate::simd::InstructionSet;
use circuit::Task;
use counts::{Count, Hexagonal, Moore, VonNeumann};
use life::Life;
use named::Named;
use outcomes::Outcomes;
pub use planes::{Extras, Planes};
use program::Programs;
pub use rows::Band;
use totalistic::{Coefficients, Totalistic};
pub use window::{Trace, Window};

/// A rule, ready to run on this processor.
#[derive(Clone)]
pub struct Kernel {
    rule: Rule,
    set: InstructionSet,
    logic: Logic,
}

/// How a rule is computed.
#[derive(Clone)]
enum Logic {
    Life,
    Named(Named),
    /// The coefficients are for even and for odd generations.
    Totalistic(Count, [Coefficients; 2]),
    #[cfg(target_arch = "x86_64")]
    Tables(table::Tables),
    Programs(Programs),
}

impl Logic {
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(unused_variables, reason = "only tables need it")
    )]
    fn of(rule: Rule, set: InstructionSet) -> Self {
        let rule = lifeleap_rule::base_of(&rule);
        if rule.is_life() {
            return Self::Life;
        }
        let outcomes = Outcomes::of(rule);
        for count in Count::ALL {
            if let [Some(even), Some(odd)] =
                outcomes.each_ref().map(|of| Coefficients::of(of, count))
            {
                return Named::of(rule).map_or(Self::Totalistic(count, [even, odd]), Self::Named);
            }
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = table::Tables::of(&outcomes, set) {
            return Self::Tables(tables);
        }
        Self::Programs(program::programs_of(outcomes))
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
            Logic::Totalistic(count, coefficients) => {
                macro_rules! run_with {
                    ($counter:expr) => {
                        vectorize!(self.set, |simd| task
                            .run(simd, Totalistic::new(simd, $counter, coefficients)))
                    };
                }
                match count {
                    Count::Moore => run_with!(Moore),
                    Count::Hexagonal => run_with!(Hexagonal),
                    Count::VonNeumann => run_with!(VonNeumann),
                }
            }
            #[cfg(target_arch = "x86_64")]
            Logic::Tables(tables) => tables.run(task),
            Logic::Programs(programs) => program::run(programs, self.set, task),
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
