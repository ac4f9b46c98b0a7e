//! Nodes: immutable squares of cells that know their population and digest.
//!
//! The digest is part of lifeleap's interface and must never change. It is 0 for an empty node,
//! and otherwise XXH3-128 of a leaf's rows or of a branch's four digests, all little-endian.

use std::sync::Arc;

use lifeleap_platform::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::{LEAF_SIDE, Level, Quad, Rows, deep};

/// A square of cells. A leaf or a branch always has live ones.
#[derive(Clone, Default)]
pub enum Node {
    /// No live cell, at any level.
    #[default]
    Empty,
    /// 32×32 cells.
    Leaf(Arc<Leaf>),
    /// Four nodes of the level below.
    Branch(Arc<Branch>),
}

/// What a [`Node::Leaf`] holds.
pub struct Leaf {
    rows: Rows,
    digest: [u64; 2],
    population: u32,
}

/// What a [`Node::Branch`] holds.
pub struct Branch {
    children: Quad<Node>,
    digest: [u64; 2],
    population: u64,
    leaves: u64,
    level: Level,
}

impl Branch {
    /// The branch's level.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }
}

impl Drop for Branch {
    fn drop(&mut self) {
        // Dropping recurses too, in frames small enough to check the stack only now and then.
        if self.level.0.is_multiple_of(64) {
            deep(|| drop(std::mem::take(&mut self.children)));
        }
    }
}

/// A digest as two words, which need less alignment than one `u128`.
fn digest_of(bytes: &[u8]) -> [u64; 2] {
    let digest = xxh3_128(bytes);
    [digest as u64, (digest >> 64) as u64]
}

impl Node {
    /// The leaf with these cells.
    pub fn leaf(rows: Rows) -> Self {
        let population = rows.iter().map(|row| row.count_ones()).sum();
        if population == 0 {
            return Self::Empty;
        }
        let digest = digest_of(rows.map(u32::to_le_bytes).as_flattened());
        Self::Leaf(Arc::new(Leaf { rows, digest, population }))
    }

    /// The branch with these children, which are of one level or empty.
    pub fn branch(children: Quad<Self>) -> Self {
        let each = children.each_ref().into_array();
        let Some(below) = each.into_iter().find_map(Self::level) else { return Self::Empty };
        debug_assert!(each.into_iter().filter_map(Self::level).all(|level| level == below));
        let digest = digest_of(each.map(|child| child.digest().to_le_bytes()).as_flattened());
        let total = |of: fn(&Self) -> u64| each.into_iter().map(of).fold(0, u64::saturating_add);
        let population = total(Self::population);
        let leaves = total(Self::leaves);
        Self::Branch(Arc::new(Branch {
            children,
            digest,
            population,
            leaves,
            level: below.above(),
        }))
    }

    /// Whether no cell lives.
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The level, which an empty node does not have.
    #[inline]
    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Empty => None,
            Self::Leaf(_) => Some(Level::LEAF),
            Self::Branch(branch) => Some(branch.level),
        }
    }

    /// A branch's children, and empty ones for any other node.
    #[inline]
    pub fn children(&self) -> Quad<&Self> {
        match self {
            Self::Branch(branch) => branch.children.each_ref(),
            _ => Quad::from_array([&Self::Empty; 4]),
        }
    }

    /// A leaf's rows, and blank ones for any other node.
    #[inline]
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &[0; LEAF_SIDE],
        }
    }

    /// The number of live cells, or `u64::MAX` if there are at least that many.
    #[inline]
    pub fn population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The number of leaves with repeats spelled out, or `u64::MAX` if there are at least that many.
    #[inline]
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    /// The hash of the level and the cells.
    #[inline]
    pub fn digest(&self) -> u128 {
        let [low, high] = match self {
            Self::Empty => [0, 0],
            Self::Leaf(leaf) => leaf.digest,
            Self::Branch(branch) => branch.digest,
        };
        u128::from(high) << 64 | u128::from(low)
    }

    /// A number that only clones of this node have, for as long as it lives.
    #[inline]
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether anything else holds this node. If not, a walk can reach it by one parent only.
    #[inline]
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }
}

/// Nodes are equal if their cells are. Different digests prove that the cells differ, but equal
/// digests are not trusted, so the cells are then compared.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        fn equal(a: &Node, b: &Node, seen: &mut HashSet<(usize, usize)>) -> bool {
            match (a, b) {
                _ if a.address() == b.address() => true,
                _ if a.digest() != b.digest() => false,
                (Node::Leaf(a), Node::Leaf(b)) => a.rows == b.rows,
                (Node::Branch(_), Node::Branch(_)) => {
                    let pairs = a.children().zip(b.children()).into_array();
                    let is_repeat = (a.is_shared() || b.is_shared())
                        && !seen.insert((a.address(), b.address()));
                    is_repeat || deep(|| pairs.into_iter().all(|(a, b)| equal(a, b, seen)))
                }
                _ => false,
            }
        }
        equal(self, other, &mut HashSet::default())
    }
}

impl Eq for Node {}

/// One answer for each distinct node of a walk, so that time follows the tree and not the cells.
///
/// The nodes asked about must outlive the map, since it knows them by address.
pub struct NodeMap<T>(HashMap<usize, T>);

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Clone> NodeMap<T> {
    /// The answer for `node`, from `compute` the first time. `compute` may recurse to any depth.
    pub fn get_or(&mut self, node: &Node, compute: impl FnOnce(&mut Self) -> T) -> T {
        if !node.is_shared() {
            return deep(|| compute(self));
        }
        if let Some(answer) = self.0.get(&node.address()) {
            return answer.clone();
        }
        let answer = deep(|| compute(self));
        self.0.insert(node.address(), answer.clone());
        answer
    }
}
