//! [`Field`]: 512×512 cells, of which only those near a change are computed.
//!
//! A pass is eight generations, in which a change spreads by one block. So a block is *awake* if it
//! or a neighbour differs from itself two generations ago, and any other would come out as it is.
//! Windows are laid wherever the awake blocks are, which takes fewer than a fixed grid of tiles.

use lifeleap_kernel::simd::{Simd, Vector};
use lifeleap_kernel::{Kernel, Trace, Window, vectorize};
use lifeleap_pattern::Rule;
use lifeleap_pattern::orbit::Cell;
use lifeleap_tree::ones;

use super::bits::{BANDS, BLOCK, BLOCKS, Bits, Corner, lanes_at, traced_blocks};

/// The generations in a pass.
pub const PASS: u64 = BLOCK as u64;

/// The side, in cells.
pub const SIDE: i64 = (BLOCKS * BLOCK) as i64;

/// The blocks along a side of a window's interior.
const INSIDE: usize = 6;

/// The first and the last block of a band, or band of the field. These have no room for a rim.
const EDGES: u64 = 1 | 1 << (BLOCKS - 1);

pub struct Field {
    kernel: Kernel,
    pub cells: Bits,
    /// For each band, a bit for each block that is awake.
    pub awake: [u64; BANDS],
    /// A bit for each band that has such a block.
    pub awake_bands: u64,
    /// The windows of the last pass.
    corners: Vec<Corner>,
    windows: Vec<Window>,
    /// What its last two generations changed.
    traces: Vec<Trace>,
}

impl Field {
    pub fn new(rule: Rule) -> Self {
        let (kernel, cells) = (Kernel::new(rule), Bits::new());
        let (corners, windows, traces) = Default::default();
        Self { kernel, cells, awake: [0; BANDS], awake_bands: 0, corners, windows, traces }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.awake.fill(0);
        self.awake_bands = 0;
    }

    /// Whether a cell is far enough from the edges to be set.
    pub fn has_room_for((x, y): Cell) -> bool {
        let room = BLOCK as i64..SIDE - BLOCK as i64;
        room.contains(&x) && room.contains(&y)
    }

    /// Wakes these `blocks` of a band, and their neighbours.
    pub fn wake(&mut self, band: usize, blocks: u64) {
        for awake in &mut self.awake[band - 1..=band + 1] {
            *awake |= blocks << 1 | blocks | blocks >> 1;
        }
        self.awake_bands |= 0b111 << (band - 1);
    }

    /// Wakes every block that has live cells.
    pub fn wake_all(&mut self) {
        for band in 1..BLOCKS - 1 {
            if self.cells.occupied[band] != 0 {
                self.wake(band, self.cells.occupied[band]);
            }
        }
    }

    /// The most live cells that there can be.
    pub fn most_cells(&self) -> u64 {
        let blocks: u32 = self.cells.occupied.iter().map(|band| band.count_ones()).sum();
        u64::from(blocks) * (BLOCK * BLOCK) as u64
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Cell> {
        let rows = (0..BLOCKS * BLOCK).filter(|y| self.cells.occupied[y / BLOCK] != 0);
        let words = rows.flat_map(|y| (0..BLOCKS * BLOCK).step_by(64).map(move |x| (x, y)));
        words.flat_map(|(x, y)| ones(self.cells.row(x, y)).map(move |i| ((x + i) as i64, y as i64)))
    }

    /// A hash of what the last pass computed.
    pub fn fingerprint(&self) -> u64 {
        let rows = self.windows.iter().flat_map(|window| window.0.as_flattened());
        rows.fold(0, |sum, row| sum.wrapping_add(*row))
    }

    /// Runs a pass. If there is no room for that, returns `false`, and only the cells stay valid.
    pub fn pass(&mut self) -> bool {
        vectorize!(self.kernel.instruction_set(), |simd| self.pass_on(simd))
    }

    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S) -> bool {
        if !self.lay_windows(simd) {
            return false;
        }
        self.kernel.advance(&mut self.windows, PASS as u32 - 2, false);
        self.traces.resize(self.windows.len(), Trace::default());
        self.kernel.advance_tracing(&mut self.windows, &mut self.traces, 2, false);
        let dead = simd.load(&[0; 8]);
        for ((&corner, window), trace) in self.corners.iter().zip(&self.windows).zip(&self.traces) {
            self.cells.store(simd, corner, window);
            let changed = traced_blocks(simd, trace);
            let wider = changed << 1 | changed | changed >> 1;
            let near = dead.slide::<7>(wider) | wider | wider.slide::<1>(dead);
            let awake = lanes_at(&mut self.awake, corner.band);
            *awake = (simd.load(awake) | near << corner.column as u32).lanes();
            self.awake_bands |= u64::from(near.occupied_lanes()) << corner.band;
        }
        true
    }

    /// Cuts out windows whose interiors cover the awake blocks, and puts those to sleep.
    #[inline(always)]
    fn lay_windows<S: Simd>(&mut self, simd: S) -> bool {
        self.corners.clear();
        if self.awake_bands & EDGES != 0 {
            return false;
        }
        while self.awake_bands != 0 {
            let top = self.awake_bands.trailing_zeros() as usize;
            let bands = &mut self.awake[top..top + INSIDE];
            let columns = bands.iter().fold(0, |any, band| any | band);
            if columns & EDGES != 0 {
                return false;
            }
            // It must hold the top band's first block, and goes as far west as is of use.
            let reach = bands[0].trailing_zeros().saturating_sub(INSIDE as u32 - 1);
            let left = (columns >> reach).trailing_zeros() + reach;
            for (band, blocks) in (top..).zip(bands) {
                *blocks &= !(((1 << INSIDE) - 1) << left);
                self.awake_bands &= !u64::from(*blocks == 0).wrapping_shl(band as u32);
            }
            self.corners.push(Corner { column: left as usize - 1, band: top - 1 });
        }
        self.windows.resize(self.corners.len(), Window::default());
        for (&corner, window) in self.corners.iter().zip(&mut self.windows) {
            self.cells.load(simd, corner, window);
        }
        true
    }

    /// Writes to `marks` every cell that ever lives in a field that is asleep, if there is room.
    pub fn mark(&mut self, marks: &mut Bits) -> bool {
        self.wake_all();
        vectorize!(self.kernel.instruction_set(), |simd| self.mark_on(simd, marks))
    }

    #[inline(always)]
    fn mark_on<S: Simd>(&mut self, simd: S, marks: &mut Bits) -> bool {
        if !self.lay_windows(simd) {
            return false;
        }
        marks.clear();
        for (&corner, &even) in self.corners.iter().zip(&self.windows) {
            let mut odd = [even];
            self.kernel.advance(&mut odd, 1, false);
            marks.store(simd, corner, &(even | odd[0]));
        }
        true
    }
}
