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
//! A node is *slow* if the jump is shorter than its level allows. Its first round then covers less
//! time, or just takes the nine squares' centres as they are.
//! The whole batch goes through each stage together, so that its cache misses overlap.

use arrayvec::ArrayVec;
use lifeleap_tree::{Level, Quad};
use smallvec::SmallVec;

use super::{BATCH, Jump, LIST, SHALLOW, SHORT_BATCH, Stopped};
use crate::node::{Id, pack, unpack};
use crate::step::JumpSize;
use crate::table::{Full, key_of, prefetch_record};

/// The nine overlapping squares of sixteen, row by row.
#[inline(always)]
pub(super) fn nine_squares(sixteen: Quad<Quad<Id>>) -> [Quad<Id>; 9] {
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
    pub(super) fn solve(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
    ) -> Result<(), Stopped> {
        if level == self.store.leaf_format.base() {
            Ok(self.solve_base(step, nodes)?)
        } else {
            self.recurse(level, step, nodes, Self::advance)
        }
    }

    /// Replaces each node by its result, given a way to `advance` those of the level below.
    #[inline(always)]
    pub(super) fn recurse(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
        advance: impl Fn(&Self, Level, JumpSize, &mut [Id]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if level <= SHALLOW {
            self.two_rounds::<BATCH>(level, step, nodes, advance)
        } else {
            self.two_rounds::<SHORT_BATCH>(level, step, nodes, advance)
        }
    }

    /// The same, with the squares of up to `N` nodes on the stack.
    #[inline(never)]
    fn two_rounds<const N: usize>(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
        advance: impl Fn(&Self, Level, JumpSize, &mut [Id]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut nines = SmallVec::<[_; N]>::new();
        let mut fours = SmallVec::<[_; N]>::new();
        nines.resize(nodes.len(), [Id::EMPTY; 9]);
        fours.resize(nodes.len(), [Id::EMPTY; 4]);
        let (first_round, second_round) = step.rounds(level);
        if let Some(step) = first_round {
            self.nine_nodes(nodes, &mut nines)?;
            advance(self, level.below(), step, nines.as_flattened_mut())?;
        } else {
            self.nine_centres(level, nodes, &mut nines)?;
        }
        self.four_nodes(&nines, &mut fours)?;
        advance(self, level.below(), second_round, fours.as_flattened_mut())?;
        Ok(self.join(&fours, nodes)?)
    }

    // The stages are not inlined, which keeps their buffers off the stack of the recursion.

    #[inline(never)]
    fn nine_nodes(&self, nodes: &[Id], nines: &mut [[Id; 9]]) -> Result<(), Full> {
        let branches = self.store.branches.records();
        let children = |id: Id| unpack(key_of(&branches[id.index()]));
        // The corners are the node's own children, so only the other five are looked up.
        for (&node, nine) in nodes.iter().zip(&mut *nines) {
            let Quad { nw, ne, sw, se } = children(node);
            for child in &[nw, ne, sw, se] {
                prefetch_record(&branches[child.index()]);
            }
            *nine = [nw, Id::EMPTY, ne, Id::EMPTY, Id::EMPTY, Id::EMPTY, sw, Id::EMPTY, se];
        }
        let mut lookups = self.store.branches.lookups::<{ 5 * BATCH }>();
        for (i, &[nw, _, ne, _, _, _, sw, _, se]) in nines.iter().enumerate() {
            let squares = nine_squares(Quad { nw, ne, sw, se }.map(children));
            for square in [1, 3, 4, 5, 7] {
                lookups.ask(pack(squares[square]), 9 * i + square);
            }
        }
        lookups.answer(self.thread, nines.as_flattened_mut())
    }

    #[inline(never)]
    fn nine_centres(&self, level: Level, nodes: &[Id], nines: &mut [[Id; 9]]) -> Result<(), Full> {
        let children = |id: Id| self.store.children(id);
        let mut squares = ArrayVec::<[Quad<Id>; 9], BATCH>::new();
        squares.extend(nodes.iter().map(|&node| nine_squares(children(node).map(children))));
        let squares = squares.as_flattened();
        let centres = nines.as_flattened_mut();
        if level.below() == self.store.leaf_format.base() {
            for (squares, centres) in squares.chunks(BATCH).zip(centres.chunks_mut(BATCH)) {
                self.run_base(squares, None, centres)?;
            }
            return Ok(());
        }
        let mut lookups = self.store.branches.lookups::<LIST>();
        for (at, square) in squares.iter().enumerate() {
            lookups.ask(pack(square.map(children).centre()), at);
        }
        lookups.answer(self.thread, centres)
    }

    #[inline(never)]
    fn four_nodes(&self, nines: &[[Id; 9]], fours: &mut [[Id; 4]]) -> Result<(), Full> {
        let mut lookups = self.store.branches.lookups::<{ 4 * BATCH }>();
        for (i, nine) in nines.iter().enumerate() {
            for (j, square) in four_squares(nine).into_iter().enumerate() {
                lookups.ask(pack(square), 4 * i + j);
            }
        }
        lookups.answer(self.thread, fours.as_flattened_mut())
    }

    #[inline(never)]
    fn join(&self, fours: &[[Id; 4]], results: &mut [Id]) -> Result<(), Full> {
        let mut lookups = self.store.branches.lookups::<BATCH>();
        for (at, (&four, result)) in fours.iter().zip(&mut *results).enumerate() {
            *result = Id::EMPTY;
            lookups.ask(pack(Quad::from_array(four)), at);
        }
        lookups.answer(self.thread, results)
    }
}
