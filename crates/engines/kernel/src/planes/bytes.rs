//! Rules that are computed cell by cell, a byte for each: rule files, Super and Investigator.

use std::cell::RefCell;

use lifeleap_rule::Family;
use lifeleap_tree::{ones, planes_of, value_of_plane};

use crate::{Kernel, Window, vectorize};

thread_local! {
    /// Each thread's scratch states, which are too large to clear for every window.
    static BYTES: RefCell<Box<StateBytes>> = RefCell::new(Box::new(StateBytes::new()));
}

/// For each cell of an 8×8 square that is at least `MARGIN` from its rim, the index of the top-left
/// corner of that cell's neighbourhood.
const fn corners<const MARGIN: usize, const COUNT: usize>() -> [u16; COUNT] {
    let mut corners = [0; COUNT];
    let mut i = 0;
    let side = 8 - 2 * MARGIN;
    while i < COUNT {
        corners[i] = (8 * (i / side + MARGIN - 1) + i % side + MARGIN - 1) as u16;
        i += 1;
    }
    corners
}

impl Kernel {
    /// Finds the `next` state of the middle of each 3×3 square of `cells` with one of these `corners`.
    #[inline(always)]
    fn next_states<const AREA: usize>(
        &self,
        cells: &[u8; AREA],
        corners: &[u16],
        next: &mut [u32],
    ) {
        let state = |corner: u16, x, y| cells[(usize::from(corner) + AREA.isqrt() * y + x) % AREA];
        let Family::File(file) = Family::of(&self.rule) else {
            for (next, &corner) in next.iter_mut().zip(corners) {
                let state_at = |x, y| state(corner, x as usize, y as usize);
                *next = self.rule.next_state((1, 1), false, state_at).into();
            }
            return;
        };
        let Some(tree) = file.tree() else {
            for (next, &corner) in next.iter_mut().zip(corners) {
                *next = file.next(std::array::from_fn(|i| state(corner, i % 3, i / 3))).into();
            }
            return;
        };
        // All the cells go down the tree together, so that no lookup waits for the one before it.
        next.fill(tree.root);
        for &place in &tree.order {
            let (x, y) = (usize::from(place % 3), usize::from(place / 3));
            for (node, &corner) in next.iter_mut().zip(corners) {
                *node = tree.entries[*node as usize + usize::from(state(corner, x, y))];
            }
        }
    }

    /// Advances the cells in `room` by one generation, when so many are `done` already. It leaves
    /// out the rim of the window, where the result would depend on cells outside.
    ///
    /// The `windows` are the planes, and then one with the cells that the last generation changed.
    pub(super) fn step_bytes(&self, windows: &mut [Window], done: u32, room: Option<&Window>) {
        BYTES.with_borrow_mut(|bytes| {
            vectorize!(self.set, |_simd| bytes.step(self, windows, done, room))
        });
    }

    /// The middle 4×4 of 8×8 states, row by row, after one generation or two.
    pub fn advance_block(&self, mut cells: [u8; 64], generations: u32) -> [u8; 16] {
        assert!(matches!(generations, 1 | 2));
        if generations == 2 {
            let corners = const { corners::<1, 36>() };
            let mut next = [0; 36];
            self.next_states(&cells, &corners, &mut next);
            for (corner, state) in corners.into_iter().zip(next) {
                // The middle of a neighbourhood is a row down and a column across from its corner.
                cells[usize::from(corner) + 8 + 1] = state as u8;
            }
        }
        let mut next = [0; 16];
        self.next_states(&cells, &const { corners::<2, 16>() }, &mut next);
        next.map(|state| state as u8)
    }
}

/// Spreads eight bits over eight bytes: byte i of `SPREAD[bits]` is bit i of `bits`.
const SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    spread
};

/// A copy of some rows of a window's planes as states, which is kept in step with them.
struct StateBytes {
    cells: [u8; 64 * 64],
    /// A bit for each row that has been copied.
    copied: u64,
    corners: Vec<u16>,
    next: Vec<u32>,
}

impl StateBytes {
    fn new() -> Self {
        Self { cells: [0; 64 * 64], copied: 0, corners: Vec::new(), next: Vec::new() }
    }

    /// Copies those of these `rows` that are missing.
    fn copy(&mut self, planes: &[Window], rows: u64) {
        for y in ones(rows & !self.copied) {
            let mut states = [0; 8];
            for (plane, window) in planes.iter().enumerate() {
                for (states, bits) in states.iter_mut().zip(window.row(y).to_le_bytes()) {
                    *states += SPREAD[usize::from(bits)] * u64::from(value_of_plane(plane));
                }
            }
            self.cells[64 * y..][..64].copy_from_slice(states.map(u64::to_le_bytes).as_flattened());
        }
        self.copied |= rows;
    }

    #[inline(always)]
    fn step(&mut self, kernel: &Kernel, windows: &mut [Window], done: u32, room: Option<&Window>) {
        let [planes @ .., changed] = windows else { return };
        if done == 0 {
            self.copied = 0;
        }
        // All the rows, or all the columns, but for `done + 1` at each end.
        let unspoilt = u64::MAX << (2 * done + 2) >> (done + 1);
        let widened = |bits: u64| bits << 1 | bits | bits >> 1;
        let rows = widened(changed.occupied_rows()) & unspoilt;
        self.copy(planes, widened(rows));
        self.corners.clear();
        for y in ones(rows) {
            let near = widened(changed.row(y - 1) | changed.row(y) | changed.row(y + 1));
            let active = near & unspoilt & room.map_or(u64::MAX, |room| room.row(y));
            self.corners.extend(ones(active).map(|x| (64 * (y - 1) + x - 1) as u16));
        }
        self.next.resize(self.corners.len(), 0);
        kernel.next_states(&self.cells, &self.corners, &mut self.next);
        *changed = Window::default();
        for (&corner, &state) in self.corners.iter().zip(&self.next) {
            // The middle of a neighbourhood is a row down and a column across from its corner.
            let at = usize::from(corner) + 64 + 1;
            let earlier = std::mem::replace(&mut self.cells[at], state as u8);
            let y = at / 64;
            let bit = 1 << (at % 64);
            for plane in ones((planes_of(earlier) ^ planes_of(state as u8)).into()) {
                *planes[plane].row_mut(y) ^= bit;
                *changed.row_mut(y) |= bit;
            }
        }
    }
}
