//! One circuit for every rule that looks only at a cell and the number of its neighbours.
//!
//! A rule is a polynomial modulo 2 in the cell and the bits of its total. The circuit evaluates
//! that by Horner's method, with each coefficient as a mask of all ones or all zeros.

use super::circuit::{Circuit, TenRows, Total, with_totals};
use crate::simd::{Simd, Vector, gate};

/// The coefficients. Bit 0 of an index stands for the cell, and the rest for the bits of the total.
#[derive(Clone, Copy)]
pub(super) struct Masks([u64; 20]);

impl Masks {
    /// The masks that give `next` of each neighbourhood, if it is totalistic.
    pub fn of(next: impl Fn(u16) -> bool) -> Option<Self> {
        let mut table = [None; 20];
        for cells in 0..512u16 {
            let centre = usize::from(cells >> 4 & 1);
            let entry = &mut table[2 * cells.count_ones() as usize + centre];
            if *entry.get_or_insert(next(cells)) != next(cells) {
                return None;
            }
        }
        // A term is *within* another if its factors are among the other's. Each coefficient
        // corrects the sum of the terms within its own, so that the rule's outcome results. No live
        // cell has a total of 0, and no dead one a total of 9, so those two terms are left out.
        let mut masks = [0; 20];
        for (index, lives) in table.into_iter().enumerate() {
            let within = (0..index).filter(|term| term & !index == 0);
            let so_far = within.fold(0, |sum, term| sum ^ masks[term]);
            masks[index] = lives.map_or(0, |lives| so_far ^ if lives { u64::MAX } else { 0 });
        }
        Some(Self(masks))
    }
}

pub(super) struct Totalistic<'a, S> {
    pub simd: S,
    /// For even and for odd generations.
    pub masks: &'a [Masks; 2],
}

#[inline(always)]
fn plus_product<V: Vector>(sum: V, factor: V, other: V) -> V {
    gate!(|sum, factor, other| sum ^ (factor & other))
}

impl<S: Simd> Circuit<S::Vector> for Totalistic<'_, S> {
    #[inline(always)]
    fn next(&mut self, source: &impl TenRows<S::Vector>, odd: bool) -> [S::Vector; 8] {
        let simd = self.simd;
        let Masks(masks) = &self.masks[usize::from(odd)];
        with_totals(
            source,
            #[inline(always)]
            |_, Total { alive, odd, a, b, c }| {
                macro_rules! terms {
                    ($first:expr; 1) => { simd.load(&[masks[$first]; 8]) };
                    ($first:expr; 2) => { plus_product(terms!($first; 1), alive, terms!($first + 1; 1)) };
                    ($first:expr; 4) => { plus_product(terms!($first; 2), odd, terms!($first + 2; 2)) };
                }
                let twos = a ^ b;
                let fours = plus_product(c, a, b);
                let below_4 = plus_product(odd & terms!(2; 2), twos, terms!(4; 4));
                let from_4 = plus_product(terms!(8; 4), twos, terms!(12; 4));
                let from_8 = plus_product(terms!(16; 2), odd, terms!(19; 1));
                let below_8 = plus_product(below_4, fours, from_4);
                plus_product(below_8, gate!(|a, b, c| a & b & c), from_8)
            },
        )
    }
}
