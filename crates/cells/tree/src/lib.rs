//! The quadtree behind a pattern.
//!
//! A node of level k is a square of side 2^k: empty, a 32×32 leaf, or four nodes of level k − 1.
//! The root is centred as a macrocell file's is, so that such files load and save without a shift:
//!
//! ```text
//!              x = 0
//!         ┌──────┬──────┐ y = 1 − 2^(k−1)
//!         │  nw  │  ne  │
//!         ├──────┼──────┤ y = 1
//!         │  sw  │  se  │
//!         └──────┴──────┘
//! ```
//!
//! The root is as small as it can be, so equal cells always make equal trees.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod bounds;
mod canvas;
mod crop;
mod fingerprint;
mod geometry;
mod leaves;
mod node;
mod planes;
mod rect;
mod sets;
mod squares;

use num_bigint::{BigInt, BigUint};

pub use bounds::bounds;
pub use canvas::{Canvas, Interner};
pub use crop::crop;
pub use fingerprint::Fingerprint;
pub use geometry::{LEAF_SIDE, Level, Quad, Rows, cell_in_leaf, ones, with_cell_in_leaf};
pub use leaves::PlacedLeaf;
pub use lifeleap_platform::deep;
pub use node::{Branch, Leaf, Node, NodeMap};
pub use planes::{
    BitPlanes, MAX_PLANES, StateRows, planes_for, planes_of, row_in_plane, states_in,
    value_of_plane,
};
pub use rect::Rect;
pub use sets::Sets;
pub use squares::Squares;

/// A root node in its place on the plane.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tree {
    root: Node,
}

impl Tree {
    /// The tree with `root` around the origin. `root` is empty or a branch.
    pub fn new(mut root: Node) -> Self {
        while root.level() > Some(Level::WINDOW) {
            let grandchildren = root.children().map(Node::children);
            if !grandchildren.rim().into_iter().all(Node::is_empty) {
                break;
            }
            root = Node::branch(grandchildren.centre().map(Node::clone));
        }
        Self { root }
    }

    /// The root: empty or a branch.
    #[inline]
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The root's level.
    #[inline]
    pub fn level(&self) -> Level {
        self.root.level().unwrap_or(Level::WINDOW)
    }

    /// The top-left cell of a root of this level.
    pub fn corner(level: Level) -> (BigInt, BigInt) {
        let x = -level.below().side();
        let y = &x + 1;
        (x, y)
    }

    /// The root, with empty margins up to `level`.
    pub fn root_at(&self, level: Level) -> Node {
        (self.level().0..level.0).fold(self.root.clone(), |root, _| {
            Node::branch(root.children().map(Node::clone).surround(Node::Empty).map(Node::branch))
        })
    }

    /// The lowest level, no lower than `level`, at which a root holds `(x, y)`, and that cell's
    /// place counted from the root's top-left. The bits of the place spell the path to the cell.
    pub fn locate(level: Level, x: &BigInt, y: &BigInt) -> (Level, BigInt, BigInt) {
        // The bits in a coordinate, not counting its sign.
        let bits = |at: BigInt| if at < BigInt::ZERO { !at } else { at }.bits() as u32;
        let level = level.max(Level(bits(x.clone()).max(bits(y - 1)) + 1));
        let (left, top) = Self::corner(level);
        (level, x - left, y - top)
    }

    /// The exact number of live cells.
    pub fn population(&self) -> BigUint {
        fn exact(node: &Node, known: &mut NodeMap<BigUint>) -> BigUint {
            match node.population() {
                u64::MAX => known.get_or(node, |known| {
                    node.children().into_array().into_iter().map(|child| exact(child, known)).sum()
                }),
                population => population.into(),
            }
        }
        exact(&self.root, &mut NodeMap::default())
    }

    /// Whether the cell at `(x, y)` is alive.
    pub fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        let (level, x, y) = Self::locate(self.level(), x, y);
        let leaf = level.descent().fold(&self.root, |node, at| *node.children().toward(at, &x, &y));
        level == self.level() && cell_in_leaf(leaf.rows(), &x, &y)
    }

    /// The 32 cells of a leaf's row that include `(x, y)`, in a tree that machine words can span.
    #[inline]
    pub fn row_at(&self, x: i128, y: i128) -> u32 {
        let half = 1 << self.level().below().0;
        let (x, y) = (x + half, y - 1 + half);
        let leaf = self.level().descent().fold(&self.root, |node, level| {
            let [right, down] = [x, y].map(|at| (at >> level.below().0) as usize & 1);
            node.children().into_array()[2 * down + right]
        });
        // A place that is negative, or past the root's side, has a bit set above the low ones.
        let is_in_root = (x | y) >> self.level().0 == 0;
        if is_in_root { leaf.rows()[y as usize % LEAF_SIDE] } else { 0 }
    }

    /// The same tree with one cell made alive or dead.
    pub fn with_cell(&self, x: &BigInt, y: &BigInt, alive: bool) -> Self {
        fn edit(node: &Node, level: Level, x: &BigInt, y: &BigInt, alive: bool) -> Node {
            if level == Level::LEAF {
                return Node::leaf(with_cell_in_leaf(*node.rows(), x, y, alive));
            }
            let mut children = node.children().map(Node::clone);
            let child = children.toward(level, x, y);
            *child = deep(|| edit(child, level.below(), x, y, alive));
            Node::branch(children)
        }
        let (level, x, y) = Self::locate(self.level(), x, y);
        Self::new(edit(&self.root_at(level), level, &x, &y, alive))
    }
}
