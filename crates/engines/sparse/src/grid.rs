//! The tiles: found by position, linked to their neighbours, and stored twice over.

use std::ops::Range;
use std::sync::Arc;

use lifeleap_driver::Cap;
use lifeleap_kernel::{Kernel, Window};
use lifeleap_platform::{HashMap, Pages, workers};

use crate::area::{CellRect, Position};
use crate::board::Edges;
use crate::tile::{Neighbourhood, SELF, SIDE, TileId};

/// Why there is no new tile.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// The grid would take this many bytes.
    Memory(usize),
    /// Its cells' coordinates would overflow.
    Reach,
}

/// What a tile costs beside its cells: its share of the links, the map and a pass's lists.
const TILE_BYTES: usize = 144;

/// The last column or row of tiles, with room to spare for sums of coordinates.
const LAST_POSITION: u64 = i64::MAX as u64 / SIDE as u64 - 2;

/// Every stored tile. Once a pass has begun, that is every tile within reach of a live cell.
#[derive(Default)]
pub struct Grid {
    pub cap: Cap,
    /// The planes after the first. A tile has a window for each plane, one after another.
    more_planes: usize,
    /// Whether the last plane is no part of the states, but has the cells that have just changed.
    pub has_changes: bool,
    /// Each tile's cells.
    pub now: Pages<Window>,
    /// Each tile's cells a pass ago, which the next pass overwrites.
    pub before: Pages<Window>,
    /// Each tile's cells one generation after `now`. It is empty until an odd step needs it.
    pub ahead: Pages<Window>,
    /// Whether the state is `ahead`, and not `now`.
    pub is_ahead: bool,
    /// On a finite board, its edges.
    pub edges: Option<Arc<Edges>>,
    pub neighbourhoods: Vec<Neighbourhood>,
    pub positions: Vec<Position>,
    ids: HashMap<Position, TileId>,
    free: Vec<TileId>,
}

impl Grid {
    #[inline(always)]
    pub fn planes(&self) -> usize {
        1 + self.more_planes
    }

    /// The planes that hold the bits of the states.
    pub fn state_planes(&self) -> Range<usize> {
        0..self.planes() - usize::from(self.has_changes)
    }

    /// Where a tile's windows are. The first has its live cells.
    #[inline(always)]
    pub fn windows(&self, id: TileId) -> Range<usize> {
        id.index() * self.planes()..(id.index() + 1) * self.planes()
    }

    /// One plane of a tile, in the generation that the engine is at.
    #[inline(always)]
    pub fn plane(&self, id: TileId, plane: usize) -> &Window {
        &(if self.is_ahead { &self.ahead } else { &self.now })[self.windows(id).start + plane]
    }

    /// The stored tiles, in the order of their ids.
    pub fn tiles(&self) -> impl Iterator<Item = (TileId, Position)> {
        let own_ids = self.neighbourhoods.iter().map(|around| around[SELF]);
        own_ids.zip(self.positions.iter().copied()).filter(|&(id, _)| id != TileId::ABSENT)
    }

    /// Makes `now` the state, if `ahead` is.
    pub fn catch_up(&mut self) {
        if std::mem::take(&mut self.is_ahead) {
            std::mem::swap(&mut self.now, &mut self.ahead);
        }
    }

    pub fn find(&self, position: Position) -> TileId {
        self.ids.get(&position).copied().unwrap_or(TileId::ABSENT)
    }

    /// The tile at `position`, which is added if it is absent.
    pub fn find_or_add(&mut self, position: Position) -> Result<TileId, Refusal> {
        match self.find(position) {
            TileId::ABSENT => self.add(position),
            id => Ok(id),
        }
    }

    /// Adds the absent tile on one `side` of tile `id`, unless it is off the board.
    pub fn add_neighbour(&mut self, id: TileId, side: usize) -> Result<Option<TileId>, Refusal> {
        let position = beside(self.positions[id.index()], side);
        match &self.edges {
            Some(edges) if edges.board.within(CellRect::of_tile(position)).is_none() => Ok(None),
            _ => self.add(position).map(Some),
        }
    }

