//! One pass over the tiles that are awake, and the choice of those for the next.
//!
//! A pass is an even number of generations. It reads the grid's `now` and overwrites its `before`,
//! and then the two change places.
//!
//! **Sleep.** Say that a cell *changes* if it differs from itself two generations earlier. Then it
//! can only start to change within two cells of one that just has. So a tile is visited only if a
//! change has come that near to it, in this pass or the last. Still lifes and blinkers sleep,
//! whatever the lengths of the passes, and so does an empty tile, which is not even stored until a
//! change reaches it. A tile falls asleep after a pass without a change, when its `now` and `before`
//! are alike, so it does not matter which of them is read.
//!
//! **Repeats.** If a tile's window is what it was two passes ago, and that pass was as long as this
//! one, `before` holds the right cells already. Such a visit only repeats what it found then. This
//! spares the oscillators of periods 4, 8 and 16.

use lifeleap_kernel::Window;
use lifeleap_tree::ones;

use crate::area::CellRect;
use crate::findings::{Findings, Outcome, Spill};
use crate::grid::{Grid, Refusal};
use crate::memo::WindowMemo;
use crate::rounds::Crew;
use crate::tile::{TileId, TileSet};
use crate::visit::{Results, Stride, TwoPassesAgo, Visitor};

/// What is kept of a pass, so that the pass after the next can reuse it.
#[derive(Default)]
struct PassRecord {
    /// Its length, unless there has been an edit since.
    generations: Option<u32>,
    /// The tiles whose `outcomes` are from this pass.
    visited: TileSet,
    outcomes: Vec<Outcome>,
}

#[derive(Default)]
pub struct Pass {
    pub memo: WindowMemo,
    last: PassRecord,
    before_last: PassRecord,
    /// The tiles that differ from what they were two passes ago.
    differing: TileSet,
    /// Whether the sets below are right. They are not after an edit or a failure.
    is_ready: bool,
    /// The tiles that are known to be in the next pass.
    next: TileSet,
    /// The tiles whose cells in the grid's `ahead` are out of date.
    stale: TileSet,
    /// The number of tiles in the last pass.
    visits: usize,
    /// The tiles of the current round. It is kept to reuse its memory.
    round: TileSet,
    crew: Crew,
    /// A single generation wakes no tile, so its outcomes are written here and ignored.
    unused: Vec<Outcome>,
}

impl Pass {
    /// Forgets the passes so far, because something else has changed the grid.
    pub fn invalidate(&mut self) {
        self.is_ready = false;
        self.visits = 0;
        self.last.generations = None;
        self.before_last.generations = None;
    }

    /// The number of tiles in the last pass.
    pub fn visits(&self) -> usize {
        self.visits
    }

    /// About how many tiles the next pass will have.
    pub fn visits_expected(&self, grid: &Grid) -> usize {
        if self.is_ready { self.visits } else { grid.positions.len() }
    }

    /// Whether two more passes of so many `generations` would change nothing.
    pub fn repeats(&self, generations: u32) -> bool {
        [self.last.generations, self.before_last.generations] == [Some(generations); 2]
            && self.differing.is_empty()
    }

    /// Wakes every tile, as if all its live cells had just been born.
    fn prepare(&mut self, grid: &mut Grid, threads: usize) -> Result<(), Refusal> {
        if self.is_ready {
            return Ok(());
        }
        self.crew.found().clear();
        self.crew.wake_all(grid, threads);
        self.follow_spills(grid)?;
        std::mem::swap(&mut self.next, &mut self.crew.found().woken);
        self.stale.clear();
        self.stale.add(&self.next);
        self.is_ready = true;
        Ok(())
    }

