//! One generation of long rows, as a finite board has them, 512 columns at a time.

use super::Kernel;
use super::circuit::{Circuit, Life, Row, Source};
use super::program::Interpreter;
use crate::simd::{Simd, Vector};
use crate::vectorize;

/// A copy of some rows, with room around each for the cells just past its ends.
///
/// ```text
/// │ … west │ the row's words │ east … │ … west │ the next row's words │ east … │
/// ```
pub struct PaddedRows {
    buffer: Vec<u64>,
    /// Where the first row starts: on a cache line, with a word before it.
    start: usize,
    stride: usize,
    width: usize,
}

impl PaddedRows {
    /// Room to step `rows` rows of `width` cells: for those, and one above and one below.
    pub fn new(width: usize, rows: usize) -> Self {
        let stride = width.div_ceil(512) * 8 + 8;
        let buffer = vec![0; (rows.next_multiple_of(8) + 2) * stride + 16];
        let start = 8 - buffer.as_ptr().addr() / 8 % 8;
        Self { buffer, start, stride, width }
    }

    /// Sets a row's cells, which are dead past its width, and the cells just past its two ends.
    #[inline]
    pub fn set(&mut self, row: usize, cells: &[u64], [west, east]: [bool; 2]) {
        let padded = &mut self.buffer[self.start + row * self.stride - 1..][..cells.len() + 2];
        padded[0] = u64::from(west) << 63;
        padded[1..=cells.len()].copy_from_slice(cells);
        let (word, bit) = (self.width / 64, self.width % 64);
        padded[1 + word] = cells.get(word).unwrap_or(&0) | u64::from(east) << bit;
    }

    /// Copies one row, padding included, over another.
    pub fn copy_row(&mut self, from: usize, to: usize) {
        let start = |row| self.start + row * self.stride - 1;
        let (from, to) = (start(from), start(to));
        self.buffer.copy_within(from..from + self.stride, to);
    }
}

/// 512 columns of ten padded rows. `words` begins one word before the first.
struct Columns<'a, S> {
    simd: S,
    words: &'a [u64],
    stride: usize,
}

impl<S: Simd> Source<S::Vector> for Columns<'_, S> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<S::Vector> {
        let words = &self.words[index * self.stride..][..10];
        let lanes = |from: usize| words[from..].first_chunk().expect("eight of ten words");
        let centre = self.simd.load(lanes(1));
        let west = centre << 1 | self.simd.load(lanes(0)) >> 63;
        Row { west, centre, east: centre >> 1 | self.simd.load(lanes(2)) << 63 }
    }
}

impl Kernel {
    /// Fills `next`, row after row, with the generation after rows 1, 2, … of `rows`.
    pub fn step_rows(&self, rows: &PaddedRows, next: &mut [u64], odd: bool) {
        match &self.programs {
            None => vectorize!(self.set, |simd| step(simd, Life, rows, next, odd)),
            Some(programs) => {
                vectorize!(self.set, |simd| step(
                    simd,
                    Interpreter::new(simd, programs),
                    rows,
                    next,
                    odd
                ))
            }
        }
    }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    mut circuit: impl Circuit<S::Vector>,
    rows: &PaddedRows,
    next: &mut [u64],
    odd: bool,
) {
    let (words, stride) = (rows.width.div_ceil(64), rows.stride);
    for (block, next) in next.chunks_mut(8 * words).enumerate() {
        for column in (0..words).step_by(8) {
            let first = rows.start + 8 * block * stride + column;
            let vectors =
                circuit.next(&Columns { simd, words: &rows.buffer[first - 1..], stride }, odd);
            if next.len() == 8 * words && column + 8 <= words {
                for (row, vector) in vectors.iter().enumerate() {
                    next[row * words + column..][..8].copy_from_slice(&vector.lanes());
                }
            } else {
                for (row, vector) in next.chunks_mut(words).zip(vectors) {
                    row[column..]
                        .iter_mut()
                        .zip(vector.lanes())
                        .for_each(|(word, lane)| *word = lane);
                }
            }
        }
    }
    if !rows.width.is_multiple_of(64) {
        let on_board = (1 << (rows.width % 64)) - 1;
        next.chunks_exact_mut(words).for_each(|row| row[words - 1] &= on_board);
    }
}
