//! [`BitPlanes`]: cells of up to 256 states, as ordinary trees.
//!
//! The first tree has every cell that is not in state 0. The others have the bits of the state
//! less one, so a pattern of two states is the first tree alone:
//!
//! ```text
//! state     0  1  2  3  4  5
//! plane 0   ·  █  █  █  █  █
//! plane 1   ·  ·  █  ·  █  ·
//! plane 2   ·  ·  ·  █  █  ·
//! plane 3   ·  ·  ·  ·  ·  █
//! ```

use std::ops::Deref;

use num_bigint::BigInt;
use xxhash_rust::xxh3::xxh3_128;

use super::{Canvas, Fingerprint, LEAF_SIDE, Node, Rect, Rows, Tree, ones};

/// The most bit planes that there can be.
pub const MAX_PLANES: usize = 9;

/// The number of bit planes that hold so many states.
#[inline]
pub fn planes_for(states: u16) -> usize {
    1 + (states - 1).next_power_of_two().ilog2() as usize
}

/// A bit for each plane that has a cell of this state.
#[inline]
pub fn planes_of(state: u8) -> u16 {
    // For a live cell this is `(state - 1) << 1 | 1`, and for a dead one it is 0.
    (2 * u16::from(state)).saturating_sub(1)
}

/// What a cell's bit in this plane adds to its state.
#[inline]
pub fn value_of_plane(plane: usize) -> u8 {
    1 << plane.saturating_sub(1)
}

/// The states of a leaf's cells, row by row.
pub type StateRows = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// The states of 32×32 cells, given their leaf in each plane.
pub fn states_in<'a>(leaves: impl IntoIterator<Item = &'a Rows>) -> StateRows {
    let mut states = StateRows::default();
    for (plane, rows) in leaves.into_iter().enumerate() {
        for (states, &row) in states.iter_mut().zip(rows) {
            for x in ones(row.into()) {
                states[x] += value_of_plane(plane);
            }
        }
    }
    states
}

/// The cells of a row of up to 32 `states` that are in this plane.
#[inline]
pub fn row_in_plane(states: &[u8], plane: usize) -> u32 {
    states.iter().rfold(0, |row, &state| row << 1 | u32::from(planes_of(state) >> plane & 1))
}

/// A tree for each bit plane. It dereferences to the first, for all that does not depend on states.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct BitPlanes {
    live: Tree,
    /// The last of these is not empty.
    bits: Vec<Tree>,
}

impl Deref for BitPlanes {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        &self.live
    }
}

impl From<Tree> for BitPlanes {
    fn from(live: Tree) -> Self {
        Self { live, bits: Vec::new() }
    }
}

/// Takes the planes in order. No later one may have a cell that the first lacks.
impl FromIterator<Tree> for BitPlanes {
    fn from_iter<I: IntoIterator<Item = Tree>>(trees: I) -> Self {
        let mut trees = trees.into_iter();
        let live = trees.next().unwrap_or_default();
        let mut bits = Vec::from_iter(trees);
        while bits.pop_if(|tree| tree.root().is_empty()).is_some() {}
        Self { live, bits }
    }
}

impl BitPlanes {
    /// The planes of these cells and their states. A cell that is listed twice has the same state.
    pub fn from_states(cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Self {
        let mut canvases: [Canvas; MAX_PLANES] = Default::default();
        for ((x, y), state) in cells {
            for plane in ones(planes_of(state).into()) {
                canvases[plane].paint(x, y, 1);
            }
        }
        canvases.into_iter().map(Canvas::finish).collect()
    }

    /// The planes, up to the last that has a cell.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        std::iter::once(&self.live).chain(&self.bits)
    }

    /// The planes after the first.
    #[inline]
    pub fn bits(&self) -> &[Tree] {
        &self.bits
    }

    /// The planes' roots, all at the level of the first.
    pub fn roots(&self) -> Vec<Node> {
        self.trees().map(|tree| tree.root_at(self.level())).collect()
    }

    /// The result of moving or cutting every plane alike.
    pub fn map(&self, change: impl FnMut(&Tree) -> Tree) -> Self {
        self.trees().map(change).collect()
    }

    /// The first tree's digest if it is alone, and otherwise XXH3-128 of all their digests, little-endian.
    /// It is part of lifeleap's interface, and must never change.
    pub fn digest(&self) -> u128 {
        if self.bits.is_empty() {
            return self.root().digest();
        }
        let digests = self.trees().flat_map(|tree| tree.root().digest().to_le_bytes());
        xxh3_128(&Vec::from_iter(digests))
    }

    /// The fingerprint of the cells and their states.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_planes(self.trees().map(Tree::fingerprint))
    }

    /// The cells that lie in `rect`.
    pub fn crop(&self, rect: &Rect) -> Self {
        self.map(|tree| tree.crop(rect))
    }

    /// The state of the cell at `(x, y)`.
    pub fn state(&self, x: &BigInt, y: &BigInt) -> u8 {
        let planes = self.trees().enumerate().filter(|(_, tree)| tree.cell(x, y));
        planes.map(|(plane, _)| value_of_plane(plane)).sum()
    }

    /// The same cells, but for one.
    pub fn with_state(&self, x: &BigInt, y: &BigInt, state: u8) -> Self {
        let empty = Tree::default();
        let planes = planes_of(state);
        let count = (1 + self.bits.len()).max(planes.checked_ilog2().unwrap_or(0) as usize + 1);
        let trees = self.trees().chain(std::iter::repeat(&empty)).take(count).enumerate();
        trees.map(|(plane, tree)| tree.with_cell(x, y, planes >> plane & 1 == 1)).collect()
    }

    /// The same cells, but for one that is put in state 1 or 0.
    pub fn with_cell(&self, x: &BigInt, y: &BigInt, alive: bool) -> Self {
        self.with_state(x, y, alive.into())
    }
}
