//! A tile: 48×48 cells, kept in the middle of a window whose rim is dead.
//!
//! The rim is as wide as a lane is tall, so a visit fills it from the eight neighbours by shifting
//! bits sideways and sliding whole lanes up and down:
//!
//! ```text
//!           bits 0–7   8–55   56–63
//! lane 0   │   nw   │   n    │  ne  │
//! lanes 1–6│   w    │  tile  │  e   │
//! lane 7   │   sw   │   s    │  se  │
//! ```

use std::ops::Range;

use lifeleap_kernel::Window;
use lifeleap_kernel::simd::{Lanes, Simd, Vector};
use lifeleap_tree::ones;

/// The width of the rim, and so the most generations in a visit.
pub const HALO: u32 = 8;

/// A tile's side, in cells.
pub const SIDE: u32 = 64 - 2 * HALO;

/// How far a change spreads in two generations.
pub const REACH: u32 = 2;

/// The bits of a row that are the tile's own.
pub const COLUMNS: u64 = u64::MAX >> (2 * HALO) << HALO;

const INTERIOR: Lanes = [0, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, 0];

/// A tile's place in the arrays of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileId(pub u32);

impl TileId {
    /// Stands for every tile that is not stored. Its cells are dead for ever.
    pub const ABSENT: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some tiles, a bit for each.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    #[inline(always)]
    pub fn insert(&mut self, id: TileId) {
        self.insert_if(id, true);
    }

    /// Adds a tile on a `condition` that is too hard to predict for a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, id: TileId, condition: bool) {
        let word = id.index() / 64;
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= u64::from(condition) << (id.index() % 64);
    }

    pub fn remove(&mut self, id: TileId) {
        if let Some(word) = self.0.get_mut(id.index() / 64) {
            *word &= !(1 << (id.index() % 64));
        }
    }

    #[inline(always)]
    pub fn contains(&self, id: TileId) -> bool {
        self.0.get(id.index() / 64).is_some_and(|word| word >> (id.index() % 64) & 1 == 1)
    }

    /// Adds all the tiles of `other`.
    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            *word |= more;
        }
    }

    /// Does the same, and makes `new` those that it did not have.
    pub fn add_noting(&mut self, other: &Self, new: &mut Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        new.0.clear();
        new.0.extend(self.0.iter().zip(&other.0).map(|(word, more)| more & !word));
        self.add(other);
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Appends to `list` the tiles whose ids are in a range, in order.
    pub fn list(&self, ids: Range<usize>, list: &mut Vec<TileId>) {
        for index in ids.start / 64..ids.end.div_ceil(64).min(self.0.len()) {
            let first = 64 * index;
            let from_start = u64::MAX << ids.start.saturating_sub(first);
            let up_to_end = u64::MAX >> (first + 64).saturating_sub(ids.end);
            let word = self.0[index] & from_start & up_to_end;
            list.extend(ones(word).map(|bit| TileId((first + bit) as u32)));
        }
    }

    /// The tiles that have a multiple of `step` others before them, but not the first.
    pub fn every(&self, step: usize) -> Vec<TileId> {
        let mut found = Vec::new();
        let mut to_skip = step;
        for (first, &word) in (0..).step_by(64).zip(&self.0) {
            let count = word.count_ones() as usize;
            while to_skip < count {
                found.extend(ones(word).nth(to_skip).map(|bit| TileId(first + bit as u32)));
                to_skip += step;
            }
            to_skip -= count;
        }
        found
    }
}

/// A tile and its neighbours, row by row from the north-west.
pub type Neighbourhood = [TileId; 9];

/// A tile's own place in its [`Neighbourhood`].
pub const SELF: usize = 4;

/// Some tiles of a [`Neighbourhood`], a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Sides(pub u16);

/// The vectors of a window, or-ed together as in a `Trace`: the first two, the middle four, the
/// last two.
#[inline(always)]
pub fn trace_of<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 3] {
    [a | b, c | d | e | f, g | h]
}

/// For each set of lanes, the [`Sides`] that it reaches in the western column of a neighbourhood.
/// The other two columns are the same bits, shifted by one and by two.
const WESTERN_SIDES: [u8; 256] = {
    let mut table = [0; 256];
    let mut lanes = 0;
    while lanes < 256 {
        let north = lanes & 1;
        let level = (lanes & 0b0111_1110 != 0) as usize;
        let south = lanes >> 7;
        table[lanes] = (north | level << 3 | south << 6) as u8;
        lanes += 1;
    }
    table
};

