//! A window: 64×64 cells that stay in registers for many generations.
//!
//! Lane j of vector k holds row 8j + k, so the rows above and below a vector are whole vectors,
//! and only the first and last need their lanes turned:
//!
//! ```text
//!             lane 0   lane 1  …  lane 7
//! vector 0    row 0    row 8      row 56
//! vector 1    row 1    row 9      row 57
//!    ⋮
//! vector 7    row 7    row 15     row 63
//! ```

use super::Kernel;
use super::circuit::{Circuit, Life, Row, Source};
use super::program::Interpreter;
use crate::simd::{Lanes, Simd, Vector};
use crate::vectorize;

/// 64×64 cells. Bit x of a row is the cell in column x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Window(pub [Lanes; 8]);

impl Window {
    /// Row `y`.
    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8]
    }

    /// Row `y`, to change.
    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8][y / 8]
    }

    /// Whether no cell lives.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, row| any | row) == 0
    }
}

impl<V: Vector> Source<V> for [V; 8] {
    #[inline(always)]
    fn row(&self, index: usize) -> Row<V> {
        let centre = match index {
            0 => self[7].slide::<7>(self[7]),
            9 => self[0].slide::<1>(self[0]),
            _ => self[index - 1],
        };
        Row { west: centre << 1, centre, east: centre >> 1 }
    }
}

impl Kernel {
    /// Advances each window by `generations`, starting from an `odd` generation or an even one.
    /// Each generation spoils one more cell inwards from every edge.
    pub fn advance(&self, windows: &mut [Window], generations: u32, odd: bool) {
        match &self.programs {
            None => vectorize!(self.set, |simd| advance(simd, Life, windows, generations, odd)),
            Some(programs) => vectorize!(self.set, |simd| {
                advance(simd, Interpreter::new(simd, programs), windows, generations, odd)
            }),
        }
    }
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    mut circuit: impl Circuit<S::Vector>,
    windows: &mut [Window],
    generations: u32,
    odd: bool,
) {
    for window in windows {
        let mut vectors = [simd.load(&[0; 8]); 8];
        for (vector, lanes) in vectors.iter_mut().zip(&window.0) {
            *vector = simd.load(lanes);
        }
        for generation in 0..generations {
            vectors = circuit.next(&vectors, odd ^ (generation % 2 == 1));
        }
        for (vector, lanes) in vectors.iter().zip(&mut window.0) {
            *lanes = vector.lanes();
        }
    }
}
