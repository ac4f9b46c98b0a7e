//! [`LoadedWindow`]: a window in vectors, to be moved about and compared.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use lifeleap_kernel::Window;
use lifeleap_kernel::simd::{Simd, Vector};

/// What moves past the top or the bottom wraps round, and what moves past a side is lost.
#[derive(Clone, Copy)]
pub struct LoadedWindow<V>([V; 8]);

impl<V: Vector> LoadedWindow<V> {
    #[inline(always)]
    pub fn load(simd: impl Simd<Vector = V>, window: &Window) -> Self {
        Self(window.load(simd))
    }

    #[inline(always)]
    pub fn store(self, window: &mut Window) {
        window.store(self.0);
    }

    /// The cells after so many `moves` by `(dx, dy)`, which come to two rows at most.
    #[inline(always)]
    pub fn moved(self, (dx, dy): (i32, i32), moves: i32) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        let dx = dx * moves;
        let mut rows = match dy * moves {
            -2 => [c, d, e, f, g, h, a.slide::<1>(a), b.slide::<1>(b)],
            -1 => [b, c, d, e, f, g, h, a.slide::<1>(a)],
            0 => self.0,
            1 => [h.slide::<7>(h), a, b, c, d, e, f, g],
            2 => [g.slide::<7>(g), h.slide::<7>(h), a, b, c, d, e, f],
            _ => unreachable!("no ship is that fast"),
        };
        for row in &mut rows {
            *row = if dx < 0 { *row >> dx.unsigned_abs() } else { *row << dx.unsigned_abs() };
        }
        Self(rows)
    }

    /// The cells within two of a live one.
    #[inline(always)]
    pub fn widened(self) -> Self {
        self.spread((0, 1)).spread((1, 0))
    }

    #[inline(always)]
    fn spread(self, by: (i32, i32)) -> Self {
        self | self.moved(by, -2) | self.moved(by, -1) | self.moved(by, 1) | self.moved(by, 2)
    }

    /// Whether any cell lives, not counting those in a `rim` of this width.
    #[inline(always)]
    pub fn any_inside(self, simd: impl Simd<Vector = V>, rim: u32) -> bool {
        let mut live = simd.load(&[0; 8]);
        for (k, rows) in (0..).zip(self.0) {
            let is_inside = |j: usize| (rim..64 - rim).contains(&(8 * j as u32 + k));
            let columns = |j| if is_inside(j) { u64::MAX >> (2 * rim) << rim } else { 0 };
            live = live | rows & simd.load(&std::array::from_fn(columns));
        }
        live.occupied_lanes() != 0
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident($($other:ident)?)),*) => {$(
        impl<V: Vector> $name for LoadedWindow<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self $(, $other: Self)?) -> Self {
                for k in 0..8 {
                    self.0[k] = self.0[k].$method($($other.0[k])?);
                }
                self
            }
        }
    )*};
}

operators!(BitAnd::bitand(other), BitOr::bitor(other), BitXor::bitxor(other), Not::not());
