//! Running a [`Program`] on eight vectors at once, so that decoding is paid once for them all.
//!
//! The accumulator stays in the processor's own registers, and the program's registers are memory.

use super::circuit::{Circuit, Source, Total, select, with_totals};
use super::program::Program;
use crate::simd::{Simd, Vector, gate};

/// A signal is eight registers in a row. This is where they start.
pub(super) type Register = usize;

pub(super) const DEAD: Register = 0;
pub(super) const ALIVE: Register = 8;
/// The ten rows' western cells, then their central and their eastern ones.
pub(super) const CELLS: Register = 16;
/// The bits of the total, lowest first.
pub(super) const TOTAL: Register = CELLS + 3 * 10;
pub(super) const FIRST_FREE: Register = TOTAL + 4 * 8;

#[derive(Clone, Copy)]
pub(super) enum Instruction {
    /// Sets the accumulator to `high` where `on` is set, and to `low` elsewhere.
    Select { on: Register, high: Register, low: Register },
    /// Sets it to `high` where `on` is set.
    ReplaceWhere { on: Register, high: Register },
    /// Sets it to `low` where `on` is not set.
    ReplaceUnless { on: Register, low: Register },
    /// Copies it to a register.
    Store(Register),
}

pub(super) struct Interpreter<'a, V> {
    /// For even and for odd generations.
    programs: &'a [Program; 2],
    registers: Vec<V>,
}

impl<'a, V: Vector> Interpreter<'a, V> {
    #[inline(always)]
    pub fn new(simd: impl Simd<Vector = V>, programs: &'a [Program; 2]) -> Self {
        let count = programs[0].registers.max(programs[1].registers);
        let mut registers = vec![simd.load(&[0; 8]); count];
        registers[ALIVE..][..8].fill(simd.load(&[u64::MAX; 8]));
        Self { programs, registers }
    }
}

#[inline(always)]
fn signal<V>(registers: &[V], first: Register) -> &[V; 8] {
    registers[first..].first_chunk().expect("a signal is eight registers")
}

#[inline(always)]
fn select_each<V: Vector>(on: &[V; 8], high: &[V; 8], low: &[V; 8]) -> [V; 8] {
    let mut selected = *on;
    for i in 0..8 {
        selected[i] = select(on[i], high[i], low[i]);
    }
    selected
}

/// Fills in the cells and their totals.
#[inline(always)]
fn give<V: Vector>(source: &impl Source<V>, given: &mut [V]) {
    macro_rules! rows {
        ($($index:literal)*) => {$(
            let row = source.row($index);
            given[CELLS + $index] = row.west;
            given[CELLS + 10 + $index] = row.centre;
            given[CELLS + 20 + $index] = row.east;
        )*};
    }
    rows!(0 1 2 3 4 5 6 7 8 9);
    with_totals(
        source,
        #[inline(always)]
        |at, Total { odd, a, b, c, .. }| {
            given[TOTAL + at] = odd;
            given[TOTAL + 8 + at] = a ^ b;
            given[TOTAL + 16 + at] = gate!(|a, b, c| (a & b) ^ c);
            given[TOTAL + 24 + at] = gate!(|a, b, c| a & b & c);
        },
    );
}

impl<V: Vector> Circuit<V> for Interpreter<'_, V> {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<V>, odd: bool) -> [V; 8] {
        let registers = self.registers.as_mut_slice();
        give(source, &mut registers[..FIRST_FREE]);
        let mut accumulator = [registers[DEAD]; 8];
        for &instruction in &self.programs[usize::from(odd)].instructions {
            match instruction {
                Instruction::Select { on, high, low } => {
                    let (on, high) = (signal(registers, on), signal(registers, high));
                    accumulator = select_each(on, high, signal(registers, low));
                }
                Instruction::ReplaceWhere { on, high } => {
                    let (on, high) = (signal(registers, on), signal(registers, high));
                    accumulator = select_each(on, high, &accumulator);
                }
                Instruction::ReplaceUnless { on, low } => {
                    let (on, low) = (signal(registers, on), signal(registers, low));
                    accumulator = select_each(on, &accumulator, low);
                }
                Instruction::Store(first) => {
                    for (register, vector) in registers[first..][..8].iter_mut().zip(accumulator) {
                        *register = vector;
                    }
                }
            }
        }
        accumulator
    }
}
