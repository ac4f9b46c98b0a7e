//! One generation of Generations or History, a bit for each cell.
//!
//! The first plane has the cells that are not in state 0. The others count the state less one.

use std::slice;

use lifeleap_tree::ones;

use crate::{Kernel, Window};

/// The cells that see one of `cells` in a place that has its bit in the neighbourhood `beside`.
fn near(cells: &Window, beside: u16) -> Window {
    let mut near = Window::default();
    for bit in ones(beside.into()) {
        for y in 1..63 {
            let row = cells.row(y + 1 - bit / 3);
            *near.row_mut(y) |= [row >> 1, row, row << 1][bit % 3];
        }
    }
    near
}

impl Kernel {
    /// What the two-state rule makes of the cells that are `alive`. Its background does not blink.
    #[inline(always)]
    fn next(&self, mut alive: Window) -> Window {
        self.advance(slice::from_mut(&mut alive), 1, false);
        alive
    }

    /// Every cell that does not survive counts up, and those in the last of the `states` go.
    #[inline(always)]
    pub(super) fn age(&self, planes: &mut [Window], states: u16) {
        let [live, bits @ ..] = planes else { return };
        let (mut alive, mut last) = (*live, *live);
        for (i, &bit) in bits.iter().enumerate() {
            alive = alive & !bit;
            last = last & if (states - 2) >> i & 1 == 1 { bit } else { !bit };
        }
        let next = self.next(alive);
        let mut carry = *live & !(alive & next);
        for bit in bits {
            (*bit, carry) = ((*bit ^ carry) & !last, *bit & carry);
        }
        *live = (*live | next) & !last;
    }

    /// The states' bits read as follows:
    ///
    /// ```text
    /// state    1  2  3  4  5  6
    /// off      ·  █  ·  █  ·  █
    /// marked   ·  ·  █  █  ·  ·
    /// high     ·  ·  ·  ·  █  █
    /// ```
    #[inline(always)]
    pub(super) fn keep_history(&self, planes: &mut [Window], beside: u16) {
        let [live, off, marked, high] = planes else { return };
        let (alive, walls) = (*live & !*off, *off & *high);
        let mut next = self.next(alive);
        if !walls.is_empty() {
            next = next & !walls & !(alive & near(&walls, beside));
        }
        let fives_that_die = *high & alive & !next;
        *live = *live | next;
        *off = *live & !next;
        *marked = *marked | fives_that_die;
        *high = *high & !fives_that_die;
    }
}