impl Sides {
    /// The tiles within [`REACH`] of the middle one's own cells in `trace`.
    #[inline(always)]
    pub fn near<S: Simd>(simd: S, [first, middle, last]: [S::Vector; 3]) -> Self {
        // The six inner lanes take all the tile's rows. The first lane takes its top two rows,
        // which are the first of lane 1, and the last lane its bottom two.
        let dead = simd.load(&[0; 8]);
        let top = first.slide::<1>(dead) & simd.load(&[COLUMNS, 0, 0, 0, 0, 0, 0, 0]);
        let bottom = dead.slide::<7>(last) & simd.load(&[0, 0, 0, 0, 0, 0, 0, COLUMNS]);
        let cells = (first | middle | last) & simd.load(&INTERIOR) | top | bottom;
        let column_of = |lanes: u8| u16::from(WESTERN_SIDES[usize::from(lanes)]);
        let edge = (1 << REACH) - 1;
        let west = (cells & simd.load(&[edge << HALO; 8])).occupied_lanes();
        let east = (cells & simd.load(&[edge << (HALO + SIDE - REACH); 8])).occupied_lanes();
        Self(column_of(west) | column_of(cells.occupied_lanes()) << 1 | column_of(east) << 2)
    }
}

/// Whether no cell of `trace` is in the tile or within [`REACH`] of it.
#[inline(always)]
pub fn is_isolated<S: Simd>(simd: S, [first, middle, last]: [S::Vector; 3]) -> bool {
    const NEAR: u64 = COLUMNS | COLUMNS << REACH | COLUMNS >> REACH;
    // The last two rows of lane 0 are just above the tile, and the first two of lane 7 just below.
    let near = first & simd.load(&[0, NEAR, NEAR, NEAR, NEAR, NEAR, NEAR, NEAR])
        | middle & simd.load(&[0, NEAR, NEAR, NEAR, NEAR, NEAR, NEAR, 0])
        | last & simd.load(&[NEAR, NEAR, NEAR, NEAR, NEAR, NEAR, NEAR, 0]);
    near.occupied_lanes() == 0
}

/// Rows of a window and their numbers, from the top down. Lanes with no live cell are left out.
#[inline(always)]
pub fn occupied_rows(window: &Window) -> impl Iterator<Item = (usize, u64)> {
    let lanes = window.0.iter().fold([0; 8], |any, rows| std::array::from_fn(|j| any[j] | rows[j]));
    let occupied = (0..8).fold(0, |bits, j| bits | u64::from(lanes[j] != 0) << j);
    ones(occupied).flat_map(move |j| (0..8).map(move |k| (8 * j + k, window.0[k][j])))
}

/// The tile in the middle of `around`, with its rim filled in. Tiles are `stride` apart in `cells`.
///
/// A stored tile is dead outside its interior, so the nine can be moved into place and or-ed:
///
/// - Across, a neighbour is 48 columns away, which is a shift of each row's word.
/// - Down, it is 48 rows away. Row `8j + k` is lane `j` of vector `k`, so that is a slide by six
///   lanes. The north tile's last interior rows, in lane 6, become this window's rim in lane 0.
#[inline(always)]
pub fn gather<S: Simd>(
    simd: S,
    cells: &[Window],
    stride: usize,
    around: &Neighbourhood,
) -> [S::Vector; 8] {
    #[inline(always)]
    fn across<S: Simd>(simd: S, tiles: &[&Window], k: usize) -> S::Vector {
        simd.load(&tiles[0].0[k]) >> SIDE
            | simd.load(&tiles[1].0[k])
            | simd.load(&tiles[2].0[k]) << SIDE
    }
    let mut tiles = [&cells[0]; 9];
    for (tile, id) in tiles.iter_mut().zip(around) {
        *tile = &cells[id.index() * stride];
    }
    let dead = simd.load(&[0; 8]);
    let mut window = [dead; 8];
    for (k, vector) in window.iter_mut().enumerate() {
        let north = across(simd, &tiles[..3], k).slide::<6>(dead);
        let south = dead.slide::<2>(across(simd, &tiles[6..], k));
        *vector = north | across(simd, &tiles[3..6], k) | south;
    }
    window
}

/// Overwrites `tile` with the middle of `window`, and tells whether that made a difference.
#[inline(always)]
pub fn store<S: Simd>(simd: S, window: [S::Vector; 8], tile: &mut Window) -> bool {
    let interior = simd.load(&INTERIOR);
    let mut differences = simd.load(&[0; 8]);
    for (new, old) in window.into_iter().zip(&mut tile.0) {
        let new = new & interior;
        differences = differences | (new ^ simd.load(old));
        *old = new.lanes();
    }
    differences.occupied_lanes() != 0
}
