//! Counting neighbours with adders, which every rule begins with.

use crate::simd::{Simd, Vector, gate};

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
pub(super) trait TenRows<V: Vector> {
    fn row(&self, index: usize) -> Row<V>;

    /// A row's cells and, for each of them, the number of live cells among it and the two beside
    /// it.
    #[inline(always)]
    fn sum(&self, index: usize) -> (V, Sum<V>) {
        self.row(index).sum()
    }
}

/// A rule as logic gates.
pub(super) trait Circuit<V: Vector> {
    /// The generation after rows 1 to 8 of `source`, which belong to an `odd` one or an even one.
    fn next(&mut self, source: &impl TenRows<V>, odd: bool) -> [V; 8];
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

/// A cell, and the live cells of its whole 3×3 neighbourhood: `odd + 2a + 2b + 4c` of them.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    pub alive: V,
    pub odd: V,
    pub a: V,
    pub b: V,
    pub c: V,
}

/// Moves down [`TenRows`], summing each row once for the three neighbourhoods that it is in.
struct Adder<V> {
    above: Sum<V>,
    level: Sum<V>,
    cells: V,
}

impl<V: Vector> Adder<V> {
    /// Takes the next row, and returns the totals of the one before.
    #[inline(always)]
    fn push(&mut self, (next_cells, below): (V, Sum<V>)) -> Total<V> {
        let Self { above, level, cells } = *self;
        *self = Self { above: level, level: below, cells: next_cells };
        let Sum { ones: odd, twos: a } = add(above.ones, level.ones, below.ones);
        let Sum { ones: b, twos: c } = add(above.twos, level.twos, below.twos);
        Total { alive: cells, odd, a, b, c }
    }
}

/// What `finish` makes of the totals of rows 1 to 8, which it gets with their index from 0.
#[inline(always)]
pub(super) fn with_totals<V: Vector, T>(
    source: &impl TenRows<V>,
    mut finish: impl FnMut(usize, Total<V>) -> T,
) -> [T; 8] {
    let (_, above) = source.sum(0);
    let (cells, level) = source.sum(1);
    let mut adder = Adder { above, level, cells };
    // Spelled out, since the compiler does not always unroll a loop that is this large.
    [
        finish(0, adder.push(source.sum(2))),
        finish(1, adder.push(source.sum(3))),
        finish(2, adder.push(source.sum(4))),
        finish(3, adder.push(source.sum(5))),
        finish(4, adder.push(source.sum(6))),
        finish(5, adder.push(source.sum(7))),
        finish(6, adder.push(source.sum(8))),
        finish(7, adder.push(source.sum(9))),
    ]
}

/// Work for the kernel, which is compiled once for each instruction set and circuit.
pub(super) trait Task {
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S::Vector>);
}
