//! [`Bits`]: a square of cells from which a window can be cut at any block.
//!
//! A *block* is 8×8 cells, a *band* a row of blocks, and a *strip* 64 columns. Each strip has a list
//! of the first rows of all its bands, then one of the second rows, and so on. So a vector of a
//! window is eight neighbours in such a list, shifted together with eight from the next strip.

use lifeleap_kernel::simd::{Lanes, Simd, Vector};
use lifeleap_kernel::{Trace, Window};

/// The side of a block, which is also the width of a window's rim.
pub const BLOCK: usize = 8;

/// The blocks along a side, which are a bit each of one word.
pub const BLOCKS: usize = 64;

/// The bands that are stored. A window may hang over the end.
pub const BANDS: usize = BLOCKS + 8;

const STRIPS: usize = BLOCKS * BLOCK / 64 + 1;

/// The middle 48×48 cells of a window.
const INTERIOR: Lanes = inner_lanes(0x00FF_FFFF_FFFF_FF00);

/// `bits` in all lanes but the first and the last.
const fn inner_lanes(bits: u64) -> Lanes {
    [0, bits, bits, bits, bits, bits, bits, 0]
}

/// The eight words from `first` on.
#[inline(always)]
pub fn lanes_at(words: &mut [u64; BANDS], first: usize) -> &mut Lanes {
    words[first..].first_chunk_mut().expect("there are spare bands")
}

/// The block at the top-left of a window.
#[derive(Clone, Copy)]
pub struct Corner {
    pub column: usize,
    pub band: usize,
}

pub struct Bits {
    strips: Box<[[[u64; BANDS]; BLOCK]; STRIPS]>,
    /// For each band, a bit for each block that has live cells.
    pub occupied: [u64; BANDS],
}

impl Bits {
    pub fn new() -> Self {
        Self { strips: Box::new([[[0; BANDS]; BLOCK]; STRIPS]), occupied: [0; BANDS] }
    }

    pub fn clear(&mut self) {
        let columns = self.occupied.iter().fold(0, |any, band| any | band);
        for (strip, blocks) in self.strips.iter_mut().zip(columns.to_le_bytes()) {
            if blocks != 0 {
                strip.as_flattened_mut().fill(0);
            }
        }
        self.occupied.fill(0);
    }

    #[inline(always)]
    pub fn has_more_than(&self, cells: u64) -> bool {
        #[inline(always)]
        fn count(words: &[u64]) -> u64 {
            words.iter().map(|word| u64::from(word.count_ones())).sum()
        }
        count(&self.occupied) * (BLOCK * BLOCK) as u64 > cells
            && count(self.strips.as_flattened().as_flattened()) > cells
    }

    /// The 64 cells from `(x, y)` eastwards.
    #[inline(always)]
    pub fn row(&self, x: usize, y: usize) -> u64 {
        let word = |strip: usize| u128::from(self.strips[strip][y % BLOCK][y / BLOCK]);
        ((word(x / 64) | word(x / 64 + 1) << 64) >> (x % 64)) as u64
    }

    /// Kills those `cells` of a [`row`](Self::row). Their blocks still count as occupied.
    #[inline(always)]
    pub fn erase(&mut self, x: usize, y: usize, cells: u64) {
        let cells = u128::from(cells) << (x % 64);
        self.strips[x / 64][y % BLOCK][y / BLOCK] &= !cells as u64;
        self.strips[x / 64 + 1][y % BLOCK][y / BLOCK] &= !(cells >> 64) as u64;
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, y: usize) {
        self.strips[x / 64][y % BLOCK][y / BLOCK] |= 1 << (x % 64);
        self.occupied[y / BLOCK] |= 1 << (x / BLOCK);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, Corner { column, band }: Corner, window: &mut Window) {
        let strip = column / 8;
        let shift = (column % 8 * BLOCK) as u32;
        for (k, lanes) in window.0.iter_mut().enumerate() {
            let west = simd.load(lanes_at(&mut self.strips[strip][k], band));
            let east = simd.load(lanes_at(&mut self.strips[strip + 1][k], band));
            // In two steps, as a shift by 64 is not defined.
            *lanes = (west >> shift | east << 1 << (63 - shift)).lanes();
        }
    }

    /// Writes the interior of a window.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, corner: Corner, window: &Window) {
        let Corner { column, band } = corner;
        let strip = column / 8;
        let shift = (column % 8 * BLOCK) as u32;
        let (interior, mut live) = (simd.load(&INTERIOR), simd.load(&[0; 8]));
        let west = interior << shift;
        let east = interior >> 1 >> (63 - shift);
        for (k, lanes) in window.0.iter().enumerate() {
            let new = simd.load(lanes) & interior;
            let old = lanes_at(&mut self.strips[strip][k], band);
            *old = (simd.load(old) & !west | new << shift).lanes();
            let old = lanes_at(&mut self.strips[strip + 1][k], band);
            *old = (simd.load(old) & !east | new >> 1 >> (63 - shift)).lanes();
            live = live | new;
        }
        let occupied = lanes_at(&mut self.occupied, band);
        let elsewhere = simd.load(occupied) & !inner_blocks(simd, corner);
        *occupied = (elsewhere | blocks(simd, live) << column as u32).lanes();
    }
}

/// The blocks of a window's interior, in the eight bands from its first.
#[inline(always)]
pub fn inner_blocks<S: Simd>(simd: S, corner: Corner) -> S::Vector {
    simd.load(&inner_lanes(0x7E)) << corner.column as u32
}

/// Likewise, the blocks within two cells of the interior's cells in `trace`.
#[inline(always)]
pub fn blocks_near<S: Simd>(simd: S, corner: Corner, trace: &Trace) -> S::Vector {
    let (interior, dead) = (simd.load(&INTERIOR), simd.load(&[0; 8]));
    let first = simd.load(&trace.first) & interior;
    let last = simd.load(&trace.last) & interior;
    let level = first | simd.load(&trace.middle) & interior | last;
    let cells = first.slide::<1>(dead) | level | dead.slide::<7>(last);
    blocks(simd, cells << 2 | cells >> 2) << corner.column as u32
}

/// In each lane, a bit for each byte that is not zero.
#[inline(always)]
fn blocks<S: Simd>(simd: S, mut cells: S::Vector) -> S::Vector {
    for shift in [4, 2, 1] {
        cells = cells | cells >> shift;
    }
    cells = cells & simd.load(&[0x0101_0101_0101_0101; 8]);
    for shift in [7, 14, 28] {
        cells = cells | cells >> shift;
    }
    cells & simd.load(&[0xFF; 8])
}
