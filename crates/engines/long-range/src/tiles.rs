//! [`Tiles`]: stepping a grid. A generation visits only the cells within reach of the last changes.

use lifeleap_driver::Cap;
use lifeleap_engine::Control;
use lifeleap_pattern::Rule;
use lifeleap_platform::{HashMap, workers};
use lifeleap_rule::LongRange;
use lifeleap_tree::{BitPlanes, PlacedLeaf, Rows, value_of_plane};

use crate::grid::{Grid, Position, Spans, hull, padded, size};
use crate::kernel::{LANES, LongRangeKernel, Scratch};
use crate::tile::{Tile, is_empty};

/// The cells in a generation that pay for another worker.
const CELLS_PER_WORKER: usize = 1 << 15;

/// More pieces even out the work better, and fewer take less time to hand out.
const PIECES_PER_WORKER: usize = 16;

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
    tile: Option<Tile>,
}

impl Visit {
    /// Writes the next states to its tile, and drops that if it is empty and asleep.
    fn write(&mut self, grid: &Grid, is_awake: bool) {
        let Some(tile) = &mut self.tile else { return };
        let [width, _] = size(&self.area);
        let (_, first) = grid.locate(self.area[0].start, self.area[1].start);
        let rows = tile.states_mut()[first..].chunks_mut(grid.side);
        for (row, next) in rows.zip(self.next.chunks(width.next_multiple_of(LANES))) {
            row[..width].copy_from_slice(&next[..width]);
        }
        if !is_awake && is_empty(tile.states()) {
            self.tile = None;
        }
    }
}

pub struct Tiles {
    pub grid: Grid,
    pub kernel: LongRangeKernel,
    /// For each tile that is awake, a rectangle around the cells that may change.
    awake: HashMap<Position, Spans>,
    visits: Vec<Visit>,
    /// One for each worker.
    scratches: Vec<Scratch>,
}

impl Tiles {
    pub fn new(whole: Rule, rule: &'static LongRange) -> Self {
        let kernel = LongRangeKernel::new(whole, rule);
        let grid = Grid::new(kernel.reach, whole.board());
        let awake = HashMap::default();
        Self { grid, kernel, awake, visits: Vec::new(), scratches: Vec::new() }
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
        self.check_cap(fewest.try_into().unwrap_or(usize::MAX), 1, cap)?;
        for (plane, tree) in cells.trees().enumerate() {
            let mut outcome = Ok(());
            let walk = tree.for_each_leaf(|PlacedLeaf { x, y, rows }| {
                if outcome.is_ok() {
                    outcome = self.load_leaf(x as i64 + dx, y as i64 + dy, rows, plane, cap);
                }
            });
            debug_assert!(walk.is_ok());
            outcome?;
        }
        Ok(())
    }

    /// Adds the `rows` of a leaf of one `plane`, whose top-left cell is `(x, y)`.
    fn load_leaf(
        &mut self,
        x: i64,
        y: i64,
        rows: &Rows,
        plane: usize,
        cap: Cap,
    ) -> Result<(), Refusal> {
        let columns = rows.iter().fold(0, |any, row| any | row);
        let top = rows.iter().take_while(|&&row| row == 0).count();
        let bottom = rows.len() - rows.iter().rev().take_while(|&&row| row == 0).count();
        let left = columns.trailing_zeros();
        let live = [
            x + i64::from(left)..x + i64::from(columns.ilog2()) + 1,
            y + top as i64..y + bottom as i64,
        ];
        let side = self.grid.side;
        for down in self.grid.pieces(1, &live[1]) {
            for across in self.grid.pieces(0, &live[0]) {
                let states = self.tile_mut([across.tile, down.tile], cap)?;
                for (line, row) in down.places.clone().zip(&rows[top + down.skipped..]) {
                    let bits = row >> left >> across.skipped;
                    for (i, state) in
                        states[line * side..][across.places.clone()].iter_mut().enumerate()
                    {
                        *state += (bits >> i & 1) as u8 * value_of_plane(plane);
                    }
                }
            }
        }
        if plane == 0 {
            self.wake(&live);
        }
        Ok(())
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8, cap: Cap) -> Result<(), Refusal> {
        let (position, index) = self.grid.locate(x, y);
        self.tile_mut(position, cap)?[index] = state;
        self.wake(&[x..x + 1, y..y + 1]);
        Ok(())
    }

