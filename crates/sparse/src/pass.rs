//! One pass over the tiles that are awake, and the choice of those for the next.
//!
//! A pass reads the grid's `now` and overwrites its `before`, and then the two change places.
//! If a tile's window is what it was two passes ago, `before` holds the right cells already and the
//! tile can sleep. So a visit wakes the tiles whose windows hold a cell that it changed.
//!
//! It need not wake the dead ones, which no live cell has been in or next to for two passes. Life
//! enters a tile only from a cell next to it, and a sleeping neighbour does what it did two passes
//! ago. So a dead tile is not even stored, until a visit finds that it touches it.
//!
//! Both arguments need the last two passes to have been like the next. After an edit or a change
//! of stride, two passes visit everything.

use lifeleap_engine::kernel::Kernel;
use lifeleap_pattern::tree::ones;

use crate::grid::{Grid, Refusal};
use crate::tile::TileId;
use crate::visit::{Visit, Visitor};

#[derive(Default)]
pub struct Pass {
    /// The generations in a pass.
    stride: u32,
    /// The passes since the last edit or change of stride, counted up to two.
    undisturbed: u8,
    visits: Vec<Visit>,
    /// A bit for each tile.
    awake: Vec<u64>,
    /// For each tile, whether it was touched in the last even pass and in the last odd one.
    touched: Vec<[bool; 2]>,
    is_odd: bool,
    visitor: Visitor,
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

    /// Runs a pass from an `odd` generation or an even one. If it fails, the cells are unchanged.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        kernel: &Kernel,
        odd: bool,
        mut threads: usize,
    ) -> Result<(), Refusal> {
        self.choose_visits(grid);
        let mut done = 0;
        while done < self.visits.len() {
            let round = done..self.visits.len();
            self.visitor.visit(&mut self.visits[done..], grid, (kernel, self.stride, odd), threads);
            // The tiles that are added are few, and in no order.
            (done, threads) = (round.end, 1);
            self.add_touched(round, grid).inspect_err(|_| self.disturb())?;
        }
        std::mem::swap(&mut grid.now, &mut grid.before);
        self.is_odd ^= true;
        self.undisturbed = (self.undisturbed + 1).min(2);
        Ok(())
    }

    /// Replaces the last pass's visits by this one's, in the order of the tiles in memory, and frees
    /// the tiles that have died.
    fn choose_visits(&mut self, grid: &mut Grid) {
        if self.undisturbed < 2 {
            self.touched.resize(grid.neighbourhoods.len(), [true; 2]);
            self.visits.clear();
            self.visits.extend(grid.tiles().map(|(id, _)| Visit::new(id)));
            return;
        }
        self.awake.clear();
        self.awake.resize(grid.neighbourhoods.len().div_ceil(64), 0);
        for &Visit { id, outcome } in &self.visits {
            let around = &grid.neighbourhoods[id.index()];
            for woken in ones(outcome.changed.0.into()).map(|side| around[side].index()) {
                self.awake[woken / 64] |= 1 << (woken % 64);
            }
        }
        let mut drop = |id: TileId| self.awake[id.index() / 64] &= !(1 << (id.index() % 64));
        for &Visit { id, .. } in
            self.visits.iter().filter(|visit| self.touched[visit.id.index()] == [false; 2])
        {
            grid.free(id);
            drop(id);
        }
        if !self.visits.is_empty() {
            drop(TileId::ABSENT);
        }
        self.visits.clear();
        for (word, &bits) in self.awake.iter().enumerate() {
            self.visits.extend(ones(bits).map(|bit| Visit::new(TileId((word * 64 + bit) as u32))));
        }
    }

    /// Notes what a round of visits found, and adds visits to the absent tiles that they touch.
    fn add_touched(
        &mut self,
        round: std::ops::Range<usize>,
        grid: &mut Grid,
    ) -> Result<(), Refusal> {
        for i in round {
            let Visit { id, outcome } = self.visits[i];
            self.touched[id.index()][usize::from(self.is_odd)] = outcome.is_touched;
            let around = &grid.neighbourhoods[id.index()];
            let absent =
                around.iter().rfold(0, |bits, &tile| bits << 1 | u16::from(tile == TileId::ABSENT));
            for side in ones((outcome.touches.0 & absent).into()) {
                let added = grid.add_neighbour(id, side)?;
                self.touched.resize(grid.neighbourhoods.len(), [false; 2]);
                self.touched[added.index()] = [false; 2];
                self.visits.push(Visit::new(added));
            }
        }
        Ok(())
    }
}
