//! Names for nodes.

use lifeleap_tree::Quad;

/// A node in the store: a leaf, a branch, or the empty square of any level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub u32);

impl Id {
    pub const EMPTY: Self = Self(0);

    /// Marks the ids of leaves, so that a branch's children tell its level apart from all others.
    pub const LEAF: u32 = 1 << 31;

    /// This names no node. As a branch's south-east child, it marks the branch as a pair of layers,
    /// which are its two northern children.
    pub const PAIR: Self = Self(Self::LEAF);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// The node's place in the table of its kind. Place 0 of every table is all zeros.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A branch's children as the key that it is stored under.
#[inline(always)]
pub fn pack(Quad { nw, ne, sw, se }: Quad<Id>) -> [u64; 2] {
    let pair = |west: Id, east: Id| u64::from(west.0) | u64::from(east.0) << 32;
    [pair(nw, ne), pair(sw, se)]
}

#[inline(always)]
pub fn unpack([north, south]: [u64; 2]) -> Quad<Id> {
    Quad { nw: north, ne: north >> 32, sw: south, se: south >> 32 }.map(|bits| Id(bits as u32))
}
