//! [`Tiles`]: stepping a grid. A generation visits only the cells within reach of the last changes.

use std::sync::{Mutex, PoisonError};

use lifeleap_driver::Cap;
use lifeleap_engine::Control;
use lifeleap_pattern::Rule;
use lifeleap_platform::{HashMap, workers};
use lifeleap_rule::LongRange;
use lifeleap_tree::{BitPlanes, ones, value_of_plane};

use crate::grid::{Grid, Position, Spans, hull, padded, size};
use crate::kernel::{LANES, LongRangeKernel, Scratch};

/// The cells in a generation from which other threads are worth waking.
const WORTH_THREADS: usize = 1 << 16;

/// Why a generation or an edit was not carried out.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// They would take this many bytes.
    Memory(usize),
    Cancelled,
}

/// The work of one generation in one tile.
#[derive(Default)]
struct Visit {
    position: Position,
    area: Spans,
    next: Vec<u8>,
    changed: Option<Spans>,
}

pub struct Tiles {
    pub grid: Grid,
    pub kernel: LongRangeKernel,
    /// For each tile that is awake, a rectangle around the cells that may change.
    awake: HashMap<Position, Spans>,
    visits: Vec<Visit>,
    scratches: Mutex<Vec<Scratch>>,
}

impl Tiles {
    pub fn new(whole: Rule, rule: &'static LongRange) -> Self {
        let kernel = LongRangeKernel::new(whole, rule);
        let grid = Grid::new(kernel.reach, whole.board());
        let awake = HashMap::default();
        Self { grid, kernel, awake, visits: Vec::new(), scratches: Mutex::default() }
    }

    pub fn clear(&mut self) {
        self.grid.tiles.clear();
        self.awake.clear();
        self.visits.clear();
    }

    /// Takes in `cells`, moved by `(dx, dy)`. They lie well within 64 bits.
    pub fn load(
        &mut self,
        cells: &BitPlanes,
        (dx, dy): (i64, i64),
        cap: Cap,
    ) -> Result<(), Refusal> {
        // No fewer tiles than this can hold the leaves, so a vast pattern is refused at once.
        let fewest = cells.root().leaves() / (self.grid.side as u64 / 32 + 1).pow(2);
        let mut outcome = self.check_cap(fewest.try_into().unwrap_or(usize::MAX), 1, cap).map(drop);
        for (plane, tree) in cells.trees().enumerate() {
            outcome?;
            let walk = tree.for_each_row(|x, y, bits| {
                for x in ones(bits.into()).map(|i| x + i as i64 + dx) {
                    if outcome.is_ok() {
                        outcome = self.edit(x, y + dy, cap, |state| state + value_of_plane(plane));
                    }
                }
                let first = x + dx + i64::from(bits.trailing_zeros());
                if outcome.is_ok() && plane == 0 {
                    self.wake(&[first..x + dx + i64::from(bits.ilog2()) + 1, y + dy..y + dy + 1]);
                }
            });
            debug_assert!(walk.is_ok());
        }
        outcome
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8, cap: Cap) -> Result<(), Refusal> {
        self.edit(x, y, cap, |_| state)?;
        self.wake(&[x..x + 1, y..y + 1]);
        Ok(())
    }

    fn edit(&mut self, x: i64, y: i64, cap: Cap, change: impl Fn(u8) -> u8) -> Result<(), Refusal> {
        let (position, index) = self.grid.locate(x, y);
        if !self.grid.tiles.contains_key(&position) {
            let wanted = self.check_cap(self.grid.tiles.len() + 1, 1, cap)?;
            if !self.grid.reserve(1) {
                return Err(Refusal::Memory(wanted));
            }
        }
        let state = &mut self.grid.tile_mut(position)[index];
        *state = change(*state);
        Ok(())
    }

    /// Wakes the cells that are within reach of `area`.
    fn wake(&mut self, area: &Spans) {
        let [columns, rows] = padded(area, self.kernel.reach);
        let side = self.grid.side as i64;
        for down in self.grid.pieces(1, &rows) {
            for across in self.grid.pieces(0, &columns) {
                let area = [&across, &down].map(|piece| {
                    let origin = piece.tile * side;
                    origin + piece.places.start as i64..origin + piece.places.end as i64
                });
                let known = self.awake.entry([across.tile, down.tile]).or_insert(area.clone());
                *known = hull(known, &area);
            }
        }
    }

