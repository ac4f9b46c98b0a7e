//! Taking a list of tiles through the kernel, on one thread or many.

use lifeleap_engine::kernel::{Kernel, Window};
use lifeleap_engine::simd::Simd;
use lifeleap_engine::vectorize;

use crate::convoy::{BATCH, Berth, Convoy};
use crate::grid::Grid;
use crate::tile::{self, Neighbourhood, Outcome, TileId};

/// The fewest visits that pay for handing them to another thread.
pub const PER_TASK: usize = 32;

/// A tile to visit and, afterwards, what came of it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub id: TileId,
    pub outcome: Outcome,
}

impl Visit {
    pub fn new(id: TileId) -> Self {
        Self { id, outcome: Outcome::default() }
    }
}

#[derive(Default)]
pub struct Visitor {
    convoy: Box<Convoy>,
}

impl Visitor {
    /// Overwrites each tile's `before` with its `now` after `stride` generations, from an `odd` one
    /// or an even one. For more than one thread, `visits` must be in the order of their ids.
    pub fn visit(
        &mut self,
        visits: &mut [Visit],
        grid: &mut Grid,
        (kernel, stride, odd): (&Kernel, u32, bool),
        threads: usize,
    ) {
        let job = Job { kernel, stride, odd, now: &grid.now, neighbourhoods: &grid.neighbourhoods };
        let next = Tiles { first: 0, cells: &mut grid.before };
        match threads {
            1 => job.visit(visits, next, &mut self.convoy),
            _ => job.fork(visits, next, PER_TASK.max(visits.len() / (4 * threads))),
        }
    }
}

/// What all visits of a pass read.
struct Job<'a> {
    kernel: &'a Kernel,
    stride: u32,
    odd: bool,
    now: &'a [Window],
    neighbourhoods: &'a [Neighbourhood],
}

/// What one task of a pass writes: the tiles from index `first` on.
struct Tiles<'a> {
    first: usize,
    cells: &'a mut [Window],
}

impl Job<'_> {
    /// Makes the visits in tasks of at least `share`.
    fn fork(&self, visits: &mut [Visit], next: Tiles, share: usize) {
        if visits.len() < 2 * share {
            return self.visit(visits, next, &mut Default::default());
        }
        let (left, right) = visits.split_at_mut(visits.len() / 2);
        let middle = right[0].id.index();
        let (low, high) = next.cells.split_at_mut(middle - next.first);
        rayon::join(
            || self.fork(left, Tiles { first: next.first, cells: low }, share),
            || self.fork(right, Tiles { first: middle, cells: high }, share),
        );
    }

    fn visit(&self, visits: &mut [Visit], next: Tiles, convoy: &mut Convoy) {
        vectorize!(self.kernel.instruction_set(), |simd| self.visit_on(simd, visits, next, convoy));
    }

    #[inline(always)]
    fn visit_on(&self, simd: impl Simd, visits: &mut [Visit], next: Tiles, convoy: &mut Convoy) {
        let mut berths = [Berth::default(); BATCH];
        for batch in visits.chunks_mut(BATCH) {
            convoy.clear();
            for (visit, berth) in batch.iter().zip(&mut berths) {
                let around = &self.neighbourhoods[visit.id.index()];
                *berth = convoy.add(simd, tile::gather(simd, self.now, around));
            }
            convoy.advance(self.kernel, self.stride, self.odd);
            for (visit, &berth) in batch.iter_mut().zip(&berths) {
                let (window, trace) = convoy.take(simd, berth);
                let tile = &mut next.cells[visit.id.index() - next.first];
                visit.outcome = tile::store(simd, window, trace, tile);
            }
        }
    }
}
