//! The base of the recursion: four leaves, bundles or blocks go through the kernel.

use arrayvec::ArrayVec;
use lifeleap_kernel::{Extras, Planes, Window};
use lifeleap_tree::{MAX_PLANES, Quad};

use super::{BATCH, Jump};
use crate::layout::{Layout, bundle};
use crate::leaf;
use crate::node::{Id, pack};
use crate::step::Step;
use crate::table::Full;

/// Windows that go through the kernel together: enough to pay for the call, few enough for the cache.
const WINDOWS: usize = 4;

impl Jump<'_> {
    #[inline(never)]
    pub(super) fn solve_base(&self, step: Step, nodes: &mut [Id]) -> Result<(), Full> {
        let mut squares = ArrayVec::<_, BATCH>::new();
        squares.extend(nodes.iter().map(|&node| self.store.children(node)));
        self.run_base(&squares, Some(step), nodes)
    }

    /// Sets `centres` to the middle of each square of four leaves, after `step` if there is one.
    pub(super) fn run_base(
        &self,
        squares: &[Quad<Id>],
        step: Option<Step>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        match self.store.layout {
            Layout::Bits => self.run_windows(squares, step, centres),
            Layout::Bundles(planes) => self.run_bundles(planes, squares, step, centres),
            Layout::Bytes(_) => self.run_blocks(squares, step, centres),
        }
    }

    #[inline(never)]
    fn run_windows(
        &self,
        squares: &[Quad<Id>],
        step: Option<Step>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let prefetch_batch = |i: usize| {
            let batch = squares.chunks(WINDOWS).nth(i).unwrap_or_default();
            batch.iter().for_each(|&square| self.store.prefetch_leaves(square));
        };
        prefetch_batch(0);
        let mut searches = self.store.leaves.searches::<BATCH>();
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
                searches.ask(leaf::centre(window), WINDOWS * i + j);
            }
        }
        centres.fill(Id::EMPTY);
        searches.answer(self.thread(), centres)
    }

    #[inline(never)]
    fn run_bundles(
        &self,
        count: usize,
        squares: &[Quad<Id>],
        step: Option<Step>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let (store, thread) = (self.store, self.thread());
        for (square, centre) in squares.iter().zip(centres) {
            let window = |plane| store.window_of(square.map(|it| store.unbundle(it, plane, count)));
            let mut planes: Planes = (0..count).map(window).collect();
            let generations = step.map_or(0, Step::in_window);
            self.kernel.advance_planes(&mut planes, generations, false, Extras::default());
            let mut searches = store.leaves.searches::<MAX_PLANES>();
            planes.iter().enumerate().for_each(|(at, it)| searches.ask(leaf::centre(it), at));
            let mut leaves = [Id::EMPTY; MAX_PLANES];
            searches.answer(thread, &mut leaves)?;
            *centre = bundle(&leaves[..count], &mut |it| store.branches.intern(thread, pack(it)))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_blocks(
        &self,
        squares: &[Quad<Id>],
        step: Option<Step>,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let mut searches = self.store.blocks.searches::<BATCH>();
        for (at, square) in squares.iter().enumerate() {
            let states = leaf::join_blocks(square.map(|block| self.store.block(block)));
            let centre = match step {
                Some(step) => self.kernel.advance_block(states, step.in_window()),
                None => leaf::centre_of_block(&states),
            };
            searches.ask(leaf::to_block(centre), at);
        }
        centres.fill(Id::EMPTY);
        searches.answer(self.thread(), centres)
    }
}
