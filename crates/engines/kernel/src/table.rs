//! Any rule as tables in registers, for processors that can look up 64 bytes at once.
//!
//! Each byte of a row holds eight cells, which take turns. Rows go in pairs: three cells from each
//! make six bits, which choose a byte of a table. The three cells in the row above the pair, or in
//! the row below it, choose a bit of that byte.

use std::array;

use lifeleap_pattern::Rule;

use super::circuit::{Circuit, Row, Source, Task, select};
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
    /// The tables of `rule`, if `set` can use them.
    pub fn of(rule: Rule, set: InstructionSet) -> Option<Self> {
        let InstructionSet::Avx512(simd) = set else { return None };
        let outcomes = |odd, neighbourhood: fn(u16, u16) -> u16| {
            // A rule has a neighbourhood's first cell in its highest bit, and a row in its lowest.
            let lives =
                |pair, third| rule.next(neighbourhood(pair, third).reverse_bits() >> 7, odd);
            table(|pair| (0..8).map(|third| u8::from(lives(pair, third)) << third).sum())
        };
        let upper = |pair, above| above | pair << 3;
        let lower = |pair, below| pair | below << 6;
        let outcomes = [false, true].map(|odd| [outcomes(odd, upper), outcomes(odd, lower)]);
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
fn three(Row { west, east, .. }: Row<Register>, turn: u32, to: u32) -> Register {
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
    fn pair(&self, source: &impl Source<Register>, first: usize, odd: bool) -> [Register; 2] {
        let (simd, Tables { vbmi, outcomes }) = (self.simd, self.tables);
        let [if_upper, if_lower] = &outcomes[usize::from(odd)];
        let (if_upper, if_lower) = (simd.load(if_upper), simd.load(if_lower));
        let (above, upper) = (source.row(first), source.row(first + 1));
        let (lower, below) = (source.row(first + 2), source.row(first + 3));
        // Tables of the bit that the low three of six bits choose, and that the high three do.
        let by_low = simd.load(&[0x8040_2010_0804_0201; 8]);
        let by_high = simd.load(&array::from_fn(|lane| 0x0101_0101_0101_0101 << lane));
        let low_three = simd.load(&[0x0707_0707_0707_0707; 8]);
        let mut next = [simd.load(&[0; 8]); 2];
        // Spelled out, since the compiler does not unroll the loop and then shifts by variables.
        macro_rules! turns {
            ($($turn:literal)*) => {$(
                let pair = select(low_three, three(upper, $turn, 0), three(lower, $turn, 3));
                let bit = vbmi.look_up(by_high, three(above, $turn, 3));
                next[0] = vbmi.add_where(next[0], 1 << $turn, vbmi.look_up(if_upper, pair), bit);
                let bit = vbmi.look_up(by_low, three(below, $turn, 0));
                next[1] = vbmi.add_where(next[1], 1 << $turn, vbmi.look_up(if_lower, pair), bit);
            )*};
        }
        turns!(0 1 2 3 4 5 6 7);
        next
    }
}

impl<S: Simd<Vector = Register>> Circuit<Register> for LookUp<'_, S> {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<Register>, odd: bool) -> [Register; 8] {
        let ([a, b], [c, d]) = (self.pair(source, 0, odd), self.pair(source, 2, odd));
        let ([e, f], [g, h]) = (self.pair(source, 4, odd), self.pair(source, 6, odd));
        [a, b, c, d, e, f, g, h]
    }
}