    fn add(&mut self, position: Position) -> Result<TileId, Refusal> {
        check_reach(position)?;
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.new_id()?,
        };
        let windows = self.windows(id);
        for cells in [&mut self.now, &mut self.before, &mut self.ahead] {
            cells.get_mut(windows.clone()).unwrap_or_default().fill(Window::default());
        }
        let earlier = self.ids.insert(position, id);
        debug_assert!(earlier.is_none(), "two tiles are at {position:?}");
        self.positions[id.index()] = position;
        let around = self.around(position);
        self.neighbourhoods[id.index()] = around;
        self.tell_neighbours(around, id);
        Ok(id)
    }

    /// Gives an empty grid tiles at these `positions`, which may repeat. Their cells are left as
    /// they happen to be.
    pub fn add_all(&mut self, positions: &[Vec<Position>], threads: usize) -> Result<(), Refusal> {
        /// The tiles that a thread links at a time.
        const SHARE: usize = 1024;
        // This is only to spare the map its growth, so a refusal does no harm.
        let _ = self.ids.try_reserve(positions.iter().map(Vec::len).sum());
        for &position in positions.iter().flatten() {
            check_reach(position)?;
            if !self.ids.contains_key(&position) {
                let id = self.new_id()?;
                self.ids.insert(position, id);
                self.positions[id.index()] = position;
            }
        }
        let mut neighbourhoods = std::mem::take(&mut self.neighbourhoods);
        if let Some(positions) = self.positions.get(1..) {
            let shares = neighbourhoods[1..].chunks_mut(SHARE).zip(positions.chunks(SHARE));
            workers::map_among(threads, shares, |(neighbourhoods, positions)| {
                for (around, &position) in neighbourhoods.iter_mut().zip(positions) {
                    *around = self.around(position);
                }
            });
        }
        self.neighbourhoods = neighbourhoods;
        Ok(())
    }

    fn around(&self, position: Position) -> Neighbourhood {
        std::array::from_fn(|side| self.find(beside(position, side)))
    }

    /// Frees a tile that has no live cell.
    pub fn free(&mut self, id: TileId) {
        debug_assert!(self.now[self.windows(id).start].is_empty(), "live cells would be lost");
        debug_assert!(self.find(self.positions[id.index()]) == id, "the tile is free already");
        self.ids.remove(&self.positions[id.index()]);
        self.tell_neighbours(self.neighbourhoods[id.index()], TileId::ABSENT);
        self.free.push(id);
    }

    /// Tells every tile of `around`, the middle one too, that the tile in the middle is now
    /// `middle`.
    fn tell_neighbours(&mut self, around: Neighbourhood, middle: TileId) {
        for (side, neighbour) in around.into_iter().enumerate() {
            if neighbour != TileId::ABSENT {
                let opposite = 8 - side;
                self.neighbourhoods[neighbour.index()][opposite] = middle;
            }
        }
    }

    fn new_id(&mut self) -> Result<TileId, Refusal> {
        let index = self.positions.len().max(1);
        self.reserve(index + 1)?;
        self.positions.resize(index + 1, (0, 0));
        self.neighbourhoods.resize(index + 1, Neighbourhood::default());
        Ok(TileId(index as u32))
    }

    /// Makes room for `tiles` tiles in all, and for as many again if that is allowed.
    pub fn reserve(&mut self, tiles: usize) -> Result<(), Refusal> {
        if tiles <= self.capacity() {
            return Ok(());
        }
        for spare in [tiles.max(16), tiles / 4, tiles / 16, tiles / 64] {
            let capacity = tiles.saturating_add(spare);
            if self.try_grow(capacity) {
                return Ok(());
            }
        }
        Err(Refusal::Memory(tiles.saturating_add(tiles / 64).saturating_mul(self.tile_bytes())))
    }

    fn try_grow(&mut self, capacity: usize) -> bool {
        let bytes = capacity.saturating_mul(self.tile_bytes());
        let more = capacity - self.positions.len();
        let windows = capacity.saturating_mul(self.planes());
        u32::try_from(capacity).is_ok()
            && self.cap.allows(bytes)
            && self.positions.try_reserve_exact(more).is_ok()
            && self.neighbourhoods.try_reserve_exact(more).is_ok()
            && self.now.resize(windows)
            && self.before.resize(windows)
            && (self.ahead.is_empty() || self.ahead.resize(windows))
    }

    /// Makes room for the tiles' `ahead`, and tells whether it could.
    pub fn reserve_ahead(&mut self) -> bool {
        if !self.ahead.is_empty() {
            return true;
        }
        let held = self.capacity() * self.tile_bytes();
        let windows = self.capacity() * self.planes();
        let wanted = held + windows * size_of::<Window>();
        self.cap.allows(wanted) && self.ahead.resize(windows)
    }

    fn tile_bytes(&self) -> usize {
        let copies = if self.ahead.is_empty() { 2 } else { 3 };
        TILE_BYTES + copies * self.planes() * size_of::<Window>()
    }

    pub fn capacity(&self) -> usize {
        let both = self.now.len().min(self.before.len());
        (if self.ahead.is_empty() { both } else { both.min(self.ahead.len()) }) / self.planes()
    }

    pub fn memory(&self) -> usize {
        self.positions.len() * self.tile_bytes()
    }

    /// Gives tiles the planes that `kernel` needs. If their number changes, the grid starts afresh.
    pub fn fit(&mut self, kernel: &Kernel) {
        let planes = kernel.planes() + usize::from(!kernel.is_sliced());
        if planes != self.planes() {
            let cap = self.cap;
            let edges = self.edges.take();
            *self = Self { cap, edges, more_planes: planes - 1, ..Self::default() };
        }
        self.has_changes = !kernel.is_sliced();
    }

    /// Forgets every tile, and keeps the memory.
    pub fn clear(&mut self) {
        self.is_ahead = false;
        self.neighbourhoods.clear();
        self.positions.clear();
        self.ids.clear();
        self.free.clear();
    }
}

fn check_reach((column, row): Position) -> Result<(), Refusal> {
    let is_within = column.unsigned_abs().max(row.unsigned_abs()) <= LAST_POSITION;
    if is_within { Ok(()) } else { Err(Refusal::Reach) }
}

/// The position on one `side` of a tile, counted as in a [`Neighbourhood`].
fn beside((column, row): Position, side: usize) -> Position {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}
