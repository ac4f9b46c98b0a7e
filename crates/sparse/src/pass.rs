//! One pass over the tiles that are awake, and the choice of those for the next.
//!
//! A pass reads the grid's `now` and overwrites its `before`, and then the two change places.
//! If a tile's window is what it was two passes ago, `before` holds the right cells already and the
//! tile can sleep. So a visit wakes just the tiles whose windows hold a cell that it changed.
//!
//! That argument needs the last two passes to have been like the next. After an edit or a change
//! of stride, two passes visit everything.

use lifeleap_engine::kernel::{Kernel, Window};
use lifeleap_engine::simd::Simd;
use lifeleap_engine::vectorize;
use lifeleap_pattern::tree::ones;

use crate::grid::{Grid, Refusal};
use crate::tile::{self, Neighbourhood, Reach, SELF, TileId};

/// Tiles that go through the kernel together: enough to pay for the call, few enough for the cache.
const BATCH: usize = 8;

/// The fewest visits that pay for handing them to another thread.
const VISITS_PER_TASK: usize = 48;

/// A tile to visit and, afterwards, the reach of what changed in it.
#[derive(Clone, Copy)]
struct Visit {
    id: TileId,
    changed: Reach,
}

#[derive(Default)]
pub struct Pass {
    /// The generations in a pass.
    stride: u32,
    /// The passes since the last edit or change of stride, counted up to two.
    undisturbed: u8,
    /// In the order of their ids, which is the order in memory.
    visits: Vec<Visit>,
    /// A bit for each tile.
    awake: Vec<u64>,
    windows: Box<[Window; BATCH]>,
}

impl Pass {
    pub fn stride(&self) -> u32 {
        self.stride
    }

    pub fn set_stride(&mut self, stride: u32) {
        if std::mem::replace(&mut self.stride, stride) != stride {
            self.undisturbed = 0;
        }
    }

    /// Forgets the passes so far, because the grid has changed behind their back.
    pub fn disturb(&mut self) {
        self.undisturbed = 0;
        self.visits.clear();
    }

    /// The number of tiles in the last pass.
    pub fn visits(&self) -> usize {
        self.visits.len()
    }

    pub fn is_asleep(&self) -> bool {
        self.undisturbed == 2 && self.visits.is_empty()
    }

    pub fn is_worth_threads(&self) -> bool {
        self.visits.len() >= 2 * VISITS_PER_TASK
    }

    /// Chooses the tiles of the next pass, adding those that are absent and freeing dead ones.
    pub fn prepare(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        if self.undisturbed < 2 {
            self.visits.clear();
            self.visits.extend(grid.tiles().map(|(id, _)| {
                let Reach(live) = Reach::of_cells(&grid.now[id.index()]);
                let is_stale = !grid.before[id.index()].is_empty();
                Visit { id, changed: Reach(live | u16::from(is_stale) << SELF) }
            }));
        }
        self.awake.clear();
        self.awake.resize(grid.neighbourhoods.len().div_ceil(64), 0);
        self.wake(grid).inspect_err(|_| self.disturb())?;

        for &Visit { id, .. } in &self.visits {
            if self.awake[id.index() / 64] >> (id.index() % 64) & 1 == 0 {
                grid.free_if_dead(id);
            }
        }
        self.visits.clear();
        for (word, &bits) in self.awake.iter().enumerate() {
            let ids = ones(bits).map(|bit| TileId((word * 64 + bit) as u32));
            self.visits.extend(ids.map(|id| Visit { id, changed: Reach::default() }));
        }
        Ok(())
    }

    fn wake(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        for &Visit { id, changed } in &self.visits {
            for side in ones(changed.0.into()) {
                let mut woken = grid.neighbourhoods[id.index()][side];
                if woken == TileId::ABSENT {
                    woken = grid.add_neighbour(id, side)?;
                    self.awake.resize(grid.neighbourhoods.len().div_ceil(64), 0);
                }
                self.awake[woken.index() / 64] |= 1 << (woken.index() % 64);
            }
        }
        Ok(())
    }

    /// Runs the prepared pass, from an `odd` generation or an even one.
    pub fn run(&mut self, grid: &mut Grid, kernel: &Kernel, odd: bool, threads: usize) {
        let Grid { now, before, neighbourhoods, .. } = grid;
        let job = Job { kernel, stride: self.stride, odd, now, neighbourhoods };
        let share = VISITS_PER_TASK.max(self.visits.len() / (4 * threads));
        match threads {
            1 => job.visit(&mut self.visits, Tiles { first: 0, cells: before }, &mut self.windows),
            _ => job.fork(&mut self.visits, Tiles { first: 0, cells: before }, share),
        }
        std::mem::swap(now, before);
        self.undisturbed = (self.undisturbed + 1).min(2);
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

    fn visit(&self, visits: &mut [Visit], next: Tiles, windows: &mut [Window; BATCH]) {
        vectorize!(self.kernel.instruction_set(), |simd| self
            .visit_on(simd, visits, next, windows));
    }

    #[inline(always)]
    fn visit_on(&self, simd: impl Simd, visits: &mut [Visit], next: Tiles, windows: &mut [Window]) {
        for batch in visits.chunks_mut(BATCH) {
            let windows = &mut windows[..batch.len()];
            for (visit, window) in batch.iter().zip(&mut *windows) {
                *window = tile::gather(simd, self.now, &self.neighbourhoods[visit.id.index()]);
            }
            self.kernel.advance(windows, self.stride, self.odd);
            for (visit, window) in batch.iter_mut().zip(&*windows) {
                let tile = &mut next.cells[visit.id.index() - next.first];
                visit.changed = tile::store(simd, window, tile);
            }
        }
    }
}
