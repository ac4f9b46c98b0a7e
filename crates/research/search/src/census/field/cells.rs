//! [`Field`]: 512×512 cells, of which only those near a change are computed.
//!
//! A pass is eight generations. As in the sparse engine, a block is *awake* if a cell within two of
//! it has differed from itself two generations earlier, and any other would come out as it is. But
//! windows are laid wherever the awake blocks are, which takes fewer than a fixed grid of tiles.
//! If a change comes near a block that no window covers, more are laid for the same pass.

use lifeleap_kernel::simd::{Simd, Vector};
use lifeleap_kernel::{Kernel, Trace, Window, vectorize};
use lifeleap_pattern::Rule;
use lifeleap_pattern::orbit::Cell;
use lifeleap_tree::ones;

use super::bits::{BANDS, BLOCK, BLOCKS, Bits, Corner, blocks_near, inner_blocks, lanes_at};
use super::blocks::{Blocks, NoRoom};

/// The generations in a pass.
pub const PASS: u64 = BLOCK as u64;

/// The side, in cells.
pub const SIDE: i64 = (BLOCKS * BLOCK) as i64;

pub struct Field {
    kernel: Kernel,
    pub cells: Bits,
    pub awake: Box<Blocks>,
    /// The blocks that the pass has yet to cover.
    due: Box<Blocks>,
    /// The windows of the last pass.
    corners: Vec<Corner>,
    windows: Vec<Window>,
    traces: Vec<Trace>,
}

impl Field {
    pub fn new(rule: Rule) -> Self {
        let [awake, due] = [Blocks::NONE; 2].map(Box::new);
        Self {
            kernel: Kernel::new(rule),
            cells: Bits::new(),
            awake,
            due,
            corners: Vec::new(),
            windows: Vec::new(),
            traces: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        (*self.awake, *self.due) = (Blocks::NONE, Blocks::NONE);
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.any == 0
    }

    /// Whether a cell is far enough from the edges to be set.
    pub fn has_room_for((x, y): Cell) -> bool {
        let room = BLOCK as i64..SIDE - BLOCK as i64;
        room.contains(&x) && room.contains(&y)
    }

    /// Wakes all that is near live cells.
    pub fn wake_all(&mut self) {
        for band in 1..BLOCKS - 1 {
            if self.cells.occupied[band] != 0 {
                self.awake.add_around(band, self.cells.occupied[band]);
            }
        }
    }

    /// Whether there are more live cells than this.
    pub fn has_more_cells_than(&self, count: u64) -> bool {
        vectorize!(self.kernel.instruction_set(), |_simd| self.cells.has_more_than(count))
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Cell> {
        let rows = (0..BLOCKS * BLOCK).filter(|y| self.cells.occupied[y / BLOCK] != 0);
        let words = rows.flat_map(|y| (0..BLOCKS * BLOCK).step_by(64).map(move |x| (x, y)));
        words.flat_map(|(x, y)| ones(self.cells.row(x, y)).map(move |i| ((x + i) as i64, y as i64)))
    }

    /// A hash of some of what the last pass computed.
    pub fn fingerprint(&self) -> u64 {
        let windows = &self.windows[..self.corners.len()];
        // Every eighth row is enough, since a wrong guess costs only time.
        windows.iter().flat_map(|window| window.0[3]).fold(0, u64::wrapping_add)
    }

    /// Runs a pass. If there is no room for that, only the cells stay valid.
    pub fn pass(&mut self) -> Result<(), NoRoom> {
        vectorize!(self.kernel.instruction_set(), |simd| self.pass_on(simd))
    }

    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S) -> Result<(), NoRoom> {
        std::mem::swap(&mut self.awake, &mut self.due);
        self.corners.clear();
        let mut covered = [0; BANDS];
        while self.due.any != 0 {
            let first = self.corners.len();
            while self.due.any != 0 {
                let corner = self.due.take_window()?;
                let covered = lanes_at(&mut covered, corner.band);
                *covered = (simd.load(covered) | inner_blocks(simd, corner)).lanes();
                self.lay_window(simd, corner);
            }
            let new = first..self.corners.len();
            let windows = &mut self.windows[new.clone()];
            let traces = &mut self.traces[new.clone()];
            self.kernel.advance_tracing(windows, traces, PASS as u32, false);
            for (&corner, trace) in self.corners[new].iter().zip(&*traces) {
                let near = blocks_near(simd, corner, trace);
                self.awake.add_bands(simd, corner.band, near);
                let covered = simd.load(lanes_at(&mut covered, corner.band));
                self.due.add_bands(simd, corner.band, near & !covered);
            }
        }
        for (&corner, window) in self.corners.iter().zip(&self.windows) {
            self.cells.store(simd, corner, window);
        }
        Ok(())
    }

    #[inline(always)]
    fn lay_window<S: Simd>(&mut self, simd: S, corner: Corner) {
        if self.windows.len() == self.corners.len() {
            self.windows.push(Window::default());
            self.traces.push(Trace::default());
        }
        self.cells.load(simd, corner, &mut self.windows[self.corners.len()]);
        self.corners.push(corner);
    }

    /// Writes to `marks` every cell that ever lives in a field that is asleep.
    pub fn mark(&mut self, marks: &mut Bits) -> Result<(), NoRoom> {
        marks.clear();
        self.wake_all();
        vectorize!(self.kernel.instruction_set(), |simd| self.mark_on(simd, marks))
    }

    #[inline(always)]
    fn mark_on<S: Simd>(&mut self, simd: S, marks: &mut Bits) -> Result<(), NoRoom> {
        while !self.is_asleep() {
            let corner = self.awake.take_window()?;
            let mut even = Window::default();
            self.cells.load(simd, corner, &mut even);
            let mut odd = [even];
            self.kernel.advance(&mut odd, 1, false);
            marks.store(simd, corner, &(even | odd[0]));
        }
        Ok(())
    }
}
