//! One circuit for every rule that looks only at a cell and the number of its neighbours.
//!
//! Such a rule is a polynomial modulo 2 in the bits of the count, and the circuit evaluates that by
//! Horner's method. Each coefficient is one of the four functions of the cell itself. All four are
//! kept in memory, so that choosing one costs no gate: the rule only decides the addresses.

use super::circuit::{Circuit, TenRows};
use super::counts::{CENTRE, Count, Counter};
use super::outcomes::Outcomes;
use crate::simd::{Bits, Simd, gate};

/// A function of one cell. Bit 0 of its number is its value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Function {
    Never,
    Dead,
    Alive,
    Always,
}

/// The bits of an index stand for those of the count.
#[derive(Clone, Copy)]
pub(super) struct Coefficients([Function; 10]);

impl Coefficients {
    /// The coefficients that give these `outcomes`, if the `count` and the cell decide them.
    pub fn of(outcomes: &Outcomes, count: Count) -> Option<Self> {
        let mut table = [[None; 2]; 10];
        for cells in 0..512 {
            let known = &mut table[count.of(cells) as usize][usize::from(cells & CENTRE != 0)];
            if *known.get_or_insert(outcomes.lives(cells)) != outcomes.lives(cells) {
                return None;
            }
        }
        // A term is *within* another if its factors are among the other's. Each coefficient corrects
        // the sum of the terms within its own, so that the rule's outcome results.
        let mut coefficients = [0; 10];
        for (index, [dead, alive]) in table.into_iter().enumerate() {
            let within = (0..index).filter(|term| term & !index == 0);
            let so_far = within.fold(0, |sum, term| sum ^ coefficients[term]);
            let wanted = usize::from(dead == Some(true)) | usize::from(alive == Some(true)) << 1;
            coefficients[index] = so_far ^ wanted;
        }
        let functions = [Function::Never, Function::Dead, Function::Alive, Function::Always];
        Some(Self(coefficients.map(|number| functions[number])))
    }
}

pub(super) struct Totalistic<'a, V, C> {
    counter: C,
    /// For even and for odd generations.
    coefficients: &'a [Coefficients; 2],
    /// Each [`Function`] of eight rows' cells.
    functions: [[V; 8]; 4],
}

impl<'a, V: Bits, C> Totalistic<'a, V, C> {
    #[inline(always)]
    pub fn new(simd: impl Simd<Part = V>, counter: C, coefficients: &'a [Coefficients; 2]) -> Self {
        let never = simd.load_part(&[0; 8][..V::WORDS]);
        Self { counter, coefficients, functions: [[never; 8], [never; 8], [never; 8], [!never; 8]] }
    }
}

#[inline(always)]
fn plus_product<V: Bits>(sum: V, factor: V, other: V) -> V {
    gate!(|sum, factor, other| sum ^ (factor & other))
}

impl<V: Bits, C: Counter> Circuit<V> for Totalistic<'_, V, C> {
    #[inline(always)]
    fn next(&mut self, source: &impl TenRows<V>, odd: bool) -> [V; 8] {
        let Coefficients(coefficients) = self.coefficients[usize::from(odd)];
        let functions = &mut self.functions;
        self.counter.with_counts(
            source,
            #[inline(always)]
            |row, alive, [ones, twos, fours, eights]| {
                functions[Function::Dead as usize][row] = !alive;
                functions[Function::Alive as usize][row] = alive;
                macro_rules! terms {
                    ($first:expr; 1) => { functions[coefficients[$first] as usize][row] };
                    ($first:expr; 2) => { plus_product(terms!($first; 1), ones, terms!($first + 1; 1)) };
                    ($first:expr; 4) => { plus_product(terms!($first; 2), twos, terms!($first + 2; 2)) };
                }
                match C::COUNT {
                    Count::VonNeumann => plus_product(terms!(0; 4), fours, terms!(4; 1)),
                    Count::Hexagonal => {
                        let from_4 = plus_product(terms!(4; 2), twos, terms!(6; 1));
                        plus_product(terms!(0; 4), fours, from_4)
                    }
                    Count::Moore => {
                        let below_8 = plus_product(terms!(0; 4), fours, terms!(4; 4));
                        plus_product(below_8, eights, terms!(8; 2))
                    }
                }
            },
        )
    }
}
