//! Counting neighbours with adders, and Life's own circuit.

use crate::simd::{Vector, gate};

/// A vector of cells, with those to the left and right of each.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub west: V,
    pub centre: V,
    pub east: V,
}

/// Ten rows, each the one below the last. They are fetched one by one, to spare registers.
pub(super) trait Source<V> {
    fn row(&self, index: usize) -> Row<V>;
}

/// A rule as logic gates.
pub(super) trait Circuit<V> {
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
    pub fn new(first: Row<V>, second: Row<V>) -> Self {
        let above = add(first.west, first.east, first.centre);
        Self { above, level: add(second.west, second.east, second.centre), cells: second.centre }
    }

    /// Takes the next row, and returns the cells of the one before with their totals.
    #[inline(always)]
    pub fn push(&mut self, row: Row<V>) -> (V, Total<V>) {
        let Self { above, level, cells } = *self;
        let below = add(row.west, row.east, row.centre);
        *self = Self { above: level, level: below, cells: row.centre };
        let low = add(above.ones, level.ones, below.ones);
        (cells, Total { low, high: add(above.twos, level.twos, below.twos) })
    }
}

/// B3/S23: a cell lives if its neighbourhood totals three, or four with itself among them.
pub(super) struct Life;

impl Life {
    #[inline(always)]
    fn apply<V: Vector>((alive, total): (V, Total<V>)) -> V {
        // The total is odd + 2 * (a + b + 2 * c).
        let (odd, a, b, c) = (total.low.ones, total.low.twos, total.high.ones, total.high.twos);
        let one_pair = gate!(|a, b, c| (a ^ b) & !c);
        let two_pairs = gate!(|a, b, c| !(a ^ b) & (b ^ c));
        let three_or_four = select(odd, one_pair, two_pairs);
        gate!(|three_or_four, odd, alive| three_or_four & (odd | alive))
    }
}

impl<V: Vector> Circuit<V> for Life {
    #[inline(always)]
    fn next(&mut self, source: &impl Source<V>, _odd: bool) -> [V; 8] {
        let mut adder = Adder::new(source.row(0), source.row(1));
        // Spelled out, since the compiler does not always unroll a loop that is this large.
        [
            Self::apply(adder.push(source.row(2))),
            Self::apply(adder.push(source.row(3))),
            Self::apply(adder.push(source.row(4))),
            Self::apply(adder.push(source.row(5))),
            Self::apply(adder.push(source.row(6))),
            Self::apply(adder.push(source.row(7))),
            Self::apply(adder.push(source.row(8))),
            Self::apply(adder.push(source.row(9))),
        ]
    }
}
