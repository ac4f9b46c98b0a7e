//! Copying a pattern's cells into tiles.

use lifeleap_kernel::Window;
use lifeleap_platform::workers;
use lifeleap_tree::{BitPlanes, LEAF_SIDE, PlacedLeaf, Tree};

use crate::area::{CellRect, ORIGIN, Position};
use crate::grid::{Grid, Refusal};
use crate::tile::{COLUMNS, SIDE};

/// The leaves, or the tiles, that a thread takes at a time. Fewer are loaded by one thread.
const SHARE: usize = 1024;

impl Grid {
    /// Replaces the cells.
    pub fn load(&mut self, cells: &BitPlanes) -> Result<(), Refusal> {
        self.clear();
        // No fewer tiles than this can hold the leaves, so a vast pattern is refused at once.
        self.reserve((cells.root().leaves() / 9).try_into().unwrap_or(usize::MAX))?;
        let mut leaves = Vec::new();
        cells.for_each_leaf(|leaf| leaves.push(leaf)).map_err(|_| Refusal::Reach)?;
        let wants_threads = leaves.len() > 2 * SHARE;
        workers::in_pool_if(wants_threads, |threads| {
            let positions = workers::map_among(threads, leaves.chunks(SHARE), tiles_under);
            self.add_all(&positions, threads)?;
            self.fill(cells, threads);
            Ok(())
        })
    }

    /// Gives every tile its cells.
    fn fill(&mut self, cells: &BitPlanes, threads: usize) {
        let planes = self.planes();
        let mut trees = Vec::from_iter(cells.trees().map(Some));
        trees.resize(self.state_planes().len(), None);
        if self.has_changes {
            trees.push(Some(cells));
        }
        let Some(positions) = self.positions.get(1..) else { return };
        let now = self.now[planes..].chunks_mut(SHARE * planes);
        let before = self.before[planes..].chunks_mut(SHARE * planes);
        let shares = positions.chunks(SHARE).zip(now.zip(before));
        workers::map_among(threads, shares, |(positions, (now, before))| {
            before[..positions.len() * planes].fill(Window::default());
            for (&position, windows) in positions.iter().zip(now.chunks_mut(planes)) {
                for (window, tree) in windows.iter_mut().zip(&trees) {
                    *window = tree.map_or_else(Window::default, |tree| tile_of(tree, position));
                }
            }
        });
        let all = self.positions.len() * planes;
        self.ahead.get_mut(..all).unwrap_or_default().fill(Window::default());
    }
}

/// The positions of the tiles in which these `leaves` have live cells.
fn tiles_under(leaves: &[PlacedLeaf]) -> Vec<Position> {
    let mut positions = Vec::new();
    for &PlacedLeaf { x, y, rows } in leaves {
        let (column, columns_before) = first_tile(x);
        let (row, rows_before) = first_tile(y);
        let western = ((1u64 << columns_before) - 1) as u32;
        let (northern, southern) = rows.split_at(rows_before);
        for (row, rows) in [(row, northern), (row + 1, southern)] {
            let live = rows.iter().fold(0, |any, bits| any | bits);
            if live & western != 0 {
                positions.push((column, row));
            }
            if live & !western != 0 {
                positions.push((column + 1, row));
            }
        }
    }
    positions.sort_unstable_by_key(|&(column, row)| (row, column));
    positions.dedup();
    positions
}

/// The column or row of tiles in which a leaf starts, and how many of its cells are in that.
fn first_tile(start: i128) -> (i64, usize) {
    let from_origin = start - i128::from(ORIGIN);
    // A leaf has live cells within 64 bits, so its tile's number fits them.
    let tile = from_origin.div_euclid(SIDE.into()) as i64;
    let left_in_tile = SIDE as usize - from_origin.rem_euclid(SIDE.into()) as usize;
    (tile, left_in_tile.min(LEAF_SIDE))
}

/// The cells of `tree` that belong to the tile at `position`.
fn tile_of(tree: &Tree, position: Position) -> Window {
    let own = CellRect::of_tile(position);
    let window = CellRect::of_window(position);
    let mut cells = Window::default();
    tree.for_each_leaf_in(
        [own.left, own.top, own.right, own.bottom],
        |PlacedLeaf { x, y, rows }| {
            let (x, y) = (x as i64, y as i64);
            // The leaf may start up to 31 columns before the window, so it is placed 32 further east.
            let shift = x - window.left + LEAF_SIDE as i64;
            for y_of_row in own.top.max(y)..=own.bottom.min(y + LEAF_SIDE as i64 - 1) {
                let bits = u128::from(rows[(y_of_row - y) as usize]) << shift >> LEAF_SIDE;
                *cells.row_mut((y_of_row - window.top) as usize) |= bits as u64 & COLUMNS;
            }
        },
    );
    cells
}
