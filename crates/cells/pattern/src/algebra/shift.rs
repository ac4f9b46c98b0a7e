//! Moving a tree by any amount.
//!
//! A node of the result straddles four nodes of the source, and at one level all straddle alike:
//!
//! ```text
//! ┌─────┬─────┐
//! │   ┌─┼───┐ │    The low bits of a shift say where the cut falls, and only they make new
//! ├───┼─┼───┼─┤    nodes. The high bits say where the root's pieces hang in a taller tree.
//! │   └─┼───┘ │
//! └─────┴─────┘
//! ```

use std::array::from_fn;

use lifeleap_tree::{LEAF_SIDE, Level, Node, Quad, Tree};
use num_bigint::BigInt;
use num_traits::Zero;

use super::builder::Builder;
use super::seams::{block, cut_rows, sixteen};
use crate::Pattern;

impl Pattern {
    /// The same pattern `dx` cells further right and `dy` cells further down.
    ///
    /// A pattern on a board with joined edges is [wrapped](Self::wrapped) round them, unless it had
    /// cells off the board or would lose any. Any amount will do. Cells that are moved beyond
    /// [`MAX_LEVEL`](crate::limits::MAX_LEVEL) are kept exactly, and can be moved back: it is
    /// running or saving them that meets the limit.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let domino = Pattern::from_cells([(0, 0), (1, 0)]);
    /// let block = &domino | domino.shift(0, 1);
    /// assert_eq!(block.cells()?, [(0, 0), (1, 0), (0, 1), (1, 1)]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn shift(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        self.kept_on_board(self.shift_on_plane(&dx.into(), &dy.into()))
    }

    /// The same, whatever the board.
    pub(super) fn shift_on_plane(&self, dx: &BigInt, dy: &BigInt) -> Self {
        self.with_tree(self.tree().map(|tree| shift(tree, dx, dy)))
    }
}

fn shift(tree: &Tree, dx: &BigInt, dy: &BigInt) -> Tree {
    if tree.root().is_empty() || (dx.is_zero() && dy.is_zero()) {
        return tree.clone();
    }
    let level = tree.level().below();
    let cut = Cut::new(-dx, -dy);
    let (e, Quad { nw, ne, sw, se }) = (&Node::Empty, tree.root().children());
    let padded = [[e, e, e, e], [e, nw, ne, e], [e, sw, se, e], [e, e, e, e]];
    let mut builder = Builder::new(&[tree.root()]);
    let pieces =
        from_fn(|y| from_fn(|x| cut.node(block(&padded, x as u8, y as u8), level, &mut builder)));
    // The first piece is cut from the padding, two nodes before the origin.
    let first = |cut: &BigInt| -(cut >> level.0) - 2;
    hang(pieces, first(&cut.x), first(&cut.y))
}

/// Where a node is cut from four of level k: at `(x, y)` modulo 2^k from their top left.
struct Cut {
    x: BigInt,
    y: BigInt,
    /// Nodes of up to this level are not cut at all.
    aligned: u64,
    in_leaf: [usize; 2],
}

impl Cut {
    fn new(x: BigInt, y: BigInt) -> Self {
        let zeros = |at: &BigInt| at.trailing_zeros().unwrap_or(u64::MAX);
        let in_leaf = |at: &BigInt| {
            let low = at.iter_u32_digits().next().unwrap_or(0) as usize;
            (if *at < BigInt::ZERO { low.wrapping_neg() } else { low }) % LEAF_SIDE
        };
        Self { aligned: zeros(&x).min(zeros(&y)), in_leaf: [in_leaf(&x), in_leaf(&y)], x, y }
    }

    fn node(&self, four: Quad<&Node>, level: Level, builder: &mut Builder<Quad<usize>>) -> Node {
        if u64::from(level.0) <= self.aligned || four.into_array().into_iter().all(Node::is_empty) {
            return four.nw.clone();
        }
        if level == Level::LEAF {
            return builder.leaf(cut_rows(four.map(Node::rows), self.in_leaf));
        }
        builder.once(four.map(Node::address), |builder| {
            let sixteen = sixteen(four);
            let [x, y] = [&self.x, &self.y].map(|at| u8::from(at.bit(level.below().0.into())));
            let children = Quad::OFFSETS
                .map(|(dx, dy)| self.node(block(&sixteen, x + dx, y + dy), level.below(), builder));
            builder.branch(children)
        })
    }
}

/// The tree of 3×3 `nodes`, the first of which lies `(x, y)` nodes from the tree's centre.
fn hang(mut nodes: [[Node; 3]; 3], mut x: BigInt, mut y: BigInt) -> Tree {
    loop {
        // The four nodes around the centre are the root's children, if there are no others.
        let centre =
            |first: &BigInt| i8::try_from(first).map_or(isize::MAX / 2, |at| -1 - at as isize);
        let (left, top) = (centre(&x), centre(&y));
        let is_child = |i: isize, j: isize| matches!((i - left, j - top), (0..2, 0..2));
        let mut places = (0..3).flat_map(|j| (0..3).map(move |i| (i, j)));
        if places.all(|(i, j)| is_child(i, j) || nodes[j as usize][i as usize].is_empty()) {
            return Tree::new(parent(&mut nodes, left, top));
        }
        let (odd_x, odd_y) = (isize::from(x.bit(0)), isize::from(y.bit(0)));
        nodes = from_fn(|j| {
            from_fn(|i| parent(&mut nodes, 2 * i as isize - odd_x, 2 * j as isize - odd_y))
        });
        (x, y) = (x >> 1, y >> 1);
    }
}

/// Takes the 2×2 block at `(x, y)` out of `nodes`, which are empty beyond their edges.
fn parent(nodes: &mut [[Node; 3]; 3], x: isize, y: isize) -> Node {
    Node::branch(Quad::OFFSETS.map(|(dx, dy)| {
        let row = nodes.get_mut((y + isize::from(dy)) as usize);
        let node = row.and_then(|row| row.get_mut((x + isize::from(dx)) as usize));
        node.map(std::mem::take).unwrap_or_default()
    }))
}