    /// The states of the tile at `position`, which is added if it is absent.
    fn tile_mut(&mut self, position: Position, cap: Cap) -> Result<&mut [u8], Refusal> {
        if !self.grid.tiles.contains_key(&position) {
            let wanted = self.check_cap(self.grid.tiles.len() + 1, 1, cap)?;
            if !self.grid.reserve(1) {
                return Err(Refusal::Memory(wanted));
            }
        }
        Ok(self.grid.tile_mut(position))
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

    /// How many workers the next generation can keep busy.
    pub fn workers_fed(&self) -> usize {
        let cells = |area| size(&padded(area, self.kernel.reach)).iter().product::<usize>();
        let all: usize = self.awake.values().map(cells).sum();
        (all / CELLS_PER_WORKER).min(self.awake.len()).max(1)
    }

    /// Advances by one generation, from an `odd` one or an even one. If it fails, nothing has changed.
    pub fn step(
        &mut self,
        odd: bool,
        threads: usize,
        cap: Cap,
        control: &Control,
    ) -> Result<(), Refusal> {
        let new =
            self.awake.keys().filter(|&position| !self.grid.tiles.contains_key(position)).count();
        let tiles = self.grid.tiles.len() + new + self.awake.len();
        let mut workers = if threads == 1 { 1 } else { self.workers_fed().min(threads) };
        while workers > 1 && self.check_cap(tiles, workers, cap).is_err() {
            workers /= 2;
        }
        let refusal = Refusal::Memory(self.check_cap(tiles, workers, cap)?);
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
        self.scratches.resize_with(workers, Scratch::default);
        let share = self.visits.len().div_ceil(PIECES_PER_WORKER * workers).max(1);
        let pieces = self.visits.chunks_mut(share).collect();
        workers::spread(pieces, &mut self.scratches, |scratch, visits: &mut [Visit]| {
            for Visit { area, next, changed, .. } in visits {
                if !control.is_cancelled() {
                    *changed = self.kernel.step(&self.grid, area, odd, scratch, next);
                }
            }
        });
        if control.is_cancelled() {
            return Err(Refusal::Cancelled);
        }
        self.commit(share);
        Ok(())
    }

    /// Writes the visits' states to the grid, in pieces of `share`, and wakes the cells around
    /// their changes.
    fn commit(&mut self, share: usize) {
        let mut visits = std::mem::take(&mut self.visits);
        self.awake.clear();
        for Visit { area, changed, .. } in &visits {
            if let Some([columns, rows]) = changed {
                let [left, top] = [area[0].start, area[1].start];
                self.wake(&[
                    left + columns.start..left + columns.end,
                    top + rows.start..top + rows.end,
                ]);
            }
        }
        // Each visit holds its tile for a while, so that workers can write to them at once. Where
        // the background blinks, only live cells count as changed, so cells may have died unreported.
        for visit in &mut visits {
            visit.tile = self.grid.take(visit.position, visit.changed.is_some());
        }
        let pieces = visits.chunks_mut(share).collect();
        workers::spread(pieces, &mut self.scratches, |_, visits: &mut [Visit]| {
            for visit in visits {
                visit.write(&self.grid, self.awake.contains_key(&visit.position));
            }
        });
        for visit in &mut visits {
            if let Some(tile) = visit.tile.take() {
                self.grid.tiles.insert(visit.position, tile);
            }
        }
        self.visits = visits;
    }
}
