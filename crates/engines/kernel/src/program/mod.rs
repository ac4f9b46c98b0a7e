//! Any rule that is not totalistic as a short program, which is compiled when the rule is first used.
//!
//! A *signal* is a bit for each cell: the cell or a neighbour, a bit of the total of all nine, or
//! one of the [features] of its neighbourhood. A program is mostly a list of steps, each of which
//! corrects the outcome so far wherever a few signals agree. In B3/S23-i, the first steps give
//! Life, and the last clears the outcome where the cell lives beside a full side.
//!
//! [`compile`] finds the steps, and [`interpreter`] runs them.

mod compile;
mod features;
mod goal;
mod interpreter;
mod terms;

use std::sync::{Arc, Mutex, PoisonError};

use crate::outcomes::Outcomes;
use crate::simd::Logical;
use features::Feature;
pub(crate) use interpreter::run;

/// A signal takes eight registers in a row, one for each vector of a window. This is the first.
type RegisterIndex = u16;

/// The ten rows' western cells, then their central and their eastern ones.
const CELLS: RegisterIndex = 0;
/// The bits of the count, lowest first.
const COUNT: RegisterIndex = CELLS + 3 * 10;
const OUTCOME: RegisterIndex = COUNT + 4 * 8;
const FEATURES: RegisterIndex = OUTCOME + 8;
const FIRST_FREE: RegisterIndex = FEATURES + 8 * Feature::ALL.len() as RegisterIndex;

/// The signal of one of the nine cells, counted row by row from the north-west.
const fn cell_register(place: usize) -> RegisterIndex {
    CELLS + (10 * (place % 3) + place / 3) as RegisterIndex
}

/// A function of up to three signals.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gate {
    Is,
    Not,
    Both,
    OnlyFirst,
    Neither,
    Differ,
    Same,
    AllThree,
    AllButLast,
    FirstAlone,
    NoneOfThree,
}

impl Gate {
    #[inline(always)]
    fn apply<T: Logical>(self, a: T, b: T, c: T) -> T {
        match self {
            Self::Is => a,
            Self::Not => !a,
            Self::Both => a & b,
            Self::OnlyFirst => a & !b,
            Self::Neither => !(a | b),
            Self::Differ => a ^ b,
            Self::Same => !(a ^ b),
            Self::AllThree => a & b & c,
            Self::AllButLast => a & b & !c,
            Self::FirstAlone => a & !(b | c),
            Self::NoneOfThree => !(a | b | c),
        }
    }
}

/// What a step does to the outcome where its gate is set.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It is set there, and cleared elsewhere.
    Start,
    Set,
    Clear,
    Flip,
}

/// What the interpreter does next, in a form that takes one jump to decode.
#[derive(Clone, Copy)]
struct Instruction {
    code: u16,
    signals: [RegisterIndex; 3],
}

impl Instruction {
    /// Copies the outcome to the first signal.
    const STORE: u16 = 44;
    /// Replaces the outcome by the second signal where the first is set.
    const REPLACE: u16 = 45;

    fn step(effect: Effect, gate: Gate, signals: [RegisterIndex; 3]) -> Self {
        Self { code: 4 * gate as u16 + effect as u16, signals }
    }

    /// What the step with this `code` does.
    const fn meaning(code: usize) -> (Effect, Gate) {
        use Gate::*;
        let effects = [Effect::Start, Effect::Set, Effect::Clear, Effect::Flip];
        let gates = [
            Is,
            Not,
            Both,
            OnlyFirst,
            Neither,
            Differ,
            Same,
            AllThree,
            AllButLast,
            FirstAlone,
            NoneOfThree,
        ];
        (effects[code % 4], gates[code / 4])
    }
}

/// What computes one generation of a rule.
#[derive(Clone)]
pub(crate) struct Program {
    /// A bit for each feature that it needs.
    features: u16,
    instructions: Vec<Instruction>,
}

/// The programs for even and for odd generations.
pub(crate) type Programs = Arc<[Program; 2]>;

/// The programs for these `outcomes`. Those of the last few rules are kept, since a search may make
/// an engine for every pattern.
pub(crate) fn programs_of(outcomes: [Outcomes; 2]) -> Programs {
    const KEPT: usize = 16;
    static RECENT: Mutex<Vec<([Outcomes; 2], Programs)>> = Mutex::new(Vec::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, programs)) = recent().iter().find(|(known, _)| *known == outcomes) {
        return programs.clone();
    }
    let even = compile::program(&outcomes[0]);
    let odd =
        if outcomes[0] == outcomes[1] { even.clone() } else { compile::program(&outcomes[1]) };
    let programs = Arc::new([even, odd]);
    let mut recent = recent();
    recent.truncate(KEPT - 1);
    recent.insert(0, (outcomes, programs.clone()));
    programs
}
