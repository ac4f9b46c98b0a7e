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
use lifeleap_engine::simd::{Lanes, Simd, Vector, baseline};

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
    fn of<S: Simd>(simd: S, cells: S::Vector) -> Self {
        // From the lanes that have cells: whether the first has, any has, and the last has.
        let down = |lanes: u8| {
            u16::from(lanes >> 1 & 1) | u16::from(lanes != 0) << 3 | u16::from(lanes >> 6 & 1) << 6
        };
        let west = (cells & simd.load(&[0xFF << HALO; 8])).occupied_lanes();
        let east = (cells & simd.load(&[0xFF << SIDE; 8])).occupied_lanes();
        Self(down(west) | down(cells.occupied_lanes()) << 1 | down(east) << 2)
    }

    /// The reach of all the live cells of `tile`.
    pub fn of_cells(tile: &Window) -> Self {
        let simd = baseline();
        Self::of(simd, tile.0.iter().fold(simd.load(&[0; 8]), |any, lanes| any | simd.load(lanes)))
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

/// What a visit found.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The reach of the cells that differ from those overwritten.
    pub changed: Reach,
    pub is_alive: bool,
    /// Whether cells lived in the window's rim.
    pub spilled: bool,
}

/// Overwrites `tile` with the middle of `window`.
#[inline(always)]
pub fn store(simd: impl Simd, window: &Window, tile: &mut Window) -> Outcome {
    let interior = simd.load(&INTERIOR);
    let [mut changed, mut all] = [simd.load(&[0; 8]); 2];
    for (new, old) in window.0.iter().zip(&mut tile.0) {
        all = all | simd.load(new);
        let new = simd.load(new) & interior;
        changed = changed | (new ^ simd.load(old));
        *old = new.lanes();
    }
    Outcome {
        changed: Reach::of(simd, changed),
        is_alive: (all & interior).occupied_lanes() != 0,
        spilled: (all & !interior).occupied_lanes() != 0,
    }
}
