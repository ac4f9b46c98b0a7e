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

/// Some tiles of a [`Neighbourhood`], a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Sides(pub u16);

impl Sides {
    /// The tiles that some cells of the middle one are near. `cells` has them in its six inner lanes,
    /// and again in the outer two those that are near the top and the bottom. `depth` columns are
    /// near a side.
    #[inline(always)]
    fn near<S: Simd>(simd: S, cells: S::Vector, depth: u32) -> Self {
        // From the lanes that have cells: whether the first has, one of the others, and the last.
        let down = |lanes: u8| {
            u16::from(lanes & 1) | u16::from(lanes & 0x7E != 0) << 3 | u16::from(lanes >> 7) << 6
        };
        let edge = (1 << depth) - 1;
        let west = (cells & simd.load(&[edge << HALO; 8])).occupied_lanes();
        let all = (cells & simd.load(&[COLUMNS; 8])).occupied_lanes();
        let east = (cells & simd.load(&[edge << (HALO + SIDE - depth); 8])).occupied_lanes();
        Self(down(west) | down(all) << 1 | down(east) << 2)
    }
}

/// The tile in the middle of `around`, with its rim filled in.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, cells: &[Window], around: &Neighbourhood) -> [S::Vector; 8] {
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
    let mut window = [dead; 8];
    for (k, vector) in window.iter_mut().enumerate() {
        let north = across(simd, &tiles[..3], k).slide::<6>(dead);
        let south = dead.slide::<2>(across(simd, &tiles[6..], k));
        *vector = north | across(simd, &tiles[3..6], k) | south;
    }
    window
}

/// What a visit found.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The tiles whose windows hold a cell that differs from the one overwritten.
    pub changed: Sides,
    /// The tiles that a live cell of this one was next to, at some time.
    pub touches: Sides,
    /// Whether a live cell was in this tile or next to it, at some time.
    pub is_touched: bool,
}

/// Overwrites `tile` with the middle of `window`, which came about as `trace` tells.
#[inline(always)]
pub fn store<S: Simd>(
    simd: S,
    window: [S::Vector; 8],
    trace: [S::Vector; 3],
    tile: &mut Window,
) -> Outcome {
    const AND_NEXT: u64 = COLUMNS | COLUMNS << 1 | COLUMNS >> 1;
    let (interior, dead) = (simd.load(&INTERIOR), simd.load(&[0; 8]));
    let top = simd.load(&[AND_NEXT, 0, 0, 0, 0, 0, 0, 0]);
    let bottom = simd.load(&[0, 0, 0, 0, 0, 0, 0, AND_NEXT]);

    let mut changed = dead;
    for (new, old) in window.into_iter().zip(&mut tile.0) {
        let new = new & interior;
        changed = changed | (new ^ simd.load(old));
        *old = new.lanes();
    }
    let changed = changed | changed.slide::<1>(dead) & top | dead.slide::<7>(changed) & bottom;

    let [first, middle, last] = trace;
    let inner = (first | middle | last) & (interior | interior << 1 | interior >> 1);
    let touches = inner | first.slide::<1>(dead) & top | dead.slide::<7>(last) & bottom;
    Outcome {
        changed: Sides::near(simd, changed, HALO),
        touches: Sides::near(simd, touches, 1),
        is_touched: (inner | last & top | first & bottom).occupied_lanes() != 0,
    }
}
