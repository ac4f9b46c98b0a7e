//! Running a [`Program`] on eight vectors at once, so that decoding is paid once for them all.
//!
//! The accumulator stays in the processor's own registers, and the program's registers are memory.

use super::circuit::{Circuit, TenRows, Total, select, with_totals};
use super::program::Program;
use crate::simd::{Simd, Vector, gate};

/// A signal takes eight of the program's registers in a row, and is known by the index of the
/// first.
pub(super) type RegisterIndex = usize;

pub(super) const DEAD: RegisterIndex = 0;
pub(super) const ALIVE: RegisterIndex = 8;
/// The ten rows' western cells, then their central and their eastern ones.
pub(super) const CELLS: RegisterIndex = 16;
/// The bits of the total, lowest first.
pub(super) const TOTAL: RegisterIndex = CELLS + 3 * 10;
pub(super) const FIRST_FREE: RegisterIndex = TOTAL + 4 * 8;

#[derive(Clone, Copy)]
pub(super) enum Instruction {
    /// Sets the accumulator to `high` where `on` is set, and to `low` elsewhere.
    Select { on: RegisterIndex, high: RegisterIndex, low: RegisterIndex },
    /// Sets it to `high` where `on` is set.
    ReplaceWhere { on: RegisterIndex, high: RegisterIndex },
    /// Sets it to `low` where `on` is not set.
    ReplaceUnless { on: RegisterIndex, low: RegisterIndex },
    /// Copies it to a register.
    Store(RegisterIndex),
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
fn signal<V>(registers: &[V], first: RegisterIndex) -> &[V; 8] {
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
fn load_inputs<V: Vector>(source: &impl TenRows<V>, inputs: &mut [V]) {
    macro_rules! rows {
        ($($index:literal)*) => {$(
            let row = source.row($index);
            inputs[CELLS + $index] = row.west;
            inputs[CELLS + 10 + $index] = row.centre;
            inputs[CELLS + 20 + $index] = row.east;
        )*};
    }
    rows!(0 1 2 3 4 5 6 7 8 9);
    with_totals(
        source,
        #[inline(always)]
        |at, Total { odd, a, b, c, .. }| {
            inputs[TOTAL + at] = odd;
            inputs[TOTAL + 8 + at] = a ^ b;
            inputs[TOTAL + 16 + at] = gate!(|a, b, c| (a & b) ^ c);
            inputs[TOTAL + 24 + at] = gate!(|a, b, c| a & b & c);
        },
    );
}

impl<V: Vector> Circuit<V> for Interpreter<'_, V> {
    #[inline(always)]
    fn next(&mut self, source: &impl TenRows<V>, odd: bool) -> [V; 8] {
        let registers = self.registers.as_mut_slice();
        load_inputs(source, &mut registers[..FIRST_FREE]);
        let mut accumulator = [registers[DEAD]; 8];
        for &instruction in &self.programs[usize::from(odd)].instructions {
            match instruction {
                Instruction::Select { on, high, low } => {
                    let on = signal(registers, on);
                    let high = signal(registers, high);
                    accumulator = select_each(on, high, signal(registers, low));
                }
                Instruction::ReplaceWhere { on, high } => {
                    let on = signal(registers, on);
                    let high = signal(registers, high);
                    accumulator = select_each(on, high, &accumulator);
                }
                Instruction::ReplaceUnless { on, low } => {
                    let on = signal(registers, on);
                    let low = signal(registers, low);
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
