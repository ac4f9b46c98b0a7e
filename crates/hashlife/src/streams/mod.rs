//! Telling streams of ships from other cells, and proving that two streams keep apart.
//!
//! A square *drifts* if four generations only move it: by one cell diagonally, or by two cells
//! orthogonally. It then goes on doing so for as long as its own cells can tell, so each live cell
//! keeps to a line, its *lane*.

mod lanes;
mod survey;

use std::{array, slice};

use lifeleap_engine::kernel::{Kernel, Window};
use lifeleap_engine::vectorize;

use crate::leaf::{self, Leaf};
use crate::step::Step;
pub use lanes::{Axis, Lanes};
pub use survey::opposing_share;

/// The generations in which a ship makes one move.
const PERIOD: u32 = 4;

/// The moves, as `(dx, dy)`. The first four are the second layer's, in the order of [`Axis`], and
/// the rest are their opposites.
const MOVES: [(isize, isize); 8] =
    [(-1, -1), (0, -2), (1, -1), (2, 0), (1, 1), (0, 2), (-1, 1), (-2, 0)];

/// A window's rows from top to bottom, between two dead rows on either side.
struct Rows([u64; 68]);

impl Rows {
    #[inline(always)]
    fn from_fn(row: impl Fn(usize) -> u64) -> Self {
        let mut rows = [0; 68];
        for y in 0..64 {
            rows[y + 2] = row(y);
        }
        Self(rows)
    }

    #[inline(always)]
    fn of(window: &Window) -> Self {
        Self::from_fn(|y| window.row(y))
    }

    #[inline(always)]
    fn row(&self, y: usize) -> u64 {
        self.0[y + 2]
    }

    /// Row `y` of the cells once they have moved.
    #[inline(always)]
    fn moved(&self, y: usize, (dx, dy): (isize, isize)) -> u64 {
        self.0[(y + 2).wrapping_add_signed(-dy)] << dx.max(0) >> (-dx).max(0)
    }
}

fn advanced(kernel: &Kernel, mut window: Window, generations: u32, odd: bool) -> Window {
    kernel.advance(slice::from_mut(&mut window), generations, odd);
    window
}

/// The directions in which a square drifts, a bit for each of the [`MOVES`]. There are several only
/// if it has no cells that tell them apart.
#[derive(Clone, Copy)]
pub struct Drift(pub u8);

impl Drift {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u8::MAX);

    pub fn of_window(kernel: &Kernel, window: &Window) -> Self {
        const VALID: u64 = u64::MAX >> (2 * PERIOD) << PERIOD;
        let later = advanced(kernel, *window, PERIOD, false);
        vectorize!(kernel.instruction_set(), |_simd| {
            let (before, after, mut drift) = (Rows::of(window), Rows::of(&later), Self::NONE);
            for (bit, by) in MOVES.into_iter().enumerate() {
                let mut differences = 0;
                for y in PERIOD as usize..64 - PERIOD as usize {
                    differences |= after.row(y) ^ before.moved(y, by);
                }
                drift.0 |= u8::from(differences & VALID == 0) << bit;
            }
            drift
        })
    }

    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    pub fn suits_first_layer(self) -> bool {
        self.0 >> 4 != 0
    }

    /// An axis along which both drift, one way or the other.
    pub fn axis_shared_with(self, other: Self) -> Option<Axis> {
        let shared = (self.0 | self.0 >> 4) & (other.0 | other.0 >> 4);
        Axis::ALL.get(shared.trailing_zeros() as usize).copied()
    }
}

/// The centre of two layers after `step`, as two new layers.
///
/// A cell goes to the second if the 5×5 cells around it make one of that layer's moves. The move
/// that is judged starts by generation 8, since the window spoils from its edges.
pub fn run_and_split(kernel: &Kernel, [first, second]: &[Window; 2], step: Step) -> [Leaf; 2] {
    let merged = Window(array::from_fn(|k| array::from_fn(|j| first.0[k][j] | second.0[k][j])));
    let moves_left = (step.in_window().saturating_sub(PERIOD + 1) / PERIOD) as isize;
    let lead = step.in_window() - moves_left as u32 * PERIOD;
    let before = advanced(kernel, merged, lead, step.from_odd);
    let odd = step.from_odd ^ (lead % 2 == 1);
    let after = advanced(kernel, before, PERIOD, odd);
    let mut first = match moves_left {
        0 => before,
        1 => after,
        _ => advanced(kernel, after, PERIOD, odd),
    };
    let mut second = Window::default();
    vectorize!(kernel.instruction_set(), |_simd| {
        let (before, after) = (Rows::of(&before), Rows::of(&after));
        let mut flying = [0; 64];
        for &(dx, dy) in &MOVES[..4] {
            let misfits = Rows::from_fn(|y| after.row(y) ^ before.moved(y, (dx, dy)));
            let moved = Rows::from_fn(|y| {
                let column = misfits.0[y..y + 5].iter().fold(0, |any, row| any | row);
                after.row(y) & !(column | column << 1 | column << 2 | column >> 1 | column >> 2)
            });
            for (y, row) in flying.iter_mut().enumerate() {
                *row |= moved.moved(y, ((moves_left - 1) * dx, (moves_left - 1) * dy));
            }
        }
        for (y, row) in flying.into_iter().enumerate() {
            *second.row_mut(y) = first.row(y) & row;
            *first.row_mut(y) &= !row;
        }
    });
    [leaf::centre(&first), leaf::centre(&second)]
}
