//! Two layers, so that opposing streams do not make new nodes for every offset between them.
//!
//! The state is a *pair* of trees with no cell in common. Any split gives the right cells. A good
//! one has the ships that fly north-west, north, north-east or east in the second layer:
//!
//! ```text
//! ↘ · · ·       ↘ · · ·     · · · ·       Each stream alone repeats along its length, and
//! · ↘ ↖ ·   =   · ↘ · ·  +  · · ↖ ·       is in the cache after a few nodes.
//! · · ↘ ↖       · · ↘ ·     · · · ↖
//! ```
//!
//! Where the layers provably keep apart, each goes through plain HashLife. Any other pair is stored
//! as a branch and solved like one, on both layers at once. In a window the layers are merged, run,
//! and split afresh. The idea is Adam P. Goucher's StreamLife.

use arrayvec::ArrayVec;
use lifeleap_kernel::Window;
use lifeleap_kernel::hardware::prefetch;
use lifeleap_tree::{Level, Quad};

use super::{BATCH, Jump, LIST, Stopped};
use crate::node::{Id, pack};
use crate::step::JumpSize;
use crate::streams;
use crate::table::Full;

/// The key of the pair of these layers.
fn pair_key(first: Id, second: Id) -> [u64; 2] {
    let mark = if first.is_empty() && second.is_empty() { Id::EMPTY } else { Id::PAIR };
    pack(Quad { nw: first, ne: second, sw: Id::EMPTY, se: mark })
}

impl Jump<'_> {
    /// Replaces nodes by their results. The first half are first layers, and the rest their partners.
    pub(super) fn advance_layers(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
    ) -> Result<(), Stopped> {
        let mut pairs = [Id::EMPTY; LIST / 2];
        let pairs = &mut pairs[..nodes.len() / 2];
        self.take_pairs(level, step, nodes, pairs)?;
        self.advance(level, step, nodes)?;
        self.advance(level, step, pairs)?;
        for (i, &pair) in pairs.iter().enumerate().filter(|(_, pair)| !pair.is_empty()) {
            [nodes[i], nodes[pairs.len() + i]] = self.store.layers(pair);
        }
        Ok(())
    }

    /// Moves the layers that may meet from `nodes` to `pairs`.
    #[inline(never)]
    fn take_pairs(
        &self,
        level: Level,
        step: JumpSize,
        nodes: &mut [Id],
        pairs: &mut [Id],
    ) -> Result<(), Stopped> {
        for node in nodes.iter() {
            prefetch(&self.store.drifts[node.index()]);
        }
        let mut lookups = self.store.branches.lookups::<{ LIST / 2 }>();
        let (firsts, seconds) = nodes.split_at_mut(pairs.len());
        for (i, (first, second)) in firsts.iter_mut().zip(seconds).enumerate() {
            // A drift is known only from even generations.
            let apart = if step.from_odd { None } else { self.apart(level, [*first, *second])? };
            match apart {
                Some(layers) => [*first, *second] = layers,
                None => lookups.ask(pair_key(std::mem::take(first), std::mem::take(second)), i),
            }
        }
        Ok(lookups.answer(self.thread, pairs)?)
    }

    /// The layers, if they cannot meet. One that is alone is put where its direction belongs.
    #[inline(always)]
    fn apart(&self, level: Level, [first, second]: [Id; 2]) -> Result<Option<[Id; 2]>, Stopped> {
        if first.is_empty() || second.is_empty() {
            // The empty id is 0, so this is the other one.
            let lone = Id(first.0 | second.0);
            let drift = self.drift(level, lone)?;
            let layers =
                if drift.suits_first_layer() { [lone, Id::EMPTY] } else { [Id::EMPTY, lone] };
            return Ok((!drift.is_none()).then_some(layers));
        }
        let drift = self.drift(level, first)?;
        if drift.is_none() {
            return Ok(None);
        }
        let Some(axis) = drift.axis_shared_with(self.drift(level, second)?) else {
            return Ok(None);
        };
        Ok((!self.meet(level, [first, second], axis)?).then_some([first, second]))
    }

    /// Replaces each pair by its result, whether or not that is known.
    pub(super) fn solve_pairs(
        &self,
        level: Level,
        step: JumpSize,
        pairs: &mut [Id],
    ) -> Result<(), Stopped> {
        for pairs in pairs.chunks_mut(BATCH / 2) {
            let mut nodes = ArrayVec::<Id, BATCH>::new();
            for layer in 0..2 {
                nodes.extend(pairs.iter().map(|&pair| self.store.layers(pair)[layer]));
            }
            if level == Level::WINDOW {
                self.solve_layered_windows(step, &mut nodes)?;
            } else {
                self.recurse(level, step, &mut nodes, Self::advance_layers)?;
            }
            self.pair_up(&nodes, pairs)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn pair_up(&self, nodes: &[Id], pairs: &mut [Id]) -> Result<(), Full> {
        let mut lookups = self.store.branches.lookups::<{ BATCH / 2 }>();
        for i in 0..pairs.len() {
            lookups.ask(pair_key(nodes[i], nodes[pairs.len() + i]), i);
        }
        pairs.fill(Id::EMPTY);
        lookups.answer(self.thread, pairs)
    }

    #[inline(never)]
    fn solve_layered_windows(&self, step: JumpSize, nodes: &mut [Id]) -> Result<(), Full> {
        let mut lookups = self.store.leaves.lookups::<BATCH>();
        let half = nodes.len() / 2;
        let layers = |i: usize| [nodes[i], nodes[half + i]].map(|node| self.store.children(node));
        let mut window = Window::default();
        for i in 0..half {
            let [first, second] = layers(i);
            self.store.fill_window(first.zip(second).map(<[Id; 2]>::from), &mut window);
            if i + 1 < half {
                // The next leaves arrive while the kernel runs.
                for leaves in layers(i + 1) {
                    self.store.prefetch_leaves(leaves);
                }
            }
            let [first, second] = streams::run_and_split(self.kernel, &mut window, step);
            lookups.ask(first, i);
            lookups.ask(second, half + i);
        }
        nodes.fill(Id::EMPTY);
        lookups.answer(self.thread, nodes)
    }
}
