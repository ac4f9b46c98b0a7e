//! One generation of Generations or History, a bit for each cell.
//!
//! The first plane has the cells that are not in state 0. The others count the state less one.

use std::slice;

use lifeleap_tree::ones;

use crate::{Kernel, Window};

/// The cells that have one of `cells` as a neighbour. `beside` has a bit for each place of the 3×3
/// neighbourhood that counts.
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

    /// One generation of a Generations rule. Every cell that does not survive moves on to the next
    /// state, and those in the last of the `states` die.
    #[inline(always)]
    pub(super) fn age(&self, planes: &mut [Window], states: u16) {
        let [live, bits @ ..] = planes else { return };
        let mut alive = *live;
        let mut last = *live;
        for (i, &bit) in bits.iter().enumerate() {
            alive = alive & !bit;
            last = last & if (states - 2) >> i & 1 == 1 { bit } else { !bit };
        }
        let next = self.next(alive);
        // One is added, bit by bit, to the states of the cells that do not survive.
        let mut carry = *live & !(alive & next);
        for bit in bits {
            let sum = (*bit ^ carry) & !last;
            carry = *bit & carry;
            *bit = sum;
        }
        *live = (*live | next) & !last;
    }

    /// One generation of a History rule. The planes after the first hold the states as follows:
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
        let alive = *live & !*off;
        let walls = *off & *high;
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
