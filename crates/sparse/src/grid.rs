//! The tiles: found by position, linked to their neighbours, and stored twice over.

use lifeleap_engine::hardware::Pages;
use lifeleap_engine::kernel::Window;
use lifeleap_engine::memory::{Cap, system_allows};
use lifeleap_pattern::HashMap;

use crate::tile::{Neighbourhood, SELF, SIDE, TileId};

/// A tile's `(column, row)`.
pub type Position = (i64, i64);

/// Why there is no new tile.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// The grid would take this many bytes.
    Memory(usize),
    /// Its cells' coordinates would overflow.
    Reach,
}

/// What a tile costs: its cells twice, and its share of the links, the map and a pass's lists.
const TILE_BYTES: usize = 2 * size_of::<Window>() + 128;

/// The last column or row of tiles, with room to spare for sums of coordinates.
const LAST_POSITION: u64 = i64::MAX as u64 / SIDE as u64 - 2;

/// Every stored tile. One that is not stored is dead, now and a pass ago.
#[derive(Default)]
pub struct Grid {
    pub cap: Cap,
    /// Each tile's cells.
    pub now: Pages<Window>,
    /// Each tile's cells a pass ago, which the next pass overwrites.
    pub before: Pages<Window>,
    pub neighbourhoods: Vec<Neighbourhood>,
    positions: Vec<Position>,
    ids: HashMap<Position, TileId>,
    free: Vec<TileId>,
}

impl Grid {
    /// The stored tiles, in the order of their ids.
    pub fn tiles(&self) -> impl Iterator<Item = (TileId, Position)> {
        let own_ids = self.neighbourhoods.iter().map(|around| around[SELF]);
        own_ids.zip(self.positions.iter().copied()).filter(|&(id, _)| id != TileId::ABSENT)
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

    /// Adds the absent tile on one `side` of tile `id`.
    pub fn add_neighbour(&mut self, id: TileId, side: usize) -> Result<TileId, Refusal> {
        self.add(beside(self.positions[id.index()], side))
    }

    fn add(&mut self, position: Position) -> Result<TileId, Refusal> {
        if position.0.unsigned_abs().max(position.1.unsigned_abs()) > LAST_POSITION {
            return Err(Refusal::Reach);
        }
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.new_id()?,
        };
        self.ids.insert(position, id);
        self.positions[id.index()] = position;
        let around = std::array::from_fn(|side| self.find(beside(position, side)));
        self.neighbourhoods[id.index()] = around;
        self.tell_neighbours(around, id);
        Ok(id)
    }

    /// Frees a tile that is dead, now and a pass ago.
    pub fn free(&mut self, id: TileId) {
        self.ids.remove(&self.positions[id.index()]);
        self.tell_neighbours(self.neighbourhoods[id.index()], TileId::ABSENT);
        self.free.push(id);
    }

    /// Links every tile of `around`, the middle one too, to `middle` as the tile in the middle.
    fn tell_neighbours(&mut self, around: Neighbourhood, middle: TileId) {
        for (side, neighbour) in around.into_iter().enumerate() {
            if neighbour != TileId::ABSENT {
                self.neighbourhoods[neighbour.index()][8 - side] = middle;
            }
        }
    }

    fn new_id(&mut self) -> Result<TileId, Refusal> {
        let index = self.positions.len().max(1);
        self.reserve(index + 1)?;
        self.positions.resize(index + 1, (0, 0));
        self.neighbourhoods.resize(index + 1, Neighbourhood::default());
        (self.now[index], self.before[index]) = Default::default();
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
        Err(Refusal::Memory(tiles.saturating_add(tiles / 64).saturating_mul(TILE_BYTES)))
    }

    fn try_grow(&mut self, capacity: usize) -> bool {
        let bytes = capacity.saturating_mul(TILE_BYTES);
        let more = capacity - self.positions.len();
        u32::try_from(capacity).is_ok()
            && self.cap.allows(bytes)
            && system_allows(self.capacity() * TILE_BYTES, bytes)
            && self.positions.try_reserve_exact(more).is_ok()
            && self.neighbourhoods.try_reserve_exact(more).is_ok()
            && self.now.resize(capacity)
            && self.before.resize(capacity)
    }

    pub fn capacity(&self) -> usize {
        self.now.len().min(self.before.len())
    }

    pub fn memory(&self) -> usize {
        self.positions.len() * TILE_BYTES
    }

    /// Forgets every tile, and keeps the memory.
    pub fn clear(&mut self) {
        self.neighbourhoods.clear();
        self.positions.clear();
        self.ids.clear();
        self.free.clear();
    }
}

/// The position on one `side` of a tile, counted as in a [`Neighbourhood`].
fn beside((column, row): Position, side: usize) -> Position {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}
