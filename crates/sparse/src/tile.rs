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

use lifeleap_engine::kernel::Window;
use lifeleap_engine::simd::{Lanes, Simd, Vector};

/// The width of the rim, and so the most generations in a visit.
pub const HALO: u32 = 8;

/// A tile's side, in cells.
pub const SIDE: u32 = 64 - 2 * HALO;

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

/// A tile and its neighbours, row by row from the north-west.
pub type Neighbourhood = [TileId; 9];

/// A tile's own place in its [`Neighbourhood`].
pub const SELF: usize = 4;

/// The tiles of a [`Neighbourhood`] whose windows hold some cells of the middle one, a bit each.
#[derive(Clone, Copy, Default)]
pub struct Reach(pub u16);

impl Reach {
    /// The reach of a tile's cells, given all its vectors ORed together.
    #[inline(always)]
    fn of(lanes: Lanes) -> Self {
        const WEST: u64 = 0xFF << HALO;
        const EAST: u64 = 0xFF << SIDE;
        let across = |row: u64| {
            u16::from(row & WEST != 0) | u16::from(row != 0) << 1 | u16::from(row & EAST != 0) << 2
        };
        let all = lanes[1] | lanes[2] | lanes[3] | lanes[4] | lanes[5] | lanes[6];
        Self(across(lanes[1]) | across(all) << 3 | across(lanes[6]) << 6)
    }

    /// The reach of all the live cells of `tile`.
    pub fn of_cells(tile: &Window) -> Self {
        Self::of(std::array::from_fn(|lane| tile.0.iter().fold(0, |any, lanes| any | lanes[lane])))
    }
}

/// The tile in the middle of `around`, with its rim filled in.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, cells: &[Window], around: &Neighbourhood) -> Window {
    #[inline(always)]
    fn across<S: Simd>(simd: S, tiles: &[&Window], k: usize) -> S::Vector {
        simd.load(&tiles[0].0[k]) >> SIDE
            | simd.load(&tiles[1].0[k])
            | simd.load(&tiles[2].0[k]) << SIDE
    }
    let mut tiles = [&cells[0]; 9];
    for (tile, id) in tiles.iter_mut().zip(around) {
        *tile = &cells[id.index()];
    }
    let dead = simd.load(&[0; 8]);
    let mut window = Window::default();
    for (k, lanes) in window.0.iter_mut().enumerate() {
        let north = across(simd, &tiles[..3], k).slide::<6>(dead);
        let south = dead.slide::<2>(across(simd, &tiles[6..], k));
        *lanes = (north | across(simd, &tiles[3..6], k) | south).lanes();
    }
    window
}

/// Overwrites `tile` with the middle of `window`, and returns the reach of the cells that changed.
#[inline(always)]
pub fn store(simd: impl Simd, window: &Window, tile: &mut Window) -> Reach {
    let mut changed = simd.load(&[0; 8]);
    for (new, old) in window.0.iter().zip(&mut tile.0) {
        let new = simd.load(new) & simd.load(&INTERIOR);
        changed = changed | (new ^ simd.load(old));
        *old = new.lanes();
    }
    Reach::of(changed.lanes())
}
