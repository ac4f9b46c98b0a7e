//! Walking a tree leaf by leaf, with coordinates in machine words.

use lifeleap_errors::{Error, ErrorKind, Result};

use super::{Level, Node, Quad, Rows, Tree};

/// A leaf that has live cells, and its top-left cell. That cell itself may be just past 64 bits.
#[derive(Clone, Copy)]
pub struct PlacedLeaf<'a> {
    /// The first column.
    pub x: i128,
    /// The first row.
    pub y: i128,
    /// The cells.
    pub rows: &'a Rows,
}

/// Visits the leaves under a `node` whose top-left cell is `(x, y)`, in the squares that are `wanted`.
/// That is asked about a square's top-left cell and its side.
fn walk<'a>(
    node: &'a Node,
    (x, y): (i128, i128),
    wanted: &impl Fn(i128, i128, i128) -> bool,
    visit: &mut impl FnMut(PlacedLeaf<'a>),
) {
    match node {
        Node::Empty => {}
        Node::Leaf(_) => visit(PlacedLeaf { x, y, rows: node.rows() }),
        Node::Branch(branch) => {
            let half = 1 << branch.level().below().0;
            for (child, (dx, dy)) in node.children().zip(Quad::OFFSETS).into_array() {
                let corner = (x + half * i128::from(dx), y + half * i128::from(dy));
                if !child.is_empty() && wanted(corner.0, corner.1, half) {
                    walk(child, corner, wanted, visit);
                }
            }
        }
    }
}

impl Tree {
    fn corner_in_words(&self) -> (i128, i128) {
        let half = 1 << self.level().below().0;
        (-half, 1 - half)
    }

    /// Visits every leaf. Time follows [`Node::leaves`].
    ///
    /// # Errors
    /// If a live cell's coordinate needs more than 64 bits.
    pub fn for_each_leaf<'a>(&'a self, mut visit: impl FnMut(PlacedLeaf<'a>)) -> Result<()> {
        if self.level() >= Level(64) && self.bounds().is_some_and(|all| all.to_i64().is_none()) {
            let message = "the pattern has cells whose coordinates need more than 64 bits";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        walk(&self.root, self.corner_in_words(), &|_, _, _| true, &mut visit);
        Ok(())
    }

    /// Visits the leaves that overlap a rectangle, in a tree that machine words can span.
    pub fn for_each_leaf_in(&self, sides: [i64; 4], mut visit: impl FnMut(PlacedLeaf)) {
        let [left, top, right, bottom] = sides.map(i128::from);
        let overlaps = |x, y, side| x <= right && left < x + side && y <= bottom && top < y + side;
        walk(&self.root, self.corner_in_words(), &overlaps, &mut visit);
    }

    /// Calls `visit(x, y, bits)` for every row of a leaf that has live cells, leaf after leaf.
    /// Bit i of `bits` is the cell at `(x + i, y)`.
    ///
    /// # Errors
    /// If a live cell's coordinate needs more than 64 bits.
    pub fn for_each_row(&self, mut visit: impl FnMut(i64, i64, u32)) -> Result<()> {
        self.for_each_leaf(|PlacedLeaf { x, y, rows }| {
            for (y, &bits) in (y..).zip(rows).filter(|(_, bits)| **bits != 0) {
                visit(x as i64, y as i64, bits);
            }
        })
    }
}
