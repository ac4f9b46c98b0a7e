//! The words that quadtree code is written in: levels, quads and a leaf's rows.

use lifeleap_platform::workers::join;
use num_bigint::BigInt;

/// The side of a leaf, in cells.
pub const LEAF_SIDE: usize = 32;

/// A leaf's cells: bit x of `rows[y]` is the cell in column x and row y.
pub type Rows = [u32; LEAF_SIDE];

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        // This clears the lowest set bit.
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The column or row within its leaf of a place counted from a root's top-left.
#[inline]
pub(super) fn in_leaf(place: &BigInt) -> usize {
    place.iter_u32_digits().next().unwrap_or(0) as usize % LEAF_SIDE
}

/// Whether a cell of a leaf is alive. Its place is counted from a root's top-left.
#[inline]
pub fn cell_in_leaf(rows: &Rows, x: &BigInt, y: &BigInt) -> bool {
    rows[in_leaf(y)] >> in_leaf(x) & 1 == 1
}

/// A leaf's rows with one cell changed. Its place is counted from a root's top-left.
pub fn with_cell_in_leaf(mut rows: Rows, x: &BigInt, y: &BigInt, alive: bool) -> Rows {
    let row = &mut rows[in_leaf(y)];
    let column = in_leaf(x);
    *row = *row & !(1 << column) | u32::from(alive) << column;
    rows
}

/// A node's size: its side is two to this power.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(pub u32);

impl Level {
    /// The level of a leaf.
    pub const LEAF: Self = Self(5);
    /// The level of four leaves, and of the smallest root.
    pub const WINDOW: Self = Self(6);

    /// The level of a child.
    #[inline]
    pub fn below(self) -> Self {
        Self(self.0 - 1)
    }

    /// The level of a parent.
    #[inline]
    pub fn above(self) -> Self {
        Self(self.0 + 1)
    }

    /// The side, in cells.
    pub fn side(self) -> BigInt {
        BigInt::from(1) << self.0
    }

    /// The levels of the branches on the way from this level down to a leaf.
    #[inline]
    pub fn descent(self) -> impl Iterator<Item = Self> {
        (Self::WINDOW.0..=self.0).rev().map(Self)
    }
}

/// One thing for each quarter of a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quad<T> {
    /// The top left.
    pub nw: T,
    /// The top right.
    pub ne: T,
    /// The bottom left.
    pub sw: T,
    /// The bottom right.
    pub se: T,
}

impl Quad<(u8, u8)> {
    /// Each quarter's `(column, row)`.
    pub const OFFSETS: Self = Self { nw: (0, 0), ne: (1, 0), sw: (0, 1), se: (1, 1) };
}

impl<T> Quad<T> {
    /// The quad of `[nw, ne, sw, se]`.
    #[inline(always)]
    pub fn from_array([nw, ne, sw, se]: [T; 4]) -> Self {
        Self { nw, ne, sw, se }
    }

    /// `[nw, ne, sw, se]`.
    #[inline(always)]
    pub fn into_array(self) -> [T; 4] {
        [self.nw, self.ne, self.sw, self.se]
    }

    /// Borrows each quarter.
    #[inline(always)]
    pub fn each_ref(&self) -> Quad<&T> {
        Quad { nw: &self.nw, ne: &self.ne, sw: &self.sw, se: &self.se }
    }

    /// Applies `f` to each quarter.
    #[inline(always)]
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Quad<U> {
        Quad { nw: f(self.nw), ne: f(self.ne), sw: f(self.sw), se: f(self.se) }
    }

    /// The same, on whichever threads are idle.
    pub fn map_on_workers<U: Send>(self, f: impl Fn(T) -> U + Sync) -> Quad<U>
    where
        T: Send,
    {
        let Self { nw, ne, sw, se } = self;
        let ((nw, ne), (sw, se)) = join(|| join(|| f(nw), || f(ne)), || join(|| f(sw), || f(se)));
        Quad { nw, ne, sw, se }
    }

    /// Applies `f` to each quarter, up to its first error.
    #[inline(always)]
    pub fn try_map<U, E>(self, mut f: impl FnMut(T) -> Result<U, E>) -> Result<Quad<U>, E> {
        Ok(Quad { nw: f(self.nw)?, ne: f(self.ne)?, sw: f(self.sw)?, se: f(self.se)? })
    }

    /// Pairs each quarter with the same one of `other`.
    #[inline(always)]
    pub fn zip<U>(self, other: Quad<U>) -> Quad<(T, U)> {
        let Quad { nw, ne, sw, se } = other;
        Quad { nw: (self.nw, nw), ne: (self.ne, ne), sw: (self.sw, sw), se: (self.se, se) }
    }

    /// The quarter, of a node of this level, on the way to a place counted from a root's top-left.
    pub fn toward(&mut self, level: Level, x: &BigInt, y: &BigInt) -> &mut T {
        let bit = level.below().0.into();
        match (x.bit(bit), y.bit(bit)) {
            (false, false) => &mut self.nw,
            (true, false) => &mut self.ne,
            (false, true) => &mut self.sw,
            (true, true) => &mut self.se,
        }
    }

    /// A square of twice the side, with this one in its centre and `empty` all around.
    pub fn surround(self, empty: T) -> Quad<Self>
    where
        T: Clone,
    {
        let blank = || Quad::OFFSETS.map(|_| empty.clone());
        Quad {
            nw: Self { se: self.nw, ..blank() },
            ne: Self { sw: self.ne, ..blank() },
            sw: Self { ne: self.sw, ..blank() },
            se: Self { nw: self.se, ..blank() },
        }
    }
}

impl<T> Quad<Quad<T>> {
    /// The four sixteenths that meet in the middle.
    #[inline(always)]
    pub fn centre(self) -> Quad<T> {
        Quad { nw: self.nw.se, ne: self.ne.sw, sw: self.sw.ne, se: self.se.nw }
    }

    /// The twelve sixteenths around the centre.
    pub fn rim(self) -> [T; 12] {
        let Self { nw, ne, sw, se } = self;
        [nw.nw, nw.ne, nw.sw, ne.nw, ne.ne, ne.se, sw.nw, sw.sw, sw.se, se.ne, se.sw, se.se]
    }
}
