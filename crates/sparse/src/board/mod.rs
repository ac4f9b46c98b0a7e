//! The tiles along the edges of a finite board.
//!
//! Cells off the board are stored as dead. Where edges are joined, a window that reaches past one
//! is filled in from the board's [images](images). Where they are not, what is born past them is
//! cleared after every generation. All other tiles do not know that they are on a board.

mod images;

use std::slice;

use lifeleap_kernel::Window;
use lifeleap_pattern::{Board, Rule};
use lifeleap_tree::ones;

use crate::area::{Area, Position};
use crate::grid::Grid;
use crate::tile::{HALO, REACH};
use crate::visit::Step;
use images::Image;

/// Where an endless side is taken to end, which is past the last tile.
const FAR: i64 = i64::MAX - 2 * HALO as i64;

pub struct Edges {
    pub board: Area,
    images: Vec<Image>,
}

/// What an edge tile's window does in a pass.
pub struct Stepped {
    /// The cells on the board afterwards.
    pub cells: Window,
    /// The tile's own cells that have changed at some even generation.
    pub changes: Window,
    /// The cells that were on the board or within reach of it beforehand.
    pub start: Window,
}

#[inline(always)]
fn combined(a: &Window, b: &Window, combine: impl Fn(u64, u64) -> u64) -> Window {
    let mut combined = *a;
    for (row, other) in combined.0.as_flattened_mut().iter_mut().zip(b.0.as_flattened()) {
        *row = combine(*row, *other);
    }
    combined
}

impl Edges {
    /// The edges of `board`, unless they are twisted in a way that `rule` can tell.
    pub fn new(board: Board, rule: Rule) -> Option<Self> {
        let span = |side: u32| match i64::from(side) {
            0 => (-FAR, FAR),
            side => (-(side / 2), side - 1 - side / 2),
        };
        let ((left, right), (top, bottom)) = (span(board.width()), span(board.height()));
        let area = Area { left, top, right, bottom };
        Some(Self { board: area, images: images::images(board, area, rule)? })
    }

    /// Whether the window of the tile at `position` reaches past an edge.
    #[inline]
    pub fn cut(&self, position: Position) -> bool {
        !self.board.contains(Area::of_window(position))
    }

    /// The areas of the board that are within reach of `area` across an edge.
    pub fn across(&self, area: Area) -> impl Iterator<Item = Area> {
        let seen = move |image: &Image| area.padded(REACH).within(image.area);
        self.images.iter().filter_map(move |image| Some(image.motion.inverse().of(seen(image)?)))
    }

    /// Adds to the `cells` of a `window` those that it sees across the edges.
    fn fill(&self, grid: &Grid, window: Area, cells: &mut Window) {
        for Image { motion, area } in &self.images {
            let Some(seen) = area.within(window) else { continue };
            let Some(mut rows) = grid.rows(motion.inverse().of(seen)) else { continue };
            if motion.transposes() {
                for (y, row) in std::mem::replace(&mut rows, [0; 64]).into_iter().enumerate() {
                    ones(row).for_each(|x| rows[x] |= 1 << y);
                }
            }
            let rows = &mut rows[..=(seen.bottom - seen.top) as usize];
            let (reverses_columns, reverses_rows) = motion.reverses();
            if reverses_columns {
                let spare = 63 - (seen.right - seen.left);
                rows.iter_mut().for_each(|row| *row = row.reverse_bits() >> spare);
            }
            if reverses_rows {
                rows.reverse();
            }
            for (y, row) in ((seen.top - window.top) as usize..).zip(rows) {
                *cells.row_mut(y) |= *row << (seen.left - window.left);
            }
        }
    }

    /// Advances the `cells` that were gathered for the tile at `position`, as the kernel would.
    #[inline(always)]
    pub fn advance(
        &self,
        grid: &Grid,
        position: Position,
        mut cells: Window,
        Step { kernel, generations, odd }: Step,
    ) -> Stepped {
        let window = Area::of_window(position);
        self.fill(grid, window, &mut cells);
        let (start, mut changes) = (cells, Window::default());
        if start.0.as_flattened().iter().fold(0, |any, row| any | row) == 0 {
            return Stepped { cells, changes, start };
        }
        let on_board = self.board.mask(window);
        let has_walls = self.images.is_empty();
        let step = if has_walls { 1 } else { generations.min(2) };
        for done in (0..generations).step_by(step as usize) {
            kernel.advance(slice::from_mut(&mut cells), step, odd ^ (done % 2 == 1));
            if has_walls {
                cells = combined(&cells, &on_board, |row, mask| row & mask);
            }
            if (done + step) % 2 == 0 {
                let differences = combined(&cells, &start, |new, old| new ^ old);
                changes = combined(&changes, &differences, |any, row| any | row);
            }
        }
        let own = combined(&on_board, &Area::of_tile(position).mask(window), |a, b| a & b);
        let near = self.board.padded(REACH).mask(window);
        Stepped {
            cells: combined(&cells, &own, |row, mask| row & mask),
            changes: combined(&changes, &own, |row, mask| row & mask),
            start: combined(&start, &near, |row, mask| row & mask),
        }
    }
}
