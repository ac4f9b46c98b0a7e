//! Looking across the seams between four adjacent nodes.

use lifeleap_tree::{LEAF_SIDE, Node, Quad, Rows};

/// The children of four adjacent branches, row by row.
pub(super) fn sixteen(four: Quad<&Node>) -> [[&Node; 4]; 4] {
    let Quad { nw, ne, sw, se } = four.map(Node::children);
    [
        [nw.nw, nw.ne, ne.nw, ne.ne],
        [nw.sw, nw.se, ne.sw, ne.se],
        [sw.nw, sw.ne, se.nw, se.ne],
        [sw.sw, sw.se, se.sw, se.se],
    ]
}

/// The 2×2 block of `grid` whose top left is at `(x, y)`.
pub(super) fn block<'a>(grid: &[[&'a Node; 4]; 4], x: u8, y: u8) -> Quad<&'a Node> {
    Quad::OFFSETS.map(|(dx, dy)| grid[usize::from(y + dy)][usize::from(x + dx)])
}

/// The 32×32 cells that start at `(x, y)` in the first of four adjacent leaves.
pub(super) fn cut_rows(four: Quad<&Rows>, [x, y]: [usize; 2]) -> Rows {
    let (west, east) = ([*four.nw, *four.sw], [*four.ne, *four.se]);
    let [west, east] = [&west, &east].map(|side| &side.as_flattened()[y..][..LEAF_SIDE]);
    std::array::from_fn(|y| west[y] >> x | east[y] << 1 << (LEAF_SIDE - 1 - x))
}
