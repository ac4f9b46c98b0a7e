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

use lifeleap_engine::kernel::Kernel;
use lifeleap_pattern::tree::ones;

use crate::area::Area;
use crate::grid::{Grid, Refusal};
use crate::tile::{Sides, TileId, TileSet};
use crate::visit::{History, Job, Memory, Visit};

#[derive(Default)]
pub struct Pass {
    /// The number of the next pass. It leaps at an edit, so that no tile's history applies.
    number: u64,
    /// The lengths of the last two passes since an edit, the latest first.
    strides: [Option<u32>; 2],
    /// Whether the sets below are right. They are not after an edit or a failure.
    is_ready: bool,
    /// Whether the last pass left the cells that the one before it started from.
    is_repeating: bool,
    visits: Vec<Visit>,
    /// The tiles of this pass, and those that are known to be in the next.
    awake: TileSet,
    next: TileSet,
    /// The tiles whose cells in the grid's `ahead` are out of date.
    stale: TileSet,
    histories: Vec<History>,
}

impl Pass {
    /// Forgets the passes so far, because the grid has changed behind their back.
    pub fn disturb(&mut self) {
        (self.is_ready, self.is_repeating, self.strides) = (false, false, [None; 2]);
        self.number += 3;
        self.visits.clear();
    }

    /// The number of tiles in the last pass.
    pub fn visits(&self) -> usize {
        self.visits.len()
    }

    /// Whether two more passes of `stride` generations would change nothing.
    pub fn repeats(&self, stride: u32) -> bool {
        self.is_repeating && self.strides == [Some(stride); 2]
    }

    /// Wakes every tile, as if all its live cells had just been born.
    fn prepare(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        if self.is_ready {
            return Ok(());
        }
        self.next.clear();
        self.stale.clear();
        self.visits.clear();
        self.visits.extend(grid.tiles().map(|(id, _)| Visit::new(id)));
        self.awake.clear();
        self.visits.iter().for_each(|visit| _ = self.awake.insert(visit.id));
        for i in 0..self.visits.len() {
            let id = self.visits[i].id;
            self.next.insert(id);
            let (sides, area) = grid.live_cells(id);
            self.wake_around(id, sides, area, grid)?;
        }
        self.stale.add(&self.next);
        self.is_ready = true;
        Ok(())
    }

    /// Runs a pass of an even `stride`, from an `odd` generation or an even one. If it fails, the
    /// cells are unchanged.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        (kernel, stride, odd): (&Kernel, u32, bool),
        mut threads: usize,
    ) -> Result<(), Refusal> {
        debug_assert!(stride.is_multiple_of(2));
        self.prepare(grid)?;
        std::mem::swap(&mut self.awake, &mut self.next);
        self.next.clear();
        self.visits.clear();
        self.visits.extend(self.awake.iter().map(Visit::new));
        let may_repeat = self.strides[1] == Some(stride);
        let (mut done, mut differs) = (0, false);
        while done < self.visits.len() {
            self.histories.resize(grid.neighbourhoods.len(), History::default());
            let round = done..self.visits.len();
            let mut before = std::mem::take(&mut grid.before);
            let histories = may_repeat.then_some((&self.histories[..], self.number));
            let job = Job { grid, kernel, stride, odd, histories };
            job.run(&mut self.visits[done..], &mut before, threads);
            grid.before = before;
            // The tiles that a round wakes are few, and in no order.
            (done, threads) = (round.end, 1);
            for i in round {
                let Visit { id, outcome, changes } = self.visits[i];
                let memory = Memory { pass: self.number, outcome };
                self.histories[id.index()][self.number as usize % 2] = memory;
                differs |= outcome.differs;
                let woken = self.wake_around(id, outcome.changed, changes.area(id, grid), grid);
                woken.inspect_err(|_| self.disturb())?;
            }
        }
        self.stale.add(&self.awake);
        self.free_lonely(grid);
        std::mem::swap(&mut grid.now, &mut grid.before);
        self.is_repeating = !differs;
        self.strides = [Some(stride), self.strides[0]];
        self.number += 1;
        Ok(())
    }

    /// Wakes the tiles on these `sides` of a tile, and those that `area` reaches across an edge.
    #[inline(always)]
    fn wake_around(
        &mut self,
        id: TileId,
        sides: Sides,
        area: Option<Area>,
        grid: &mut Grid,
    ) -> Result<(), Refusal> {
        for side in ones(sides.0.into()) {
            match grid.neighbourhoods[id.index()][side] {
                TileId::ABSENT => {
                    grid.add_neighbour(id, side)?.into_iter().for_each(|it| self.wake(it))
                }
                neighbour => self.wake(neighbour),
            }
        }
        if let Some(area) = area
            && let Some(edges) = grid.edges.clone()
        {
            for position in edges.across(area).flat_map(Area::tiles) {
                self.wake(grid.find_or_add(position)?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn wake(&mut self, id: TileId) {
        if self.next.insert(id) && self.awake.insert(id) {
            self.visits.push(Visit::new(id));
        }
    }

    /// Frees the tiles that fall asleep with no live cell near them.
    fn free_lonely(&mut self, grid: &mut Grid) {
        for &Visit { id, outcome, .. } in &self.visits {
            if outcome.is_lonely && !self.next.contains(id) {
                // Its neighbours can no longer ask it whether their windows are as they were.
                for tile in grid.neighbourhoods[id.index()] {
                    self.histories[tile.index()][(self.number as usize + 1) % 2].pass = 0;
                }
                self.histories[id.index()] = History::default();
                self.stale.remove(id);
                grid.free(id);
            }
        }
    }

    /// Advances by one generation from the grid's `now`, which is an `odd` one or an even one.
    pub fn run_one(
        &mut self,
        grid: &mut Grid,
        (kernel, odd): (&Kernel, bool),
        threads: usize,
    ) -> Result<(), Refusal> {
        self.prepare(grid)?;
        // Until there is room for `ahead`, every tile is stale.
        let has_room = grid.reserve_ahead();
        let mut cells = std::mem::take(if has_room { &mut grid.ahead } else { &mut grid.before });
        self.visits.clear();
        self.visits.extend(self.stale.iter().map(Visit::new));
        self.stale.clear();
        let job = Job { grid, kernel, stride: 1, odd, histories: None };
        job.run(&mut self.visits, &mut cells, threads);
        if has_room {
            (grid.ahead, grid.is_ahead) = (cells, true);
        } else {
            grid.before = std::mem::replace(&mut grid.now, cells);
            self.disturb();
        }
        Ok(())
    }
}
