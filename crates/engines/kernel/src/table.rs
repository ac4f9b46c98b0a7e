//! Any rule as tables in registers, for processors that can look up 64 bytes at once.
//!
//! Each byte of a row holds eight cells, which are looked up in eight turns. Rows go in pairs:
//! three cells from each make six bits, which choose a byte of a table. The three cells in the row
//! above the pair, or in the row below it, choose a bit of that byte.

use std::array;

use super::circuit::{Circuit, Row, Task, TenRows, select};
use super::outcomes::Outcomes;
use crate::hardware::{Register, Vbmi};
use crate::simd::{InstructionSet, Lanes, Simd};

/// A rule's outcomes in even and in odd generations, for the upper and the lower row of a pair.
#[derive(Clone)]
pub(super) struct Tables {
    vbmi: Vbmi,
    outcomes: [[Lanes; 2]; 2],
}

fn table(byte: impl Fn(u16) -> u8) -> Lanes {
    bytemuck::cast(array::from_fn::<u8, 64, _>(|index| byte(index as u16)))
}

impl Tables {
    /// The tables of a `rule`, if `set` can use them.
    pub fn of(rule: &[Outcomes; 2], set: InstructionSet) -> Option<Self> {
        let InstructionSet::Avx512(simd) = set else { return None };
        let table_of = |outcomes: &Outcomes, neighbourhood: fn(u16, u16) -> u16| {
            // A rule has a neighbourhood's first cell in the highest of nine bits, whereas a row
            // has its first cell in the lowest. So the nine bits are reversed.
            let lives =
                |pair, third| outcomes.lives(neighbourhood(pair, third).reverse_bits() >> 7);
            table(|pair| (0..8).map(|third| u8::from(lives(pair, third)) << third).sum())
        };
        let upper = |pair, above| above | pair << 3;
        let lower = |pair, below| pair | below << 6;
        let outcomes =
            rule.each_ref().map(|outcomes| [table_of(outcomes, upper), table_of(outcomes, lower)]);
        Some(Self { vbmi: Vbmi::detect(simd)?, outcomes })
    }

    pub fn run(&self, task: impl Task) {
        self.vbmi.vectorize(
            #[inline(always)]
            |simd| task.run(simd, LookUp { simd, tables: self }),
        );
    }
}

/// Moves the `turn`th cell of every byte, and the two beside it, to the bits from `to`.
#[inline(always)]
fn triple(Row { west, east, .. }: Row<Register>, turn: u32, to: u32) -> Register {
    let (cells, from) = if turn < 6 { (west, turn) } else { (east, turn - 2) };
    if from < to { cells << (to - from) } else { cells >> (from - to) }
}

struct LookUp<'a, S> {
    simd: S,
    tables: &'a Tables,
}

impl<S: Simd<Vector = Register>> LookUp<'_, S> {
    /// The next generation of the middle two of four rows, from the `first`.
    #[inline(always)]
    fn pair(&self, source: &impl TenRows<Register>, first: usize, odd: bool) -> [Register; 2] {
        let simd = self.simd;
        let Tables { vbmi, outcomes } = self.tables;
        let [if_upper, if_lower] = &outcomes[usize::from(odd)];
        let (if_upper, if_lower) = (simd.load(if_upper), simd.load(if_lower));
        let above = source.row(first);
        let upper = source.row(first + 1);
        let lower = source.row(first + 2);
        let below = source.row(first + 3);
        // These tables turn a six-bit index into `1 << n`, where n is its low three bits or its
        // high three.
        let by_low = simd.load(&[0x8040_2010_0804_0201; 8]);
        let by_high = simd.load(&array::from_fn(|lane| 0x0101_0101_0101_0101 << lane));
        let low_three = simd.load(&[0x0707_0707_0707_0707; 8]);
        let mut next = [simd.load(&[0; 8]); 2];
        // Spelled out, since the compiler does not unroll the loop and then shifts by variables.
        macro_rules! turns {
            ($($turn:literal)*) => {$(
                let pair = select(low_three, triple(upper, $turn, 0), triple(lower, $turn, 3));
                let bit = vbmi.look_up(by_high, triple(above, $turn, 3));
                next[0] = vbmi.add_where(next[0], 1 << $turn, vbmi.look_up(if_upper, pair), bit);
                let bit = vbmi.look_up(by_low, triple(below, $turn, 0));
                next[1] = vbmi.add_where(next[1], 1 << $turn, vbmi.look_up(if_lower, pair), bit);
            )*};
        }
        turns!(0 1 2 3 4 5 6 7);
        next
    }
}

impl<S: Simd<Vector = Register>> Circuit<Register> for LookUp<'_, S> {
    #[inline(always)]
    fn next(&mut self, source: &impl TenRows<Register>, odd: bool) -> [Register; 8] {
        let [a, b] = self.pair(source, 0, odd);
        let [c, d] = self.pair(source, 2, odd);
        let [e, f] = self.pair(source, 4, odd);
        let [g, h] = self.pair(source, 6, odd);
        [a, b, c, d, e, f, g, h]
    }
}
