//! Any rule as a short program of bitwise selects.
//!
//! A signal is a function of the neighbourhood. The given ones are the two constants, the nine
//! cells, and the four bits of their total. The compiler grows a decision tree over those, and
//! stops wherever a signal that it has already is right on all the neighbourhoods that get there.
//! So a totalistic rule asks only about the total, and a few exceptions cost a few selects.

use std::array;

use super::circuit::{Adder, Circuit, Source, select};
use crate::simd::{Simd, Vector};

/// A signal is eight vectors in a row of the interpreter's registers. This is where they start.
type Register = usize;

const DEAD: Register = 0;
const ALIVE: Register = 8;
/// The ten rows' western cells, then their central and their eastern ones.
const CELLS: Register = 16;
/// The bits of the total, lowest first.
const TOTAL: Register = CELLS + 3 * 10;
const FIRST_SELECT: Register = TOTAL + 4 * 8;

#[derive(Clone, Copy)]
struct Select {
    on: Register,
    high: Register,
    low: Register,
}

/// Each select fills the next free signal.
#[derive(Clone)]
pub(super) struct Program {
    selects: Vec<Select>,
    output: Register,
}

/// A set of neighbourhoods.
#[derive(Clone, Copy)]
struct Set([u64; 8]);

impl Set {
    fn of(contains: impl Fn(u16) -> bool) -> Self {
        let word = |at| (0..64).map(|bit| u64::from(contains(at as u16 * 64 + bit)) << bit).sum();
        Self(array::from_fn(word))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The neighbourhoods that are in `other` too, and those that are not.
    fn split(self, other: Self) -> [Self; 2] {
        [0, u64::MAX].map(|flip| Self(array::from_fn(|i| self.0[i] & (other.0[i] ^ flip))))
    }
}

/// A register, and the neighbourhoods for which it is set.
type Signal = (Register, Set);

struct Compiler {
    goal: Set,
    signals: Vec<Signal>,
    selects: Vec<Select>,
}

impl Compiler {
    /// The number of signals that there are before the first select.
    const GIVEN: usize = 2 + 4 + 9;

    /// A signal that equals the goal within `care`, if there is one already.
    fn known(&self, care: Set) -> Option<Signal> {
        let agrees = |set: &Set| (0..8).all(|i| (set.0[i] ^ self.goal.0[i]) & care.0[i] == 0);
        self.signals.iter().find(|(_, set)| agrees(set)).copied()
    }

    /// A guess at the work left within `care`: its Gini impurity, or nothing if it is solved.
    fn difficulty(&self, care: Set) -> u32 {
        let [alive, dead] = care.split(self.goal).map(Set::len);
        self.known(care).map_or_else(|| 64 * alive * dead / (alive + dead), |_| 0)
    }

    /// A signal that equals the goal within `care`.
    fn build(&mut self, care: Set) -> Signal {
        if let Some(signal) = self.known(care) {
            return signal;
        }
        let &(on, question) = self.signals[..Self::GIVEN]
            .iter()
            .filter(|(_, question)| care.split(*question).iter().all(|part| part.len() > 0))
            .min_by_key(|(_, question)| {
                care.split(*question).map(|part| self.difficulty(part)).iter().sum::<u32>()
            })
            .expect("two neighbourhoods differ in some cell");
        let [(high, if_so), (low, if_not)] = care.split(question).map(|part| self.build(part));
        let set = array::from_fn(|i| (question.0[i] & if_so.0[i]) | (!question.0[i] & if_not.0[i]));
        let signal = (FIRST_SELECT + 8 * self.selects.len(), Set(set));
        self.selects.push(Select { on, high, low });
        self.signals.push(signal);
        signal
    }
}

impl Program {
    /// The program that gives `next` of each neighbourhood.
    pub fn compile(next: impl Fn(u16) -> bool) -> Self {
        let constants = [(DEAD, Set::of(|_| false)), (ALIVE, Set::of(|_| true))];
        let total = (0..4)
            .map(|bit| (TOTAL + 8 * bit, Set::of(|cells| cells.count_ones() >> bit & 1 == 1)));
        let cells = (0..9)
            .map(|i| (CELLS + 10 * (i % 3) + i / 3, Set::of(|cells| cells >> (8 - i) & 1 == 1)));
        let signals = constants.into_iter().chain(total).chain(cells).collect();
        let mut compiler = Compiler { goal: Set::of(next), signals, selects: Vec::new() };
        let (output, _) = compiler.build(Set::of(|_| true));
        Self { selects: compiler.selects, output }
    }
}

/// Runs the programs for even and odd generations. Decoding is paid once for eight vectors.
pub(super) struct Interpreter<'a, V> {
    programs: &'a [Program; 2],
    registers: Vec<V>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    #[inline(always)]
    pub fn new(simd: impl Simd<Vector = V>, programs: &'a [Program; 2]) -> Self {
        let longest = programs[0].selects.len().max(programs[1].selects.len());
        let mut registers = vec![simd.load(&[0; 8]); FIRST_SELECT + 8 * longest];
        registers[ALIVE..][..8].fill(simd.load(&[u64::MAX; 8]));
        Self { programs, registers }
    }
}

impl<V: Vector> Circuit<V> for Interpreter<'_, V> {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<V>, odd: bool) -> [V; 8] {
        let given = &mut self.registers[..FIRST_SELECT];
        let mut adder = Adder::new(source);
        for index in 0..10 {
            let row = source.row(index);
            given[CELLS + index] = row.west;
            given[CELLS + 10 + index] = row.centre;
            given[CELLS + 20 + index] = row.east;
            if let Some(at) = index.checked_sub(2) {
                let (_, total) = adder.push(row.sum());
                let carry = total.low.twos & total.high.ones;
                given[TOTAL + at] = total.low.ones;
                given[TOTAL + 8 + at] = total.low.twos ^ total.high.ones;
                given[TOTAL + 16 + at] = total.high.twos ^ carry;
                given[TOTAL + 24 + at] = total.high.twos & carry;
            }
        }
        let program = &self.programs[usize::from(odd)];
        for (step, &Select { on, high, low }) in program.selects.iter().enumerate() {
            let (done, free) = self.registers.split_at_mut(FIRST_SELECT + 8 * step);
            let (on, high, low) = (&done[on..][..8], &done[high..][..8], &done[low..][..8]);
            for (i, output) in free[..8].iter_mut().enumerate() {
                *output = select(on[i], high[i], low[i]);
            }
        }
        *self.registers[program.output..].first_chunk().expect("a signal is eight registers")
    }
}