    /// The bytes of so many tiles' worth of states, and of the room for so many threads.
    fn bytes(&self, tiles: usize, threads: usize) -> usize {
        tiles
            .saturating_mul(self.grid.side.pow(2) + 256)
            .saturating_add(threads * self.kernel.scratch_bytes(self.grid.side))
    }

    /// The [`bytes`](Self::bytes), if the cap allows them.
    fn check_cap(&self, tiles: usize, threads: usize, cap: Cap) -> Result<usize, Refusal> {
        let wanted = self.bytes(tiles, threads);
        if cap.allows(wanted) { Ok(wanted) } else { Err(Refusal::Memory(wanted)) }
    }

    pub fn memory(&self) -> usize {
        self.bytes(self.grid.tiles.len() + self.visits.len(), 1)
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub fn is_worth_threads(&self) -> bool {
        let cells = |area| size(&padded(area, self.kernel.reach)).iter().product::<usize>();
        self.awake.len() > 1 && self.awake.values().map(cells).sum::<usize>() >= WORTH_THREADS
    }

    /// Advances by one generation, from an `odd` one or an even one. If it fails, nothing has changed.
    pub fn step(
        &mut self,
        odd: bool,
        mut threads: usize,
        cap: Cap,
        control: &Control,
    ) -> Result<(), Refusal> {
        let new =
            self.awake.keys().filter(|&position| !self.grid.tiles.contains_key(position)).count();
        let tiles = self.grid.tiles.len() + new + self.awake.len();
        if self.check_cap(tiles, threads, cap).is_err() {
            threads = 1;
        }
        let refusal = Refusal::Memory(self.check_cap(tiles, threads, cap)?);
        if !self.grid.reserve(new) {
            return Err(refusal);
        }
        self.visits.resize_with(self.awake.len(), Visit::default);
        for (visit, (&position, area)) in self.visits.iter_mut().zip(&self.awake) {
            visit.position = position;
            visit.area = area.clone();
            let [width, height] = size(area);
            let more = (width.next_multiple_of(LANES) * height).saturating_sub(visit.next.len());
            visit.next.try_reserve(more).map_err(|_| refusal)?;
        }
        let scratches = || self.scratches.lock().unwrap_or_else(PoisonError::into_inner);
        let run = |Visit { area, next, changed, .. }: &mut Visit| {
            if control.is_cancelled() {
                return;
            }
            let mut scratch = scratches().pop().unwrap_or_default();
            *changed = self.kernel.step(&self.grid, area, odd, &mut scratch, next);
            scratches().push(scratch);
        };
        if threads == 1 {
            for visit in &mut self.visits {
                run(visit);
            }
        } else {
            workers::for_each(&mut self.visits, &run);
        }
        if control.is_cancelled() {
            return Err(Refusal::Cancelled);
        }
        self.awake.clear();
        let visits = std::mem::take(&mut self.visits);
        for visit in &visits {
            self.commit(visit);
        }
        for visit in visits.iter().filter(|visit| !self.awake.contains_key(&visit.position)) {
            self.grid.drop_if_empty(visit.position);
        }
        self.visits = visits;
        Ok(())
    }

    /// Writes a visit's states to the grid, and wakes the cells around its changes.
    fn commit(&mut self, Visit { position, area, next, changed }: &Visit) {
        let [left, top] = area.clone().map(|span| span.start);
        let [width, _] = size(area);
        // Where the background blinks, only live cells count as changed, so cells may have died
        // unreported.
        if changed.is_some() || self.grid.tiles.contains_key(position) {
            let side = self.grid.side;
            let (_, first) = self.grid.locate(left, top);
            let rows = self.grid.tile_mut(*position)[first..].chunks_mut(side);
            for (row, next) in rows.zip(next.chunks(width.next_multiple_of(LANES))) {
                row[..width].copy_from_slice(&next[..width]);
            }
        }
        if let Some([columns, rows]) = changed {
            self.wake(&[
                left + columns.start..left + columns.end,
                top + rows.start..top + rows.end,
            ]);
        }
    }
}
