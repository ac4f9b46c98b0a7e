//! Rules that are computed cell by cell, a byte for each: rule files, Super and Investigator.

use lifeleap_rule::Family;
use lifeleap_tree::{ones, planes_of, value_of_plane};

use crate::{Kernel, Window};

/// The top-left corners of the neighbourhoods of the cells of 8×8 that are `MARGIN` from the rim.
const fn corners<const MARGIN: usize, const COUNT: usize>() -> [u16; COUNT] {
    let (mut corners, mut i, side) = ([0; COUNT], 0, 8 - 2 * MARGIN);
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
        // All the cells go down the tree together, so that no lookup waits for the one before it.
        next.fill(file.tree.root);
        for &place in &file.tree.order {
            let (x, y) = (usize::from(place % 3), usize::from(place / 3));
            for (node, &corner) in next.iter_mut().zip(corners) {
                *node = file.tree.entries[*node as usize + usize::from(state(corner, x, y))];
            }
        }
    }

    /// The middle 4×4 of 8×8 states, row by row, after one generation or two.
    pub fn advance_block(&self, mut cells: [u8; 64], generations: u32) -> [u8; 16] {
        debug_assert!(matches!(generations, 1 | 2));
        if generations == 2 {
            let (corners, mut next) = (const { corners::<1, 36>() }, [0; 36]);
            self.next_states(&cells, &corners, &mut next);
            for (corner, state) in corners.into_iter().zip(next) {
                cells[usize::from(corner) + 9] = state as u8;
            }
        }
        let mut next = [0; 16];
        self.next_states(&cells, &const { corners::<2, 16>() }, &mut next);
        next.map(|state| state as u8)
    }
}

/// A copy of a window's planes as states, which is kept in step with them.
pub(super) struct Bytes {
    cells: [u8; 64 * 64],
    /// For each row, the cells that the last generation changed. Only those beside them can change next.
    changed: [u64; 64],
    corners: Vec<u16>,
    next: Vec<u32>,
}

impl Bytes {
    pub fn of(planes: &[Window]) -> Self {
        let mut cells = [0; 64 * 64];
        for (plane, window) in planes.iter().enumerate() {
            for y in 0..64 {
                ones(window.row(y)).for_each(|x| cells[64 * y + x] += value_of_plane(plane));
            }
        }
        let changed = std::array::from_fn(|y| planes[0].row(y));
        Self { cells, changed, corners: Vec::new(), next: Vec::new() }
    }

    /// Advances the cells in `room` that are not spoilt by this generation and those that are `done`.
    pub fn step(
        &mut self,
        kernel: &Kernel,
        planes: &mut [Window],
        done: u32,
        room: Option<&Window>,
    ) {
        let margin = done as usize + 1;
        self.corners.clear();
        for y in margin..64 - margin {
            let near = self.changed[y - 1] | self.changed[y] | self.changed[y + 1];
            let columns = u64::MAX << (2 * margin) >> margin & room.map_or(!0, |room| room.row(y));
            let active = (near << 1 | near | near >> 1) & columns;
            self.corners.extend(ones(active).map(|x| (64 * (y - 1) + x - 1) as u16));
        }
        self.next.resize(self.corners.len(), 0);
        kernel.next_states(&self.cells, &self.corners, &mut self.next);
        self.changed = [0; 64];
        for (&corner, &state) in self.corners.iter().zip(&self.next) {
            let at = usize::from(corner) + 65;
            let earlier = std::mem::replace(&mut self.cells[at], state as u8);
            let (y, bit) = (at / 64, 1 << (at % 64));
            for plane in ones((planes_of(earlier) ^ planes_of(state as u8)).into()) {
                *planes[plane].row_mut(y) ^= bit;
                self.changed[y] |= bit;
            }
        }
    }
}
