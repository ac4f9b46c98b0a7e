//! [`LeafFormat`]: how the store holds a square of 32×32 cells, which is a leaf of a pattern's
//! trees.
//!
//! ```text
//!  two states      Generations, History     rule files, Super, Investigator
//!
//!     leaf               bundle                         branch
//!                       ╱  │  ╲                       ╱  │  │  ╲
//!                   leaf  leaf  leaf            branches, down to 4×4 bytes
//! ```
//!
//! A bundle is a branch with a leaf for each bit plane. For more than four planes it is a branch
//! of such branches. Above these squares, the tree is the same in every format.

use arrayvec::ArrayVec;
use lifeleap_kernel::Kernel;
use lifeleap_tree::{LEAF_SIDE, Level, MAX_PLANES, Quad, Rows, StateRows, row_in_plane, states_in};

use crate::leaf;
use crate::leaf::BYTE_LEAF_SIDE;
use crate::node::Id;
use crate::store::Store;
use crate::table::Full;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LeafFormat {
    #[default]
    Bits,
    /// Bundles of so many planes.
    Bundles(usize),
    /// Byte leaves, for states that take so many planes.
    Bytes(usize),
}

/// Something for each bit plane.
pub type PerPlane<T> = ArrayVec<T, MAX_PLANES>;

impl LeafFormat {
    pub fn of(kernel: &Kernel) -> Self {
        match kernel.planes() {
            1 => Self::Bits,
            planes if kernel.is_sliced() => Self::Bundles(planes),
            planes => Self::Bytes(planes),
        }
    }

    pub fn planes(self) -> usize {
        match self {
            Self::Bits => 1,
            Self::Bundles(planes) | Self::Bytes(planes) => planes,
        }
    }

    /// The level of the nodes that go through the kernel.
    ///
    /// Bytes are looked up one by one, so it pays to remember the results of far smaller squares.
    #[inline(always)]
    pub fn base(self) -> Level {
        if let Self::Bytes(_) = self { Level(BYTE_LEAF_SIDE.ilog2() + 1) } else { Level::WINDOW }
    }
}

/// The bundle of these leaves, given a way to make a `branch`.
pub fn bundle(
    leaves: &[Id],
    branch: &mut impl FnMut(Quad<Id>) -> Result<Id, Full>,
) -> Result<Id, Full> {
    let mut children = [Id::EMPTY; 4];
    if leaves.len() <= 4 {
        children[..leaves.len()].copy_from_slice(leaves);
    } else {
        for (child, leaves) in children.iter_mut().zip(leaves.chunks(4)) {
            *child = bundle(leaves, branch)?;
        }
    }
    branch(Quad::from_array(children))
}

impl Store {
    /// The leaf of one `plane` in a bundle of so many `planes`.
    #[inline(always)]
    pub fn unbundle(&self, bundle: Id, plane: usize, planes: usize) -> Id {
        let child = |branch, i: usize| self.children(branch).into_array()[i];
        child(if planes > 4 { child(bundle, plane / 4) } else { bundle }, plane % 4)
    }

    /// One `plane` of a square.
    pub fn rows(&self, square: Id, plane: usize) -> Rows {
        match self.leaf_format {
            LeafFormat::Bits => leaf::to_rows(&self.cells(square)),
            LeafFormat::Bundles(planes) => {
                leaf::to_rows(&self.cells(self.unbundle(square, plane, planes)))
            }
            LeafFormat::Bytes(_) => {
                let mut rows = Rows::default();
                self.read_byte_leaves(square, LEAF_SIDE, (0, 0), &mut |(x, y), states| {
                    rows[y] |= row_in_plane(states, plane) << x;
                });
                rows
            }
        }
    }

    /// Visits the rows of the byte leaves of a node with this `side`, each with its place.
    fn read_byte_leaves(
        &self,
        id: Id,
        side: usize,
        (x, y): (usize, usize),
        visit: &mut impl FnMut((usize, usize), &[u8]),
    ) {
        if id.is_leaf() {
            let states = leaf::from_byte_leaf(self.byte_leaf(id));
            for (y, states) in (y..).zip(states.chunks(side)) {
                visit((x, y), states);
            }
        } else if !id.is_empty() {
            for (child, corner) in self.children(id).zip(quarters(side, (x, y))).into_array() {
                self.read_byte_leaves(child, side / 2, corner, visit);
            }
        }
    }

    /// The square with these `planes`, unless a table is full. Any that are missing are empty.
    pub fn intern_square(&self, thread: usize, planes: &[Rows]) -> Result<Id, Full> {
        let leaf = |rows: &Rows| self.leaves.intern(thread, leaf::from_rows(rows));
        match self.leaf_format {
            LeafFormat::Bits => leaf(&planes[0]),
            LeafFormat::Bundles(count) => {
                let leaves: Result<PerPlane<_>, _> =
                    (0..count).map(|plane| planes.get(plane).map_or(Ok(Id::EMPTY), leaf)).collect();
                bundle(&leaves?, &mut |children| self.intern_branch(thread, children))
            }
            LeafFormat::Bytes(_) => {
                self.write_byte_leaves(thread, &states_in(planes), LEAF_SIDE, (0, 0))
            }
        }
    }

    fn write_byte_leaves(
        &self,
        thread: usize,
        states: &StateRows,
        side: usize,
        (x, y): (usize, usize),
    ) -> Result<Id, Full> {
        if side == BYTE_LEAF_SIDE {
            let square = std::array::from_fn(|i| states[y + i / side][x + i % side]);
            return self.byte_leaves.intern(thread, leaf::to_byte_leaf(square));
        }
        let children = quarters(side, (x, y))
            .try_map(|corner| self.write_byte_leaves(thread, states, side / 2, corner))?;
        self.intern_branch(thread, children)
    }
}

/// The top-left corners of the quarters of a square with this `side` and corner.
fn quarters(side: usize, (x, y): (usize, usize)) -> Quad<(usize, usize)> {
    Quad::OFFSETS
        .map(|(right, down)| (x + side / 2 * usize::from(right), y + side / 2 * usize::from(down)))
}
