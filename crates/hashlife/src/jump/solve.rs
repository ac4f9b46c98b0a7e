//! The recursion, for a batch of nodes of one level at a time.
//!
//! A node's sixteen grandchildren make nine overlapping squares. Their results make four squares,
//! whose results make the node's own. Each of the two rounds covers half of the time:
//!
//! ```text
//! ┌─┬─┬─┬─┐
//! ├─┼─┼─┼─┤    ┌─┬─┬─┐
//! ├─┼─┼─┼─┤ →  ├─┼─┼─┤  →  ┌─┬─┐
//! ├─┼─┼─┼─┤    ├─┼─┼─┤     ├─┼─┤
//! └─┴─┴─┴─┘    └─┴─┴─┘     └─┴─┘
//! ```
//!
//! In a slow node the first round takes the nine squares' centres as they are, and no time passes.
//! The whole batch goes through each stage together, so that its cache misses overlap.

use arrayvec::ArrayVec;
use lifeleap_engine::kernel::Window;
use lifeleap_engine::vectorize;
use lifeleap_pattern::tree::{Level, Quad};

use super::{BATCH, Jump, Stopped};
use crate::leaf::{self, Leaf};
use crate::node::{Id, pack, unpack};
use crate::table::{Full, MAX_KEYS, key_of, prefetch_record};

type Ids = ArrayVec<Id, MAX_KEYS>;
type Keys = ArrayVec<[u64; 2], MAX_KEYS>;

/// Windows that go through the kernel together: enough to pay for the call, few enough for the cache.
const WINDOWS: usize = 8;

/// The nine overlapping squares of sixteen, row by row.
#[inline(always)]
fn nine_squares(sixteen: Quad<Quad<Id>>) -> [Quad<Id>; 9] {
    let beside = |w: Quad<Id>, e: Quad<Id>| Quad { nw: w.ne, ne: e.nw, sw: w.se, se: e.sw };
    let between = |n: Quad<Id>, s: Quad<Id>| Quad { nw: n.sw, ne: n.se, sw: s.nw, se: s.ne };
    let Quad { nw, ne, sw, se } = sixteen;
    [
        nw,
        beside(nw, ne),
        ne,
        between(nw, sw),
        sixteen.centre(),
        between(ne, se),
        sw,
        beside(sw, se),
        se,
    ]
}

/// The four overlapping squares of nine.
#[inline(always)]
fn four_squares(&[nw, n, ne, w, c, e, sw, s, se]: &[Id; 9]) -> [Quad<Id>; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]].map(Quad::from_array)
}

