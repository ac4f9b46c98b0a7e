//! Taking a list of tiles through the kernel, on one thread or many.

use std::cell::RefCell;

use lifeleap_kernel::hardware::prefetch;
use lifeleap_kernel::simd::Simd;
use lifeleap_kernel::{Extras, Kernel, Planes, Window, vectorize};

use crate::area::Area;
use crate::board::Edges;
use crate::findings::{Findings, Outcome};
use crate::grid::Grid;
use crate::memo::Memo;
use crate::packer::{BATCH, Packer, Slot};
use crate::tile;
use crate::tile::{Sides, TileId, TileSet};

/// Roughly what a visit costs, in two-state ones.
pub fn cost(kernel: &Kernel) -> usize {
    if kernel.is_sliced() { 2 * kernel.planes() - 1 } else { 32 }
}

/// The fewest visits that pay for handing them to another thread.
pub fn per_task(kernel: &Kernel) -> usize {
    (32 / cost(kernel)).max(2)
}

thread_local! {
    /// Each thread's scratch windows, which are too large to clear for every task.
    static PACKER: RefCell<Box<Packer>> = RefCell::default();
}

/// A number of generations, and how to compute them.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    /// Whether it starts from an odd generation.
    pub odd: bool,
}

/// What tells whether a tile's window is as it was two passes ago.
#[derive(Clone, Copy)]
pub struct History<'a> {
    /// The tiles whose outcome of that pass is known.
    pub remembered: &'a TileSet,
    /// The tiles whose cells differ from what they were then.
    pub differing: &'a TileSet,
}

/// Advancing tiles of the grid's `now`.
pub struct Job<'a> {
    pub grid: &'a Grid,
    pub step: Step<'a>,
    /// It is known if the pass before last was as long as this one.
    pub history: Option<History<'a>>,
    /// A single generation has none, since the memo learns only from passes.
    pub memo: Option<&'a Memo>,
}

/// What a task overwrites: the cells and outcomes of the tiles from index `first` on.
pub struct Results<'a> {
    pub first: usize,
    pub planes: usize,
    pub cells: &'a mut [Window],
    pub outcomes: &'a mut [Outcome],
}

impl Results<'_> {
    fn split_at(self, id: TileId) -> [Self; 2] {
        let (first, planes, low) = (self.first, self.planes, id.index() - self.first);
        let (low_cells, cells) = self.cells.split_at_mut(low * planes);
        let (low_outcomes, outcomes) = self.outcomes.split_at_mut(low);
        [
            Self { first, planes, cells: low_cells, outcomes: low_outcomes },
            Self { first: id.index(), planes, cells, outcomes },
        ]
    }

    fn planes(&mut self, id: TileId) -> &mut [Window] {
        &mut self.cells[(id.index() - self.first) * self.planes..][..self.planes]
    }

    /// The cells of a two-state tile.
    #[inline(always)]
    fn cells(&mut self, id: TileId) -> &mut Window {
        &mut self.cells[id.index() - self.first]
    }

    #[inline(always)]
    fn outcome(&mut self, id: TileId) -> &mut Outcome {
        &mut self.outcomes[id.index() - self.first]
    }
}

