//! Any rule as a short program of bitwise selects, for the interpreter to run.
//!
//! A signal is a function of the neighbourhood. The given ones are the two constants, the nine
//! cells, and the four bits of their total. The compiler grows a decision tree over those, and
//! stops wherever a signal that it has already is right on all the neighbourhoods that get there.
//! So a rule that is nearly totalistic asks about the total, and a few exceptions cost a few selects.

use std::array;

use super::interpreter::{ALIVE, CELLS, DEAD, FIRST_FREE, Instruction, RegisterIndex, TOTAL};

#[derive(Clone, Copy)]
struct Select {
    on: RegisterIndex,
    high: RegisterIndex,
    low: RegisterIndex,
}

/// Instructions that leave the next generation in the accumulator.
#[derive(Clone)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    /// How many registers they use.
    pub registers: usize,
}

/// A set of 3×3 neighbourhoods, with a bit for each of the 512.
#[derive(Clone, Copy)]
struct Neighbourhoods([u64; 8]);

impl Neighbourhoods {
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

/// A signal's number, and the neighbourhoods for which the signal is set. The number of a given
/// signal is its register. The selects are numbered in order from `FIRST_FREE`.
type Signal = (RegisterIndex, Neighbourhoods);

struct Compiler {
    goal: Neighbourhoods,
    signals: Vec<Signal>,
    selects: Vec<Select>,
}

impl Compiler {
    /// The number of signals that there are before the first select.
    const GIVEN: usize = 2 + 4 + 9;

    /// A signal that equals the goal within `care`, if there is one already.
    fn known(&self, care: Neighbourhoods) -> Option<Signal> {
        let agrees =
            |set: &Neighbourhoods| (0..8).all(|i| (set.0[i] ^ self.goal.0[i]) & care.0[i] == 0);
        self.signals.iter().find(|(_, set)| agrees(set)).copied()
    }

    /// A guess at the work left within `care`: its Gini impurity, or nothing if it is solved.
    fn difficulty(&self, care: Neighbourhoods) -> u32 {
        let [alive, dead] = care.split(self.goal).map(Neighbourhoods::len);
        if self.known(care).is_some() { 0 } else { 64 * alive * dead / (alive + dead) }
    }

    /// A signal that equals the goal within `care`.
    fn build(&mut self, care: Neighbourhoods) -> Signal {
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
        let signal = (FIRST_FREE + self.selects.len(), Neighbourhoods(set));
        self.selects.push(Select { on, high, low });
        self.signals.push(signal);
        signal
    }
}

impl Program {
    /// The program that gives `next` of each neighbourhood.
    pub fn compile(next: impl Fn(u16) -> bool) -> Self {
        let constants =
            [(DEAD, Neighbourhoods::of(|_| false)), (ALIVE, Neighbourhoods::of(|_| true))];
        let total = (0..4).map(|bit| {
            (TOTAL + 8 * bit, Neighbourhoods::of(|cells| cells.count_ones() >> bit & 1 == 1))
        });
        let cells = (0..9).map(|i| {
            (CELLS + 10 * (i % 3) + i / 3, Neighbourhoods::of(|cells| cells >> (8 - i) & 1 == 1))
        });
        let signals = constants.into_iter().chain(total).chain(cells).collect();
        let mut compiler =
            Compiler { goal: Neighbourhoods::of(next), signals, selects: Vec::new() };
        let (output, _) = compiler.build(Neighbourhoods::of(|_| true));
        Emitter::program(&compiler.selects, output)
    }
}

/// Orders the selects so that most signals go from one to the next in the accumulator.
struct Emitter<'a> {
    selects: &'a [Select],
    /// For each select, how many others use its signal.
    uses: Vec<usize>,
    /// For each select, the register that holds its signal.
    stored: Vec<Option<RegisterIndex>>,
    program: Program,
}

impl<'a> Emitter<'a> {
    fn program(selects: &'a [Select], output: RegisterIndex) -> Program {
        let mut uses = vec![0; selects.len()];
        let inputs = selects.iter().flat_map(|select| [select.high, select.low]);
        for select in inputs.filter_map(select_of) {
            uses[select] += 1;
        }
        let program = Program { instructions: Vec::new(), registers: FIRST_FREE };
        let mut emitter = Self { selects, uses, stored: vec![None; selects.len()], program };
        emitter.compute(output);
        emitter.program
    }

    /// Where a signal can be read, if it is given or has been stored.
    fn register(&self, signal: RegisterIndex) -> Option<RegisterIndex> {
        select_of(signal).map_or(Some(signal), |select| self.stored[select])
    }

    /// Adds the instructions that bring `signal` into the accumulator.
    fn compute(&mut self, signal: RegisterIndex) {
        let Some(index) = select_of(signal) else {
            let load = Instruction::Select { on: ALIVE, high: signal, low: signal };
            self.program.instructions.push(load);
            return;
        };
        let Select { on, high, low } = self.selects[index];
        if self.register(high).is_none() && self.register(low).is_none() {
            self.compute(high);
            self.store(high);
        }
        let instruction = match (self.register(high), self.register(low)) {
            (Some(high), Some(low)) => Instruction::Select { on, high, low },
            (Some(high), None) => {
                self.compute(low);
                Instruction::ReplaceWhere { on, high }
            }
            (None, low) => {
                self.compute(high);
                Instruction::ReplaceUnless { on, low: low.expect("one of the two is stored") }
            }
        };
        self.program.instructions.push(instruction);
        if self.uses[index] > 1 {
            self.store(signal);
        }
    }

    /// Stores `signal`, which is in the accumulator, unless that has been done.
    fn store(&mut self, signal: RegisterIndex) {
        if let Some(select) = select_of(signal)
            && self.stored[select].is_none()
        {
            self.stored[select] = Some(self.program.registers);
            self.program.instructions.push(Instruction::Store(self.program.registers));
            self.program.registers += 8;
        }
    }
}

/// The select that makes a signal, unless that is given.
fn select_of(signal: RegisterIndex) -> Option<usize> {
    signal.checked_sub(FIRST_FREE)
}
