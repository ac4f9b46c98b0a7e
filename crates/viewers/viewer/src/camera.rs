//! Which cells are in sight.
//!
//! The screen has square pixels, of which a terminal has two to a character. It is tiled with
//! *blocks*: zoomed in, a block is one cell and several pixels wide, and zoomed out, it is one pixel
//! and many cells wide. Blocks line up with the pattern's tree, so panning changes no shade.

use lifeleap::limits::MAX_LEVEL;
use lifeleap::{BigInt, Rect};

/// The `[x, y]` of a cell or a block.
pub type Point = [BigInt; 2];

/// The `[x, y]` of a pixel, from the top-left.
pub type Pixel = [u32; 2];

/// The zoom at which a cell is eight pixels wide.
const CLOSEST: i32 = -3;

/// The zoom at which a cell is two pixels wide, the smallest that the mouse can point at.
pub const CELLS: i32 = -1;

/// Where the tree's squares start.
const ORIGIN: [u8; 2] = [0, 1];

/// A place and a zoom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The cell in the middle.
    pub centre: Point,
    /// A pixel is 2^`zoom` cells wide.
    pub zoom: i32,
    /// The width and height in pixels.
    pub size: [u32; 2],
}

impl Camera {
    /// A camera on the origin, with a screen of this `size`.
    pub fn new(size: [u32; 2]) -> Self {
        Self { centre: Point::default(), zoom: CELLS, size }
    }

    /// A block is two to this power cells wide.
    pub fn block_level(&self) -> u32 {
        self.zoom.max(0).unsigned_abs()
    }

    /// A block is this many pixels wide.
    pub fn block_pixels(&self) -> u32 {
        1 << (-self.zoom).max(0)
    }

    /// The columns and rows of blocks that are wholly in sight.
    pub fn blocks(&self) -> [u32; 2] {
        self.size.map(|n| n / self.block_pixels())
    }

    /// The column (`axis` 0) or row (1) of blocks on the screen that holds the coordinate `at`.
    pub fn block_of(&self, axis: usize, at: &BigInt) -> BigInt {
        let block = |at: &BigInt| (at - ORIGIN[axis]) >> self.block_level();
        block(at) - block(&self.centre[axis]) + self.blocks()[axis] / 2
    }

    /// The cell at the top-left of a pixel.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let level = self.block_level();
        [0, 1].map(|axis| {
            let middle = (&self.centre[axis] - ORIGIN[axis]) >> level;
            let block = middle - self.blocks()[axis] / 2 + pixel[axis] / self.block_pixels();
            (block << level) + ORIGIN[axis]
        })
    }

    /// Whether all of `rect` is in sight.
    pub fn shows(&self, rect: &Rect) -> bool {
        let sides = [(0, &rect.x_min), (0, &rect.x_max), (1, &rect.y_min), (1, &rect.y_max)];
        sides.into_iter().all(|(axis, at)| {
            u32::try_from(self.block_of(axis, at)).is_ok_and(|block| block < self.blocks()[axis])
        })
    }

    /// Moves right and down by these numbers of blocks.
    pub fn pan(&mut self, blocks: [i64; 2]) {
        let level = self.block_level();
        for (centre, blocks) in self.centre.iter_mut().zip(blocks) {
            *centre += BigInt::from(blocks) << level;
        }
    }

    /// Moves so that `cell` is at `pixel`.
    pub fn put(&mut self, cell: &Point, pixel: Pixel) {
        let there = self.cell_at(pixel);
        let level = self.block_level();
        for axis in [0, 1] {
            self.centre[axis] += (&cell[axis] - &there[axis]) >> level << level;
        }
    }

    /// Moves as little as brings `cell` into sight.
    pub fn reveal(&mut self, cell: &Point) {
        for axis in [0, 1] {
            let block = self.block_of(axis, &cell[axis]);
            let last = self.blocks()[axis].saturating_sub(1);
            let excess = &block - block.clone().clamp(0.into(), last.into());
            let cells = excess << self.block_level();
            self.centre[axis] += cells;
        }
    }

    /// Zooms out by this many doublings, or in if negative, around the middle.
    pub fn zoom_by(&mut self, doublings: i32) {
        self.zoom = (self.zoom + doublings).clamp(CLOSEST, MAX_LEVEL as i32);
    }

    /// Centres `rect`, at the closest zoom from `closest` on that shows all of it.
    pub fn fit(&mut self, rect: &Rect, closest: i32) {
        self.centre = middle(rect);
        let span = rect.width().max(rect.height()).bits() as i32;
        // No screen is wider than 2^17 pixels, and none needs more than a few to show everything.
        let zooms = (span - 18).max(closest)..=span.max(closest);
        for zoom in zooms {
            self.zoom = zoom;
            if self.shows(rect) {
                break;
            }
        }
    }
}

/// The cell in the middle of `rect`. On a board, that is (0, 0).
pub fn middle(rect: &Rect) -> Point {
    [(&rect.x_min + &rect.x_max + 1) >> 1, (&rect.y_min + &rect.y_max + 1) >> 1]
}
