//! Taking a list of tiles through the kernel, on one thread or many.

use std::cell::RefCell;

use lifeleap_engine::kernel::{Kernel, Window};
use lifeleap_engine::simd::Simd;
use lifeleap_engine::vectorize;

use crate::area::Area;
use crate::board::{Edges, Stepped};
use crate::convoy::{BATCH, Berth, Convoy};
use crate::grid::Grid;
use crate::tile::{self, Sides, TileId};

/// The fewest visits that pay for handing them to another thread.
pub const PER_TASK: usize = 16;

/// A tile to visit and, afterwards, what came of it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub id: TileId,
    pub outcome: Outcome,
    pub changes: EdgeChanges,
}

impl Visit {
    pub fn new(id: TileId) -> Self {
        Self { id, outcome: Outcome::default(), changes: EdgeChanges(None) }
    }
}

/// What a visit found.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The tiles that a change in this one came within reach of.
    pub changed: Sides,
    /// Whether the new cells differ from those that they overwrote.
    pub differs: bool,
    /// Whether the pass began with no live cell within reach.
    pub is_lonely: bool,
}

/// For a tile at a board's edge, the bounds of its changes, counted from its window's top left.
#[derive(Clone, Copy)]
pub struct EdgeChanges(Option<[u8; 4]>);

impl EdgeChanges {
    fn new(changes: Option<Area>, Area { left: x, top: y, .. }: Area) -> Self {
        let sides = |it: Area| [it.left - x, it.top - y, it.right - x, it.bottom - y];
        Self(changes.map(|area| sides(area).map(|side| side as u8)))
    }

    #[inline(always)]
    pub fn area(self, id: TileId, grid: &Grid) -> Option<Area> {
        let [left, top, right, bottom] = self.0?.map(i64::from);
        let Area { left: x, top: y, .. } = Area::of_window(grid.positions[id.index()]);
        Some(Area { left: x + left, top: y + top, right: x + right, bottom: y + bottom })
    }
}

/// The outcome of a tile's visit in one pass.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub pass: u64,
    pub outcome: Outcome,
}

/// A tile's last visit in a pass with an even number, and its last in one with an odd number.
pub type History = [Memory; 2];

thread_local! {
    /// Each thread's scratch windows, which are too large to clear for every task.
    static CONVOY: RefCell<Box<Convoy>> = RefCell::default();
}

/// Advancing tiles of the grid's `now` by `stride` generations, from an `odd` one or an even one.
pub struct Job<'a> {
    pub grid: &'a Grid,
    pub kernel: &'a Kernel,
    pub stride: u32,
    pub odd: bool,
    /// The tiles' histories and this pass's number, if it is as long as the pass before last.
    pub histories: Option<(&'a [History], u64)>,
}

/// What one task of a pass writes: the tiles from index `first` on.
struct Tiles<'a> {
    first: usize,
    cells: &'a mut [Window],
}

impl Tiles<'_> {
    #[inline(always)]
    fn get(&mut self, id: TileId) -> &mut Window {
        &mut self.cells[id.index() - self.first]
    }
}

impl Job<'_> {
    /// Writes each tile's new cells to `next`. For more than one thread, `visits` must be in the
    /// order of their ids.
    pub fn run(&self, visits: &mut [Visit], next: &mut [Window], threads: usize) {
        let share = if threads == 1 { visits.len() } else { visits.len() / (4 * threads) };
        self.fork(visits, Tiles { first: 0, cells: next }, share.max(PER_TASK));
    }

    /// Makes the visits in tasks of at least `share`.
    fn fork(&self, visits: &mut [Visit], next: Tiles, share: usize) {
        if visits.len() < 2 * share {
            return CONVOY.with_borrow_mut(|convoy| self.visit(visits, next, convoy));
        }
        let (left, right) = visits.split_at_mut(visits.len() / 2);
        let middle = right[0].id.index();
        let (low, high) = next.cells.split_at_mut(middle - next.first);
        rayon::join(
            || self.fork(left, Tiles { first: next.first, cells: low }, share),
            || self.fork(right, Tiles { first: middle, cells: high }, share),
        );
    }

    /// What the tile's visit found two passes ago, if its window is the same now.
    #[inline(always)]
    fn repeated(&self, id: TileId) -> Option<Outcome> {
        let (histories, pass) = self.histories?;
        let visit = |id: TileId, pass: u64| {
            let memory = histories[id.index()][pass as usize % 2];
            (memory.pass == pass).then_some(memory.outcome)
        };
        let differed = |id| visit(id, pass - 1).is_some_and(|outcome| outcome.differs);
        if differed(id) || self.grid.neighbourhoods[id.index()].into_iter().any(differed) {
            return None;
        }
        visit(id, pass - 2).map(|outcome| Outcome { differs: false, ..outcome })
    }

    fn visit(&self, visits: &mut [Visit], next: Tiles, convoy: &mut Convoy) {
        vectorize!(self.kernel.instruction_set(), |simd| self.visit_on(simd, visits, next, convoy));
    }

    #[inline(always)]
    fn visit_on(
        &self,
        simd: impl Simd,
        visits: &mut [Visit],
        mut next: Tiles,
        convoy: &mut Convoy,
    ) {
        let (now, edges) = (&*self.grid.now, self.grid.edges.as_deref());
        let mut batch = [(0, Berth::default()); BATCH];
        let mut at = 0;
        while at < visits.len() {
            convoy.clear();
            let mut len = 0;
            while len < BATCH && at < visits.len() {
                let visit = &mut visits[at];
                if let Some(edges) =
                    edges.filter(|it| it.cut(self.grid.positions[visit.id.index()]))
                {
                    self.visit_edge(edges, visit, next.get(visit.id));
                } else if let Some(outcome) = self.repeated(visit.id) {
                    visit.outcome = outcome;
                } else {
                    let window =
                        tile::gather(simd, now, &self.grid.neighbourhoods[visit.id.index()]);
                    visit.outcome.is_lonely = tile::is_lonely(simd, tile::trace_of(window));
                    batch[len] = (at, convoy.add(simd, window));
                    len += 1;
                }
                at += 1;
            }
            convoy.advance(self.kernel, self.stride, self.odd);
            for &(at, berth) in &batch[..len] {
                let (visit, (window, trace)) = (&mut visits[at], convoy.take(simd, berth));
                visit.outcome.changed = Sides::near(simd, trace);
                visit.outcome.differs = tile::store(simd, window, next.get(visit.id));
            }
        }
    }

    #[inline(never)]
    fn visit_edge(&self, edges: &Edges, visit: &mut Visit, next: &mut Window) {
        let (grid, position) = (self.grid, self.grid.positions[visit.id.index()]);
        vectorize!(self.kernel.instruction_set(), |simd| {
            let mut window = Window::default();
            let around = &grid.neighbourhoods[visit.id.index()];
            tile::unload(tile::gather(simd, &grid.now, around), &mut window);
            let Stepped { cells, changes, start } =
                edges.advance(grid, position, window, (self.kernel, self.stride, self.odd));
            visit.outcome = Outcome {
                changed: Sides::near(simd, tile::trace_of(tile::load(simd, &changes))),
                differs: tile::store(simd, tile::load(simd, &cells), next),
                is_lonely: tile::is_lonely(simd, tile::trace_of(tile::load(simd, &start))),
            };
            let area = Area::around(&changes, position);
            visit.changes = EdgeChanges::new(area, Area::of_window(position));
        });
    }
}
