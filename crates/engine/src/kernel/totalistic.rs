//! One circuit for every rule that looks only at a cell and the number of its neighbours.
//!
//! The rule is a table of masks, each all ones or all zeros, and a tree of selects looks it up.

use super::circuit::{Circuit, Source, Total, select, with_totals};
use crate::simd::Simd;

/// What a dead cell and a live one become, for each total of the 3×3 neighbourhood.
#[derive(Clone, Copy)]
pub(super) struct Masks([[u64; 2]; 10]);

impl Masks {
    /// The masks that give `next` of each neighbourhood, if it is totalistic.
    pub fn of(next: impl Fn(u16) -> bool) -> Option<Self> {
        let mut table = [[None; 2]; 10];
        for cells in 0..512u16 {
            let entry = &mut table[cells.count_ones() as usize][usize::from(cells >> 4 & 1)];
            if *entry.get_or_insert(next(cells)) != next(cells) {
                return None;
            }
        }
        let mask = |lives| if lives == Some(true) { u64::MAX } else { 0 };
        Some(Self(table.map(|entries| entries.map(mask))))
    }
}

pub(super) struct Totalistic<'a, S> {
    pub simd: S,
    /// For even and for odd generations.
    pub masks: &'a [Masks; 2],
}

/// What cells become whose neighbourhood has this `total`.
#[inline(always)]
fn look_up<S: Simd>(simd: S, masks: &Masks, alive: S::Vector, total: usize) -> S::Vector {
    let [if_dead, if_alive] = masks.0[total];
    match total {
        0 => simd.load(&[0; 8]),
        9 => simd.load(&[if_alive; 8]),
        _ => select(alive, simd.load(&[if_alive; 8]), simd.load(&[if_dead; 8])),
    }
}

impl<S: Simd> Circuit<S::Vector> for Totalistic<'_, S> {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<S::Vector>, odd: bool) -> [S::Vector; 8] {
        let (simd, masks) = (self.simd, &self.masks[usize::from(odd)]);
        with_totals(
            source,
            #[inline(always)]
            |_, Total { alive, odd, a, b, c }| {
                // The outcome for each number of pairs in the total, which is a + b + 2c.
                let mut pairs = [alive; 5];
                for (count, outcome) in pairs.iter_mut().enumerate() {
                    let if_odd = look_up(simd, masks, alive, 2 * count + 1);
                    *outcome = select(odd, if_odd, look_up(simd, masks, alive, 2 * count));
                }
                let even = select(c, select(a, pairs[4], pairs[2]), select(a, pairs[2], pairs[0]));
                select(a ^ b, select(c, pairs[3], pairs[1]), even)
            },
        )
    }
}