impl Jump<'_> {
    /// Replaces each node by its result, whether or not that is known.
    pub(super) fn solve(&self, level: Level, nodes: &mut [Id]) -> Result<(), Stopped> {
        if level == Level::WINDOW {
            return Ok(self.solve_windows(nodes)?);
        }
        let (mut nine, mut four) = (Ids::new(), Ids::new());
        if self.step.is_slow(level) {
            self.nine_centres(level, nodes, &mut nine)?;
        } else {
            self.nine_nodes(nodes, &mut nine)?;
            self.advance(level.below(), &mut nine)?;
        }
        self.four_nodes(&nine, &mut four)?;
        self.advance(level.below(), &mut four)?;
        Ok(self.join(&four, nodes)?)
    }

    // The stages are not inlined, which keeps their buffers off the stack of the recursion.

    #[inline(never)]
    fn nine_nodes(&self, nodes: &[Id], nine: &mut Ids) -> Result<(), Full> {
        self.prefetch_children(nodes);
        // The corners are the node's own children, so only the other five are looked up.
        let mut keys = Keys::new();
        for &node in nodes {
            let [_, n, _, w, c, e, _, s, _] = nine_squares(self.grandchildren(node));
            keys.extend([n, w, c, e, s].map(pack));
        }
        let mut five = Ids::new();
        self.intern_branches(&keys, &mut five)?;
        for (&node, &[n, w, c, e, s]) in nodes.iter().zip(five.as_chunks().0) {
            let Quad { nw, ne, sw, se } = self.store.children(node);
            nine.extend([nw, n, ne, w, c, e, sw, s, se]);
        }
        Ok(())
    }

    #[inline(never)]
    fn nine_centres(&self, level: Level, nodes: &[Id], nine: &mut Ids) -> Result<(), Full> {
        self.prefetch_children(nodes);
        let mut squares = ArrayVec::<Quad<Id>, MAX_KEYS>::new();
        for &node in nodes {
            squares.extend(nine_squares(self.grandchildren(node)));
        }
        if level.below() == Level::WINDOW {
            nine.extend(squares.iter().map(|_| Id::EMPTY));
            let mut batches = squares.chunks(BATCH).zip(nine.chunks_mut(BATCH));
            return batches
                .try_for_each(|(squares, centres)| self.run_windows(squares, 0, centres));
        }
        let centre =
            |square: &Quad<Id>| square.map(|quarter| self.store.children(quarter)).centre();
        let mut keys = Keys::new();
        keys.extend(squares.iter().map(centre).map(pack));
        self.intern_branches(&keys, nine)
    }

    #[inline(never)]
    fn four_nodes(&self, nine: &[Id], four: &mut Ids) -> Result<(), Full> {
        let mut keys = Keys::new();
        for nine in nine.as_chunks().0 {
            keys.extend(four_squares(nine).map(pack));
        }
        self.intern_branches(&keys, four)
    }

    #[inline(never)]
    fn join(&self, four: &[Id], results: &mut [Id]) -> Result<(), Full> {
        let mut keys = ArrayVec::<_, BATCH>::new();
        keys.extend(four.as_chunks().0.iter().map(|&four| pack(Quad::from_array(four))));
        self.store.branches.intern(self.thread(), &keys, results)
    }

    #[inline(never)]
    fn solve_windows(&self, nodes: &mut [Id]) -> Result<(), Full> {
        let mut squares = ArrayVec::<_, BATCH>::new();
        squares.extend(nodes.iter().map(|&node| self.store.children(node)));
        self.run_windows(&squares, 1 << self.step.exponent.min(Level::WINDOW.0 - 2), nodes)
    }

    /// Sets `centres` to the middle of each square of four leaves, `generations` on.
    fn run_windows(
        &self,
        squares: &[Quad<Id>],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let leaves = self.store.leaves.records();
        for leaf in squares.iter().flat_map(|square| square.into_array()) {
            prefetch_record(&leaves[leaf.index()]);
        }
        let mut results = ArrayVec::<Leaf, BATCH>::new();
        let mut windows = ArrayVec::<Window, WINDOWS>::new();
        vectorize!(self.kernel.instruction_set(), |_simd| {
            for squares in squares.chunks(WINDOWS) {
                windows.clear();
                for square in squares {
                    windows.push(leaf::join(square.map(|leaf| key_of(&leaves[leaf.index()]))));
                }
                self.kernel.advance(&mut windows, generations, self.step.from_odd);
                for window in &windows {
                    results.push(leaf::centre(window));
                }
            }
        });
        self.store.leaves.intern(self.thread(), &results, centres)
    }

    #[inline(always)]
    fn prefetch_children(&self, nodes: &[Id]) {
        let branches = self.store.branches.records();
        for node in nodes {
            for child in unpack(key_of(&branches[node.index()])).into_array() {
                prefetch_record(&branches[child.index()]);
            }
        }
    }

    #[inline(always)]
    fn grandchildren(&self, node: Id) -> Quad<Quad<Id>> {
        self.store.children(node).map(|child| self.store.children(child))
    }

    fn intern_branches(&self, keys: &[[u64; 2]], ids: &mut Ids) -> Result<(), Full> {
        ids.extend(keys.iter().map(|_| Id::EMPTY));
        self.store.branches.intern(self.thread(), keys, ids)
    }
}