    /// Runs a pass of an even number of generations. If it fails, the cells are unchanged.
    pub fn run(&mut self, grid: &mut Grid, stride: Stride, threads: usize) -> Result<(), Refusal> {
        debug_assert!(stride.generations.is_multiple_of(2));
        self.prepare(grid, threads)?;
        self.crew.found().clear();
        self.round.clear();
        self.round.add(&self.next);
        self.visits = 0;
        // A change may wake a tile that was asleep, and that tile's changes another.
        while !self.round.is_empty() {
            let mut before = std::mem::take(&mut grid.before);
            self.visits += self.visit_round(grid, stride, &mut before, threads);
            grid.before = before;
            self.memo.learn(&self.crew.found().samples, grid, stride, &self.before_last.outcomes);
            self.crew.found().samples.clear();
            if let Err(refusal) = self.follow_spills(grid) {
                self.invalidate();
                return Err(refusal);
            }
            self.next.add_noting(&self.crew.found().woken, &mut self.round);
        }
        std::mem::swap(&mut grid.now, &mut grid.before);
        std::mem::swap(&mut self.last, &mut self.before_last);
        self.last.generations = Some(stride.generations);
        self.stale.add(&self.next);
        std::mem::swap(&mut self.last.visited, &mut self.next);
        std::mem::swap(&mut self.next, &mut self.crew.found().woken);
        std::mem::swap(&mut self.differing, &mut self.crew.found().differing);
        self.free_isolated(grid);
        Ok(())
    }

    /// Visits the tiles of `round`, and overwrites their `cells` and their older outcomes.
    /// Returns their number.
    fn visit_round(
        &mut self,
        grid: &Grid,
        stride: Stride,
        cells: &mut [Window],
        threads: usize,
    ) -> usize {
        let PassRecord { generations, visited, outcomes } = &mut self.before_last;
        outcomes.resize(grid.neighbourhoods.len(), Outcome::default());
        let history = TwoPassesAgo { remembered: visited, differing: &self.differing };
        let history = (*generations == Some(stride.generations)).then_some(history);
        let results = Results { first: 0, planes: grid.planes(), cells, outcomes };
        let visitor = Visitor { grid, stride, history, memo: Some(&self.memo) };
        self.crew.visit(&visitor, &self.round, results, threads)
    }

    /// Adds and wakes the tiles that changes have spilt into.
    fn follow_spills(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        let Findings { spills, woken, .. } = self.crew.found();
        for Spill { from, sides, area } in spills.drain(..) {
            for side in ones(sides.0.into()) {
                // A neighbour that an earlier spill has added is awake already.
                if grid.neighbourhoods[from.index()][side] == TileId::ABSENT
                    && let Some(neighbour) = grid.add_neighbour(from, side)?
                {
                    woken.insert(neighbour);
                }
            }
            if let Some(area) = area
                && let Some(edges) = grid.edges.clone()
            {
                for position in edges.across(area).flat_map(CellRect::tiles) {
                    woken.insert(grid.find_or_add(position)?);
                }
            }
        }
        Ok(())
    }

    /// Frees the tiles that fall asleep with no live cell near them.
    fn free_isolated(&mut self, grid: &mut Grid) {
        for &id in self.crew.found().isolated.iter().filter(|&&id| !self.next.contains(id)) {
            // Its neighbours can no longer ask it whether their windows are as they were.
            for tile in grid.neighbourhoods[id.index()] {
                self.before_last.visited.remove(tile);
            }
            self.last.visited.remove(id);
            self.stale.remove(id);
            grid.free(id);
        }
    }

    /// Takes a `stride` of one generation from the grid's `now`.
    pub fn run_one(
        &mut self,
        grid: &mut Grid,
        stride: Stride,
        threads: usize,
    ) -> Result<(), Refusal> {
        self.prepare(grid, threads)?;
        // Until there is room for `ahead`, every tile is stale.
        let has_room = grid.reserve_ahead();
        let mut cells = std::mem::take(if has_room { &mut grid.ahead } else { &mut grid.before });
        self.unused.resize(grid.neighbourhoods.len(), Outcome::default());
        let results = Results {
            first: 0,
            planes: grid.planes(),
            cells: &mut cells,
            outcomes: &mut self.unused,
        };
        self.crew.found().clear();
        let visitor = Visitor { grid, stride, history: None, memo: None };
        self.visits = self.crew.visit(&visitor, &self.stale, results, threads);
        self.stale.clear();
        if has_room {
            grid.ahead = cells;
            grid.is_ahead = true;
        } else {
            grid.before = std::mem::replace(&mut grid.now, cells);
            self.invalidate();
        }
        Ok(())
    }
}