impl Job<'_> {
    /// Visits `tiles`, which are in the order of their ids.
    pub fn run(&self, tiles: &[TileId], results: Results, found: &mut Findings, threads: usize) {
        let share = if threads == 1 { tiles.len() } else { tiles.len() / (4 * threads) };
        self.fork(tiles, results, found, share.max(per_task(self.step.kernel)));
    }

    /// Makes the visits in tasks of at least `share`.
    fn fork(&self, tiles: &[TileId], results: Results, found: &mut Findings, share: usize) {
        if tiles.len() < 2 * share {
            return PACKER.with_borrow_mut(|packer| {
                let set = self.step.kernel.instruction_set();
                vectorize!(set, |simd| self.visit(simd, tiles, results, found, packer));
            });
        }
        let (left, right) = tiles.split_at(tiles.len() / 2);
        let [low, high] = results.split_at(right[0]);
        let ((), more) = lifeleap_platform::workers::join(
            || self.fork(left, low, found, share),
            || {
                let mut more = Findings::among(self.grid.positions.len());
                self.fork(right, high, &mut more, share);
                more
            },
        );
        found.merge(more);
    }

    /// Whether the tile's window is what it was at its visit two passes ago.
    #[inline(always)]
    fn repeats(&self, id: TileId) -> bool {
        self.history.is_some_and(|History { remembered, differing }| {
            !differing.contains(id)
                && remembered.contains(id)
                && !self.grid.neighbourhoods[id.index()].iter().any(|&it| differing.contains(it))
        })
    }

    #[inline(always)]
    fn visit(
        &self,
        simd: impl Simd,
        tiles: &[TileId],
        mut results: Results,
        found: &mut Findings,
        packer: &mut Packer,
    ) {
        let (now, edges) = (&*self.grid.now, self.grid.edges.as_deref());
        let around = |id: TileId| &self.grid.neighbourhoods[id.index()];
        let (mut tiles, mut batch) = (tiles.iter(), [(TileId::ABSENT, Slot::default()); BATCH]);
        while tiles.len() > 0 {
            packer.clear();
            let mut len = 0;
            while len < BATCH
                && let Some(&id) = tiles.next()
            {
                if let Some(edges) = edges.filter(|it| it.cut(self.grid.positions[id.index()])) {
                    self.visit_alone(Some(edges), id, &mut results, found);
                } else if self.repeats(id) {
                    found.note(around(id), *results.outcome(id), None);
                } else if results.planes > 1 {
                    self.visit_alone(None, id, &mut results, found);
                } else {
                    let window = tile::gather(simd, now, 1, around(id));
                    if let Some(memo) = self.memo
                        && let Some(known) =
                            memo.recall(simd, (id, window), self.step, &mut found.samples)
                    {
                        let cells = known.cells.load(simd);
                        found.differing.insert_if(id, tile::store(simd, cells, results.cells(id)));
                        *results.outcome(id) = known.outcome;
                        found.note(around(id), known.outcome, None);
                        continue;
                    }
                    results.outcome(id).is_lonely = tile::is_lonely(simd, tile::trace_of(window));
                    batch[len] = (id, packer.add(simd, window));
                    len += 1;
                    results.cells(id).0.iter().for_each(prefetch);
                }
            }
            packer.advance(self.step);
            for &(id, slot) in &batch[..len] {
                let (window, trace) = packer.take(simd, slot);
                results.outcome(id).changed = Sides::near(simd, trace);
                found.differing.insert_if(id, tile::store(simd, window, results.cells(id)));
            }
            // Apart from the loop above, so that a wrong guess at a branch stalls no vector work.
            for &(id, _) in &batch[..len] {
                found.note(around(id), *results.outcome(id), None);
            }
        }
    }

    /// Visits a tile that shares no window, as it has several planes or is cut by `edges`.
    #[inline(never)]
    fn visit_alone(
        &self,
        edges: Option<&Edges>,
        id: TileId,
        results: &mut Results,
        found: &mut Findings,
    ) {
        let (grid, Step { kernel, generations, odd }) = (self.grid, self.step);
        let (position, around) = (grid.positions[id.index()], &grid.neighbourhoods[id.index()]);
        vectorize!(kernel.instruction_set(), |simd| {
            let (mut planes, mut changes) = (Planes::new(), Window::default());
            for plane in 0..grid.planes() {
                planes.push(Window::default());
                planes[plane].store(tile::gather(simd, &grid.now[plane..], grid.planes(), around));
            }
            let mut start = planes[0];
            match edges {
                Some(edges) => {
                    (start, changes) = edges.advance(grid, position, &mut planes, self.step)
                }
                None => {
                    let extras = Extras { room: None, changes: Some(&mut changes) };
                    kernel.advance_planes(&mut planes, generations, odd, extras);
                }
            }
            for (plane, next) in planes.iter().zip(results.planes(id)) {
                found.differing.insert_if(id, tile::store(simd, plane.load(simd), next));
            }
            *results.outcome(id) = Outcome {
                changed: Sides::near(simd, tile::trace_of(changes.load(simd))),
                is_lonely: tile::is_lonely(simd, tile::trace_of(start.load(simd))),
            };
            found.note(
                around,
                *results.outcome(id),
                edges.and_then(|_| Area::around(&changes, position)),
            );
        });
    }
}
