//! The base of the recursion: four leaves, bundles or byte leaves go through the kernel.

use arrayvec::ArrayVec;
use lifeleap_kernel::{Extras, Planes, Window};
use lifeleap_tree::{MAX_PLANES, Quad};

use super::{BATCH, Jump};
use crate::leaf;
use crate::leaf_format::{LeafFormat, bundle};
use crate::node::{Id, pack};
use crate::step::JumpSize;
use crate::table::Full;

/// Windows that go through the kernel together: enough to pay for the call, few enough for the cache.
const WINDOWS: usize = 4;

impl Jump<'_> {
    #[inline(never)]
    pub(super) fn solve_base(&self, step: JumpSize, nodes: &mut [Id]) -> Result<(), Full> {
        let mut squares = ArrayVec::<_, BATCH>::new();
        squares.extend(nodes.iter().map(|&node| self.store.children(node)));
        self.run_base(&squares, Some(step), nodes)
    }

    /// Sets `centres` to the middle of each square of four leaves, after `step` if there is one.
    pub(super) fn run_base(
        &self,
        squares: &[Quad<Id>],
        step: Option<JumpSize>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        match self.store.leaf_format {
            LeafFormat::Bits => self.run_windows(squares, step, centres),
            LeafFormat::Bundles(planes) => self.run_bundles(planes, squares, step, centres),
            LeafFormat::Bytes(_) => self.run_byte_leaves(squares, step, centres),
        }
    }

    #[inline(never)]
    fn run_windows(
        &self,
        squares: &[Quad<Id>],
        step: Option<JumpSize>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let prefetch_batch = |i: usize| {
            let batch = squares.chunks(WINDOWS).nth(i).unwrap_or_default();
            for &square in batch {
                self.store.prefetch_leaves(square);
            }
        };
        prefetch_batch(0);
        let mut lookups = self.store.leaves.lookups::<BATCH>();
        let mut windows = ArrayVec::<Window, WINDOWS>::new();
        windows.extend(squares.iter().take(WINDOWS).map(|_| Window::default()));
        for (i, batch) in squares.chunks(WINDOWS).enumerate() {
            let windows = &mut windows[..batch.len()];
            for (square, window) in batch.iter().zip(&mut *windows) {
                self.store.fill_window(square.map(|leaf| [leaf]), window);
            }
            // The next leaves arrive while the kernel runs.
            prefetch_batch(i + 1);
            if let Some(step) = step {
                self.kernel.advance(windows, step.in_window(), step.from_odd);
            }
            for (j, window) in windows.iter().enumerate() {
                lookups.ask(leaf::centre(window), WINDOWS * i + j);
            }
        }
        centres.fill(Id::EMPTY);
        lookups.answer(self.thread, centres)
    }

    #[inline(never)]
    fn run_bundles(
        &self,
        count: usize,
        squares: &[Quad<Id>],
        step: Option<JumpSize>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let store = self.store;
        let thread = self.thread;
        for (square, centre) in squares.iter().zip(centres) {
            let window =
                |plane| store.window_of(square.map(|bundle| store.unbundle(bundle, plane, count)));
            let mut planes: Planes = (0..count).map(window).collect();
            let generations = step.map_or(0, JumpSize::in_window);
            self.kernel.advance_planes(&mut planes, generations, false, Extras::default());
            let mut lookups = store.leaves.lookups::<MAX_PLANES>();
            for (at, window) in planes.iter().enumerate() {
                lookups.ask(leaf::centre(window), at);
            }
            let mut leaves = [Id::EMPTY; MAX_PLANES];
            lookups.answer(thread, &mut leaves)?;
            let mut branch = |children| store.branches.intern(thread, pack(children));
            *centre = bundle(&leaves[..count], &mut branch)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_byte_leaves(
        &self,
        squares: &[Quad<Id>],
        step: Option<JumpSize>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let mut lookups = self.store.byte_leaves.lookups::<BATCH>();
        for (at, square) in squares.iter().enumerate() {
            let states =
                leaf::join_byte_leaves(square.map(|byte_leaf| self.store.byte_leaf(byte_leaf)));
            let centre = match step {
                Some(step) => self.kernel.advance_block(states, step.in_window()),
                None => leaf::centre_of_states(&states),
            };
            lookups.ask(leaf::to_byte_leaf(centre), at);
        }
        centres.fill(Id::EMPTY);
        lookups.answer(self.thread, centres)
    }
}
