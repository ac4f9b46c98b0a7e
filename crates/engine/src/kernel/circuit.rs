//! Counting neighbours with adders, and Life's own circuit.

use crate::simd::{Vector, gate};

/// A vector of cells, with those to the left and right of each.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub west: V,
    pub centre: V,
    pub east: V,
}

impl<V: Vector> Row<V> {
    #[inline(always)]
    pub fn sum(self) -> (V, Sum<V>) {
        (self.centre, add(self.west, self.east, self.centre))
    }
}

/// Ten rows, each the one below the last. They are fetched one by one, to spare registers.
pub(super) trait Source<V: Vector> {
    fn row(&self, index: usize) -> Row<V>;

    /// A row's cells, and how many live of each and the two beside it.
    #[inline(always)]
    fn sum(&self, index: usize) -> (V, Sum<V>) {
        self.row(index).sum()
    }
}

/// A rule as logic gates.
pub(super) trait Circuit<V: Vector> {
    /// The generation after rows 1 to 8 of `source`, which belong to an `odd` one or an even one.
    fn next(&mut self, source: &impl Source<V>, odd: bool) -> [V; 8];
}

/// A number from 0 to 3 in every bit position.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    Sum { ones: gate!(|a, b, c| a ^ b ^ c), twos: gate!(|a, b, c| (a & b) | ((a ^ b) & c)) }
}

/// `high` where `on` is set, and `low` elsewhere.
#[inline(always)]
pub(super) fn select<V: Vector>(on: V, high: V, low: V) -> V {
    gate!(|on, high, low| (on & high) | (!on & low))
}

/// The live cells of a whole 3×3 neighbourhood: `low + 2 * high` of them.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    pub low: Sum<V>,
    pub high: Sum<V>,
}

/// Rolls down a [`Source`], summing each row once for the three neighbourhoods that it is in.
pub(super) struct Adder<V> {
    above: Sum<V>,
    level: Sum<V>,
    cells: V,
}

impl<V: Vector> Adder<V> {
    #[inline(always)]
    pub fn new(source: &impl Source<V>) -> Self {
        let ((_, above), (cells, level)) = (source.sum(0), source.sum(1));
        Self { above, level, cells }
    }

    /// Takes the next row, and returns the cells of the one before with their totals.
    #[inline(always)]
    pub fn push(&mut self, (next_cells, below): (V, Sum<V>)) -> (V, Total<V>) {
        let Self { above, level, cells } = *self;
        *self = Self { above: level, level: below, cells: next_cells };
        let low = add(above.ones, level.ones, below.ones);
        (cells, Total { low, high: add(above.twos, level.twos, below.twos) })
    }
}

/// B3/S23: a cell lives if its neighbourhood totals three, or four with itself among them.
pub(super) struct Life;

impl Life {
    #[inline(always)]
    fn apply<V: Vector>((alive, total): (V, Total<V>)) -> V {
        // The total is `odd` and a + b + 2c pairs. Three is odd and one pair; four is two pairs.
        let (odd, a, b, c) = (total.low.ones, total.low.twos, total.high.ones, total.high.twos);
        let not_0_or_2_pairs = gate!(|a, b, c| (a ^ b) | (a & c));
        // Without c there are not three or four pairs, and around a live cell the total is not 0.
        let may_live = gate!(|odd, c, alive| (odd & !c) | (!odd & alive));
        gate!(|may_live, odd, not_0_or_2_pairs| may_live & !(odd ^ not_0_or_2_pairs))
    }
}

impl<V: Vector> Circuit<V> for Life {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<V>, _odd: bool) -> [V; 8] {
        let mut adder = Adder::new(source);
        // Spelled out, since the compiler does not always unroll a loop that is this large.
        [
            Self::apply(adder.push(source.sum(2))),
            Self::apply(adder.push(source.sum(3))),
            Self::apply(adder.push(source.sum(4))),
            Self::apply(adder.push(source.sum(5))),
            Self::apply(adder.push(source.sum(6))),
            Self::apply(adder.push(source.sum(7))),
            Self::apply(adder.push(source.sum(8))),
            Self::apply(adder.push(source.sum(9))),
        ]
    }
}
