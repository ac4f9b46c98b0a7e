//! One generation of long rows, in place, as a finite board has them.
//!
//! Each row is read once and set aside, 512 columns to a vector, with copies shifted a cell to
//! either side. Ten rows set aside give the next generation of eight, which overwrites them.

use super::Kernel;
use super::circuit::{Circuit, Life, Row, Source};
use super::program::Interpreter;
use crate::simd::{Lanes, Simd, Vector};
use crate::vectorize;

/// Rows of bits, and the cells around them. Bits past a row's width are dead.
pub struct Band<'a, Ends> {
    /// The cells in a row.
    pub width: usize,
    /// The rows, each in whole words.
    pub cells: &'a mut [u64],
    /// The row above the first.
    pub above: &'a [u64],
    /// The row below the last.
    pub below: &'a [u64],
    /// The cells just past the two ends of a row, where row 0 is `above`.
    pub ends: Ends,
}

impl Kernel {
    /// Advances a band by one generation, from an `odd` one or an even one.
    pub fn step_band(&self, band: Band<impl Fn(usize) -> [bool; 2]>, odd: bool) {
        match &self.programs {
            None => vectorize!(self.set, |simd| step(simd, Life, band, odd)),
            Some(programs) => {
                vectorize!(self.set, |simd| step(simd, Interpreter::new(simd, programs), band, odd))
            }
        }
    }
}

impl<V: Vector> Source<V> for [Row<V>; 10] {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<V> {
        self[index]
    }
}

/// Ten rows, set aside.
struct Aside<S: Simd> {
    simd: S,
    columns: Vec<[Row<S::Vector>; 10]>,
    /// The vectors of a row that are all cells.
    whole: usize,
    /// The cell past the west end, dead and alive, in the vector before a row's first.
    west: [Lanes; 2],
    /// The cell past the east end, in the vector after the whole ones.
    east: [Lanes; 2],
}

impl<S: Simd> Aside<S> {
    #[inline(always)]
    fn new(simd: S, width: usize) -> Self {
        let dead = simd.load(&[0; 8]);
        let columns = vec![[Row { west: dead, centre: dead, east: dead }; 10]; width.div_ceil(512)];
        let (mut west, mut east) = ([[0; 8]; 2], [[0; 8]; 2]);
        west[1][7] = 1 << 63;
        east[1][width / 64 % 8] = 1 << (width % 64);
        Self { simd, columns, whole: width / 512, west, east }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, cells: &[u64], [west, east]: [bool; 2]) {
        let (simd, (whole, rest)) = (self.simd, cells.split_at(8 * self.whole));
        let mut last = simd.load(&self.east[usize::from(east)]);
        if !rest.is_empty() {
            last = last | simd.load(&std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
        }
        let mut whole = whole.as_chunks().0.iter();
        let mut before = simd.load(&self.west[usize::from(west)]);
        let mut centre = match whole.next() {
            Some(lanes) => simd.load(lanes),
            None => last,
        };
        for column in &mut self.columns {
            let after = match whole.next() {
                Some(lanes) => simd.load(lanes),
                // Past the last vector this is wrong, but only for cells past the width.
                None => last,
            };
            let west = centre << 1 | before.slide::<7>(centre) >> 63;
            let east = centre >> 1 | centre.slide::<1>(after) << 63;
            column[index] = Row { west, centre, east };
            (before, centre) = (centre, after);
        }
    }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    mut circuit: impl Circuit<S::Vector>,
    Band { width, cells, above, below, ends }: Band<impl Fn(usize) -> [bool; 2]>,
    odd: bool,
) {
    let words = width.div_ceil(64);
    let height = cells.len() / words;
    let mut aside = Aside::new(simd, width);
    aside.set(0, above, ends(0));
    aside.set(1, &cells[..words], ends(1));
    for first in (0..height).step_by(8) {
        let end = height.min(first + 8);
        for y in first + 1..=end {
            aside.set(
                y - first + 1,
                cells.get(y * words..(y + 1) * words).unwrap_or(below),
                ends(y + 1),
            );
        }
        // A row's next generation takes the place of the western copy of the row above it.
        for column in &mut aside.columns {
            let next = circuit.next(column, odd);
            for (row, next) in column.iter_mut().zip(next) {
                row.west = next;
            }
        }
        for (index, row) in
            cells[first * words..end * words].chunks_exact_mut(words).take(8).enumerate()
        {
            let (whole, rest) = row.as_chunks_mut();
            for (lanes, column) in whole.iter_mut().zip(&aside.columns) {
                *lanes = column[index].west.lanes();
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&aside.columns[whole.len()][index].west.lanes()[..rest.len()]);
            }
            if !width.is_multiple_of(64) {
                row[words - 1] &= (1 << (width % 64)) - 1;
            }
        }
        for column in &mut aside.columns {
            (column[0], column[1]) = (column[8], column[9]);
        }
    }
}
