//! One generation of long rows, in place, as a finite board has them.
//!
//! Each row is read once and copied to a buffer, 512 columns to a vector, with copies shifted a
//! cell to either side. Ten rows in the buffer give the next generation of eight, which overwrites
//! them.

use super::Kernel;
use super::circuit::{Circuit, Parts, Row, Task, TenRows};
use crate::simd::{Lanes, Simd, Vector};

/// Rows of bits, and the cells around them. Bits past a row's width are dead.
pub struct Band<'a> {
    /// The cells in a row.
    pub width: usize,
    /// The rows, each in whole words.
    pub cells: &'a mut [u64],
    /// The row above the first.
    pub above: &'a [u64],
    /// The row below the last.
    pub below: &'a [u64],
    /// The cells just past the two ends of a row, where row 0 is `above`.
    pub ends: &'a dyn Fn(usize) -> [bool; 2],
}

impl Kernel {
    /// Advances a band by one generation, from an `odd` one or an even one.
    pub fn step_band(&self, band: Band, odd: bool) {
        self.run(BandTask { band, odd });
    }
}

struct BandTask<'a> {
    band: Band<'a>,
    odd: bool,
}

impl Task for BandTask<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S::Part>) {
        step(simd, circuit, self.band, self.odd);
    }
}

impl<S: Simd> Parts<S> for [Row<S::Vector>; 10] {
    #[inline(always)]
    fn part(&self, simd: S, index: usize) -> impl TenRows<S::Part> {
        ColumnPart { simd, rows: self, part: index }
    }
}

struct ColumnPart<'a, S: Simd> {
    simd: S,
    rows: &'a [Row<S::Vector>; 10],
    part: usize,
}

impl<S: Simd> TenRows<S::Part> for ColumnPart<'_, S> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<S::Part> {
        let Self { simd, rows, part } = *self;
        let Row { west, centre, east } = rows[index];
        Row {
            west: simd.part(west, part),
            centre: simd.part(centre, part),
            east: simd.part(east, part),
        }
    }
}

/// Copies of ten rows, so that the originals can be overwritten.
struct RowBuffer<S: Simd> {
    simd: S,
    columns: Vec<[Row<S::Vector>; 10]>,
    /// The number of vectors that a row fills completely.
    whole: usize,
    /// The cell past the west end, dead and alive, in the vector before a row's first.
    west: [Lanes; 2],
    /// The cell past the east end, in the vector after the whole ones.
    east: [Lanes; 2],
}

impl<S: Simd> RowBuffer<S> {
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
        let simd = self.simd;
        let (whole, rest) = cells.split_at(8 * self.whole);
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
            before = centre;
            centre = after;
        }
    }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    mut circuit: impl Circuit<S::Part>,
    Band { width, cells, above, below, ends }: Band,
    odd: bool,
) {
    let words = width.div_ceil(64);
    let height = cells.len() / words;
    let mut buffer = RowBuffer::new(simd, width);
    buffer.set(0, above, ends(0));
    buffer.set(1, &cells[..words], ends(1));
    for first in (0..height).step_by(8) {
        let end = height.min(first + 8);
        for y in first + 1..=end {
            buffer.set(
                y - first + 1,
                cells.get(y * words..(y + 1) * words).unwrap_or(below),
                ends(y + 1),
            );
        }
        for (i, column) in buffer.columns.iter_mut().enumerate() {
            let next = column.next(simd, &mut circuit, odd);
            let destination = &mut cells[first * words + 8 * i..];
            column[0] = column[8];
            column[1] = column[9];
            if i < buffer.whole && end == first + 8 {
                for (y, vector) in next.iter().enumerate() {
                    destination[y * words..][..8].copy_from_slice(&vector.lanes());
                }
            } else {
                let lanes = next.map(Vector::lanes);
                store_part(lanes, end - first, width - 512 * i, destination, words);
            }
        }
    }
}

/// Writes the first `rows` and at most `columns` of `next` to rows that are `words` apart.
#[inline(never)]
fn store_part(
    next: [Lanes; 8],
    rows: usize,
    columns: usize,
    destination: &mut [u64],
    words: usize,
) {
    let len = columns.div_ceil(64).min(8);
    // The bits of a row's last word that are within its width.
    let on_board = u64::MAX >> (64 * len).saturating_sub(columns);
    for (y, lanes) in next.iter().enumerate().take(rows) {
        let row = &mut destination[y * words..][..len];
        row.copy_from_slice(&lanes[..len]);
        row[len - 1] &= on_board;
    }
}
