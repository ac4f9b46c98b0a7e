//! [`Blocks`]: some of a field's blocks, and the windows that cover them.

use lifeleap_kernel::simd::{Simd, Vector};

use super::bits::{BANDS, BLOCKS, Corner, lanes_at};

/// The blocks along a side of a window's interior.
const INSIDE: usize = 6;

/// The first and the last block of a band, or band of the field. These have no room for a rim.
const EDGES: u64 = 1 | 1 << (BLOCKS - 1);

pub struct Blocks {
    /// For each band, a bit for each block.
    pub bands: [u64; BANDS],
    /// A bit for each band that has any.
    pub any: u64,
}

/// A block is too near the edge of the field for a window.
pub struct NoRoom;

impl Blocks {
    pub const NONE: Self = Self { bands: [0; BANDS], any: 0 };

    /// Adds these `blocks` of a band, and their neighbours.
    pub fn add_around(&mut self, band: usize, blocks: u64) {
        for band in &mut self.bands[band - 1..=band + 1] {
            *band |= blocks << 1 | blocks | blocks >> 1;
        }
        self.any |= 0b111 << (band - 1);
    }

    /// Adds the blocks of eight bands from `first` on.
    #[inline(always)]
    pub fn add_bands<S: Simd>(&mut self, simd: S, first: usize, blocks: S::Vector) {
        let bands = lanes_at(&mut self.bands, first);
        *bands = (simd.load(bands) | blocks).lanes();
        self.any |= u64::from(blocks.occupied_lanes()) << first;
    }

    #[inline(always)]
    pub fn remove(&mut self, band: usize, blocks: u64) {
        self.bands[band] &= !blocks;
        self.any &= !u64::from(self.bands[band] == 0).wrapping_shl(band as u32);
    }

    /// Those blocks of a band that are in the set, or next to one that is.
    #[inline(always)]
    pub fn around(&self, band: usize) -> u64 {
        let blocks = self.bands[band.saturating_sub(1)] | self.bands[band] | self.bands[band + 1];
        blocks << 1 | blocks | blocks >> 1
    }

    /// Takes out the blocks in the interior of a window, which is placed to hold the first of them.
    #[inline(always)]
    pub fn take_window(&mut self) -> Result<Corner, NoRoom> {
        let top = self.any.trailing_zeros() as usize;
        let bands: [u64; INSIDE] = *self.bands[top..].first_chunk().expect("there are spare bands");
        let columns = bands.iter().fold(0, |any, band| any | band);
        if (self.any | columns) & EDGES != 0 {
            return Err(NoRoom);
        }
        // It goes as far west as is of use.
        let reach = bands[0].trailing_zeros().saturating_sub(INSIDE as u32 - 1);
        let left = (columns >> reach).trailing_zeros() + reach;
        let inside = ((1 << INSIDE) - 1) << left;
        // What it holds is then centred, so that it can spread any way.
        let height = (1..)
            .zip(bands)
            .fold(0, |last, (count, band)| if band & inside == 0 { last } else { count });
        let width = ((columns & inside) >> left).ilog2() as usize + 1;
        let centred =
            |first: usize, length: usize| first.saturating_sub((INSIDE - length) / 2).max(1);
        let (left, top) = (centred(left as usize, width), centred(top, height));
        for band in top..top + INSIDE {
            self.remove(band, ((1 << INSIDE) - 1) << left);
        }
        Ok(Corner { column: left - 1, band: top - 1 })
    }
}
