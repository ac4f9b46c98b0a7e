//! Telling streams of ships from other cells, and proving that two streams keep apart.
//!
//! A square *drifts* if four generations only move it: by one cell diagonally, or by two cells
//! orthogonally. It then goes on doing so for as long as its own cells can tell, so each live cell
//! keeps to a line, its *lane*.

mod cells;
mod lanes;
mod survey;

use std::slice;

use lifeleap_kernel::simd::Simd;
use lifeleap_kernel::{Kernel, Window, vectorize};

use crate::leaf;
use crate::leaf::Leaf;
use crate::step::JumpSize;
use cells::LoadedWindow;
pub use lanes::{Axis, Lanes};
pub use survey::opposing_share;

/// The generations in which a ship makes one move.
const PERIOD: u32 = 4;

/// The second layer's moves, as `(dx, dy)`, in the order of [`Axis`]. The first has their opposites.
const MOVES: [(i32, i32); 4] = [(-1, -1), (0, -2), (1, -1), (2, 0)];

/// `each_move!(|by| work)` is `work` for each of the [`MOVES`], with `by` a constant.
macro_rules! each_move {
    (|$by:ident| $work:expr) => {
        each_move!($by, $work, 0 1 2 3)
    };
    ($by:ident, $work:expr, $($index:literal)*) => {
        [$({ let $by = MOVES[$index]; $work }),*]
    };
}

/// Advances `window` from an `odd` generation or an even one, and returns its cells.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    kernel: &Kernel,
    window: &mut Window,
    generations: u32,
    odd: bool,
) -> LoadedWindow<S::Vector> {
    kernel.advance(slice::from_mut(window), generations, odd);
    LoadedWindow::load(simd, window)
}

/// The directions in which a square drifts, a bit for each of the [`MOVES`] and then for their
/// opposites. There are several only if it has no cells that tell them apart.
#[derive(Clone, Copy)]
pub struct Drift(pub u8);

impl Drift {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u8::MAX);

    pub fn of_window(kernel: &Kernel, mut window: Window) -> Self {
        vectorize!(kernel.instruction_set(), |simd| {
            let before = LoadedWindow::load(simd, &window);
            let after = advance(simd, kernel, &mut window, PERIOD, false);
            let fits = each_move!(|by| [
                !(after ^ before.moved(by, 1)).any_inside(simd, PERIOD),
                !(after ^ before.moved(by, -1)).any_inside(simd, PERIOD)
            ]);
            let mut directions = 0;
            for (axis, [forth, back]) in fits.into_iter().enumerate() {
                directions |= u8::from(forth) << axis | u8::from(back) << (axis + 4);
            }
            Self(directions)
        })
    }

    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    pub fn suits_first_layer(self) -> bool {
        // The first layer's moves are the high four bits.
        self.0 >> 4 != 0
    }

    /// An axis along which both drift, one way or the other.
    pub fn axis_shared_with(self, other: Self) -> Option<Axis> {
        // With opposite directions or-ed together, the low four bits stand for the axes.
        let axes = |drift: Self| drift.0 | drift.0 >> 4;
        let shared = axes(self) & axes(other);
        Axis::ALL.get(shared.trailing_zeros() as usize).copied()
    }
}

/// The centre of `window` after `step`, as two layers. The window is used up.
///
/// A cell goes to the second layer if the 5×5 cells around it make one of that layer's moves. This
/// is judged from a move that starts by generation 8, since every generation makes one more cell
/// along the window's edges wrong.
pub fn run_and_split(kernel: &Kernel, window: &mut Window, step: JumpSize) -> [Leaf; 2] {
    let moves_left = (step.in_window().saturating_sub(PERIOD + 1) / PERIOD) as i32;
    let lead = step.in_window() - moves_left as u32 * PERIOD;
    let odd = step.from_odd ^ (lead % 2 == 1);
    vectorize!(kernel.instruction_set(), |simd| {
        let before = advance(simd, kernel, window, lead, step.from_odd);
        let after = advance(simd, kernel, window, PERIOD, odd);
        let [a, b, c, d] = each_move!(|by| {
            let flying = after & !(after ^ before.moved(by, 1)).widened();
            match moves_left {
                0 => flying.moved(by, -1),
                1 => flying,
                _ => flying.moved(by, 1),
            }
        });
        let flying = a | b | c | d;
        let all = match moves_left {
            0 => before,
            1 => after,
            _ => advance(simd, kernel, window, PERIOD, odd),
        };
        (all & !flying).store(window);
        let first = leaf::centre(window);
        (all & flying).store(window);
        [first, leaf::centre(window)]
    })
}
