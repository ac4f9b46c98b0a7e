//! The tiles along the edges of a finite board.
//!
//! Cells off the board are stored as dead. Where edges are joined, a window that reaches past one
//! is filled in from the board's [images](images). Where they are not, what is born past them is
//! cleared after every generation. All other tiles do not know that they are on a board.

mod images;

use lifeleap_kernel::{Extras, Window};
use lifeleap_pattern::{Board, Rule};
use lifeleap_tree::ones;

use crate::area::{CellRect, Position};
use crate::grid::Grid;
use crate::tile::{HALO, REACH};
use crate::visit::Stride;
use images::Image;

/// Where an endless side is taken to end, which is past the last tile.
const FAR: i64 = i64::MAX - 2 * HALO as i64;

pub struct Edges {
    pub board: CellRect,
    images: Vec<Image>,
}

impl Edges {
    /// The edges of `board`, unless they are twisted in a way that `rule` can tell.
    pub fn new(board: Board, rule: Rule) -> Option<Self> {
        let span = |side: u32| match i64::from(side) {
            0 => (-FAR, FAR),
            side => (-(side / 2), side - 1 - side / 2),
        };
        let (left, right) = span(board.width());
        let (top, bottom) = span(board.height());
        let area = CellRect { left, top, right, bottom };
        Some(Self { board: area, images: images::images(board, area, rule)? })
    }

    /// Whether the window of the tile at `position` reaches past an edge.
    #[inline]
    pub fn cuts_window(&self, position: Position) -> bool {
        !self.board.contains(CellRect::of_window(position))
    }

    /// The areas of the board that are within reach of `area` across an edge.
    pub fn across(&self, area: CellRect) -> impl Iterator<Item = CellRect> {
        let seen = move |image: &Image| area.padded(REACH).within(image.area);
        self.images.iter().filter_map(move |image| Some(image.motion.inverse().of(seen(image)?)))
    }

    /// Adds to the `cells` of one `plane` of a `window` those that it sees across the edges.
    fn fill(&self, grid: &Grid, plane: usize, window: CellRect, cells: &mut Window) {
        for Image { motion, area } in &self.images {
            let Some(seen) = area.within(window) else { continue };
            let Some(mut rows) = grid.rows(motion.inverse().of(seen), plane) else { continue };
            if motion.transposes() {
                for (y, row) in std::mem::replace(&mut rows, [0; 64]).into_iter().enumerate() {
                    for x in ones(row) {
                        rows[x] |= 1 << y;
                    }
                }
            }
            let rows = &mut rows[..=(seen.bottom - seen.top) as usize];
            let (reverses_columns, reverses_rows) = motion.reverses();
            if reverses_columns {
                let spare = 63 - (seen.right - seen.left);
                for row in rows.iter_mut() {
                    *row = row.reverse_bits() >> spare;
                }
            }
            if reverses_rows {
                rows.reverse();
            }
            for (y, row) in ((seen.top - window.top) as usize..).zip(rows) {
                *cells.row_mut(y) |= *row << (seen.left - window.left);
            }
        }
    }

    /// Advances the `planes` that were gathered for the tile at `position`, and leaves only its cells
    /// on the board. Returns the live cells that were on the board or within reach of it
    /// beforehand, and the tile's own that have changed at some even generation.
    #[inline(always)]
    pub fn advance(
        &self,
        grid: &Grid,
        position: Position,
        planes: &mut [Window],
        Stride { kernel, generations, odd }: Stride,
    ) -> (Window, Window) {
        let window = CellRect::of_window(position);
        for (plane, cells) in planes.iter_mut().enumerate() {
            self.fill(grid, plane, window, cells);
        }
        let start = planes[0];
        let mut changes = Window::default();
        if start.is_empty() {
            return (start, changes);
        }
        let on_board = self.board.mask(window);
        let has_walls = self.images.is_empty();
        let room = has_walls.then_some(&on_board);
        kernel.advance_planes(
            planes,
            generations,
            odd,
            Extras { room, changes: Some(&mut changes) },
        );
        let own = on_board & CellRect::of_tile(position).mask(window);
        for cells in planes {
            *cells = *cells & own;
        }
        (start & self.board.padded(REACH).mask(window), changes & own)
    }
}
