//! Taking a list of tiles through the kernel.

use std::ops::Range;

use lifeleap_kernel::hardware::prefetch;
use lifeleap_kernel::simd::Simd;
use lifeleap_kernel::{Extras, Kernel, Planes, Window, vectorize};

use crate::area::CellRect;
use crate::board::Edges;
use crate::findings::{Findings, Outcome};
use crate::grid::Grid;
use crate::memo::WindowMemo;
use crate::packer::{BATCH, Packer, Slot};
use crate::tile;
use crate::tile::{Sides, TileId, TileSet};

/// The generations by which a visit advances a tile, and the kernel that computes them.
#[derive(Clone, Copy)]
pub struct Stride<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    /// Whether it starts from an odd generation.
    pub odd: bool,
}

/// What tells whether a tile's window is as it was two passes ago.
#[derive(Clone, Copy)]
pub struct TwoPassesAgo<'a> {
    /// The tiles whose outcome of that pass is known.
    pub remembered: &'a TileSet,
    /// The tiles whose cells differ from what they were then.
    pub differing: &'a TileSet,
}

/// Advances tiles of the grid's `now`. All the threads of a round share it.
pub struct Visitor<'a> {
    pub grid: &'a Grid,
    pub stride: Stride<'a>,
    /// It is known if the pass before last was as long as this one.
    pub history: Option<TwoPassesAgo<'a>>,
    /// A single generation has none, since the memo learns only from passes.
    pub memo: Option<&'a WindowMemo>,
}

/// What a worker overwrites: the cells and outcomes of the tiles from index `first` on.
pub struct Results<'a> {
    pub first: usize,
    pub planes: usize,
    pub cells: &'a mut [Window],
    pub outcomes: &'a mut [Outcome],
}

impl Results<'_> {
    pub fn ids(&self) -> Range<usize> {
        self.first..self.first + self.outcomes.len()
    }

    pub fn split_at(self, id: TileId) -> [Self; 2] {
        let first = self.first;
        let planes = self.planes;
        let low = id.index() - self.first;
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

impl Visitor<'_> {
    /// Whether the tile's window is what it was at its visit two passes ago.
    #[inline(always)]
    fn repeats(&self, id: TileId) -> bool {
        self.history.is_some_and(|TwoPassesAgo { remembered, differing }| {
            !differing.contains(id)
                && remembered.contains(id)
                && !self.grid.neighbourhoods[id.index()]
                    .iter()
                    .any(|&tile| differing.contains(tile))
        })
    }

    /// Visits `tiles`, which are in the order of their ids.
    #[inline(always)]
    pub fn visit(
        &self,
        simd: impl Simd,
        tiles: &[TileId],
        mut results: Results,
        found: &mut Findings,
        packer: &mut Packer,
    ) {
        let now = &*self.grid.now;
        let edges = self.grid.edges.as_deref();
        let around = |id: TileId| &self.grid.neighbourhoods[id.index()];
        let mut tiles = tiles.iter();
        let mut batch = [(TileId::ABSENT, Slot::default()); BATCH];
        while tiles.len() > 0 {
            packer.clear();
            let mut len = 0;
            while len < BATCH
                && let Some(&id) = tiles.next()
            {
                if let Some(edges) = edges
                    && edges.cuts_window(self.grid.positions[id.index()])
                {
                    self.visit_alone(Some(edges), id, &mut results, found);
                } else if self.repeats(id) {
                    found.note(around(id), *results.outcome(id), None);
                } else if results.planes > 1 {
                    self.visit_alone(None, id, &mut results, found);
                } else {
                    let window = tile::gather(simd, now, 1, around(id));
                    if let Some(memo) = self.memo
                        && let Some(known) =
                            memo.recall(simd, (id, window), self.stride, &mut found.samples)
                    {
                        let cells = known.cells.load(simd);
                        found.differing.insert_if(id, tile::store(simd, cells, results.cells(id)));
                        *results.outcome(id) = known.outcome;
                        found.note(around(id), known.outcome, None);
                        continue;
                    }
                    results.outcome(id).is_isolated =
                        tile::is_isolated(simd, tile::trace_of(window));
                    batch[len] = (id, packer.add(simd, window));
                    len += 1;
                    for lanes in &results.cells(id).0 {
                        prefetch(lanes);
                    }
                }
            }
            packer.advance(self.stride);
            for &(id, slot) in &batch[..len] {
                let (window, trace) = packer.take(simd, slot);
                results.outcome(id).changed = Sides::near(simd, trace);
                found.differing.insert_if(id, tile::store(simd, window, results.cells(id)));
            }
            // This is a loop of its own, so that a mispredicted branch here stalls no vector work.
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
        let grid = self.grid;
        let Stride { kernel, generations, odd } = self.stride;
        let position = grid.positions[id.index()];
        let around = &grid.neighbourhoods[id.index()];
        vectorize!(kernel.instruction_set(), |simd| {
            let mut planes = Planes::new();
            let mut changes = Window::default();
            for plane in 0..grid.planes() {
                planes.push(Window::default());
                planes[plane].store(tile::gather(simd, &grid.now[plane..], grid.planes(), around));
            }
            let mut start = planes[0];
            match edges {
                Some(edges) => {
                    (start, changes) = edges.advance(grid, position, &mut planes, self.stride)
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
                is_isolated: tile::is_isolated(simd, tile::trace_of(start.load(simd))),
            };
            let changes_at_edge =
                if edges.is_some() { CellRect::around(&changes, position) } else { None };
            found.note(around, *results.outcome(id), changes_at_edge);
        });
    }
}
