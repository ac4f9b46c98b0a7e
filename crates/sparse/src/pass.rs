//! One pass over the tiles that are awake, and the choice of those for the next.
//!
//! A pass reads the grid's `now` and overwrites its `before`, and then the two change places.
//! If a tile's window is what it was two passes ago, `before` holds the right cells already and the
//! tile can sleep. So a visit wakes just the tiles whose windows hold a cell that it changed.
//!
//! That argument needs the last two passes to have been like the next. After an edit or a change
//! of stride, two passes visit everything.
//!
//! A tile is *alone* if all eight neighbours are dead, as a glider's mostly is. Its window then tells
//! the truth about the rim too, so the neighbours are visited only if cells do spill into it.

use lifeleap_engine::kernel::Kernel;
use lifeleap_pattern::tree::ones;

use crate::grid::{Grid, Refusal};
use crate::tile::{Reach, SELF, TileId};
use crate::visit::{Visit, Visitor};

/// The two bits of a tile's history: it has live cells now, and it had a pass ago.
const HISTORY: u8 = 0b11;

#[derive(Default)]
pub struct Pass {
    /// The generations in a pass.
    stride: u32,
    /// The passes since the last edit or change of stride, counted up to two.
    undisturbed: u8,
    visits: Vec<Visit>,
    /// For each tile that is alone, the neighbours that it would have woken otherwise.
    spared: Vec<Reach>,
    /// A bit for each tile.
    awake: Vec<u64>,
    /// For each tile its [`HISTORY`], which is 0 if it is dead.
    histories: Vec<u8>,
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
        threads: usize,
    ) -> Result<(), Refusal> {
        self.try_run(grid, kernel, odd, threads).inspect_err(|_| self.disturb())
    }

    fn try_run(
        &mut self,
        grid: &mut Grid,
        kernel: &Kernel,
        odd: bool,
        threads: usize,
    ) -> Result<(), Refusal> {
        self.choose_visits(grid)?;
        self.visitor.visit(&mut self.visits, grid, (kernel, self.stride, odd), threads);
        let planned = self.visits.len();
        self.follow_spills(grid)?;
        if self.visits.len() > planned {
            self.visitor.visit(&mut self.visits[planned..], grid, (kernel, self.stride, odd), 1);
        }
        for Visit { id, outcome } in &self.visits {
            let history = &mut self.histories[id.index()];
            *history = (*history << 1 | u8::from(outcome.is_alive)) & HISTORY;
        }
        std::mem::swap(&mut grid.now, &mut grid.before);
        self.undisturbed = (self.undisturbed + 1).min(2);
        Ok(())
    }

    /// Replaces the last pass's visits by this one's, in the order of the tiles in memory.
    /// Adds the tiles that it needs, and frees the dead ones that it does not.
    fn choose_visits(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        self.awake.clear();
        self.cover(grid);
        if self.undisturbed < 2 {
            self.take_everything_as_changed(grid);
        }
        for i in 0..self.visits.len() {
            let (id, mut changed) = (self.visits[i].id, self.visits[i].outcome.changed);
            if changed.0 > 0 && changed.0 != 1 << SELF && self.is_alone(grid, id) {
                self.spared[id.index()] = std::mem::replace(&mut changed, Reach(1 << SELF));
            }
            for side in ones(changed.0.into()) {
                self.wake(grid, id, side)?;
            }
        }
        for &Visit { id, .. } in &self.visits {
            if self.histories[id.index()] == 0
                && self.awake[id.index() / 64] >> (id.index() % 64) & 1 == 0
            {
                grid.free(id);
            }
        }
        self.visits.clear();
        for (word, &bits) in self.awake.iter().enumerate() {
            self.visits.extend(ones(bits).map(|bit| Visit::new(TileId((word * 64 + bit) as u32))));
        }
        Ok(())
    }

    fn take_everything_as_changed(&mut self, grid: &Grid) {
        self.visits.clear();
        self.histories.fill(0);
        self.spared.fill(Reach::default());
        for (id, _) in grid.tiles() {
            let Reach(live) = Reach::of_cells(&grid.now[id.index()]);
            let was_alive = !grid.before[id.index()].is_empty();
            self.histories[id.index()] = u8::from(was_alive) << 1 | u8::from(live != 0);
            let mut visit = Visit::new(id);
            visit.outcome.changed = Reach(live | u16::from(was_alive) << SELF);
            self.visits.push(visit);
        }
    }

    #[inline]
    fn is_alone(&self, grid: &Grid, id: TileId) -> bool {
        let around = &grid.neighbourhoods[id.index()];
        let history = |side: usize| self.histories[around[side].index()];
        [0, 1, 2, 3, 5, 6, 7, 8].map(history).into_iter().fold(0, |any, history| any | history) == 0
    }

    /// Adds visits to the neighbours that a tile which is alone has spilled into.
    fn follow_spills(&mut self, grid: &mut Grid) -> Result<(), Refusal> {
        for i in 0..self.visits.len() {
            let Visit { id, outcome } = self.visits[i];
            let spared = std::mem::take(&mut self.spared[id.index()]);
            for side in ones(u64::from(spared.0) * u64::from(outcome.spilled)) {
                let woken = self.wake(grid, id, side)?;
                self.visits.extend(woken.map(Visit::new));
            }
        }
        Ok(())
    }

    /// Wakes the tile on one `side` of tile `id`, and returns it unless it was awake already.
    #[inline]
    fn wake(
        &mut self,
        grid: &mut Grid,
        id: TileId,
        side: usize,
    ) -> Result<Option<TileId>, Refusal> {
        let mut woken = grid.neighbourhoods[id.index()][side];
        if woken == TileId::ABSENT {
            woken = grid.add_neighbour(id, side)?;
            self.cover(grid);
        }
        let (word, bit) = (&mut self.awake[woken.index() / 64], 1 << (woken.index() % 64));
        Ok((std::mem::replace(word, *word | bit) & bit == 0).then_some(woken))
    }

    /// Makes room for a note on every tile.
    fn cover(&mut self, grid: &Grid) {
        self.awake.resize(grid.neighbourhoods.len().div_ceil(64), 0);
        self.histories.resize(grid.neighbourhoods.len(), 0);
        self.spared.resize(grid.neighbourhoods.len(), Reach::default());
    }
}
