//! Life itself: a row at a time or, where the processor has registers enough, two.
//!
//! The neighbourhoods of two cells, one above the other, have two rows in common. Three gates
//! reduce the sums of those rows to what Life needs to know of them. Four more gates for each cell
//! bring in the sum of its third row, and the cell itself. These gates come from a search over
//! small networks, and the tests try all 512 neighbourhoods.

use super::circuit::{Circuit, Sum, TenRows, Total, with_totals};
use crate::simd::{Vector, gate};

pub(super) struct Life;

/// A cell lives if its neighbourhood totals three, or four with itself among them. The total is
/// `odd` plus a + b + 2c pairs of cells. So three is one pair with `odd`, and four is two pairs
/// without.
#[inline(always)]
fn lives<V: Vector>(Total { alive, odd, a, b, c }: Total<V>) -> V {
    let not_0_or_2_pairs = gate!(|a, b, c| (a ^ b) | (a & c));
    // Without c there are not three or four pairs, and around a live cell the total is not 0.
    let may_live = gate!(|odd, c, alive| (odd & !c) | (!odd & alive));
    gate!(|may_live, odd, not_0_or_2_pairs| may_live & !(odd ^ not_0_or_2_pairs))
}

/// The sums of two rows, of which one holds the cell.
#[derive(Clone, Copy)]
struct Shared<V> {
    ones: [V; 2],
    p: V,
    q: V,
    r: V,
}

impl<V: Vector> Shared<V> {
    #[inline(always)]
    fn new(Sum { ones: o1, twos: t1 }: Sum<V>, Sum { ones: o2, twos: t2 }: Sum<V>) -> Self {
        let p = gate!(|t1, t2, o2| (t1 | (t2 & !o2)) & !(o2 & !t2));
        let q = gate!(|t1, t2, p| !(t1 ^ t2 ^ p));
        let r = gate!(|o1, o2, p| (o1 ^ o2) | !(p ^ o1));
        Self { ones: [o1, o2], p, q, r }
    }

    /// What becomes of cells that are `alive` or not, given the sum of their third row.
    #[inline(always)]
    fn finish(self, alive: V, Sum { ones, twos }: Sum<V>) -> V {
        let Self { ones: [o1, o2], p, q, r } = self;
        let s = gate!(|r, ones, p| (r | ones) ^ (r & !p));
        let is_not_3_or_4 = gate!(|s, q, twos| (q | (s & twos)) ^ (s ^ twos));
        let odd = gate!(|o1, o2, ones| o1 ^ o2 ^ ones);
        gate!(|odd, alive, is_not_3_or_4| (odd | alive) & !is_not_3_or_4)
    }
}

/// The last two rows that were taken: the sum of the first, and the cells and sum of the second.
struct PairAdder<V> {
    above: Sum<V>,
    upper: (V, Sum<V>),
}

impl<V: Vector> PairAdder<V> {
    /// Takes two more rows, and returns the next generation of the middle two of the four.
    #[inline(always)]
    fn push(&mut self, lower: (V, Sum<V>), below: (V, Sum<V>)) -> [V; 2] {
        let Self { above, upper } = *self;
        *self = Self { above: lower.1, upper: below };
        let shared = Shared::new(upper.1, lower.1);
        [shared.finish(upper.0, above), shared.finish(lower.0, below.1)]
    }
}

impl<V: Vector> Circuit<V> for Life {
    #[inline(always)]
    fn next(&mut self, source: &impl TenRows<V>, _odd: bool) -> [V; 8] {
        if !V::HAS_GATES {
            return with_totals(
                source,
                #[inline(always)]
                |_, total| lives(total),
            );
        }
        let (_, above) = source.sum(0);
        let upper = source.sum(1);
        let mut rows = PairAdder { above, upper };
        // Spelled out, since the compiler does not always unroll a loop that is this large.
        let [a, b] = rows.push(source.sum(2), source.sum(3));
        let [c, d] = rows.push(source.sum(4), source.sum(5));
        let [e, f] = rows.push(source.sum(6), source.sum(7));
        let [g, h] = rows.push(source.sum(8), source.sum(9));
        [a, b, c, d, e, f, g, h]
    }
}
